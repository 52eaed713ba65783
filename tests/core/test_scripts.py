"""Run in R and statsmodels, the exported scripts give the page's figures, whatever the formula."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tallyhill.data.columns import as_table
from tallyhill.export import scripts
from tallyhill.glm.fit import fit
from tallyhill.glm.inference import estimates
from tallyhill.glm.models import MODELS
from tallyhill.glm.robust import robust_covariance
from tallyhill.scene.model import Scene, View
from tools.bench.simulated import counts

_RNG, N = np.random.default_rng(2), 400
DATA = {
    "x": _RNG.uniform(1, 5, N).round(2),
    "year": _RNG.integers(1990, 2021, N),
    "가구 소득": _RNG.uniform(2e7, 9e7, N).round(),
    "g": _RNG.choice(["a", "NA", 'c"\\'], N),
    "h": _RNG.choice(["u", "v"], N),
    "k": _RNG.choice([1, 2.5, 100000], N),
    "same": np.full(N, "one"),
    "...": _RNG.normal(size=N),
    "if`\\\n\u202e": _RNG.normal(size=N),
    "t": _RNG.uniform(1, 2, N),
}
DATA["y"] = counts(_RNG, DATA["t"] * np.exp(1 + 0.3 * DATA["x"]), 3, 0.25)
ROLES = dict.fromkeys(DATA, "feature") | dict.fromkeys(["g", "h", "same"], "categorical") | {"y": "count"}
VIEWS = {
    "years and incomes": View(formula="y ~ year + I(year^2) + `가구 소득` + offset(log(t))"),
    "squared incomes": View(formula="y ~ `가구 소득` + I(`가구 소득`^2)"),
    "squared incomes, robust": View(formula="y ~ `가구 소득` + I(`가구 소득`^2)", robust=True),
    "bases": View(formula="y ~ g * log(x) + factor(k)", bases={"g": 'c"\\', "k": "100000"}),
    "no margins": View(formula="y ~ g:h + x:factor(k) + same + offset(x / 10) + offset(sqrt(t))"),
    "arithmetic": View(formula='y ~ I(-x^-2 + 1):h + I(x * (g == "a")) + log10(x + 1) + exp(t / 2)'),
    "polynomials and splines": View(formula="y ~ poly(year, 2) + ns(x, 3) * h + bs(t, 3, degree = 2) - 1"),
    "cuts and comparisons": View(
        formula='y ~ cut(x, c(1, 3, Inf), right = F) + relevel(g, "NA") + scale(year):I(h != "u" | !(k > 2))'
        " + poly(t - mean(t), 2, raw = TRUE) + factor(k %in% c(1, 2.5))"
    ),
    "odd names": View(formula="y ~ . - same - k - g"),
    "a map": View("x", y="g"),
    "flat": View(formula="y ~ 1"),
    "pair alone": View("t", added=("x:g", "g:h")),
    "robust": View(formula="y ~ x + g + offset(log(t))", robust=True),
}
CASES = [
    pytest.param(replace(view, model=model), id=f"{name}, {model}")
    for name, view in VIEWS.items()
    for model in MODELS
] + [pytest.param(View(model="zinb", formula="y ~ x | h + year"), id="a zero part of its own")]
CASES += [
    pytest.param(
        View(model=name, formula="y ~ x + offset(log(t)) | h + offset(log(t)) + offset(x / 5)"),
        id=f"an offset in each part, {name}",
    )
    for name, model in MODELS.items()
    if model.has_zero_part
]


def page(view):
    scene = Scene(as_table(DATA), ROLES, view, aside=(0, 7))
    fitted = fit(scene.dataset(), scene.spec())
    assert len(fitted.data) == N - 2
    found = estimates(fitted)
    errors = [estimate.se for estimate in found]
    if view.robust:
        real = fitted.to_real_units
        errors = np.sqrt((real @ robust_covariance(fitted) @ real.T).diagonal())
        errors = np.delete(errors, fitted.block("spread") or [])
    return fitted, np.array([estimate.value for estimate in found]), np.array(errors)


def assert_same(ours, errors, theirs, their_errors):
    assert (theirs - ours) / errors == approx(0, abs=1e-4)
    assert their_errors == approx(errors, rel=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("view", CASES)
def test_statsmodels_gives_the_pages_estimates_and_errors_under_its_names(view):
    (fitted, ours, errors), ran = page(view), {}
    exec(scripts.statsmodels_script(fitted, view.robust), ran)
    where = [(ran["fit"], name) for name in fitted.designs["count"].names]
    for name in fitted.designs["zero"].names if fitted.block("zero") else []:
        where.append((ran["zero_fit"], name) if "zero_fit" in ran else (ran["fit"], f"inflate_{name}"))
    assert_same(ours, errors, *np.array([(f.params[name], f.bse[name]) for f, name in where]).T)


@pytest.fixture(scope="module")
def r():
    """One R for every script, each in an environment of its own."""
    needs = "library(MASS); library(pscl); library(sandwich)"
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", needs], capture_output=True).returncode
    ):
        pytest.skip("R with MASS, pscl and sandwich is not installed")
    loop = """input <- file("stdin", "r")
    while (length(path <- readLines(input, 1))) {
        e <- new.env()
        cat(tryCatch({
            capture.output(sys.source(path, e))
            covariance <- if (is.null(e$robust)) vcov(e$fit) else e$robust
            format(c(logLik(e$fit), coef(e$fit), sqrt(diag(covariance))), digits = 15)
        }, error = function(error) gsub("[[:space:]]", "_", conditionMessage(error))), fill = 1e6)
        flush(stdout())
    }"""
    with subprocess.Popen(
        ["Rscript", "-e", loop], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:

        def figures(path):
            print(path, file=run.stdin, flush=True)
            return [float(word.replace("NA", "nan")) for word in run.stdout.readline().split()]

        yield figures


@pytest.mark.slow
@pytest.mark.parametrize("view", CASES)
def test_r_gives_the_pages_estimates_errors_and_likelihood(view, r, tmp_path):
    fitted, ours, errors = page(view)
    (tmp_path / "fit.R").write_text(scripts.r_script(fitted, view.robust), encoding="utf-8")
    log_likelihood, *figures = r(tmp_path / "fit.R")
    assert_same(ours, errors, *np.reshape(figures, (2, -1)))
    if fitted.model.has_likelihood:
        assert log_likelihood == approx(fitted.log_likelihood, abs=1e-6)
