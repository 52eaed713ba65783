"""`tallyhill fit` on real tables, against R."""

import json

import pandas as pd
import pytest
from pytest import approx

from tests.paths import reference

TABLES = [
    "aids_uk",
    "doctors",
    "ships",
    "insurance",
    "quine",
    "warpbreaks",
    "biochemists",
    "crabs",
    "crabs_width",
]


@pytest.fixture(params=TABLES)
def table(request, command):
    expected = json.loads(reference(f"counts/{request.param}.expected.json").read_bytes())

    # R took each category's first level in code-point order as its reference.
    rows = pd.read_csv(reference(f"counts/{expected['file']}"))
    bases = [f"--base={column}={rows[column].min()}" for column in expected["categorical"]]

    def fit(name):
        model, _, constant = name.partition("_")
        status, result, err = command(
            *("fit", reference(f"counts/{expected['file']}"), "--json", "--model", model),
            *("--target", expected["target"], "--features", ",".join(expected["features"])),
            *("--categorical", ",".join(expected["categorical"]), *bases),
            *(["--exposure", expected["exposure"]] if expected["exposure"] else []),
            *(["--zero-features", "none"] if constant else []),
        )
        assert status == 0, err
        return result

    return expected, fit


def test_every_fit_matches_r(table):
    expected, fit = table
    for name, theirs in expected["fits"].items():
        ours = fit(name)
        assert (ours["status"], ours["n"]) == ("ok", expected["n"]), name
        assert ours["loglik"] == approx(theirs["loglik"], rel=1e-8), name
        for key in ("aic", "coef", "se", "zero_coef", "theta", "deviance", "df_resid", "pearson_chi2"):
            if key in theirs:
                assert ours[key] == approx(theirs[key], rel=1e-4, abs=1e-9), (name, key)


def test_zero_models_have_the_observed_informations_standard_errors(table):
    expected, fit = table
    known = {n: e for n, e in expected["extra"].get("se_observed_not_from_r", {}).items() if "zero_se" in e}
    if not known:
        pytest.skip("no zero model has a maximum on this table")
    for name, theirs in known.items():
        ours = fit(name)
        assert (ours["se"], ours["zero_se"]) == (
            approx(theirs["se"], rel=1e-4),
            approx(theirs["zero_se"], rel=1e-4),
        )


def test_quasi_poisson_least_squares_and_logistic_match_r(table):
    expected, fit = table
    for name in {"quasipoisson", "ols", "logistic"} & set(expected["extra"]):
        ours, theirs = fit(name), expected["extra"][name]
        for key in {"coef", "se", "loglik", "dispersion"} & set(theirs):
            assert ours[key] == approx(theirs[key], rel=1e-8 if key == "loglik" else 1e-4, abs=1e-9), (
                name,
                key,
            )


@pytest.mark.slow
def test_a_fit_with_no_inner_maximum_is_not_called_ok(table):
    expected, fit = table
    for name in expected["omitted"]:
        ours = fit(name)
        assert ours["status"] in ("boundary", "no_mle") and ours["notes"], name
