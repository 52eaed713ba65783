"""A fit with more or less smoothing than the data chose, and its effective degrees of freedom."""

from collections.abc import Generator, Iterator
from dataclasses import replace

import numpy as np

from tallyhill.arrays import Matrix
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.ridge import Ridge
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
_MOST_STEPS = 40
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
    # Residuals that a loose fit has shrunk must not loosen it further.
    fit.known_dispersion = chosen.dispersion
    model = Ga2m.of(chosen)
    for key, term in chosen.terms.items():
        bins = model.bins(key)
        if smoothing < 1 and len(key) == 1:
            term = _with_every_wave(term, bins[0], share=1 - smoothing)
        fit.terms[key] = _rescaled(term, bins, smoothing)
    yield from _refit_jointly(fit) if _is_small(fit) else _refit_in_turn(fit)
    return fit


def effective_df(fit: Backfit) -> float:
    """The trace of the hat matrix. In a large model it is summed term by term, which counts their overlap twice."""
    if _is_small(fit):
        # Centring the columns allows for the intercept, which has no penalty.
        design, weights = _design(fit), fit.weights
        design = (design - weights.dot(design) / weights.sum()) * np.sqrt(weights / fit.dispersion)[:, None]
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
    waves = bins.shortest_waves
    if not waves.size:
        return shape
    last = len(bins.centres) - 1 - waves.shape[1]
    decay = (last / np.arange(last + 1.0, len(bins.centres))[:, None]) ** 2
    return replace(
        shape,
        across=np.concatenate([shape.across, waves], axis=1),
        profiles=np.concatenate([shape.profiles, shape.profiles[:, last - 1, None] * decay], axis=1),
        variances=np.concatenate([shape.variances, share * shape.variances[last - 1] * decay]),
        coefficients=np.concatenate([shape.coefficients, np.zeros(decay.shape)]),
    )


def _straightened(bins: Bins, smoothing: float) -> Matrix:
    """The basis. Its first function is a line partly in rank, and its bend in the values shrinks as the waves do."""
    functions = bins.basis[0].copy()
    if bins.has_line:
        n = len(bins.centres)
        rows, first = bins.rows[:n], functions[:n, 0]
        line = (bins.centres - bins.centres[0]) / (bins.centres[-1] - bins.centres[0])
        line -= rows.dot(line) / rows.sum()
        line *= (rows * line).dot(first) / (rows * line).dot(line)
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
        columns = term.across.take(first.codes, axis=0)
        if second:
            products = columns[:, :, None] * term.up.take(second[0].codes, axis=0)[:, None, :]
            columns = products.reshape(len(fit.y), -1)
        blocks.append(columns * deviations.ravel())
    return np.concatenate(blocks, axis=1)


def _refit_in_turn(fit: Backfit) -> Iterator[None]:
    fit.move_to(fit.intercept, {key: term.coefficients for key, term in fit.terms.items()})
    for _ in range(_MOST_STEPS):
        yield
        if fit.sweep() < _SETTLED * len(fit.y):
            break


def _refit_jointly(fit: Backfit) -> Iterator[None]:
    deviations = _deviations(fit)
    scaled = ((fit.terms[key].coefficients / each).ravel() for key, each in deviations.items())
    problem = Ridge(_design(fit), fit.y, fit.offset, fit.family, fit.dispersion)
    at = problem.at(np.concatenate([[fit.intercept], *scaled]))
    for _ in range(_MOST_STEPS):
        yield
        before, at = at, problem.step(at)
        if not at.height - before.height >= _SETTLED * len(fit.y):
            break
    coefficients, end = {}, 1
    for key, each in deviations.items():
        start, end = end, end + each.size
        coefficients[key] = each * at.coefficients[start:end].reshape(each.shape)
    fit.move_to(at.coefficients[0], coefficients)
