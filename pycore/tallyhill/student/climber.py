"""Write your own climber: the rate, the log-likelihood, the score and a step."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.checks.simulator import with_poisson_noise
from tallyhill.glm.families import Counts
from tallyhill.glm.fit import Fit
from tallyhill.glm.models.poisson import POISSON
from tallyhill.glm.optimisation import solver
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.notes import Note
from tallyhill.student.checking import Check, Judged, OneAnswer, Signature, agree


@dataclass(frozen=True, eq=False)
class Case:
    """A place on a Poisson hill, under the names that the student's functions take."""

    beta: Vector
    X: Matrix
    y: Vector
    exposure: Vector

    @cached_property
    def problem(self) -> solver.Problem:
        return solver.Problem(POISSON, Counts(self.y), (self.X,), np.log(self.exposure))

    @cached_property
    def here(self) -> solver.Step:
        return self.problem.at(self.beta)

    @property
    def eta(self) -> Vector:
        return self.X @ self.beta

    @property
    def lam(self) -> Vector:
        return POISSON.moments(*self.problem.predictors(self.beta))[0]

    @property
    def log_factorials(self) -> float:
        return float(self.problem.counts.log_factorial.sum())

    @cached_property
    def at_the_top(self) -> "Case":
        *_, top = solver.climb(self.here, solver.newton)
        return replace(self, beta=top.coefficients)


@cache
def cases() -> list[Case]:
    """They differ in rows, columns and exposure, and have zeros, so that no mistake passes by luck."""
    return [_case(12, 2, has_exposure=False), _case(20, 3, has_exposure=True), _case(9, 2, has_exposure=True)]


def _case(n: int, k: int, has_exposure: bool) -> Case:
    chance = random.Random(n)
    columns = np.array([[chance.gauss() for _ in range(k - 1)] for _ in range(n)])
    design = np.column_stack([np.ones(n), (columns - columns.mean(axis=0)) / columns.std(axis=0)])
    exposure = np.array([chance.uniform(0.5, 2) if has_exposure else 1.0 for _ in range(n)])
    truth = np.array([1.0, 0.6, -0.4][:k])
    counts = with_poisson_noise(exposure * np.exp(design @ truth), seed=n).astype(float)
    counts[(design @ truth).argmin()] = 0
    return Case(truth + np.array([0.35, -0.3, 0.2][:k]), design, counts, exposure)


RATE = OneAnswer[Case](
    Signature("rate", ("beta", "X", "exposure")),
    lambda c: c.lam,
    {
        "no_exp": lambda c: c.exposure * c.eta,
        "no_exp_or_exposure": lambda c: c.eta,
        "no_exposure": lambda c: np.exp(c.eta),
        "sign": lambda c: c.exposure * np.exp(-c.eta),
        "exposure_inside": lambda c: np.exp(c.exposure * c.eta),
        "exposure_added": lambda c: np.exp(c.exposure + c.eta),
    },
)
LOG_LIKELIHOOD = OneAnswer[Case](
    Signature("log_likelihood", ("y", "lam")),
    lambda c: c.here.log_likelihood,
    {
        "no_factorial": lambda c: c.here.log_likelihood + c.log_factorials,
        "factorial_sign": lambda c: c.here.log_likelihood + 2 * c.log_factorials,
        "sign": lambda c: -c.here.log_likelihood,
        "rate_sign": lambda c: c.here.log_likelihood + 2 * c.lam.sum(),
        "no_rate": lambda c: c.here.log_likelihood + c.lam.sum(),
        "no_log": lambda c: c.y @ c.lam - c.lam.sum() - c.log_factorials,
        "mean": lambda c: c.here.log_likelihood / len(c.y),
    },
)
SCORE = OneAnswer[Case](
    Signature("score", ("X", "y", "lam")),
    lambda c: c.here.score,
    {
        "sign": lambda c: -c.here.score,
        "added": lambda c: c.X.T @ (c.y + c.lam),
        "brackets": lambda c: c.X.T @ c.y - c.lam.sum(),
        "mean": lambda c: c.here.score / len(c.y),
    },
)
STEP = Signature("step", ("beta", "X", "y", "exposure"))


def _step_from(names: Mapping[str, Any], case: Case) -> Vector:
    return STEP.called(names, case, case.beta.shape)


def judged_step(afresh: Callable[[], Mapping[str, Any]]) -> Judged:
    """Many steps are right. Each sets out uphill, and stays put at the top. Its length is for the race to judge.

    A step may remember its earlier moves, as momentum does, so each trial gets the student's names afresh.
    """
    moves = [_step_from(afresh(), case) - case.beta for case in cases()]
    tops = [case.at_the_top for case in cases()]
    from_tops = [_step_from(afresh(), top) for top in tops]
    rises = [move @ case.here.score for move, case in zip(moves, cases(), strict=True)]
    mistakes = {
        "not_finite": not np.isfinite(rises).all(),
        "still": not any(move.any() for move in moves),
        "move_alone": all(np.abs(beta).max() < 1e-3 for beta in from_tops),
        "leaves_top": not all(agree((b - t.beta).round(2), 0) for b, t in zip(from_tops, tops, strict=True)),
        "sign": all(rise < 0 for rise in rises),
        "not_uphill": any(rise <= 0 for rise in rises),
    }
    hint = next((name for name, is_made in mistakes.items() if is_made), None)
    if hint:
        return "wrong", Note(f"code.hint.step.{hint}")
    return "right", Note("code.mark.uphill", n=len(moves))


CHECKS: dict[str, Check] = {
    "rate": lambda names: RATE.check(names, cases()),
    "log_likelihood": lambda names: LOG_LIKELIHOOD.check(names, cases()),
    "score": lambda names: SCORE.check(names, cases()),
}


def path(names: Mapping[str, Any], fit: Fit) -> Iterator[Vector]:
    """The flat curve, and then each of the student's steps, without end."""
    problem = fit.problem
    case = Case(flat_start(problem), problem.dense[0], problem.counts.y, np.exp(problem.offset))
    while True:
        yield case.beta
        case = replace(case, beta=_step_from(names, case))
