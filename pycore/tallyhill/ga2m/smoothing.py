"""A fit with more or less smoothing than the data chose, and its effective degrees of freedom."""

from collections.abc import Generator
from dataclasses import replace
from functools import partial

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Progress, Search
from tallyhill.ga2m.smooth import Smooth
from tallyhill.notes import Note
from tallyhill.steps import relayed

_UNPENALISED = 1e7
"""No prior variance is raised past this many sampling variances, so that a run of zeros keeps a finite fit."""
_STRAIGHT = 1e30
"""More smoothing than this changes nothing, and could overflow."""
_MOST_JOINT_WORK = 1e8
"""Rows × coefficients × the lesser of the two. A larger model is refitted by backfitting."""
_MOST_STEPS, _MOST_HALVINGS = 40, 20
_SETTLED = 2e-5
"""A step that gains less log-likelihood than this for each row, in units of noise, is the last."""


def with_smoothing(found: Search, smoothing: float) -> Generator[Progress, None, Search]:
    """The same pairs, which were chosen with the data's own smoothing."""
    if smoothing == 1:
        return found
    progress = Progress(Note("ga2m.fitting_shapes"), list(map(found.model.names, found.model.pairs)))
    fit = additive = yield from relayed(smoothed(found.additive, smoothing), lambda _: progress)
    if found.model.pairs:
        fit = yield from relayed(smoothed(found.fit, smoothing), lambda _: progress)
    return replace(found, additive=additive, fit=fit, model=Ga2m.of(fit).purified())


def smoothed(chosen: Backfit, smoothing: float) -> Generator[None, None, Backfit]:
    """Refit with the penalty on each wave multiplied. Below 1, that on lines and levels is too, so 0 leaves none."""
    if smoothing == 1:
        return chosen
    smoothing = min(float(smoothing), _STRAIGHT)  # the page sends 1e12 as an integer, too large for wasm
    fit = chosen.copy()
    fit.known_dispersion = (
        chosen.dispersion
    )  # residuals that a loose fit has shrunk must not loosen it further
    for key, term in chosen.terms.items():
        bins = Ga2m.of(chosen).bins(key)
        if smoothing < 1 and len(key) == 1:
            term = _with_every_wave(term, bins[0], share=1 - smoothing)
        fit.terms[key] = _rescaled(term, bins, smoothing)
    fit.move_to(chosen.intercept, {key: term.coefficients for key, term in fit.terms.items()})
    step = partial(_newton_step, fit, _design(fit)) if _is_small(fit) else fit.sweep
    for _ in range(_MOST_STEPS):
        yield
        if step() < _SETTLED * len(fit.y):
            break
    return fit


def effective_df(fit: Backfit) -> float:
    """The trace of the hat matrix. In a large model it is summed term by term, which counts their overlap twice."""
    if _is_small(fit):
        design = _weighted(_design(fit), fit)
        gram = design @ design.T if len(design) < design.shape[1] else design.T @ design
        eigenvalues = np.maximum(np.linalg.eigvalsh(gram), 0)
        return 1 + float((eigenvalues / (1 + eigenvalues)).sum())
    filled = {key: float(np.count_nonzero(fit.histograms(key)[1])) for key in fit.terms}
    by_term = (min(term.degrees_of_freedom, filled[key] - 1) for key, term in fit.terms.items())
    return float(min(1 + sum(by_term), len(fit.y)))


def _rescaled(term: Smooth, bins: list[Bins], smoothing: float) -> Smooth:
    """The penalty is the inverse of the prior variance. A wave that is held harder starts smaller."""
    assert term.variances is not None
    is_wave = term.profiles[-1] < 1
    factors = np.where(is_wave, smoothing, min(smoothing, 1))
    least = np.minimum(term.variances / (_UNPENALISED * term.noise), 1)
    across, *up = [_straightened(each, smoothing) for each in bins] if smoothing > 1 else [term.across]
    return replace(
        term,
        across=across,
        up=up[0] if up else term.up,
        variances=term.variances / np.maximum(factors, least),
        coefficients=term.coefficients / np.maximum(factors, 1),
    )


