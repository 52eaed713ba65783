"""The simulator's scene, its true curves, and many samples at once."""

import random
from collections.abc import Generator
from dataclasses import replace
from typing import TypedDict

import numpy as np

from tallyhill.checks.coverage import covers, true_coefficients
from tallyhill.checks.simulator import X_RANGE, Truth
from tallyhill.formula import Model
from tallyhill.formula.models import model_label
from tallyhill.glm.fit import fit
from tallyhill.glm.models import MODELS
from tallyhill.notes import InputError, Note
from tallyhill.page.climb.hill import Hill, hill
from tallyhill.page.climb.hill_axes import Units
from tallyhill.report.grid import GRID
from tallyhill.scene.document import SceneDocument
from tallyhill.scene.formulas import formula_text
from tallyhill.scene.model import Scene, View
from tallyhill.strict_json import NumberRows, Numbers, Place

SAMPLES = 100


class TrueCurves(TypedDict):
    grid: Numbers
    curves: NumberRows


class Sample(TrueCurves):
    scene: SceneDocument


class SampleEstimate(TypedDict):
    at: Place
    covers: bool


class Samples(TypedDict):
    hill: Hill
    truth: Place
    samples: list[SampleEstimate]
    covered: int
    failed: int
    """How many samples have no best fit, and so no estimate."""
    summary: Note


def simulated(truth: Truth, seed: int, model: Model) -> Scene:
    """The regression has the truth's own terms, so that its slope estimates the true one."""
    added = ("group", "x:group") if truth.pair else ()
    model = model if MODELS[model].is_of_counts else "poisson"
    view = View("x", "group", model, added=added, zero_terms=(), show_line=False)
    table = truth.sample(random.Random(seed))
    return Scene(
        table,
        {"x": "feature", "group": "categorical", "count": "count"},
        view,
        {"x": X_RANGE},
        example="simulated",
    )


def true_curves(truth: Truth) -> TrueCurves:
    xs = np.linspace(*X_RANGE, GRID)
    return {"grid": xs, "curves": [truth.mean(xs, group) for group in ((0, 1) if truth.pair else (0,))]}


def samples(truth: Truth, seed: int, model: Model) -> Generator[Note, None, Samples]:
    """Each sample's estimate as a place on the first one's hill, and whether its interval covers the true slope."""
    scene, chance = simulated(truth, seed, model), random.Random(seed)
    fits = []
    for done in range(SAMPLES):
        fitted = fit(replace(scene, table=truth.sample(chance)).dataset(), scene.spec())
        if fitted.status != "no_mle":
            fits.append(fitted)
        if done % 5 == 0:
            yield Note("simulate.sampling", n=done + 1, all=SAMPLES)
    if not fits:
        raise InputError("simulate.no_sample_fits")
    found: list[SampleEstimate] = [{"at": f.coefficients[:2], "covers": covers(f, truth)} for f in fits]
    true_place = true_coefficients(fits[0], truth)
    with np.errstate(all="ignore"):
        picture = hill(fits[0], 1, Units(), [true_place, *(each.coefficients[:2] for each in fits)])
    covered, failed = int(sum(sample["covers"] for sample in found)), SAMPLES - len(fits)
    summary = Note(
        "simulate.coverage_with_failures" if failed else "simulate.coverage",
        covered=covered,
        n=len(fits),
        failed=failed,
        all=SAMPLES,
        model=model_label(scene.view.model),
        formula=formula_text(scene),
    )
    return {
        "hill": picture,
        "truth": true_place,
        "samples": found,
        "covered": covered,
        "failed": failed,
        "summary": summary,
    }
