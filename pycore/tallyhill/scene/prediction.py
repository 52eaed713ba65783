"""A scene's fit at rows that are written as its table's are, whether or not they have a count."""

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.table import Column, Table
from tallyhill.glm.fit import Fit
from tallyhill.glm.predict import Prediction
from tallyhill.scene.model import Scene


def exposure_of(scene: Scene, fit: Fit) -> str | None:
    """The name of the exposure, if the fit uses one."""
    return None if fit.data.exposure is None else scene.exposure


def prediction_for(scene: Scene, fit: Fit, rows: Table) -> Prediction:
    """NaN for a row with a missing cell, no exposure, or a level that the fit has not seen."""
    values = {name: coded(rows[name], fit.data.feature(name)) for name in fit.columns}
    name = exposure_of(scene, fit)
    exposure = 1.0 if name is None else np.where(rows[name].values > 0, rows[name].values, np.nan)
    return Prediction.at(fit, values, len(rows), exposure)


def coded(column: Column, in_fit: Column) -> Vector:
    """Numbers that are used as categories have become levels in the fit."""
    if not in_fit.is_categorical:
        return column.values
    seen = {in_fit.levels[level]: level for level in in_fit.levels_in_use()}
    labelled = column.as_categorical()
    return labelled.recoded([seen.get(label, np.nan) for label in labelled.levels])
