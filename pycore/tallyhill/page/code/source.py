"""The source that is running for each panel, with its present values."""

import inspect
import io
import keyword
import tokenize
from collections.abc import Callable
from itertools import accumulate
from typing import Any, TypedDict

from tallyhill.checks import compare, diagnostics, simulator, verdict
from tallyhill.ga2m import fast, model, purify, search
from tallyhill.ga2m.search import Search
from tallyhill.glm import inference
from tallyhill.glm.climb.score import SHARE_A_SCORE
from tallyhill.glm.fit import Fit
from tallyhill.glm.models import MODELS
from tallyhill.glm.optimisation import solver
from tallyhill.names import product_name
from tallyhill.notes import Note
from tallyhill.scene.model import View
from tallyhill.strict_json import Figures

_CLIMBERS: dict[str, list[Any]] = {
    "scaled": [solver.scaled_ascent, solver.climb, solver.step_halving],
    "newton": [solver.newton, solver.climb, solver.step_halving],
    "fixed": [solver.gradient_ascent],
}
ABOUT_PAIRS = ("pairs", "terms", "fast")


class Listing(TypedDict):
    name: str
    file: str
    code: list[tuple[str, str]]
    """In runs, each with its kind of token."""


class Running(TypedDict):
    functions: list[Listing]
    values: list[tuple[Note, Figures]]


def functions(panel: str, view: View) -> list[Listing]:
    shown: dict[str, list[Callable[..., Any]]] = {
        "climb": [*MODELS[view.model].formulas, solver.score, *_CLIMBERS[view.climber]],
        "coefficients": [solver.information, inference.standard_errors],
        "check": [verdict.verdict, diagnostics.rootogram, diagnostics.quantile_residuals],
        "compare": [vars(Fit)["aic"].fget, compare.compare, compare.by_aic, compare.is_ranked],
        "score": [solver.score, *(f for name in SHARE_A_SCORE for f in MODELS[name].formulas)],
        "simulate": [simulator.Truth.log_rate, simulator.Truth.sample],
        "pairs": [fast.gains, fast.soft_best, search.forward_step],
        "terms": [model.Ga2m.predict, purify.purified],
        "fast": [fast.cumulative, fast.quadrants, fast.gains, fast.soft_best],
    }
    return [
        {
            "name": f.__name__,
            "file": f.__module__.replace(".", "/") + ".py",
            "code": _coloured(inspect.cleandoc("\n" + inspect.getsource(f))),
        }
        for f in shown[panel]
    ]


def _coloured(code: str) -> list[tuple[str, str]]:
    """The code in runs, each a keyword, a string, a comment or none of them."""
    starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]
    runs, done = [], 0
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = "keyword" if keyword.iskeyword(token.string) else tokenize.tok_name[token.type].lower()
        if kind in ("keyword", "string", "comment"):
            start = starts[token.start[0] - 1] + token.start[1]
            runs += [("", code[done:start]), (kind, token.string)]
            done = start + len(token.string)
    return [*runs, ("", code[done:])]


def regression_values(fitted: Fit) -> dict[str, list[float]]:
    if not fitted.has_fitted_values:
        return {}
    values = {
        "β": [estimate.value for estimate in inference.estimates(fitted)],
        "se": [estimate.se for estimate in inference.estimates(fitted)],
        "log L": [fitted.log_likelihood],
        "∇ℓ": fitted.problem.at(fitted.coefficients).score.round(6).tolist(),
        "AIC": [fitted.aic],
    }
    return {name: value for name, value in values.items() if name != "AIC" or fitted.model.has_likelihood}


def pair_values(found: Search) -> dict[str, list[float]]:
    scores = {product_name(found.model.names(pair)): [gain] for pair, gain in found.ranking[:3]}
    return {"β₀": [found.model.intercept], **scores}
