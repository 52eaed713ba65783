"""What a lesson can check or quote: the view's fields, what the student is doing, and the methods marked `@fact`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from statistics import correlation
from typing import Any, TypedDict, TypeVar

from tallyhill.checks.law import Law
from tallyhill.formula import Spec, Term
from tallyhill.glm import climbers
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.inference import Estimate, estimates
from tallyhill.glm.peaks import flat_start
from tallyhill.notes import InputError
from tallyhill.scene.model import View
from tallyhill.strict_json import (
    Place,
)
from tallyhill.views import selection
from tallyhill.views.pairs import PairsView
from tallyhill.views.regression import RegressionView


class Cuts(TypedDict):
    pair: list[str]
    cut: list[int]


class Doing(TypedDict):
    """What the student is doing, which only the page knows."""

    edited: bool
    refitted: bool
    raced: bool
    tab: str
    hand: Place | None
    cut: Cuts | None
    score_step: int


Method = TypeVar("Method", bound=Callable[..., Any])
FACTS: dict[str, Callable[["Facts"], Any]] = {}
"""What a step's text can quote. Its check can also name a field of `Doing` or of the view."""
_VIEW_FIELDS = frozenset(field.name for field in fields(View))


def fact(method: Method) -> Method:
    """Offer a function of `Facts` to lessons, under its own name."""
    FACTS[method.__name__] = method
    return method


def is_fact(name: str) -> bool:
    return name in FACTS or name in Doing.__annotations__ or name in _VIEW_FIELDS


@dataclass(frozen=True)
class Facts:
    regression: RegressionView
    search: PairsView
    doing: Doing

    def __getitem__(self, name: str) -> Any:
        if name in FACTS:
            return FACTS[name](self)
        return vars(self.regression.scene.view)[name] if name in _VIEW_FIELDS else self.doing.get(name)

    @fact
    def learning_rate(self) -> float:
        return self.regression.scene.view.learning_rate

    @fact
    def score_step(self) -> int:
        return self.doing["score_step"]

    @property
    def _fit(self) -> Fit:
        return self.regression.fit

    @fact
    def example(self) -> str | None:
        return self.regression.scene.example

    @fact
    def status(self) -> str:
        return self._fit.status

    @fact
    def points(self) -> int:
        return len(self._fit.data)

    @fact
    def zeros(self) -> int:
        return int((self._fit.data.counts == 0).sum())

    @fact
    def observed_total(self) -> int:
        return int(self._fit.response.sum())

    @fact
    def fitted_total(self) -> str:
        return f"{self._fit.moments[0].sum():,.1f}"

    @fact
    def loglik(self) -> float:
        return self._fit.log_likelihood

    @fact
    def lowest_fitted(self) -> float:
        return float(self._fit.moments[0].min())

    @fact
    def lowest_on_line(self) -> float:
        return float(fit(self._fit.data, replace(self._fit.spec, model="ols")).moments[0].min())

    def _slope(self, fitted: Fit) -> Estimate:
        if self.regression.slope is None:
            raise InputError("glm.no_points")
        return estimates(fitted)[self.regression.slope]

    @fact
    def ratio(self) -> float:
        return math.exp(min(self._slope(self._fit).value, 700))

    @fact
    def ratio_for_ten(self) -> float:
        return math.exp(min(10 * self._slope(self._fit).value, 700))

    @fact
    def crude_ratio(self) -> float:
        """Of the colour groups, with no other column and no exposure."""
        alone = Spec("poisson", (Term("column", (self.regression.scene.view.colour or "",)),))
        return math.exp(estimates(fit(replace(self._fit.data, exposure=None), alone))[1].value)

    @fact
    def group_ratio(self) -> float:
        """Of the colour groups, in the model on screen."""
        colour = (self.regression.scene.view.colour,)
        own = (e.value for e in estimates(self._fit) if e.regressor and e.regressor.term.columns == colour)
        return math.exp(min(next(own, 0), 700))

    @fact
    def se(self) -> float:
        return self._slope(self._fit).se

    @fact
    def poisson_se(self) -> float:
        return self._slope(fit(self._fit.data, replace(self._fit.spec, model="poisson"))).se

    @fact
    def theta(self) -> float:
        return self._fit.theta

    @fact
    def variance_ratio(self) -> float:
        return self._fit.pearson_chi2 / max(self._fit.df_resid, 1)

    @fact
    def poisson_zeros(self) -> float:
        return Law.of(fit(self._fit.data, replace(self._fit.spec, model="poisson"))).expected_zeros()

    @fact
    def verdict(self) -> str:
        return self.regression.fitted.verdict.kind

    @fact
    def below_top(self) -> float:
        """How far the marker stands below the top of the hill."""
        hand = self.doing["hand"]
        return math.inf if hand is None else self.loglik() - self.regression.step_at(hand).log_likelihood

    def _climb(self) -> climbers.Climb:
        view = self.regression.scene.view
        return climbers.run(self._fit, view.climber, flat_start(self._fit.problem), view.learning_rate)

    @fact
    def outcome(self) -> str:
        return self._climb().outcome

    @fact
    def steps(self) -> int:
        return len(self._climb().iterates) - 1

    @fact
    def halvings(self) -> int:
        return sum(iterate.halvings for iterate in self._climb().iterates)

    @fact
    def still_to_climb(self) -> float:
        return self.loglik() - self._climb().iterates[-1].log_likelihood

    @fact
    def pairs(self) -> int:
        return len(self.search.found.model.pairs)

    @fact
    def candidates(self) -> int:
        return len(self.search.found.ranking)

    def _first_pair(self) -> list[str]:
        if not self.candidates():
            raise InputError("ga2m.needs_two")
        return list(self.search.found.model.names(self.search.found.ranking[0][0]))

    @fact
    def first_pair(self) -> str:
        return " × ".join(self._first_pair())

    @fact
    def correlation(self) -> float:
        return correlation(*(self._fit.data.feature(name).values.tolist() for name in self._first_pair()))

    @fact
    def best_gain(self) -> float:
        return float(selection.fast_map(self.search, self._first_pair())["best_gain"])

    @fact
    def gain(self) -> float:
        """Of the student's cuts, if they are on the first pair."""
        cut = self.doing["cut"]
        if cut is None or cut["pair"] != self._first_pair():
            return 0.0
        return float(selection.fast_cut(self.search, cut["pair"], *cut["cut"])["gain"])

    @fact
    def share_of_best_gain(self) -> float:
        return self.gain() / max(self.best_gain(), 1e-300)
