"""One loop climbs any family's log-likelihood, with any rule for the step."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.glm.design.coded import RUN, Coded, DesignMatrix, dense
from tallyhill.glm.families import Counts, Family, Rows

FLAT = 1e-15
"""A curvature below this share of the largest is rounding error."""
_NEGLIGIBLE_SLOPE = 1e-3
"""A row that is far from its fitted value has a slope of about 1. A slope below this is no such row's."""
_MOST_HALVINGS = 100
_TRUST_RADIUS = 3
"""On standardised columns, a step of 3 already multiplies a rate or an odds by 20."""


@dataclass(frozen=True, eq=False)
class Problem:
    """Each of the family's parts has a design. The offset goes with the first, and a zero part has its own."""

    family: Family
    counts: Counts
    designs: tuple[DesignMatrix, ...]
    offset: Vector
    zero_offset: Vector | float = 0.0

    @property
    def dense(self) -> list[Matrix]:
        """The designs as arrays, for work that needs more than their products."""
        return [dense(design) for design in self.designs]

    @cached_property
    def blocks(self) -> list[slice]:
        """Where each part's coefficients stand among them all."""
        return [slice(*ends) for ends in pairwise(accumulate((d.shape[1] for d in self.designs), initial=0))]

    def predictors(self, coefficients: Vector) -> list[Vector]:
        """η = Xβ + log exposure, and likewise for the other parts."""
        products = [d @ coefficients[block] for d, block in zip(self.designs, self.blocks, strict=True)]
        return self.family.with_offsets(products, self.offset, self.zero_offset)

    def at(self, coefficients: Vector, halvings: int = 0) -> "Step":
        rows = self.family.rows(self.counts, *self.predictors(coefficients))
        return Step(self, coefficients, float(rows.log_probability.sum()), rows, halvings)


@dataclass(frozen=True, eq=False)
class Step:
    """One iterate: some coefficients, with the log-likelihood and its derivatives there."""

    problem: Problem
    coefficients: Vector
    log_likelihood: float
    rows: Rows
    halvings: int = 0

    @cached_property
    def score(self) -> Vector:
        return score(self.problem.designs, self.rows.slope)

    @cached_property
    def information(self) -> Matrix:
        """The observed information, which is minus the Hessian. Each pair of parts has a block."""
        designs, blocks = self.problem.designs, self.problem.blocks
        matrix = np.empty((blocks[-1].stop,) * 2)
        for a, row in enumerate(self.rows.curvature):
            for b, curvature in enumerate(row):
                block = weighted_product(designs[a], curvature, designs[b])
                matrix[blocks[a], blocks[b]], matrix[blocks[b], blocks[a]] = block, block.T
        return matrix

    def least_probable(self, n: int) -> Indices:
        """The n rows that cost the log-likelihood most, the worst first."""
        return np.argsort(np.nan_to_num(self.rows.log_probability, nan=-np.inf), kind="stable")[:n]


def score(
    designs: Sequence[DesignMatrix],
    slopes: list[Vector],
) -> Vector:
    """Xᵀ ∂ℓ/∂η: the gradient of the log-likelihood.

    For Poisson the slope is the residual, so this is Xᵀ(y − λ).
    """
    parts = zip(designs, slopes, strict=True)
    return np.concatenate([x.T @ slope for x, slope in parts])


def information(x: Matrix, weights: Vector, z: Matrix) -> Matrix:
    """XᵀWZ: minus the Hessian. Its inverse is the covariance.

    W holds each row's weight, which for Poisson is λ.
    Z is X, except between two parts of a model.
    """
    return (x.T * weights) @ z


def weighted_product(left: DesignMatrix, weights: Vector, right: DesignMatrix) -> Matrix:
    """The information, summed over runs of rows so that no weighted copy of a large design is made."""
    if isinstance(left, Coded):
        return left.weighted_product(weights, right)
    if isinstance(right, Coded):
        return right.weighted_product(weights, left).T
    product = information(left[:RUN], weights[:RUN], right[:RUN])
    for at in range(RUN, len(weights), RUN):
        rows = slice(at, at + RUN)
        product += information(left[rows], weights[rows], right[rows])
    return product


