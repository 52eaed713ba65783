"""The Table's summaries, against pandas, SciPy and statsmodels."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.stats import norm, poisson

from tallyhill.checks.descriptive import poisson_tail
from tallyhill.data.reader import Options
from tallyhill.files import read_file
from tallyhill.notes import InputError
from tallyhill.page.table.summaries import by_group, of_columns, of_response

ASIDE = (3, 40)


def scene_of(frame, **changes):
    return replace(read_file(frame.to_csv(index=False).encode(), "", Options()).scene, **changes)


@pytest.fixture
def frame():
    random = np.random.default_rng(1)
    columns = {
        "width": random.normal(size=300).round(3),
        "age": random.integers(27, 40, 300),
        "site": random.choice(["a", "b", "c"], 300),
        "exposure": random.uniform(0.2, 5, 300),
    }
    table = pd.DataFrame(columns | {"count": random.poisson(2 * columns["exposure"])})
    return table.mask(random.random(table.shape) < 0.05)


def test_each_column_is_summarised_without_its_blanks_and_the_rows_set_aside(frame):
    found, kept = of_columns(scene_of(frame, aside=ASIDE)), frame.drop(list(ASIDE))
    assert [row["column"] for row in found["numbers"]] == ["width", "age", "exposure", "count"]
    for row in found["numbers"]:
        n, mean, sd, *quartiles = kept[row["column"]].describe()
        assert [row["missing"], row["mean"], row["sd"], *row["quartiles"]] == approx(
            [len(kept) - n, mean, sd, *quartiles]
        )
    (site,) = found["categories"]
    assert dict(site["levels"]) == kept.site.value_counts().to_dict()
    assert site["missing"] == kept.site.isna().sum()


@pytest.mark.parametrize("by", ["age", "site", "width"])
def test_moments_by_value_level_or_tenth_are_those_of_pandas(frame, by):
    frame = frame.drop(columns="exposure")
    kept = frame.drop(list(ASIDE)).dropna(subset=["count", by])
    groups = kept.groupby(pd.qcut(kept.width, 10) if by == "width" else by, observed=True)["count"]
    found = pd.DataFrame(by_group(scene_of(frame, aside=ASIDE), by)["groups"])
    assert found[["n", "mean", "variance"]].to_numpy() == approx(
        groups.agg(["size", "mean", "var"]).to_numpy()
    )
    assert found.log_rate.to_numpy() == approx(np.log(groups.mean().to_numpy()))
    assert found.adjusted_variance.to_numpy() == approx(groups.var().to_numpy())


def test_with_an_exposure_a_group_has_the_rate_and_dispersion_of_its_own_poisson_fit(frame):
    kept = frame.dropna(subset=["count", "exposure"])
    for group in by_group(scene_of(frame), "site")["groups"]:
        rows = kept[kept.site == group["ends"][0]]
        fit = sm.GLM(rows["count"], np.ones(len(rows)), sm.families.Poisson(), exposure=rows.exposure).fit()
        assert group["log_rate"] == approx(fit.params.iloc[0])
        assert group["dispersion"] == approx(fit.pearson_chi2 / fit.df_resid)


@pytest.mark.parametrize("scale", [1, 37, 1e6])
def test_the_histogram_expects_the_sum_of_each_rows_poisson_probabilities(frame, scale):
    frame["count"] *= scale
    found, kept = of_response(scene_of(frame)), frame.dropna(subset=["count", "exposure"])
    edges = np.array([*found["starts"], np.inf])
    means = kept.exposure.to_numpy() * kept["count"].sum() / kept.exposure.sum()
    assert found["observed"] == np.histogram(kept["count"], edges)[0].tolist()
    assert found["expected"] == approx(np.diff(poisson.cdf(edges[:, None] - 1, means).sum(axis=1)), abs=1e-5)
    assert sum(found["observed"]) == len(kept) and len(edges) < 45


@pytest.mark.parametrize("k", [1, 2, 7, 30, 1000, 1e5])
def test_poisson_tails_are_scipys(k):
    means = np.maximum(k + np.sqrt(k) * np.linspace(-9, 9, 101), 0)
    assert poisson_tail(k, means) == approx(poisson.sf(k - 1, means), abs=1e-7)


def test_the_tails_of_a_vast_mean_are_wilson_and_hilfertys():
    """SciPy's own are too small here, five standard deviations out."""
    k = 1e9
    means = k + np.sqrt(k) * np.linspace(-9, 9, 101)
    z = 3 * np.sqrt(k) * (np.cbrt(means / k) - 1 + 1 / (9 * k))
    assert poisson_tail(k, means) == approx(norm.cdf(z), abs=1e-7)


def test_one_vast_count_leaves_the_others_their_own_bars():
    found = of_response(scene_of(pd.DataFrame({"count": [0, 1, 1, 2] * 50 + [10**6]})))
    assert found["observed"][:3] == [50, 100, 50] and found["observed"][-1] == 1


def test_what_is_undefined_is_left_so():
    scene = scene_of(pd.DataFrame({"dose": [1, 1, 2], "count": [0, 0, 3]}))
    zeros, alone = by_group(scene, "dose")["groups"]
    assert np.isnan([zeros["log_rate"], zeros["dispersion"], alone["variance"]]).all()
    assert of_response(replace(scene, aside=(2,)))["expected"] == [2, 0]
    with pytest.raises(InputError, match="no row"):
        of_response(replace(scene, aside=(0, 1, 2)))


def test_frequency_weights_give_the_summaries_of_the_repeated_rows():
    kicks = pd.DataFrame({"deaths": range(6), "corps": list("aabbab"), "w": [109, 65, 22, 3, 1, 0]})
    scene = scene_of(kicks, roles={"deaths": "count", "corps": "categorical", "w": "weight"})
    long = kicks.loc[kicks.index.repeat(kicks.w)]
    (deaths,) = of_columns(scene)["numbers"]
    assert [deaths["mean"], deaths["sd"], *deaths["quartiles"]] == approx(list(long.deaths.describe())[1:])
    bars = of_response(scene)
    assert bars["observed"] == [109, 65, 22, 3, 1, 0]
    assert bars["expected"][:5] == approx(200 * poisson.pmf(range(5), 0.61), abs=1e-4)
    variances = [group["variance"] for group in by_group(scene, "corps")["groups"]]
    assert variances == approx(long.groupby("corps").deaths.var().tolist())
