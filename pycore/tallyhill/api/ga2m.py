"""`tallyhill.fit_ga2m` and its result."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from tallyhill.api import display
from tallyhill.api.inputs import exposure_of, names_of, require_choice, table_of, with_roles
from tallyhill.api.pickles import dataset_to_keep
from tallyhill.api.plotting import require_matplotlib
from tallyhill.api.term_tables import term_table
from tallyhill.arrays import Vector
from tallyhill.data.roles import Roles, prepare
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.search import Search, search
from tallyhill.ga2m.smoothing import effective_df, with_smoothing
from tallyhill.glm.links import LinkName
from tallyhill.glm.models import BY_LINK
from tallyhill.notes import InputError, Note
from tallyhill.steps import finish
from tallyhill.strict_json import Json, plain

if TYPE_CHECKING:
    from tallyhill.plot.figure import NotebookFigure

PlotKind = Literal["terms", "shapes", "pairs"]

_MOST_TERMS_SHOWN = 20


@dataclass(frozen=True, eq=False)
class Ga2mResult:
    n: int
    pairs: list[tuple[str, ...]]
    ranking: list[tuple[str, str, float]]
    stopped: str
    notes: list[str]
    intercept: float
    fit_seconds: float
    _search: Search = field(repr=False)
    _roles: Roles = field(repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """A column that the search set aside, such as one of names, is no part of the model."""
        found = self._search
        data = dataset_to_keep(found.data, [feature.name for feature in found.model.features])
        return vars(self) | {"_search": replace(found, data=data)}

    def __repr__(self) -> str:
        pairs = display.shortened(", ".join(map(" × ".join, self.pairs)))
        parts = [display.shortened(self._roles.target), f"{self._search.model.family.link.name} link"]
        parts += [f"{self.n:,} row{'s' * (self.n != 1)}", f"pairs: {pairs or 'none'}"]
        return f"<Ga2mResult: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        order = {pair: k for k, pair in enumerate(self.pairs, 1)}
        ranked = list(self.importances().items())
        rows = [
            [" × ".join(names), size, order.get(names, display.Figure(""))]
            for k, (names, size) in enumerate(ranked)
            if k < _MOST_TERMS_SHOWN or names in order
        ]
        header = [Note("coefficients.head.term"), Note("api.importance"), Note("api.chosen")]
        remarks = [Note("api.importance_is", link=self._search.model.family.link.name)]
        remarks += [Note("api.terms_shown", shown=len(rows), total=len(ranked))] * (len(rows) < len(ranked))
        width = len(header) if self.pairs else len(header) - 1
        terms = [display.table(header[:width], [row[:width] for row in rows]), display.paragraph(*remarks)]
        return display.block(
            display.heading(self._title),
            display.paragraph(self.stopped, *self.notes),
            *(terms if rows else ()),
        )

    @property
    def _title(self) -> str:
        title, exposure = (
            f"GA²M: {self._roles.target}, {Note('api.rows', n=self.n)}",
            self._roles.exposure,
        )
        return title if exposure is None else f"{title}, {Note('api.exposure', name=exposure)}"

    @property
    def edf(self) -> float:
        """The effective degrees of freedom, with the intercept's."""
        return effective_df(self._search.fit)

    def to_dict(self) -> Json:
        """What `tallyhill ga2m --json` prints."""
        return plain({name: value for name, value in vars(self).items() if not name.startswith("_")})

    @np.errstate(all="ignore")
    def predict(self, data: Any, exposure: Any = None) -> Vector:
        table, name = table_of(data), self._roles.exposure
        offset = np.zeros(len(table)) if name is None else np.log(exposure_of(table, exposure, name))
        return self._search.model.predict(offset, table)

    def contributions(self, data: Any) -> dict[tuple[str, ...], Vector]:
        """Each term's value in each row, on the link's scale. With `intercept` they add up to the predictor."""
        model, table = self._search.model, table_of(data)
        return {model.names(key): model.contribution(key, table) for key in model.tables}

    def terms(self) -> dict[tuple[str, ...], display.Columns]:
        """Each term's lookup table on the link's scale, with a row for each bin, under the keys of `contributions`."""
        model = self._search.model
        return {model.names(key): term_table(self._search, key) for key in model.tables}

    def importances(self) -> dict[tuple[str, ...], float]:
        """The mean size of each term over the fitted rows, on the link's scale. The largest comes first."""
        model = self._search.model
        return {model.names(key): size for key, size in model.importances().items()}

    def plot(
        self, kind: PlotKind = "terms", *, terms: str | Iterable[str | Sequence[str]] | None = None
    ) -> "NotebookFigure":
        """A matplotlib figure of the shape functions, of the pairs with their ranking, or of both kinds of term.

        `terms` lists what to draw: a column's name, or a pair of names. The default is the most important.
        """
        require_matplotlib()
        from tallyhill.plot.ga2m import ga2m_figure

        require_choice(kind, PlotKind)
        asked = None if terms is None else list(map(self._key, [terms] if isinstance(terms, str) else terms))
        return ga2m_figure(self._search, self._title, kind, asked)

    def _key(self, term: str | Sequence[str]) -> Key:
        model, names = self._search.model, names_of(term)
        for key in model.tables:
            if sorted(model.names(key)) == sorted(names):
                return key
        known = [" × ".join(model.names(key)) for key in model.tables]
        raise InputError("data.no_such_choice", value=" × ".join(names), choices=known)

    def deviance(self, data: Any) -> float:
        """The mean deviance of a row of other data, which holds the target and any exposure or weights by name."""
        model, table = self._search.model, table_of(data)
        weight = self._roles.weight if self._roles.weight in table.names else None
        roles = replace(self._roles, features=(), categorical=(), weight=weight)
        test = prepare(table, roles, whole_counts=not model.family.is_linear)
        if len(test) == 0:
            raise InputError("glm.no_rows", why=list(test.notes))
        rows = table.take(test.rows)
        y = np.sign(test.counts) if model.family.is_binary else test.counts
        return float(model.family.unit_deviance(y, model.predict(test.offset, rows)).mean())

    def summary(self) -> str:
        order = {pair: str(k) for k, pair in enumerate(self.pairs, 1)}
        shown = [row for k, row in enumerate(self.ranking) if k < 10 or row[:2] in order]
        rows: list[list[str | float]] = [
            [f"{a} × {b}", score, order.get((a, b), "")] for a, b, score in shown
        ]
        head = f"{self._title}, pairs chosen: {len(self.pairs)}"
        head += f" ({self.fit_seconds:.2f} s)"
        table = ["", *display.text_table(["pair", "first-round score", "chosen"], rows)] if rows else []
        return "\n".join([head, self.stopped, *self.notes, *table])


