"""The 95% likelihood region of the intercept and one slope, whatever the other parameters are."""

import math

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.fit import Fit
from tallyhill.glm.solver import step_halving
from tallyhill.glm.uncertainty import theta_df

_RAYS = 48
_MOST_TRIALS = 20
_TOLERANCE = 0.005
"""As a share of the depth: finer than a line can be drawn."""
_CORRECTIONS = 2
"""Newton's steps back onto the ridge. Whole refits would be too slow for a drag."""


def region_depth(fit: Fit) -> float:
    """χ²₂(0.95) / 2 = −log 0.05: how far below the top the region reaches.

    Where the dispersion or θ is estimated it is φ F₂,ᵥ(0.95), in the units of the hill that is drawn.
    """
    has_theta = "spread" in fit.model.parts
    if not (has_theta or fit.model.estimates_dispersion):
        return -math.log(0.05)
    df = theta_df(fit) if has_theta else fit.df_resid
    if df <= 0:
        return math.nan
    f = df / 2 * (0.05 ** (-2 / df) - 1)
    # A likelihood's own spread, such as σ² = RSS / n, is already in its hill.
    return f * (len(fit.data) / df if fit.model.has_likelihood else fit.dispersion)


def region_outline(fit: Fit, slope: int, raw: bool = False) -> Matrix | None:
    """Places (b₀, b₁) round its edge. Each is found along a ray from the peak, starting from Wald's ellipse.

    Along a ray the other parameters follow the ridge, so the height is the profile likelihood's.
    With `raw` the intercept is the equation's own, which the other slopes move too.
    """
    axes, depth = [0, slope], region_depth(fit)
    drawn = np.zeros((2, len(fit.coefficients)))
    drawn[0] = fit.to_real_units[0] if raw else 0
    drawn[:, axes] = np.eye(2)
    # Least squares' covariance is for σ² = 1, and its hill for σ² = RSS / n.
    covariance = fit.covariance * (fit.pearson_chi2 / len(fit.data) if fit.model.is_linear else 1)
    eigenvalues, eigenvectors = np.linalg.eigh(drawn @ covariance @ drawn.T)
    if not (depth > fit.problem.counts.rounding / _TOLERANCE and eigenvalues[0] > 0):
        return None
    if fit.is_undefined(drawn).any():
        return None
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    ellipse = circle * np.sqrt(2 * depth * eigenvalues) @ eigenvectors.T
    # How all the parameters move with the two, and their covariance once the two are held.
    following = np.linalg.solve(drawn @ covariance @ drawn.T, drawn @ covariance)
    conditional = covariance - covariance @ drawn.T @ following
    moves = [_edge(fit, ray, conditional, depth) for ray in ellipse @ following]
    return fit.coefficients[axes] + np.array(moves) @ drawn.T


def _ridge_height(fit: Fit, coefficients: Vector, conditional: Matrix) -> float:
    """The log-likelihood near here, with the other parameters at their best."""
    step = fit.problem.at(coefficients)
    for _ in range(_CORRECTIONS):
        move = conditional @ step.score
        if not move @ step.score > _TOLERANCE:
            break
        step = step_halving(step, move, slack=0) or step
    return step.log_likelihood


def _edge(fit: Fit, ray: Vector, conditional: Matrix, depth: float) -> Vector:
    """On a parabola the fall grows as the distance squared. Guess so until the edge is bracketed, then bisect."""
    low, distance, high = 0.0, 1.0, math.inf
    for _ in range(_MOST_TRIALS):
        fall = fit.log_likelihood - _ridge_height(fit, fit.coefficients + distance * ray, conditional)
        if abs(fall - depth) < _TOLERANCE * depth:
            break
        low, high = (distance, high) if fall < depth else (low, distance)
        guess = distance * math.sqrt(depth / max(fall, depth / 4))
        is_bracketed = low > 0 and high < math.inf
        distance = guess if guess > distance / 2 and not is_bracketed else (low + high) / 2
    return distance * ray
