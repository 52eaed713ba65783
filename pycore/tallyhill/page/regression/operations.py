"""The operations of the regression, and of the tabs of the Model place."""

from collections.abc import Generator
from typing import Annotated

import numpy as np

from tallyhill.checks.arrivals import Watch
from tallyhill.checks.simulator import Truth, with_poisson_noise
from tallyhill.formula import Model
from tallyhill.formula.tokens import exposure_in
from tallyhill.names import column_name
from tallyhill.notes import InputError
from tallyhill.page.documents import for_page
from tallyhill.page.progress import (
    Working,
    with_progress,
)
from tallyhill.page.regression import comparison, simulation
from tallyhill.page.regression.arrivals import Arrivals, arrivals
from tallyhill.page.regression.formula import FormulaCheck, ModelFields, ModelOutline, checked, outline
from tallyhill.page.regression.probe import Probe, probe_at
from tallyhill.page.regression.residuals import Residuals, residuals_of
from tallyhill.page.regression.summary import Regression, summary
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report import deviance, levels
from tallyhill.report.coefficients import ProfileInterval, profile_rows
from tallyhill.report.fitted import Fitted
from tallyhill.report.grid import Frame
from tallyhill.scene.document import from_document
from tallyhill.scene.formulas import SimpleTerm, edited, simple_term, with_terms
from tallyhill.scene.model import Role, View
from tallyhill.scene.renaming import renamed_model
from tallyhill.strict_json import Block, FigureRows, Json, Place, Sent


@operation
def regression(
    request: Request,
    frame: Frame,
    start: Place | None = None,
    quick: bool = False,
    raw: bool = False,
    bell: bool = False,
    path: FigureRows | None = None,
) -> Regression:
    return summary(request.regression(), frame, start, quick, raw, bell, path)


@operation
def diagnosis(request: Request) -> comparison.Diagnosis:
    return comparison.diagnosis(request.regression())


@operation
def check(request: Request) -> comparison.Verdict:
    return comparison.check(request.regression())


@operation
def add_noise(request: Request, seed: int) -> Block:
    """The count column, with each fitted row drawn afresh around the curve."""
    fitted = request.regression().fit
    counts = request.scene.table[fitted.data.target].values.copy()
    counts[fitted.data.rows] = with_poisson_noise(fitted.moments[0], seed)
    return np.ascontiguousarray(counts).data


@operation
def compare(
    request: Request, frame: Frame
) -> Generator[comparison.ComparisonSoFar, None, comparison.Comparison]:
    return comparison.compared(request.regression(), frame)


@operation
def profile(request: Request) -> Working[list[ProfileInterval]]:
    return with_progress(profile_rows(request.regression().fit))


@operation
def level_effects(request: Request) -> list[levels.LevelEffects]:
    return levels.level_effects(request.regression().fit, request.scene.view.robust)


@operation
def simulate(request: Request, truth: Truth, seed: int, model: Model) -> simulation.Sample:
    return {"scene": for_page(simulation.simulated(truth, seed, model)), **simulation.true_curves(truth)}


@operation
def samples(request: Request, truth: Truth, seed: int, model: Model) -> Working[simulation.Samples]:
    return with_progress(simulation.samples(truth, seed, model))


@operation
def watch_arrivals(request: Request, watch: Watch) -> Arrivals:
    return arrivals(watch)


@operation
def term_tests(request: Request) -> Working[deviance.TermTests]:
    return with_progress(deviance.term_tests(request.regression().fit))


@operation
def baseline_test(
    request: Request, view: Annotated[Json, Sent(View)], roles: dict[str, Role]
) -> deviance.BaselineTest:
    """The baseline model is its view and its columns' roles. It is fitted to the table as that now is."""
    present, document = request.regression().fit, request.document
    if lost := [
        name for name, role in roles.items() if role != "ignored" and name not in request.scene.roles
    ]:
        raise InputError("tests.lost_columns", columns=[column_name(name) for name in lost])
    columns = [{**column, "role": roles.get(column["name"], "ignored")} for column in document["columns"]]
    baseline = from_document({**document, "columns": columns, "view": view})
    return deviance.baseline_test(Fitted(baseline).fit, present)


@operation
def check_formula(request: Request, text: str) -> FormulaCheck:
    return checked(request.scene, text)


@operation
def edit_model(
    request: Request,
    add: Annotated[list[Json], Sent(list[SimpleTerm])],
    remove: list[str],
    offset: bool | None,
    constant_zero: bool | None,
) -> ModelFields:
    """What a button makes of the typed formula, or else of the added terms."""
    scene = request.scene
    terms = [simple_term(entry, scene.table.names) for entry in add]
    if scene.view.formula is None:
        return {"added": with_terms(scene, terms, remove)}
    formula = edited(scene, terms, remove, offset, constant_zero)
    return {"formula": formula, "formula_exposure": exposure_in(formula)}


@operation
def model_outline(request: Request) -> ModelOutline:
    return outline(request.scene)


@operation
def rename_in_models(
    request: Request, views: list[Json], names: list[tuple[str, str]]
) -> Annotated[list[Json], Sent(list[ModelFields])]:
    """For each view, the fields that are written in the formula's notation, with these columns renamed."""
    return [renamed_model(view, dict(names)) for view in views]


@operation
def probe(request: Request, cells: dict[str, float], exposure: float) -> Probe:
    """`exposure` is that of the canvas's curves, for a probe that has none of its own."""
    return probe_at(request.scene, request.regression().fit, cells, exposure)


@operation
def residuals(request: Request, most: int, also: int | None) -> Residuals:
    """Of about `most` rows at the most, and of the row `also`."""
    return residuals_of(request.scene, request.regression().fit, most, also)
