"""Build the design matrix of some terms, leaving out the columns that are constant or collinear."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.formula.expressions import Call, Name, Values, value_of, written
from tallyhill.formula.terms import Term
from tallyhill.glm.design.coded import RUN, Coded
from tallyhill.glm.design.collinearity import cholesky_factor, independent_columns
from tallyhill.glm.design.matrix import Design, standardised
from tallyhill.glm.design.regressors import Level, Regressor, regressors_of
from tallyhill.names import column_name
from tallyhill.notes import InputError, Note

_LARGEST = 1e300
"""A column of larger values could not be summed."""
_CODED_FROM_LEVELS, _CODED_FROM_WORK = 10, 1_000_000
"""With fewer levels, or fewer rows × levels², dummies are about as quick as codes."""


def design_for(
    data: Dataset,
    terms: Sequence[Term],
    reference_levels: Sequence[tuple[str, str]] = (),
    has_intercept: bool = True,
) -> Design:
    """Columns that are constant, or that earlier columns determine, are left out and named."""
    notes: list[Note] = []
    regressors = regressors_of(data, terms, dict(reference_levels), notes)
    coded = _coded_design(data, regressors, notes) if has_intercept else None
    return coded or _dense_design(data, regressors, notes, has_intercept)


@dataclass(frozen=True, eq=False)
class _Varying:
    """The intercept and the regressors that are not constant, standardised. With no intercept, those that are not 0."""

    regressors: list[Regressor]
    centres: Vector
    scales: Vector
    matrix: Matrix
    noise: Vector
    """What is left of a column once the earlier ones are taken out must stand clear of this rounding error."""
    notes: list[Note]

    @classmethod
    def of(cls, data: Dataset, candidates: Sequence[Regressor], has_intercept: bool = True) -> "_Varying":
        n = len(data)
        regressors, columns, largest, notes = [], [], [], []
        values = {column.name: column.values for column in data.features}
        for regressor in candidates:
            column = regressor.of(values)
            low, high = column.min(), column.max()
            if not -_LARGEST < low <= high < _LARGEST:
                raise _no_value(regressor, data, values)
            if high - low > 1e-15 * abs(high) or (high and not has_intercept):
                regressors.append(regressor)
                columns.append(column)
                largest.append(max(-low, high))
            else:
                notes.append(Note("glm.constant", name=regressor.label))
        centres = np.array([column.sum() / n if has_intercept else 0.0 for column in columns])
        matrix = standardised(columns, centres, np.array(largest), n)[:, not has_intercept :]
        spreads = np.sqrt(np.einsum("ij,ij->j", matrix, matrix) / n)
        matrix /= spreads
        return cls(
            regressors, centres, spreads[has_intercept:] * largest, matrix, 1e-9 + 1e-14 / spreads, notes
        )


def _dense_design(
    data: Dataset, regressors: list[Regressor], notes: list[Note], has_intercept: bool
) -> Design:
    found = _Varying.of(data, regressors, has_intercept)
    independent, triangle = independent_columns(found.matrix, found.noise)
    lost = [
        Note("glm.collinear", name=r.label)
        for j, r in enumerate(found.regressors, has_intercept)
        if j not in independent
    ]
    slopes = [j - has_intercept for j in independent[has_intercept:]]
    return Design(
        tuple(found.regressors[j] for j in slopes),
        found.centres[slopes],
        found.scales[slopes],
        found.matrix.T[independent].T if lost else found.matrix,
        np.linalg.inv(triangle),
        (*notes, *found.notes, *lost),
        has_intercept,
    )


def _coded_design(data: Dataset, regressors: list[Regressor], notes: list[Note]) -> Design | None:
    """The same design with its widest category as codes. None if that gains nothing, or a column may be collinear."""
    n, (span, levels) = len(data), _widest_category(regressors)
    if len(levels) < _CODED_FROM_LEVELS or n * len(levels) ** 2 < _CODED_FROM_WORK:
        return None
    codes = _codes(data, regressors[span.start], levels)
    others = _Varying.of(data, regressors[: span.start] + regressors[span.stop :])
    shares = np.bincount(codes) / n
    means = np.transpose([np.bincount(codes, column) / (n * shares) for column in others.matrix.T])
    within = others.matrix.T[1:]
    for column, mean in zip(within, means.T[1:], strict=True):
        column -= mean.take(codes)
    if (factor := cholesky_factor(within @ within.T / n, others.noise[1:])) is None:
        return None

    whitener = np.linalg.inv(factor).T
    for rows in np.array_split(within, n // RUN + 1, axis=1):
        rows[:] = whitener @ rows

    before = set(regressors[: span.start])
    at = sum(regressor in before for regressor in others.regressors)
    centres, scales = shares[1:], np.sqrt(shares * (1 - shares))[1:]
    dummies = (np.eye(len(levels))[:, 1:] - centres) / scales
    by_level = np.hstack([np.ones((len(levels), 1)), means[:, 1 : at + 1], dummies, means[:, at + 1 :]])
    by_column = np.insert(factor, [0] + [at] * len(centres), 0, axis=1)
    if (triangle := cholesky_factor((by_level.T * shares) @ by_level + by_column.T @ by_column, 0)) is None:
        return None
    return Design(
        (*others.regressors[:at], *regressors[span], *others.regressors[at:]),
        np.insert(others.centres, at, centres),
        np.insert(others.scales, at, scales),
        Coded(codes, within.T, by_level, by_column),
        np.linalg.inv(triangle),
        (*notes, *others.notes),
    )


def _widest_category(regressors: list[Regressor]) -> tuple[slice, tuple[float, ...]]:
    """Of the terms that are one category alone: where its dummies stand, and its levels with the reference first."""
    span = slice(0)
    levels: tuple[float, ...] = ()
    for j, regressor in enumerate(regressors):
        match regressor.levels:
            case (Level(value=value, among=among),) if len(among) > max(len(levels), 1) and value == among[1]:
                span, levels = slice(j, j + len(among) - 1), among
    return span, levels


def _codes(data: Dataset, dummy: Regressor, levels: tuple[float, ...]) -> Indices:
    """Each row's position in `levels`."""
    variable, column = dummy.term.variables[0], data.feature(dummy.term.columns[0])
    if column.is_categorical and isinstance(variable, Name):
        positions = np.zeros(len(column.levels), np.intp)
        positions[np.array(levels, np.intp)] = np.arange(len(levels))
        return positions.take(column.values.astype(np.intp))
    values = {column.name: column.values for column in data.features}
    found, order = value_of(variable, values), np.argsort(levels)
    if np.isnan(found).any():
        raise _no_value(dummy, data, values)
    return order[np.searchsorted(levels, found, sorter=order)]


def _no_value(regressor: Regressor, data: Dataset, values: Values) -> InputError:
    """Names the first row for which the regressor is not a number."""
    at = int((~(np.abs(regressor.of(values)) < _LARGEST)).argmax())
    row, term = int(data.rows[at]) + 1, regressor.term
    failing = next((v for v in term.variables if np.isnan(value_of(v, values)[at])), None)
    name = written(failing) if failing else term.label
    match failing:
        case Call("log", Name(column)):
            value = data.feature(column).label(values[column][at])
            return InputError(
                "glm.log_of_nonpositive", term=name, column=column_name(column), row=row, value=value
            )
    return InputError("formula.no_value", term=name, row=row)
