"""The Arrivals tab: its draws and its figures, against SciPy."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from tallyhill.checks.arrivals import Watch
from tests.asking import Asker, said


def watched(rate, minutes, seed=1):
    return Asker()("watch_arrivals", watch={"rate": rate, "minutes": minutes, "seed": seed})


@pytest.mark.parametrize("rate", [0.5, 3, 12])
def test_arrivals_counted_by_the_minute_are_poisson_and_their_figures_are_scipys(rate):
    found = watched(rate, 1000)
    y = np.arange(len(found["tally"]))
    counts = np.repeat(y, np.array(found["tally"], int))
    assert len(counts) == 1000
    assert found["expected"] == pytest.approx(1000 * stats.poisson.pmf(y, rate))
    assert list(found["poisson"].values()) == pytest.approx(stats.poisson.stats(rate, moments="mvs"))
    assert list(found["counted"].values()) == pytest.approx(
        [counts.mean(), counts.var(ddof=1), stats.skew(counts)]
    )
    pooled = np.concatenate([Watch(rate, 1000, seed).counts for seed in range(20)])
    # The Dvoretzky-Kiefer-Wolfowitz bound, which a true Poisson sample passes 999 times in 1,000.
    gap = np.abs((pooled[:, None] <= y).mean(axis=0) - stats.poisson.cdf(y, rate)).max()
    assert gap < np.sqrt(np.log(2 / 0.001) / (2 * len(pooled)))


def test_the_time_line_holds_the_minutes_that_are_tallied_and_a_new_minute_changes_no_earlier_one():
    found = watched(3, 8)
    assert all(len(m["times"]) == m["count"] and all(0 <= t < 1 for t in m["times"]) for m in found["latest"])
    assert Counter(m["count"] for m in found["latest"]) == {y: n for y, n in enumerate(found["tally"]) if n}
    assert watched(3, 9)["latest"][:-1] == found["latest"][1:] != watched(3, 9, seed=2)["latest"][:-1]


def test_too_few_minutes_give_no_figure_and_too_many_are_refused():
    assert set(watched(3, 0)["counted"].values()) == {None}
    assert watched(3, 1)["counted"]["variance"] is None
    refusal = Asker().reply("watch_arrivals", watch={"rate": 3, "minutes": 10**9, "seed": 1})
    assert "from 0 to 1,000" in said(refusal["error"])
