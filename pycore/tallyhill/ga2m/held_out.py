"""Cross-validation: how well each stage predicts rows that had no part in its fit, its smoothing or its pairs."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Mask, Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Table
from tallyhill.formula import Spec
from tallyhill.ga2m.folds import fold_of_each_row
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Search
from tallyhill.ga2m.smoothing import effective_df, smoothed
from tallyhill.ga2m.stages import Stage, is_poisson, linear_spec, stages_of
from tallyhill.glm.families import Counts
from tallyhill.glm.fit import Fit, designs_for, fit
from tallyhill.glm.models.poisson import POISSON, poisson
from tallyhill.glm.predict import Prediction
from tallyhill.notes import InputError
from tallyhill.special import t_95

_MOST_CELLS_KEPT = 500_000
"""A fold's search holds several copies of its rows. Of a larger table it is run again when it is needed."""

Searcher = Callable[[Dataset], Generator[object, None, Search]]


@dataclass(frozen=True)
class HeldOutStage:
    stage: Stage
    loglik: float
    is_better: bool | None
    """Whether it is clearly above every stage before it, and the null model. None if none before it is Poisson."""


@dataclass(frozen=True)
class HeldOut:
    stages: list[HeldOutStage]
    rows: int
    """Every stage's log-likelihood is summed over the same rows."""
    left_out: int
    """The rows that some stage cannot predict."""
    folds: int


@dataclass(frozen=True)
class Deviances:
    """Of the GA²M with some smoothing, each summed over all rows."""

    df: float
    fitted: float
    held_out: float


class Folds:
    """A table's folds, and the search for pairs on the rows outside each. Its vectors run along `data`."""

    def __init__(self, data: Dataset, search: Searcher, tie_breakers: Sequence[Vector] = ()) -> None:
        self.data, self._search = data, search
        fold_of_row = fold_of_each_row(data, tie_breakers)
        self.tests = [fold_of_row == fold for fold in np.unique(fold_of_row)] if len(data) > 1 else []
        self._searches: dict[int, Search] = {}

    def searched(self, fold: int) -> Generator[object, None, Search]:
        found = self._searches.get(fold) or (yield from self._search(self.data.take(~self.tests[fold])))
        if len(self.data) * len(self.data.features) <= _MOST_CELLS_KEPT:
            self._searches[fold] = found
        return found

    def additive(self, models: Sequence[tuple[Stage, float]]) -> Generator[object, None, Matrix]:
        """The held-out log-probabilities under each of these models: the GAM or the GA²M, with its smoothing."""
        log_p = np.full((len(models), len(self.data)), np.nan)
        for fold, is_test in enumerate(self.tests if models else []):
            found, test = (yield from self.searched(fold)), self.data.take(is_test)
            fits = []
            for stage, smoothing in models:
                fitted = yield from smoothed(found.additive if stage == "gam" else found.fit, smoothing)
                fits.append(Ga2m.of(fitted))
            log_p[:, is_test] = _under_additive_models(fits, test)
        return log_p

    def regression(self, data: Dataset, spec: Spec) -> Generator[None, None, Vector]:
        """The held-out log-probabilities under a regression, whose `data` may have other rows than the folds'."""
        data, designs = designs_for(data, spec)
        log_p = np.full(len(self.data), np.nan)
        # Both have all the copies of a row or none, so the rows that they share come in the same order.
        in_folds, in_data = np.isin(data.rows, self.data.rows), np.isin(self.data.rows, data.rows)
        for is_test in self.tests:
            yield
            is_held = in_folds.copy()
            is_held[in_folds] = is_test[in_data]
            if not is_held.any():
                continue
            try:
                fitted = fit(data.take(~is_held), spec)
            except InputError:  # no row is left to fit
                continue
            held = _under_regression(fitted, data.take(is_held))
            for part, design in designs.items():
                if len(fitted.designs[part].regressors) < len(design.regressors):
                    held[~_is_estimable(design.matrix[is_held], design.matrix[~is_held])] = np.nan
            log_p[is_test & in_data] = held
        return log_p

    def null(self) -> Vector:
        """The held-out log-probabilities under the flat line."""
        y, offset = self.data.counts, self.data.offset
        eta = np.full(len(y), np.nan)
        for is_test in self.tests:
            eta[is_test] = POISSON.null_intercept(y[~is_test], offset[~is_test]) + offset[is_test]
        return poisson(Counts(y), eta).log_probability


