"""Least squares, logistic and Poisson regression have one score, Xᵀ(y − μ)."""

from itertools import islice

from tallyhill.arrays import Vector
from tallyhill.formula import Model
from tallyhill.glm.fit import Fit
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.glm.optimisation.solver import climb, newton, score

SHARE_A_SCORE: tuple[Model, ...] = ("ols", "logistic", "poisson")
_MOST_STEPS = 8


def means_and_scores(fit: Fit) -> list[tuple[Vector, Vector]]:
    """μ and Xᵀ(y − μ) at the flat start, and after each of Newton's steps."""
    problem = fit.problem
    first = problem.at(flat_start(problem))
    steps = [first, *islice(climb(first, newton), _MOST_STEPS)]
    means = (problem.family.moments(*problem.predictors(step.coefficients))[0] for step in steps)
    return [(mean, score(problem.designs, [fit.response - mean])) for mean in means]
