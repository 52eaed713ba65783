"""What a lesson can check or quote: the view's fields, what the student is doing, and the methods marked `@fact`."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypedDict, TypeVar

import numpy as np

from tallyhill.checks.fitted_distribution import FittedDistribution
from tallyhill.formula import Spec, Term
from tallyhill.ga2m.held_out import Deviances
from tallyhill.glm import nested
from tallyhill.glm.climb import climbers
from tallyhill.glm.fit import Fit
from tallyhill.glm.fit import fit as fit_of
from tallyhill.glm.inference import Estimate, estimates
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.lessons.screen import Cuts, Working
from tallyhill.notes import InputError
from tallyhill.report.fitted import FittedScene
from tallyhill.report.numbers import confirmed, in_full, p_in_words, probability_from, to_a_decimal
from tallyhill.report.searched import SearchedScene
from tallyhill.scene.model import View
from tallyhill.special import capped_exp
from tallyhill.strict_json import Place


class Doing(TypedDict):
    """What the student is doing, which only the page knows."""

    edited: bool
    refitted: bool
    raced: bool
    tab: str
    part: str
    hand: Place | None
    cut: Cuts | None
    score_step: int
    rung: str
    pointed: int | None
    selected: int | None
    worked: Working
    arrival_rate: float
    minutes: int
    seed: int


Method = TypeVar("Method", bound=Callable[..., Any])
FACTS: dict[str, Callable[["Facts"], Any]] = {}
"""What a step's text can quote. Its check can also name a field of `Doing` or of the view."""
_VIEW_FIELDS = frozenset(each.name for each in fields(View))


def fact(method: Method) -> Method:
    """Offer a function of `Facts` to lessons, under its own name."""
    FACTS[method.__name__] = method
    return method


def is_fact(name: str) -> bool:
    return name in FACTS or name in Doing.__annotations__ or name in _VIEW_FIELDS


