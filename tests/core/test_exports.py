"""Exported scripts give our coefficients, and users' text stays text."""

import csv
import io
import shutil
import subprocess
from typing import get_args

import numpy as np
import pytest
from pytest import approx

import tallyhill
from tallyhill.data.columns import as_table
from tallyhill.export import scripts, tables
from tallyhill.formula import Model
from tallyhill.scene.model import Scene
from tools.bench.simulated import counts

_RNG = np.random.default_rng(0)
_X, _GROUP = _RNG.uniform(1, 5, 250).round(2), _RNG.choice(["=1+1", '"); stop("x', "서울\\"], 250)
DATA = {"</script><b>": _X, 'a"b': _GROUP, "t": _RNG.uniform(1, 2, 250)}
MEAN = DATA["t"] * np.exp(1 + _X * np.where(_GROUP == "=1+1", 0.4, 0.1))
DATA["=1+1"] = counts(_RNG, MEAN, 3, 0.25)
FEATURES = ["</script><b>", 'a"b', "</script><b>^2", "log(</script><b>)", '</script><b>:a"b']


def fitted(model):
    return tallyhill.fit(
        DATA, "=1+1", model=model, features=FEATURES, zero_features=FEATURES[:1], exposure="t"
    )


@pytest.mark.parametrize("model", get_args(Model))
def test_the_statsmodels_script_gives_our_coefficients(model):
    ours, theirs = fitted(model), {}
    exec(scripts.statsmodels_script(ours._fit), theirs)
    assert {name: theirs["fit"].params[name] for name in ours.coef} == approx(ours.coef, rel=1e-5, abs=1e-7)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize("model", get_args(Model))
def test_the_r_script_gives_our_coefficients(model, tmp_path):
    ours = fitted(model)
    script = scripts.r_script(ours._fit) + 'cat("\\n", format(coef(fit), digits = 15))'
    (tmp_path / "fit.R").write_text(script, encoding="utf-8")
    done = subprocess.run(["Rscript", tmp_path / "fit.R"], capture_output=True, text=True)
    if "there is no package called" in done.stderr:
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stderr
    expected = [*ours.coef.values(), *(ours.zero_coef or {}).values()]
    assert list(map(float, done.stdout.splitlines()[-1].split())) == approx(expected, rel=1e-4, abs=1e-4)


def rows_of(content):
    rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))
    assert not any(cell.startswith(("=", "+", "@")) for row in rows for cell in row)
    return rows


def test_the_fitted_table_holds_every_row_and_no_formula():
    fit = fitted("poisson")
    roles = dict(zip(DATA, ["feature", "categorical", "exposure", "count"], strict=True))
    header, *rows = rows_of(tables.fitted_table(Scene(as_table(DATA), roles), fit._fit))
    assert header[:5] == ["</script><b>", 'a"b', "t", "'=1+1", "fitted"]
    assert [float(row[4]) for row in rows] == approx(fit.predict(DATA))


def test_the_lookup_tables_give_the_predictions_back():
    fit = tallyhill.fit_ga2m(DATA | {"=1+1": np.round(MEAN)}, "=1+1", exposure="t")
    _, *entries = rows_of(tables.lookup_tables(fit._search.model))

    def holds(row, column, level, low, below):
        value = DATA[column][row] if column else 0
        return (
            value == level.removeprefix("'")
            if level
            else float(low or "-inf") <= value < float(below or "inf")
        )

    assert fit.pairs
    for row in range(20):
        factors = [
            float(entry[-1]) for entry in entries if holds(row, *entry[1:5]) and holds(row, *entry[5:9])
        ]
        assert np.prod(factors) * DATA["t"][row] == approx(fit.predict(DATA)[row])
