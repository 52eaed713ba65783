"""The model of one moment, on the map's squares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Mask, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Table
from tallyhill.ga2m import fast
from tallyhill.ga2m.bins import cells_of, histogram
from tallyhill.ga2m.iterates import Iterate, Linear
from tallyhill.ga2m.model import Ga2m
from tallyhill.glm.fit import Fit
from tallyhill.glm.predict import Prediction
from tallyhill.notes import Note
from tallyhill.report.grid import drawn_for, setting
from tallyhill.report.squares import Squares
from tallyhill.scene.prediction import coded
from tallyhill.strict_json import FigureRows, Figures

_MOST_SETTINGS_NAMED = 3
"""More would not fit on the line under the headline."""

Terms = Mapping[tuple[str, ...], Vector]
"""What each term adds to the log of each square's mean, by the columns that it reads. The intercept reads none."""


class Field(TypedDict):
    mean: FigureRows
    """[across][up]. Null where the model can say nothing."""
    residuals: FigureRows
    """Pearson's, of each square's total: (Σy − Σμ) / √ΣVar. Null where no row is fitted."""
    margins: tuple[Figures, Figures] | None
    """What each axis's own terms multiply the mean by, across and up. Null without the log link, or an estimate."""
    cuts: tuple[list[int], list[int]] | None
    """FAST's best on a GAM's residuals, across and up: 3 lies after the third square. A category's can be in pieces."""
    held: Note | None
    """Says where the other columns are held."""


@dataclass(frozen=True, eq=False)
class OnSquares:
    """One model, at the rows that stand for the squares."""

    squares: Squares
    data: Dataset
    table: Table
    offset: Vector
    mean: Vector
    terms: Terms | None
    response: Vector
    moments: tuple[Vector, Vector]
    """The mean and the variance of each fitted row."""
    factors: Sequence[str] = ()
    gam: Ga2m | None = None

    def field(self) -> Field:
        squares, (means, variances) = self.squares, self.moments
        excess, variance = (squares.totals(self.data, v) for v in (self.response - means, variances))
        return {
            "mean": squares.laid_out(self.mean),
            "residuals": squares.laid_out(excess / np.sqrt(variance)).round(3),
            "margins": self._margins(),
            "cuts": self._cuts(),
            "held": self.held,
        }

    @property
    def held(self) -> Note | None:
        others = self.table.columns[2:]
        if self.squares.is_grid:
            return None
        if len(others) > _MOST_SETTINGS_NAMED:
            return Note("map.held", n=len(others))
        factors = {*self.factors, *self.squares.scene.named("categorical")}
        return drawn_for([setting(c, float(c.values[0]), c.name in factors) for c in others])

    def _margins(self) -> tuple[Vector, Vector] | None:
        if self.terms is None:
            return None
        none = np.zeros(len(self.squares))
        across, up = (self.squares.laid_out(self.terms.get((name,), none)) for name in self.squares.names)
        return np.exp(across[:, 0]), np.exp(up[0])

    def _cuts(self) -> tuple[list[int], list[int]] | None:
        """FAST has bins of its own, so a square lies on the side that its middle does."""
        coarse = {feature.name: feature.coarse for feature in self.gam.features} if self.gam else {}
        if not coarse.keys() >= {*self.squares.names} or not self.response.any():
            return None
        first, second = (coarse[name] for name in self.squares.names)
        means, cells, shape = self.moments[0], cells_of(first, second), (first.size, second.size)
        best = fast.best_cut(histogram(cells, self.response - means, shape), histogram(cells, means, shape))
        across, up = (bins.of(self.table[bins.name]) for bins in (first, second))
        height = self.squares.up.size
        return _changes(across[::height] <= best.across), _changes(up[:height] <= best.up)


def _changes(is_low: Mask) -> list[int]:
    return [int(edge) + 1 for edge in np.flatnonzero(np.diff(is_low))]


@dataclass(frozen=True, eq=False)
class RegressionMap:
    """Shows any coefficients of one fit."""

    squares: Squares
    fit: Fit
    exposure: str | None
    """The column that the fit's exposure comes from, unless a formula works it out."""

    @cached_property
    def _table(self) -> Table:
        fit = self.fit
        in_offset = fit.spec.offset.columns if fit.spec.offset else [*filter(None, [self.exposure])]
        names = [*fit.columns, *(() if fit.data.exposure is None else in_offset)]
        return self.squares.table(fit.data, names, fit.spec.factors)

    @cached_property
    def _prediction(self) -> Prediction:
        fit, table = self.fit, self._table
        values = {column.name: column.values for column in table.columns}
        values |= {name: coded(table[name], fit.data.feature(name)) for name in fit.columns}
        return Prediction.at(fit, values, len(table), _exposures(table, self.exposure))

    def at(self, coefficients: Vector) -> OnSquares:
        fit = self.fit
        means, variances = fit.problem.family.moments(*fit.problem.predictors(coefficients))
        return OnSquares(
            self.squares,
            fit.data,
            self._table,
            self._prediction.offset + np.zeros(len(self.squares)),
            self._prediction.mean(coefficients),
            self._terms(coefficients) if fit.model.is_of_counts and fit.status != "no_mle" else None,
            fit.response,
            (means, variances),
            list(fit.spec.factors),
        )

    def _terms(self, coefficients: Vector) -> Terms:
        """With an intercept the design's columns are centred, so each term averages 0, as the GAM's do."""
        own, design = self.fit.designs["count"], self._prediction.designs[0]
        intercept = coefficients[0] if own.has_intercept else 0.0
        terms: dict[tuple[str, ...], Vector] = {(): np.full(len(design), intercept)}
        for j, regressor in own.numbered:
            columns = tuple(dict.fromkeys(regressor.term.columns))
            terms[columns] = terms.get(columns, 0) + design[:, j] * coefficients[j]
        return terms


def _exposures(table: Table, name: str | None) -> Vector:
    if name is None or name not in table.names:
        return np.ones(len(table))
    return np.where(table[name].values > 0, table[name].values, np.nan)


def of_iterates(squares: Squares, states: Sequence[Iterate[Linear | Ga2m]]) -> list[OnSquares]:
    """The iterates of one of the later stages."""
    data, exposure = states[0].data, squares.scene.exposure_by_role
    table = squares.table(data, [*(column.name for column in data.features), *filter(None, [exposure])])
    offset = np.log(_exposures(table, exposure))

    def on_squares(model: Linear | Ga2m) -> OnSquares:
        if isinstance(model, Linear):
            return RegressionMap(squares, model.fit, exposure).at(model.coefficients)
        pure, means = model.purified(), model.predict(data.offset)
        terms = {pure.names(key): pure.contribution(key, table) for key in pure.tables}
        terms[()] = np.full(len(squares), pure.intercept)
        mean, gam = model.predict(offset, table), None if model.pairs else model
        return OnSquares(squares, data, table, offset, mean, terms, data.counts, (means, means), gam=gam)

    return [on_squares(state.model) for state in states]
