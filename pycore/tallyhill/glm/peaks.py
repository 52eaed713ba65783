"""Find a model's highest peak: start from several places, and let a simpler model stand where it is as good."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.coded import DesignMatrix
from tallyhill.glm.elimination import quick_newton
from tallyhill.glm.families import Counts, Family, Part
from tallyhill.glm.models.logistic import LOGISTIC
from tallyhill.glm.solver import Problem, Step, climb

MOST_STEPS = 300
# Up to this many rows a single one can make a peak of its own, and more starts cost little.
FEW_ROWS = 100
# A rival peak often has a zero part that leans the same way, but far more steeply. The factor was tuned on
# zinb_two_peaks.csv and zip_runaway.csv. In a longer table than this, the rows leave little room for one.
STEEPER, STEEPER_UP_TO_ROWS = 3, 500


def flat_start(problem: Problem) -> Vector:
    """The flat curve at the mean, with θ = 1 and half of the zeros extra."""
    start = np.zeros(problem.blocks[-1].stop)
    start[[block.start for block in problem.blocks]] = problem.family.start(problem.counts, problem.offset)
    return start


@dataclass
class Peaks:
    """The peaks of several families on the same counts, each found once. The designs must be whitened."""

    counts: Counts
    designs: Mapping[Part, DesignMatrix]
    offset: Vector
    found: dict[Family, Step] = field(default_factory=dict)

    def highest(self, family: Family) -> Step:
        """A peak of a simpler family means that this one's lies on its boundary."""
        if family not in self.found:
            problem = Problem(family, self.counts, tuple(self.designs[p] for p in family.parts), self.offset)
            self.found[family] = (
                self._beyond(problem, [self.highest(other) for other in family.simpler])
                if family.simpler
                else self._top(problem.at(flat_start(problem)))
            )
        return self.found[family]

    def _top(self, step: Step, hopeless: Callable[[Step], bool] = lambda _: False) -> Step:
        for step in islice(climb(step, quick_newton, slack=self.counts.rounding), MOST_STEPS):  # noqa: B020
            if hopeless(step):
                break
        return step

    def _beyond(self, problem: Problem, simpler: list[Step]) -> Step:
        best = max(simpler, key=lambda step: step.log_likelihood)
        if not self.counts.y.any() or ("zero" in problem.family.parts and self.counts.y.all()):
            return best
        floor, margin = best.log_likelihood, 1e-9 + self.counts.rounding

        def hopeless(step: Step) -> bool:
            if best.problem is problem and np.abs(step.coefficients - best.coefficients).max() < 0.05:
                return step.log_likelihood < best.log_likelihood
            return step.log_likelihood < floor + margin and self._near_boundary(step)

        def higher(start: Vector) -> Step:
            step = problem.at(start)
            step = self._top(step, hopeless) if math.isfinite(step.log_likelihood) else best
            return step if step.log_likelihood > best.log_likelihood + margin else best

        for start in self._starts(problem, simpler):
            best = higher(start)
            if not problem.family.has_zero_part and best.problem is problem and len(self.offset) > FEW_ROWS:
                break
        if (
            problem.family.parts == ("count", "zero")
            and best.problem is not problem
            and self.designs["zero"].shape[1] > 1
        ):
            # Zeros that stand apart from all other counts can be fitted perfectly, however few they are.
            apart = -self._top(self._gate()).coefficients / 2
            apart[0] -= 6
            best = higher(np.concatenate([best.coefficients, apart]))
        if (
            problem.family.has_zero_part
            and best.problem is problem
            and len(self.offset) <= STEEPER_UP_TO_ROWS
        ):
            steeper = best.coefficients.copy()
            steeper[problem.blocks[-1]] *= STEEPER
            best = higher(steeper) if self.designs["zero"].shape[1] > 1 else best
        return best

    def _gate(self) -> Step:
        """The start of a logistic regression of y > 0."""
        gate = Problem(LOGISTIC, self.counts, (self.designs["zero"],), np.zeros_like(self.offset))
        return gate.at(np.zeros(self.designs["zero"].shape[1]))

    def _near_boundary(self, step: Step) -> bool:
        parts = dict(zip(step.problem.family.parts, step.problem.blocks, strict=True))
        if "spread" in parts and step.coefficients[parts["spread"].start] > math.log(
            300 * self.counts.y.max()
        ):
            return True
        zero = step.coefficients[parts["zero"]] if "zero" in parts else None
        return zero is not None and zero[0] < -9 and (self.designs["zero"] @ zero).max() < -9

    def _starts(self, problem: Problem, simpler: list[Step]) -> Iterator[Vector]:
        """Each simpler peak with the missing part filled in, then the flat curve, then tilted zero parts."""
        flat = flat_start(problem)
        blocks = dict(zip(problem.family.parts, problem.blocks, strict=True))
        start = flat
        for peak in sorted(simpler, key=lambda step: -step.log_likelihood):
            start = flat.copy()
            if "spread" in blocks:
                start[blocks["spread"]] = self._log_theta(peak)
            for part, block in zip(peak.problem.family.parts, peak.problem.blocks, strict=True):
                # A part that has run off to infinity would never come back.
                if part != "zero" or np.abs(peak.coefficients[block]).max() < 8:
                    start[blocks[part]] = peak.coefficients[block]
            yield start
        if "zero" not in blocks or len(self.offset) <= FEW_ROWS:
            yield flat
        if "zero" in blocks:
            any_count = quick_newton(self._gate())
            for tilt in (-1, 2) if len(self.offset) <= FEW_ROWS else (-1,):
                tilted = start.copy()
                tilted[blocks["zero"]] = tilt * any_count if tilt < 0 else [-2, *(tilt * any_count[1:])]
                yield tilted

    def _log_theta(self, peak: Step) -> float:
        """θ by moments: the variance that the simpler model leaves over is about μ²/θ."""
        mean, variance = peak.problem.family.moments(*peak.problem.predictors(peak.coefficients))
        y = self.counts.y
        excess = float(((y - mean) ** 2 - y - variance + mean).sum())
        return math.log(max(float(mean @ mean) / excess, 0.01) if excess > 0 else 30 * y.max())
