"""One row of the scene, as a fit sees it. It may have been added since the fit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.table import Column
from tallyhill.formula.expressions import Values, value_of
from tallyhill.glm.design import Design
from tallyhill.glm.fit import Fit
from tallyhill.glm.predict import exposure_for
from tallyhill.names import column_name
from tallyhill.notes import InputError
from tallyhill.scene.model import Scene
from tallyhill.scene.prediction import coded

Cells = Mapping[str, float | None]


@dataclass(frozen=True, eq=False)
class Row:
    count: float
    exposure: float
    """1 if the fit uses none."""
    values: dict[str, Vector]
    """Of the model's columns and its exposure, coded as in the fit's data."""

    @classmethod
    def of(cls, scene: Scene, fit: Fit, cells: Cells) -> "Row":
        """Refuses a row that the fit leaves out, or can say nothing about."""
        count, exposure = float(round(_cell(cells, fit.data.target))), 1.0
        values = {}
        if name := scene.exposure:
            exposure = _cell(cells, name)
            if exposure <= 0:
                raise InputError("canvas.row.no_exposure", column=column_name(name))
            values[name] = np.array([exposure])
        for name in scene.formula.count.columns if scene.formula else ():
            _cell(cells, name)
        for name in fit.columns:
            values[name] = _coded(_cell(cells, name), scene.table[name], fit.data.feature(name))
        for design in fit.designs.values():
            _refuse_what_has_no_value(design, values)
        exposure = float(np.ravel(exposure_for(fit, values, exposure))[0])
        if fit.spec.offset and not math.isfinite(exposure):
            raise InputError("formula.row_has_no_value", term=fit.spec.offset.label)
        return cls(count, exposure, values)


def _refuse_what_has_no_value(design: Design, values: Values) -> None:
    for regressor in design.regressors:
        for variable, level, _ in regressor.factors:
            if level and value_of(variable, values)[0] not in level.among:
                raise InputError("canvas.row.new_level", column=level.column)
        if not np.isfinite(regressor.of(values)[0]):
            key = "canvas.row.no_log" if regressor.term.kind == "log" else "formula.row_has_no_value"
            raise InputError(key, term=regressor.term.label)


def _cell(cells: Cells, name: str) -> float:
    value = cells.get(name)
    if value is None or math.isnan(value):
        raise InputError("canvas.row.missing", column=column_name(name))
    return float(value)


def _coded(value: float, in_scene: Column, in_fit: Column) -> Vector:
    has_label = not in_scene.is_categorical or 0 <= value < len(in_scene.levels)
    code = coded(replace(in_scene, values=np.array([value if has_label else np.nan])), in_fit)
    if np.isnan(code[0]):
        raise InputError("canvas.row.new_level", column=in_fit.name)
    return code
