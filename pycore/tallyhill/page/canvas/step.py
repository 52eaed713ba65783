"""The model at one set of coefficients: an iterate, the hand's position, or the finished fit."""

import math
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import estimates, of_other_rows
from tallyhill.glm.optimisation import solver
from tallyhill.glm.predict import Prediction
from tallyhill.notes import Note
from tallyhill.page.canvas.field import Field, RegressionMap
from tallyhill.report.effect import effect
from tallyhill.report.equation import Equation
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame, Grid
from tallyhill.report.squares import Squares
from tallyhill.strict_json import (
    Figure,
    FigurePair,
    FigureRows,
    Figures,
    Numbers,
)

_MOST_COSTLY = 5


class Step(TypedDict):
    """The model at one set of coefficients."""

    at: FigurePair
    beta: Numbers | None
    """Every coefficient of the standardised columns. Null if one is not finite."""
    theta: Figure
    loglik: Figure
    curves: FigureRows
    """The mean along the grid, for each group."""
    coef: Figures
    """In real units, in the order of `Regression.coefficients`."""
    equation: Note
    """With enough digits to give the curve back."""
    effect: Note | None
    """x's effect in words, and whether it holds the other columns fixed or ignores them."""
    fitted_total: Figure
    deviance_per_df: Figure
    map: Field | None


class HandStep(Step):
    score: FigurePair
    """Along the standardised intercept and slope."""
    costliest: Numbers
    """The few rows of the table that are least probable here, the worst first."""


@dataclass(frozen=True, eq=False)
class Steps:
    """Shows any coefficients of one fit on one grid."""

    fit: Fit
    equation: Equation
    grid: Grid
    on_grid: Prediction
    x: str | None
    slope: int | None
    on_map: RegressionMap | None

    @classmethod
    def of(cls, regression: FittedScene, grid: Grid, frame: Frame) -> "Steps":
        fit = regression.fit
        on_grid = Prediction.at(fit, grid.values, len(grid), frame.exposure)
        squares = Squares.of(regression.scene)
        on_map = RegressionMap(squares, fit, regression.scene.exposure) if squares else None
        return cls(fit, Equation(fit), grid, on_grid, regression.scene.view.x, regression.slope, on_map)

    def at(self, coefficients: Vector, log_likelihood: float) -> Step:
        fitted = self.fit
        real, predictors = fitted.to_real_units @ coefficients, fitted.problem.predictors(coefficients)
        means = fitted.problem.family.moments(*predictors)[0]
        has_deviance = fitted.df_resid > 0 and fitted.model.is_of_counts
        parts = [real[block] for part in ("count", "zero") if (block := fitted.block(part))]
        return {
            "at": coefficients[[0, self.slope]] if self.slope else [coefficients[0], 0],
            "beta": coefficients if np.isfinite(coefficients).all() else None,
            "theta": fitted.theta_at(coefficients),
            "loglik": log_likelihood,
            "curves": self.grid.by_group(self.on_grid.mean(coefficients)),
            "coef": np.concatenate(parts),
            "equation": self.equation.at(real, means),
            "effect": effect(fitted, self.x, real),
            "fitted_total": means.sum(),
            "deviance_per_df": fitted.deviance_at(predictors) / fitted.df_resid if has_deviance else math.nan,
            "map": self.on_map.at(coefficients).field() if self.on_map else None,
        }

    def final(self) -> Step:
        """The finished fit. Its words are about the rows that are not separated, whose coefficients are finite."""
        fitted = self.fit
        step, others = self.at(fitted.coefficients, fitted.log_likelihood), fitted.without_separated
        if fitted.undefined.any():
            step["coef"] = [estimate.value for estimate in estimates(fitted)]
        if others is fitted:
            return step
        real = others.to_real_units @ others.coefficients
        return {
            **step,
            # These would say only where the solver stopped on its way to infinity.
            "at": [math.nan, math.nan],
            "beta": None,
            "equation": of_other_rows(fitted, Equation(others).at(real, others.moments[0])),
            "effect": effect(others, self.x, real),
        }

    def by_hand(self, step: solver.Step) -> HandStep:
        rows = self.fit.data.rows
        # Rows stand out only if most do not.
        few = max(1, min(_MOST_COSTLY, len(rows) // 3))
        return {
            **self.at(step.coefficients, step.log_likelihood),
            "score": step.score[[0, self.slope or 0]],
            "costliest": rows[step.least_probable(few)],
        }