def of_stages(folds: Folds, regression: Fit, smoothing: float) -> Generator[object, None, HeldOut]:
    data = folds.data
    stages = stages_of(regression, data)
    log_p = [(yield from folds.regression(regression.data, regression.spec))]
    if "linear" in stages:
        log_p.append((yield from folds.regression(data, linear_spec(data))))
    log_p.extend((yield from folds.additive([(stage, smoothing) for stage in stages[len(log_p) :]])))

    is_predicted = ~np.isnan(log_p).any(axis=0)
    rows, null = int(is_predicted.sum()), folds.null()[is_predicted]
    figures = []
    earlier: list[Vector] = []
    for stage, each in zip(stages, np.array(log_p)[:, is_predicted], strict=True):
        is_better = all(is_clear_gain(each - other) for other in [null, *earlier]) if earlier else None
        figures.append(HeldOutStage(stage, float(each.sum()) if rows else np.nan, is_better))
        if stage != "regression" or is_poisson(regression):
            earlier.append(each)
    in_either = len(data) + int(np.isin(regression.data.rows, data.rows, invert=True).sum())
    return HeldOut(figures, rows, in_either - rows, len(folds.tests))


def of_smoothings(
    folds: Folds, found: Search, smoothings: Sequence[float]
) -> Generator[object, None, list[Deviances]]:
    """`found` is the search on all rows. A deviance is twice the log-likelihood's distance below a perfect fit's."""
    y = folds.data.counts
    perfect = poisson(Counts(y), np.log(np.maximum(y, 1e-300))).log_probability
    log_p = yield from folds.additive([("ga2m", smoothing) for smoothing in smoothings])
    figures = []
    for smoothing, held_out in zip(smoothings, log_p, strict=True):
        fitted = yield from smoothed(found.fit, smoothing)
        figures.append(
            Deviances(effective_df(fitted), fitted.deviance, 2 * float((perfect - held_out).sum()))
        )
    return figures


@np.errstate(all="ignore")
def is_clear_gain(gains: Vector) -> bool:
    """Whether the 95% interval of the rows' mean gain lies above 0: a paired t test."""
    n = len(gains)
    return n > 1 and bool(gains.mean() > t_95(n - 1) * gains.std(ddof=1) / np.sqrt(n))


@np.errstate(all="ignore")
def _under_additive_models(models: list[Ga2m], test: Dataset) -> Matrix:
    """They share their bins. Purifying changes only the prediction for a level that they have not seen."""
    table = Table(test.features)
    if any((each.fine.of(table[each.name]) == each.fine.size).any() for each in models[0].features):
        models = [model.purified() for model in models]
    means = [model.predict(test.offset, table) for model in models]
    return poisson(Counts(test.counts), np.log(means)).log_probability


@np.errstate(all="ignore")
def _under_regression(fitted: Fit, test: Dataset) -> Vector:
    """NaN where the mean has no finite estimate, as in a level whose other rows are all zeros."""
    values = {column.name: column.values for column in test.features}
    prediction = Prediction.at(fitted, values, len(test), np.exp(test.offset))
    log_p = prediction.log_probability(test.counts, fitted.coefficients)
    return np.where(prediction.diverges() | fitted.is_exact_line, np.nan, log_p)


def _is_estimable(test: Matrix, train: Matrix) -> Mask:
    """Which rows of a design are combinations of the training rows. One with a level never seen is not."""
    eigenvalues, eigenvectors = np.linalg.eigh(train.T @ train)
    null_space = eigenvectors[:, eigenvalues < 1e-12 * eigenvalues[-1]]
    return np.linalg.norm(test @ null_space, axis=1) < 1e-6