def _with_every_wave(shape: Smooth, bins: Bins, share: float) -> Smooth:
    """The search leaves out the shortest waves. With them a shape function can pass through every bin's mean.

    Their prior variance falls on from that of the last wave in, times a share that is 0 at the data's smoothing.
    """
    assert shape.variances is not None
    n, last = len(bins.centres), int(bins.basis[1].max())
    roughness = np.arange(last + 1.0, n)
    if bins.kind == "text" or not len(roughness):
        return shape
    # They run along the ranks, since short waves along uneven values are all but collinear.
    waves = np.cos(np.pi * np.outer(np.arange(n) + 0.5, roughness) / n) / 2
    waves -= np.average(waves, axis=0, weights=bins.rows[:n])
    decay = (last / roughness[:, None]) ** 2
    return replace(
        shape,
        across=np.hstack([shape.across, np.pad(waves, ((0, bins.size - n), (0, 0)))]),
        profiles=np.hstack([shape.profiles, shape.profiles[:, last - 1, None] * decay]),
        variances=np.vstack([shape.variances, share * shape.variances[last - 1] * decay]),
        coefficients=np.vstack([shape.coefficients, np.zeros_like(decay)]),
    )


def _straightened(bins: Bins, smoothing: float) -> Matrix:
    """The basis. Its first function is a line partly in rank, and its bend in the values shrinks as the waves do."""
    functions = bins.basis[0].copy()
    if bins.has_line:
        n = len(bins.centres)
        rows, first = bins.rows[:n], functions[:n, 0]
        line = (bins.centres - np.average(bins.centres, weights=rows)) / np.ptp(bins.centres)
        line *= (rows * line) @ first / ((rows * line) @ line)
        functions[:n, 0] = line + (first - line) / smoothing
    return functions


def _is_small(fit: Backfit) -> bool:
    n, p = len(fit.y), sum(term.coefficients.size for term in fit.terms.values())
    return n * p * min(n, p) <= _MOST_JOINT_WORK


def _deviations(fit: Backfit) -> dict[Key, Matrix]:
    """Each coefficient's prior standard deviation."""
    return {key: np.sqrt(term.variances) for key, term in fit.terms.items() if term.variances is not None}


def _design(fit: Backfit) -> Matrix:
    """A column for each coefficient, scaled so that the penalty is the plain sum of their squares."""
    blocks, model = [np.empty((len(fit.y), 0))], Ga2m.of(fit)
    for key, deviations in _deviations(fit).items():
        term, (first, *second) = fit.terms[key], model.bins(key)
        up = term.up[second[0].codes] if second else term.up
        products = term.across[first.codes][:, :, None] * up[:, None, :] * deviations
        blocks.append(products.reshape(len(fit.y), -1))
    return np.hstack(blocks)


def _weighted(columns: Matrix, fit: Backfit) -> Matrix:
    """√(W/φ) times the columns. Centring them allows for the intercept, which has no penalty."""
    centred = columns - np.average(columns, axis=0, weights=fit.weights)
    return np.sqrt(fit.weights / fit.dispersion)[:, None] * centred


def _ridge(design: Matrix, response: Vector) -> Vector:
    """(XᵀX + I)⁻¹ Xᵀz. With more columns than rows, Xᵀ(XXᵀ + I)⁻¹ z is the same and quicker."""
    n, p = design.shape
    if p <= n:
        return np.linalg.solve(design.T @ design + np.eye(p), design.T @ response)
    return design.T @ np.linalg.solve(design @ design.T + np.eye(n), response)


@np.errstate(all="ignore")
def _newton_step(fit: Backfit, design: Matrix) -> float:
    """One step of penalised IRLS for all the terms at once, halved until it gains. Returns the gain."""
    deviations = _deviations(fit)
    ends = np.cumsum([each.size for each in deviations.values()], dtype=np.intp)
    old = np.concatenate(
        [[fit.intercept], *((fit.terms[key].coefficients / deviations[key]).ravel() for key in deviations)]
    )

    def objective(coefficients: Vector) -> float:
        mean = fit.family.link.inverse(fit.offset + coefficients[0] + design @ coefficients[1:])
        deviance = fit.family.unit_deviance(fit.y, mean).sum()
        return -float(deviance / fit.dispersion + coefficients[1:] @ coefficients[1:]) / 2

    working = old[0] + design @ old[1:] + (fit.y - fit.mean) / fit.weights
    slopes = _ridge(_weighted(design, fit), _weighted(working[:, None], fit)[:, 0])
    new = np.append(np.average(working - design @ slopes, weights=fit.weights), slopes)
    before = objective(old)
    for _ in range(_MOST_HALVINGS):
        if (gained := objective(new) - before) >= 0:
            blocks = zip(deviations.items(), np.split(new[1:], ends), strict=False)
            fit.move_to(new[0], {key: each * block.reshape(each.shape) for (key, each), block in blocks})
            return gained
        new = (old + new) / 2
    return 0.0