StepRule = Callable[[Step], Vector]


def newton(step: Step) -> Vector:
    """information⁻¹ score, which for Poisson is (XᵀWX)⁻¹ Xᵀ(y − λ).

    Go to the top of the parabola that fits the hill here.
    For a GLM this is one iteration of IRLS.
    """
    move = _solve_uphill(step.information, step.score)
    return within_trust_region(move, step, widening=0.5)


def scaled_ascent(step: Step) -> Vector:
    """βⱼ += scoreⱼ / curvatureⱼ: diagonal Newton.

    For Poisson that is Σ zⱼ(y − λ) / Σ λ zⱼ².
    """
    move = step.score / _own_curvatures(step)
    return within_trust_region(move, step)


def _solve_uphill(information: Matrix, score: Vector) -> Vector:
    """Saddle-free Newton: with each eigenvalue made positive, the step goes uphill even where ℓ is not concave."""
    if not np.isfinite(information).all():
        return np.zeros_like(score)
    eigenvalues, eigenvectors = np.linalg.eigh(information)
    sizes, slopes = np.abs(eigenvalues), score @ eigenvectors
    return eigenvectors @ (slopes / usable_curvatures(sizes, slopes, sizes.max(initial=0)))


def usable_curvatures(sizes: Vector, slopes: Vector, largest: float) -> Vector:
    """What to divide each direction's slope by, where its curvature may be lost in rounding.

    Such a direction gets no step if the hill is level along it. If the hill still rises, an earlier step has
    overshot onto a straight flank, and it gets a step of 1.
    """
    is_flat = sizes <= FLAT * largest
    if not is_flat.any():
        return sizes
    rises = np.abs(slopes) > _NEGLIGIBLE_SLOPE + 1000 * FLAT * largest
    return np.where(is_flat, np.where(rises, np.abs(slopes), np.inf), sizes)


def _own_curvatures(step: Step) -> Vector:
    """The information's diagonal, made positive."""
    designs, curvature = step.problem.dense, step.rows.curvature
    diagonal = np.concatenate([curvature[a][a] @ design**2 for a, design in enumerate(designs)])
    return np.maximum(np.abs(diagonal), 1e-300)


def within_trust_region(move: Vector, step: Step, widening: float = 0.0) -> Vector:
    """With several parts the log-likelihood has flat regions, which a long step would land on."""
    if len(step.problem.designs) == 1:
        return move
    radius = _TRUST_RADIUS + widening * np.abs(step.coefficients).max(initial=0)
    return move / max(1, np.abs(move).max(initial=0) / radius)


def climb(
    step: Step,
    rule: StepRule,
    enough: float = 1e-11,
    slack: float = 0.0,
) -> Iterator[Step]:
    """Take the rule's step until there is too little to gain."""
    while True:
        move = rule(step)
        if _is_negligible(move, step, enough):
            return
        higher = step_halving(step, move, slack)
        if higher is None:
            return
        step = higher
        yield step


def step_halving(
    step: Step,
    move: Vector,
    slack: float,
) -> Step | None:
    """β + move/2ᵏ, for the least k at which log L rises.

    A fall of up to `slack` counts as rounding error.
    """
    floor = step.log_likelihood - slack
    for k in range(_MOST_HALVINGS):
        beta = step.coefficients + move / 2.0**k
        trial = step.problem.at(beta, halvings=k)
        if floor < trial.log_likelihood < math.inf:
            return trial
    return None


def _is_negligible(move: Vector, step: Step, enough: float) -> bool:
    """The parabola promises too little, or the move is lost in the coefficients' rounding."""
    promised = move @ step.score / 2
    return bool(not promised > enough or np.abs(move).max() < 1e-13 * np.abs(step.coefficients).max())


def gradient_ascent(
    step: Step,
    rate: float,
    from_real_units: Matrix,
) -> Iterator[Step]:
    """β += rate · score, on the columns in their real units.

    Nothing checks that the step goes uphill.
    """
    while math.isfinite(step.log_likelihood):
        real_score = step.score @ from_real_units
        move = from_real_units @ (rate * real_score)
        step = step.problem.at(step.coefficients + move)
        yield step
