"""What a sweep of backfitting leaves for each curve to fit."""

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.model import Ga2m


def partial_residuals(model: Ga2m, data: Dataset, feature: int, groups: np.ndarray) -> Vector:
    """In each group of rows, Σy / Σ(μ/f): the multiplier at which this feature's curve would leave nothing."""
    without = model.predict(data.offset) / np.exp(model.contribution((feature,)))
    with np.errstate(all="ignore"):
        return np.bincount(groups, data.counts) / np.bincount(groups, without)
