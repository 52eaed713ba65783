"""The fit's own error, as the intervals of predictions and the hill's region allow for it.

R's standard errors take θ as known, and see no error in a zero part that has run off or gone to its boundary.
In a small table both mistakes are large.
"""

import math
from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts, Family, Rows
from tallyhill.glm.fit import Fit, block_diagonal
from tallyhill.glm.inference import wald_critical_value
from tallyhill.glm.optimisation.elimination import quick_newton
from tallyhill.glm.optimisation.peaks import MOST_STEPS, flat_start
from tallyhill.glm.optimisation.solver import climb
from tallyhill.special import sigmoid, softplus, t_95

_PENALISED: WeakKeyDictionary[Fit, Fit] = WeakKeyDictionary()
"""The probe asks about one fit many times."""


def theta_df(fit: Fit) -> int:
    """n − p: the degrees of freedom on which θ is estimated."""
    return max(len(fit.data) - len(fit.designs["count"].names), 1)


def critical_value(fit: Fit) -> float:
    """Standard errors to either end of a 95% interval.

    Maximum likelihood divides the spread about the fit by n and not by n − p, so with θ it is t √(n/(n − p)).
    """
    if "spread" not in fit.model.parts:
        return wald_critical_value(fit)
    df = theta_df(fit)
    return t_95(df) * math.sqrt(len(fit.data) / df)


def penalised(fit: Fit) -> Fit:
    """The fit with a weak prior on its zero part, which then has a finite estimate and a variance."""
    if not fit.model.has_zero_part:
        return fit
    if fit not in _PENALISED:
        _PENALISED[fit] = _refit_with_prior(fit)
    return _PENALISED[fit]


@np.errstate(all="ignore")
def _refit_with_prior(fit: Fit) -> Fit:
    # A θ that has gone to infinity stays there.
    family = fit.model if fit.block("spread") else fit.model.at_infinite_theta
    designs = [fit.designs[part] for part in family.parts]
    whitener = block_diagonal([design.whitener for design in designs])
    weight = len(fit.designs["zero"].names) / len(fit.data)
    whitened = tuple(design.whitened() for design in designs)
    problem = replace(fit.problem, family=_with_prior(family, weight), designs=whitened)

    starts = [flat_start(problem)]
    for size in (problem.blocks[-1].start, len(fit.coefficients)):
        # The fit's own coefficients: without its zero part, and with it.
        own = np.linalg.solve(whitener[:size, :size], fit.coefficients[:size])
        starts.append(np.concatenate([own, starts[0][size:]]))
    top = max(map(problem.at, starts), key=lambda step: np.nan_to_num(step.log_likelihood, nan=-np.inf))
    for step in islice(climb(top, quick_newton, slack=problem.counts.rounding), MOST_STEPS):
        top = step

    covariance = np.linalg.pinv(np.nan_to_num(top.information, posinf=0, neginf=0), hermitian=True)
    return replace(
        fit,
        problem=replace(problem, family=family, designs=tuple(design.columns for design in designs)),
        coefficients=whitener @ top.coefficients,
        covariance=whitener @ covariance @ whitener.T,
        null_space=np.empty((len(whitener), 0)),
    )


def _with_prior(family: Family, weight: float) -> Family:
    """Each row gains weight/2 × (log π + log(1 − π)).

    That is half a zero and half a count for each coefficient, shared among the rows. For a constant π it is
    Jeffreys's prior.
    """

    def rows(counts: Counts, *predictors: Vector) -> Rows:
        own, zeta = family.rows(counts, *predictors), predictors[-1]
        share = sigmoid(zeta)
        own.slope[-1] = own.slope[-1] + weight * (0.5 - share)
        own.curvature[-1][-1] = own.curvature[-1][-1] + weight * share * (1 - share)
        return replace(own, log_probability=own.log_probability + weight * (zeta / 2 - softplus(zeta)))

    return replace(family, rows=rows)
