"""What a scene holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from tallyhill.arrays import Indices
from tallyhill.data.dataset import Dataset
from tallyhill.data.formulas import columns_for_formula, formula_dataset, read_formula
from tallyhill.data.roles import Roles, prepare, repeated_rows
from tallyhill.data.table import Column, Table
from tallyhill.formula import Model, Spec, Term
from tallyhill.formula.expansion import Formula, parse_terms
from tallyhill.formula.tokens import exposure_in
from tallyhill.formula.writing import quoted
from tallyhill.ga2m.stages import Stage
from tallyhill.glm.climb.climbers import Climber
from tallyhill.notes import InputError

Role = Literal["count", "feature", "categorical", "exposure", "weight", "ignored"]
SOLE_ROLES: tuple[Role, ...] = ("count", "exposure", "weight")
"""At most one column has each of these."""
Exercise = Literal["free", "climber", "quadrants"]
"""The editor's pages: one for anything, and one for each exercise."""


@dataclass(frozen=True)
class View:
    x: str | None = None
    colour: str | None = None
    y: str | None = field(default=None, kw_only=True)
    """A second predictor, which makes the canvas a map. The regression then takes it too."""
    model: Model = "poisson"
    added: tuple[str, ...] = ()
    """Terms that the regression has besides x, as a formula writes them. "." is every predictor."""
    zero_terms: tuple[str, ...] | None = None
    """The zero part's terms, written likewise. With None it has the count part's."""
    formula: str | None = None
    """As the user has typed it. The regression then no longer follows x, `added`, `zero_terms` and `offset`."""
    formula_exposure: str | None = field(init=False)
    """The t of an offset(log(t)) in `formula`. It is worked out for the page, and is never read."""
    bases: Mapping[str, str] = field(default_factory=dict)
    """The reference level of a categorical column, by its label, where that is not the first shown."""
    robust: bool = False
    """Standard errors are HC0's."""
    profile: bool = False
    """Profile-likelihood intervals stand beside Wald's, and the 95% region is on the hill."""
    offset: bool = True
    rates: bool = False
    log_axis: bool = False
    log_x: bool = False
    show_line: bool = True
    show_distributions: bool = False
    show_bands: bool = False
    show_ga2m: bool = False
    show_residuals: bool = False
    """A map shows residuals in place of the fitted mean."""
    stage: Stage = "regression"
    """Where Refit climbs to, and the scene rests."""
    climber: Climber = "scaled"
    race: bool = False
    learning_rate: float = 1e-6
    live: bool = False
    force: tuple[tuple[str, str], ...] = ()
    """Pairs that the GA²M takes whatever their evidence."""
    exclude: tuple[tuple[str, str], ...] = ()
    """Pairs that it may not take."""
    max_pairs: int | None = None
    smoothing: float = 1.0
    """Multiplies the penalty that the data choose for each term's nonlinear part."""
    pins: Mapping[str, float] = field(default_factory=dict)
    """The brush: new points take these values. For a text column the value is a position in its levels."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "formula_exposure", exposure_in(self.formula or ""))


@dataclass(frozen=True, eq=False)
class Scene:
    table: Table
    roles: Mapping[str, Role]
    view: View = field(default_factory=View)
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """What a column's axis covers at the least, and where new points come from in an empty table."""
    title: str = ""
    example: str | None = None
    """The shipped example that the scene began as. Its caption and credit go with it."""
    aside: tuple[int, ...] = ()
    """Rows that stay in the table, and that every fit leaves out."""
    code: Mapping[Exercise, str] = field(default_factory=dict)
    """The student's Python, for each exercise that is no longer its starter. To the core it is only text."""

    def named(self, *roles: Role) -> tuple[str, ...]:
        return tuple(name for name in self.table.names if self.roles[name] in roles)

    @property
    def features(self) -> tuple[str, ...]:
        return self.named("feature", "categorical")

    @property
    def count(self) -> str:
        if not self.named("count"):
            raise InputError("scene.no_count")
        return self.named("count")[0]

    @cached_property
    def formula(self) -> Formula | None:
        """The user's own. A mistake in it is met only when the regression is asked for."""
        if self.view.formula is None:
            return None
        return read_formula(
            self.view.formula, self.table, self.named("categorical"), self.features, self.count, self.weight
        )

    @property
    def exposure_by_role(self) -> str | None:
        return next(iter(self.named("exposure")), None) if self.view.offset else None

    @property
    def exposure(self) -> str | None:
        """The column that is the regression's exposure."""
        if self.formula is None:
            return self.exposure_by_role
        return self.formula.offset.column if self.formula.offset else None

    @property
    def framed_exposure(self) -> str | None:
        """The regression's exposure, if it is the column with that role. The page says how much to draw for."""
        return self.exposure if self.exposure in self.named("exposure") else None

    @property
    def weight(self) -> str | None:
        return next(iter(self.named("weight")), None)

    @property
    def rows(self) -> Indices:
        """Each of the table's rows, as many times as it counts."""
        return repeated_rows(self.table, self.weight)

    def column(self, name: str) -> Column:
        """As its role has it: numbers may be categories."""
        return self.table[name].as_categorical() if self.roles[name] == "categorical" else self.table[name]

    def dataset_by_roles(self) -> Dataset:
        """What the additive models are fitted to, whatever the formula says."""
        roles = Roles(
            self.count, self.features, self.named("categorical"), self.exposure_by_role, self.weight
        )
        return prepare(self.table, roles, aside=self.aside)

    def dataset(self) -> Dataset:
        """What the regression is fitted to."""
        if self.formula is None:
            return self.dataset_by_roles()
        categorical = self.named("categorical")
        return formula_dataset(self.table, self.formula, categorical, self.features, self.aside, self.weight)

    def terms_of(self, addends: Iterable[str]) -> tuple[Term, ...]:
        """The terms of a sum that names predictors alone. Raises `FormulaError` for a mistake."""
        columns = columns_for_formula(self.table, self.named("categorical"), self.features, self.weight)
        return parse_terms(" + ".join(addends) or "1", replace(columns, names=self.features))

    def spec(self) -> Spec:
        """The regression on screen: the formula, or else the plotted predictors and the added terms."""
        return self._spec

    @cached_property
    def _spec(self) -> Spec:
        view = self.view
        if self.formula is not None:
            return self.formula.spec(view.model, view.bases)
        first = ["."] if "." in view.added else [quoted(name) for name in (view.x, view.y) if name]
        terms = self.terms_of([*first, *view.added])
        zero_terms = terms if view.zero_terms is None else self.terms_of(view.zero_terms)
        return Spec(view.model, terms, zero_terms, tuple(view.bases.items()))
