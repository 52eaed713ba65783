"""Profile-likelihood intervals: hold one coefficient, refit the rest, and see how far the hill has fallen."""

import math
from collections.abc import Generator
from functools import cached_property
from itertools import islice

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.fit import Fit, block_diagonal
from tallyhill.glm.inference import estimates, wald_interval
from tallyhill.glm.intervals.uncertainty import critical_value
from tallyhill.glm.optimisation.elimination import has_arrowhead, solve_by_elimination
from tallyhill.glm.optimisation.peaks import MOST_STEPS
from tallyhill.glm.optimisation.solver import FLAT, Step, climb
from tallyhill.special import Z_95
from tallyhill.steps import finish

_MOST_TRIALS = 200
_TOLERANCE = 1e-8
"""Of an end, in standard errors."""
_WORST_START = 50
"""A refit starts no more than this many times the interval's depth below the top. From there Newton is quick."""
_FAR = 50
"""A move of this much multiplies a typical rate by e⁵⁰. If the hill has not fallen by then, it never will."""
_STRAIGHT = 1e7
"""Beyond a move of this much the hill falls in a straight line, and the predictors begin to lose their digits."""


def profile_intervals(fit: Fit) -> Matrix:
    """[low, high] for each of the count part's coefficients, in real units, as R's `confint` gives.

    An end that runs off is infinite, and one that is undefined is NaN.
    """
    return finish(profiling(fit))


def profiling(fit: Fit) -> Generator[int, None, Matrix]:
    """The same as long work. After each refit it yields how many coefficients are done."""
    count = [estimate for estimate in estimates(fit) if estimate.part == "count"]
    if fit.model.is_linear or not fit.dispersion > fit.problem.counts.rounding:
        # Least squares' hill is a parabola, and so is any hill at a depth too small to be computed.
        return np.array([wald_interval(fit, e) for e in count])
    ends = np.empty((len(count), 2))
    # R has no profile of a model with both θ and a zero part, so there the depth allows for θ's error.
    is_as_in_r = fit.model.takes_theta_as_known or "spread" not in fit.model.parts
    depth = (Z_95 if is_as_in_r else critical_value(fit)) ** 2 / 2 * fit.dispersion
    with np.errstate(all="ignore"):
        top = fit.problem.at(fit.coefficients)
    whitener = block_diagonal([fit.designs[part].whitener for part in fit.problem.family.parts])
    size = float(np.linalg.norm(np.linalg.solve(whitener, fit.coefficients)))
    reach = 2 * size + _FAR * max(1, fit.dispersion)
    if fit.problem.family.takes_theta_as_known:
        whitener = whitener[:, fit.problem.blocks[0]]
    for j in range(len(count)):
        # Along a coefficient that has run off the hill is flat, and the information has no inverse.
        can_eliminate = has_arrowhead(fit.problem) and not fit.undefined[j]
        for side, sign in enumerate((-1, 1)):
            profile = _Profile(sign * fit.to_real_units[j], whitener, reach, can_eliminate)
            ends[j, side] = sign * (yield from _quietly(_end(profile, top, depth), j))
    return ends


