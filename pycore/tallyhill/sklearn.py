"""The GA²M as a scikit-learn estimator. This module is not in the page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np

from tallyhill.api.ga2m import fit_ga2m
from tallyhill.arrays import Vector
from tallyhill.data.columns import as_column, as_table, joined
from tallyhill.data.libraries import library_of
from tallyhill.data.table import Table, unused_name
from tallyhill.glm.links import LinkName
from tallyhill.notes import InputError

try:
    from sklearn.base import BaseEstimator, RegressorMixin
    from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data
except ImportError as error:
    raise ImportError(
        "tallyhill.sklearn needs scikit-learn 1.6 or later: the extra `tallyhill[sklearn]`."
    ) from error

__all__ = ["GA2MRegressor"]

_Column = str | int


class GA2MRegressor(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """`tallyhill.fit_ga2m`, for pipelines, searches and cross-validation.

    The parameters are those of `fit_ga2m`. A column is given by its name, or by its position from 0.
    `exposure` is a column of X, so that each fold takes its own part of it.
    X may hold text, categories and missing cells. As in `PoissonRegressor`, y need not be whole.
    After `fit`, `result_` is the `Ga2mResult`, and `pairs_` its chosen pairs.
    """

    def __init__(
        self,
        *,
        link: LinkName = "log",
        categorical: _Column | Sequence[_Column] = (),
        exposure: _Column | None = None,
        max_pairs: int | None = None,
        force: Sequence[Sequence[_Column]] = (),
        exclude: Sequence[Sequence[_Column]] = (),
        smoothing: float = 1.0,
    ) -> None:
        self.link = link
        self.categorical = categorical
        self.exposure = exposure
        self.max_pairs = max_pairs
        self.force = force
        self.exclude = exclude
        self.smoothing = smoothing

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """`sample_weight` holds frequency weights, which are whole numbers."""
        table = self._table(X)
        validate_data(self, X, y, skip_check_array=True)
        y = check_array(column_or_1d(y, warn=True), ensure_2d=False, input_name="y", estimator=self)
        target = unused_name("y", table.names)

        def named(columns: Any) -> list[str]:
            several = isinstance(columns, Iterable) and not isinstance(columns, str)
            return [_name_of(column, table) for column in (columns if several else [columns])]

        columns, weights = [*table.columns, as_column(target, y)], None
        if sample_weight is not None:
            weights = unused_name("sample_weight", table.names)
            columns.append(as_column(weights, column_or_1d(sample_weight)))

        self.result_ = fit_ga2m(
            replace(joined(*columns), whole_counts=False),
            target,
            categorical=named(self.categorical),
            exposure=None if self.exposure is None else _name_of(self.exposure, table),
            weights=weights,
            link=self.link,
            max_pairs=self.max_pairs,
            force=list(map(named, self.force)),
            exclude=list(map(named, self.exclude)),
            smoothing=self.smoothing,
        )
        self.pairs_, self._names = self.result_.pairs, table.names
        return self

    def predict(self, X: Any) -> Vector:
        """Each row's mean, at its own exposure. With the logit link, the probability that y is above 0."""
        check_is_fitted(self, "result_")
        table = self._table(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        columns = (
            replace(column, name=name) for column, name in zip(table.columns, self._names, strict=True)
        )
        return self.result_.predict(Table(tuple(columns)))

    def _table(self, X: Any) -> Table:
        """A frame is read column by column, since an array of it would lose its categories and dates."""
        if library_of(X) and hasattr(type(X), "columns"):
            return as_table(X)
        if isinstance(X, list | tuple):
            X = np.array(X, dtype=object) if np.asarray(X).dtype.kind in "US" else X
        array = check_array(X, dtype=None, ensure_all_finite="allow-nan", input_name="X", estimator=self)
        return as_table(X if isinstance(X, np.ma.MaskedArray) else array)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.target_tags.positive_only = self.link != "identity"
        return tags


def _name_of(column: Any, table: Table) -> str:
    if not isinstance(column, Integral):
        return table[str(column)].name
    if not -len(table.names) <= int(column) < len(table.names):
        raise InputError("data.no_such_column", column=str(column), columns=table.names)
    return table.names[int(column)]