def fit_ga2m(
    data: Any,
    target: Any,
    *,
    features: str | Iterable[str] | None = None,
    categorical: str | Iterable[str] = (),
    exposure: Any = None,
    weights: Any = None,
    link: LinkName = "log",
    max_pairs: int | None = None,
    force: Iterable[Sequence[str]] = (),
    exclude: Iterable[Sequence[str]] = (),
    smoothing: float = 1.0,
) -> Ga2mResult:
    """Fit a GA²M. The data are given as for `fit`. The identity link takes any numbers, and the logit models y > 0."""
    require_choice(link, LinkName)
    if max_pairs is not None and max_pairs < 0:
        raise InputError("ga2m.negative_cap")
    if not isinstance(smoothing, Real) or isinstance(smoothing, bool) or not float(smoothing) >= 0:
        raise InputError("ga2m.bad_smoothing", value=repr(smoothing))
    if exposure is not None and link != "log":
        raise InputError("ga2m.exposure_needs_log")
    table, roles = with_roles(table_of(data), target, categorical, exposure, weights)
    if features is not None:
        wanted = {table[name].name for name in names_of(features)}
        roles = replace(roles, features=tuple(name for name in table.names if name in wanted))
    began = time.perf_counter()
    prepared = prepare(table, roles, whole_counts=link != "identity")
    found = finish(search(prepared, BY_LINK[link], max_pairs, force, exclude))
    found = finish(with_smoothing(found, float(smoothing)))
    seconds, model = time.perf_counter() - began, found.model
    ranking = [(model.features[a].name, model.features[b].name, gain) for (a, b), gain in found.ranking]
    pairs, notes = list(map(model.names, model.pairs)), list(map(str, found.notes))
    return Ga2mResult(
        len(found.data), pairs, ranking, str(found.stopped), notes, model.intercept, seconds, found, roles
    )