class _Profile:
    """The hill along one combination of the coefficients, with everything else at its best.

    `whitener` has a column for each coefficient that may move. The others come last, and stay as they are.
    """

    def __init__(self, held: Vector, whitener: Matrix, reach: float, can_eliminate: bool) -> None:
        self.held, self._whitener, self._can_eliminate = held, whitener, can_eliminate
        self._normal = held @ whitener
        self.unit = float(np.linalg.norm(self._normal))
        """The change in the combination that moves a typical row's predictor by 1."""
        self.forward = whitener @ self._normal / self.unit**2
        """A move that raises the combination by 1."""
        self.horizon = self.unit * reach
        """An end further than this from the estimate has run off."""

    def newton(self, step: Step) -> Vector:
        """Newton's step, kept to the moves that leave the combination as it is."""
        move = self._by_elimination(step, step.score, rise=0)
        return self._by_eigenvectors(step, step.score) if move is None else move

    def tangent(self, step: Step) -> Vector:
        """`forward`, with the others following so as to stay on the ridge."""
        move = self._by_elimination(step, np.zeros_like(self.held), rise=1)
        if move is None:
            return self.forward - self._by_eigenvectors(step, step.information @ self.forward)
        return move

    def _by_elimination(self, step: Step, gradient: Vector, rise: float) -> Vector | None:
        """H⁻¹(g + Cᵀλ), with Lagrange's multipliers λ such that the combination rises by `rise`.

        C has the combination, and each coefficient that stays. It takes a coded category and a concave hill.
        """
        if not self._can_eliminate:
            return None
        size, moving = self._whitener.shape
        constraints = np.vstack([self.held, np.eye(size - moving, size, moving)])
        (move, *directions), is_concave = solve_by_elimination(step, [gradient, *constraints])
        coupling = constraints @ np.transpose(directions)
        if not (is_concave and np.linalg.det(coupling) > 0):
            return None
        shortfalls = rise * np.eye(len(constraints))[0] - constraints @ move
        return move + np.linalg.solve(coupling, shortfalls) @ directions

    @cached_property
    def _free(self) -> Matrix:
        """Its columns are the moves that leave the combination as it is."""
        return self._whitener @ np.linalg.qr(self._normal[:, None], mode="complete").Q[:, 1:]

    def _by_eigenvectors(self, step: Step, gradient: Vector) -> Vector:
        information = np.nan_to_num(self._free.T @ step.information @ self._free, posinf=0, neginf=0)
        eigenvalues, eigenvectors = np.linalg.eigh(information)
        sizes = np.abs(eigenvalues)
        sizes[sizes <= FLAT * sizes.max(initial=0)] = np.inf
        moves = self._free @ eigenvectors
        return moves @ (gradient @ moves / sizes)


def _end(profile: _Profile, top: Step, depth: float) -> Generator[None, None, float]:
    """Solve ℓ(top) − ℓₚ(β) = depth above the estimate: Newton's method on the root of the fall, within a bracket."""
    rounding, estimate = top.problem.counts.rounding, float(profile.held @ top.coefficients)
    inside, tangent = top, profile.tangent(top)
    low, high = 0.0, math.inf
    wald = np.sqrt(2 * depth / np.abs(tangent @ top.information @ tangent))
    distance = float(np.fmin(wald, profile.unit))
    for _ in range(_MOST_TRIALS):
        step = top.problem.at(inside.coefficients + (distance - low) * tangent)
        if not top.log_likelihood - step.log_likelihood < _WORST_START * depth:
            distance = (low + distance) / 2
            continue
        for step in islice(climb(step, profile.newton, slack=rounding), MOST_STEPS):  # noqa: B007, B020
            yield
        yield
        fall = max(top.log_likelihood - step.log_likelihood, 0)
        shortfall = math.sqrt(2 * depth) - math.sqrt(2 * fall)
        if abs(fall - depth) < _TOLERANCE * depth + rounding or high - low < _TOLERANCE * low:
            return estimate + distance
        if fall > depth:
            high = distance
        elif distance > profile.horizon:
            return math.inf
        elif distance > _STRAIGHT * profile.unit:
            slope = (inside.log_likelihood - step.log_likelihood) / (distance - low)
            is_in_sight = depth - fall < slope * (profile.horizon - distance)
            return estimate + distance + (depth - fall) / slope if is_in_sight else math.inf
        else:
            inside, tangent, low = step, profile.tangent(step), distance
        guess = distance - shortfall * np.sqrt(2 * fall) / (step.score @ profile.forward)
        limit = min(high, 3 * distance)
        distance = float(guess) if low < guess < limit else (low + limit) / 2
    return math.nan


def _quietly(search: Generator[None, None, float], done: int) -> Generator[int, None, float]:
    """A trial may overflow. NumPy's warnings are off during the work, but not while it is paused."""
    while True:
        try:
            with np.errstate(all="ignore"):
                next(search)
        except StopIteration as end:
            return float(end.value)
        yield done
