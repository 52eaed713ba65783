"""How well each model predicts rows that it was not fitted to."""

from collections.abc import Generator
from contextlib import suppress

import numpy as np

from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Table
from tallyhill.formula import Spec, Term
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Search, features_named, join, settle, start
from tallyhill.glm.fit import fit
from tallyhill.glm.models import MODELS
from tallyhill.glm.models.poisson import POISSON
from tallyhill.glm.predict import Prediction
from tallyhill.notes import InputError, Note

FEWEST_ROWS = 10
FOLDS = 5
MOST_ROWS_FOR_ALL_FOLDS = 2000


def _folds(n: int) -> list[np.ndarray]:
    """The rows that are held out, in turn. Of a large table, every fifth is enough."""
    return [
        np.arange(n) % FOLDS == fold
        for fold in (range(FOLDS) if n <= MOST_ROWS_FOR_ALL_FOLDS else [FOLDS - 1])
    ]


@np.errstate(all="ignore")
def of_regression(data: Dataset, spec: Spec) -> float:
    """The mean Poisson deviance of a regression's means, on the held-out rows. NaN unless they are means of counts."""
    if len(data) < FEWEST_ROWS or MODELS[spec.model].is_binary:
        return np.nan
    deviances = []
    for held_out in _folds(len(data)):
        means = _regression(data.filled(), held_out, spec)
        deviances.append(POISSON.unit_deviance(data.counts[held_out], np.where(means > 0, means, np.nan)))
    return float(np.concatenate(deviances).mean())


def deviances(found: Search) -> Generator[Note, None, list[float]]:
    """Mean deviance on held-out rows: constant, Poisson regression, additive model, then one for each pair."""
    data, totals, tested = found.data, np.zeros(3 + len(found.model.pairs)), 0
    for held_out in _folds(len(data)):
        train, test = data.take(~held_out), data.take(held_out)
        growing, _ = start(train, POISSON)
        predictions = [Ga2m.of(growing).predict(test.offset, Table(test.features))]
        columns = tuple(Term.column(feature.name) for feature in growing.features)
        predictions.append(_regression(data.filled(), held_out, Spec("poisson", columns)))
        for _ in settle(growing, 30):
            yield Note("ga2m.ladder")
        for pair in [None, *found.model.pairs]:
            if pair:
                with suppress(InputError):  # one of its columns is constant in these rows
                    join(growing, features_named(growing.features, *found.model.names(pair)))
            predictions.append(Ga2m.of(growing).predict(test.offset, Table(test.features)))
            yield Note("ga2m.ladder")
        with np.errstate(all="ignore"):
            totals += [POISSON.unit_deviance(test.counts, predicted).sum() for predicted in predictions]
        tested += len(test)
    return (totals / tested).tolist()


@np.errstate(all="ignore")
def _regression(data: Dataset, held_out: np.ndarray, spec: Spec) -> np.ndarray:
    test = data.take(held_out)
    try:
        fitted = fit(data.take(~held_out), spec)
    except InputError:  # too many coefficients
        return np.full(len(test), np.nan)
    values = {column.name: column.values for column in test.features}
    regressors = (regressor for design in fitted.designs.values() for regressor in design.regressors)
    for name, seen in {level.column: level.among for r in regressors for level in r.levels if level}.items():
        # A level that only the held-out rows have is predicted as the base is.
        is_new = ~np.isin(values[name], seen) & ~np.isnan(values[name])
        values[name] = np.where(is_new, seen[0], values[name])
    return Prediction.at(fitted, values, len(test), np.exp(test.offset)).mean()
