"""A fitted GA²M: an intercept, and a lookup table for each term."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Mask, Matrix, Vector
from tallyhill.data.table import Table
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins, Feature
from tallyhill.ga2m.purify import density, purified
from tallyhill.glm.families import ExponentialFamily


@dataclass(frozen=True, eq=False)
class Ga2m:
    features: Sequence[Feature]
    family: ExponentialFamily
    intercept: float
    tables: Mapping[Key, Matrix]
    """On the link's scale, with an axis for each of the term's features."""

    @classmethod
    def of(cls, fit: Backfit) -> "Ga2m":
        tables = {key: term.table if len(key) == 2 else term.table[:, 0] for key, term in fit.terms.items()}
        return cls(fit.features, fit.family, fit.intercept, tables)

    def bins(self, key: Key) -> list[Bins]:
        return [self.features[i].coarse if len(key) == 2 else self.features[i].fine for i in key]

    def names(self, key: Key) -> tuple[str, ...]:
        return tuple(self.features[i].name for i in key)

    @property
    def pairs(self) -> list[Key]:
        return [key for key in self.tables if len(key) == 2]

    def purified(self) -> "Ga2m":
        """The same predictions, with pairs that hold interaction alone and shape functions that average 0."""
        tables, intercept = dict(self.tables), self.intercept
        for pair in self.pairs:
            tables[pair], *margins = purified(tables[pair], density(*self.bins(pair)))
            for i, margin in zip(pair, margins, strict=True):
                tables[(i,)] = tables[(i,)] + margin[self.features[i].coarse_of_fine]
        for i, feature in enumerate(self.features):
            average = float(feature.fine.rows.dot(tables[(i,)])) / len(feature.fine.codes)
            tables[(i,)], intercept = tables[(i,)] - average, intercept + average
        return Ga2m(self.features, self.family, intercept, tables)

    def contribution(self, key: Key, table: Table | None = None) -> Vector:
        """A term's value in each row of the table, or of the training data. A level never seen gets 0, the average."""
        if table is None:
            return self.tables[key][tuple(bins.codes for bins in self.bins(key))]
        each = self.bins(key)
        padded = np.zeros([bins.size + 1 for bins in each])
        padded[(slice(-1),) * len(key)] = self.tables[key]
        return padded[tuple(bins.of(table[bins.name]) for bins in each)]

    def averaged(self, pair: Key, side: int, rows: Mask) -> Vector:
        """A pair along one of its sides, averaged over these rows' values of the other."""
        other, table = self.bins(pair)[1 - side], self.tables[pair]
        shares = np.bincount(other.codes[rows], minlength=other.size) / rows.sum()
        return (table.T if side else table) @ shares

    def importances(self) -> dict[Key, float]:
        """The mean size of each term over the rows, on the link's scale. The largest comes first."""
        sizes = {key: float(np.abs(self.contribution(key)).mean()) for key in self.tables}
        return dict(sorted(sizes.items(), key=lambda item: -item[1]))

    def is_transposed(self, pair: Key) -> bool:
        """Whether a pair is turned when drawn, so that the feature with more bins runs across."""
        first, second = self.bins(pair)
        return (second.kind != "text", second.size) > (first.kind != "text", first.size) and first.size < 16

    def predict(
        self,
        offset: Vector,
        table: Table | None = None,
    ) -> Vector:
        """g(μ) = β₀ + offset + Σ fᵢ(xᵢ) + Σ fᵢⱼ(xᵢ, xⱼ)."""
        terms = (self.contribution(key, table) for key in self.tables)
        eta = sum(terms, self.intercept + offset)
        return self.family.link.inverse(eta)