@dataclass(frozen=True)
class Facts:
    regression: FittedScene
    search: SearchedScene
    doing: Doing
    deviances: dict[float, Deviances] = field(default_factory=dict)
    """By smoothing. Several facts share one cross-validation."""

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
    def fit(self) -> Fit:
        return self.regression.fit

    @fact
    def example(self) -> str | None:
        return self.regression.scene.example

    @fact
    def model_terms(self) -> str:
        """In one order, however the model was put together."""
        return " + ".join(sorted(":".join(sorted(term.names)) for term in self.fit.spec.terms))

    @fact
    def adjust(self) -> bool:
        return "." in self.regression.scene.view.added

    @fact
    def constant_zero(self) -> bool:
        return self.regression.scene.view.zero_terms == ()

    @fact
    def terms(self) -> list[str]:
        return [text for text in self.regression.scene.view.added if text != "."]

    @fact
    def has_exposure(self) -> bool:
        return self.fit.data.exposure is not None

    @fact
    def status(self) -> str:
        return self.fit.status

    @fact
    def points(self) -> int:
        return len(self.fit.data)

    @fact
    def zeros(self) -> int:
        return int((self.fit.data.counts == 0).sum())

    @fact
    def observed_total(self) -> int:
        return int(self.fit.response.sum())

    @fact
    def fitted_total(self) -> str:
        return f"{self.fit.moments[0].sum():,.1f}"

    @fact
    def loglik(self) -> float:
        return self.fit.log_likelihood

    def _pointed(self) -> int:
        """Its position among the fitted rows."""
        row, rows = self.doing["pointed"], self.fit.data.rows
        if row not in rows:
            raise InputError("lessons.no_point")
        return int(np.flatnonzero(rows == row)[0])

    def _pointed_log(self) -> float:
        rows = self.fit.problem.family.rows(self.fit.problem.counts, *self.fit.predictors)
        return float(rows.log_probability[self._pointed()])

    @fact
    def pointed_x(self) -> float:
        scene = self.regression.scene
        if scene.view.x is None:
            raise InputError("lessons.no_x")
        return float(scene.table[scene.view.x].values[self.fit.data.rows[self._pointed()]])

    @fact
    def pointed_count(self) -> int:
        return int(self.fit.data.counts[self._pointed()])

    @fact
    def pointed_mean(self) -> str:
        return to_a_decimal(self.fit.moments[0][self._pointed()])

    @fact
    def pointed_probability(self) -> str:
        return probability_from(self._pointed_log())

    @fact
    def pointed_log(self) -> str:
        return to_a_decimal(self._pointed_log())

    @fact
    def highest_fitted(self) -> float:
        return float(self.fit.moments[0].max())

    @fact
    def lowest_sd(self) -> str:
        return to_a_decimal(math.sqrt(self.fit.moments[1].min()))

    @fact
    def highest_sd(self) -> str:
        return to_a_decimal(math.sqrt(self.fit.moments[1].max()))

    @fact
    def lowest_fitted(self) -> float:
        return float(self.fit.moments[0].min())

    @fact
    def lowest_on_line(self) -> float:
        return float(self.fit.as_model("ols").moments[0].min())

    def _slope(self, fitted: Fit) -> Estimate:
        if self.regression.slope is None:
            raise InputError("glm.no_points")
        return estimates(fitted)[self.regression.slope]

    @fact
    def ratio(self) -> float:
        return capped_exp(self._slope(self.fit).value)

    @fact
    def ratio_for_ten(self) -> float:
        return capped_exp(10 * self._slope(self.fit).value)

    @fact
    def rise_for_ten(self) -> str:
        return f"{self.ratio_for_ten() - 1:.0%}"

    @fact
    def ten_rises(self) -> str:
        """What ten steps would give if percentages added up."""
        return f"{10 * (self.ratio() - 1):.0%}"

    @fact
    def ratio_in_full(self) -> str:
        """With the digits that a calculator needs to reach `ratio_for_ten`."""
        return in_full(*confirmed([self.ratio()], lambda shown: capped_exp(10 * math.log(shown[0]))))

    @fact
    def crude_ratio(self) -> float:
        """Of the colour groups, with no other column and no exposure."""
        alone = Spec("poisson", (Term.column(self.regression.scene.view.colour or ""),))
        return math.exp(estimates(fit_of(replace(self.fit.data, exposure=None), alone))[1].value)

    @fact
    def group_ratio(self) -> float:
        """Of the colour groups, in the model on screen."""
        colour = (self.regression.scene.view.colour,)
        own = (e.value for e in estimates(self.fit) if e.regressor and e.regressor.term.columns == colour)
        return capped_exp(next(own, 0))

    @fact
    def se(self) -> float:
        return self._slope(self.fit).se

    @fact
    def poisson_se(self) -> float:
        return self._slope(self.fit.as_model("poisson")).se

    @fact
    def theta(self) -> float:
        return self.fit.theta

    @fact
    def variance_ratio(self) -> float:
        return self.fit.pearson_chi2 / max(self.fit.df_resid, 1)

    @fact
    def poisson_zeros(self) -> float:
        return FittedDistribution.of(self.fit.as_model("poisson")).expected_zeros()

    @fact
    def deviance(self) -> str:
        return f"{self.fit.deviance:,.2f}"

    @fact
    def df(self) -> int:
        return self.fit.df_resid

    def _weakest(self) -> nested.Drop:
        """The test of the term with the largest p."""
        drops = [drop for _, drop in nested.drop1(self.fit) if not math.isnan(drop.p)]
        if not drops:
            raise InputError("tests.none_testable")
        return max(drops, key=lambda drop: drop.p)

    @fact
    def weakest_drop(self) -> str:
        return f"{self._weakest().deviance:,.2f}"

    @fact
    def weakest_p(self) -> str:
        return p_in_words(self._weakest().p)

    @fact
    def smallest_group(self) -> int:
        """The fewest points that any level of the colour has."""
        scene = self.regression.scene
        if scene.view.colour is None:
            return len(scene.table)
        colour = scene.table[scene.view.colour]
        return min((int((colour.values == code).sum()) for code in range(len(colour.levels))), default=0)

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
        return climbers.run(self.fit, view.climber, flat_start(self.fit.problem), view.learning_rate)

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
