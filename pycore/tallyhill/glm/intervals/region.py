"""The 95% likelihood region of the intercept and one slope, whatever the other parameters are."""

import math
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.fit import Fit
from tallyhill.glm.intervals.uncertainty import theta_df

_RAYS = 48
_MOST_TRIALS = 20
_TOLERANCE = 0.005
"""As a share of the depth: finer than a line can be drawn."""
_FARTHEST_GUESS = 3
"""In radii of Wald's ellipse. The ray before may have found no edge at all."""
_CORRECTIONS = 3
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


@dataclass(frozen=True, eq=False)
class Profile:
    """The hill over (b₀, b₁), with the other parameters at their best for each place."""

    fit: Fit
    covariance: Matrix
    """Of b₀ and b₁."""
    following: Matrix
    """How all the parameters move with those two, near the peak."""
    conditional: Matrix
    """Their covariance once those two are held."""

    @classmethod
    def of(cls, fit: Fit, slope: int, raw: bool = False) -> "Profile | None":
        """With `raw` the intercept is the equation's own, which the other slopes move too."""
        axes = np.zeros((2, len(fit.coefficients)))
        axes[0] = fit.to_real_units[0] if raw else 0
        axes[:, [0, slope]] = np.eye(2)
        # Least squares' covariance is for σ² = 1, and its hill for σ² = RSS / n.
        whole = fit.covariance * (fit.pearson_chi2 / len(fit.data) if fit.model.is_linear else 1)
        covariance = axes @ whole @ axes.T
        if fit.is_undefined(axes).any() or not np.linalg.eigvalsh(covariance)[0] > 0:
            return None
        following = np.linalg.solve(covariance, axes @ whole)
        return cls(fit, covariance, following, whole - whole @ axes.T @ following)

    def fall(self, move: Vector) -> float:
        """How far the log-likelihood falls with this move of (b₀, b₁) from the peak."""
        problem, size = self.fit.problem, 1.0
        step = problem.at(self.fit.coefficients + move @ self.following)
        for _ in range(_CORRECTIONS):
            correction = self.conditional @ step.score
            if not correction @ step.score > _TOLERANCE:
                break
            trial = problem.at(step.coefficients + size * correction)
            step, size = (trial, size) if trial.log_likelihood > step.log_likelihood else (step, size / 4)
        return self.fit.log_likelihood - step.log_likelihood


def region_outline(fit: Fit, slope: int, raw: bool) -> Matrix | None:
    """Places (b₀, b₁) round its edge. Each is found along a ray from the peak, starting from Wald's ellipse."""
    profile, depth = Profile.of(fit, slope, raw), region_depth(fit)
    if profile is None or not depth > fit.problem.counts.rounding / _TOLERANCE:
        return None
    eigenvalues, eigenvectors = np.linalg.eigh(profile.covariance)
    angles = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    ellipse = circle * np.sqrt(2 * depth * eigenvalues) @ eigenvectors.T
    moves, distance = [], 1.0
    for ray in ellipse:
        distance = _edge(profile, ray, depth, min(distance, _FARTHEST_GUESS))
        moves.append(distance * ray)
    return fit.coefficients[[0, slope]] + np.array(moves)


def _edge(profile: Profile, ray: Vector, depth: float, distance: float) -> float:
    """On a parabola the fall grows as the distance squared. Guess so until the edge is bracketed, then bisect.

    `distance` is the first guess: that of the ray before.
    """
    low, high = 0.0, math.inf
    for _ in range(_MOST_TRIALS):
        fall = profile.fall(distance * ray)
        if abs(fall - depth) < _TOLERANCE * depth or high - low < _TOLERANCE * low / 2:
            break
        low, high = (distance, high) if fall < depth else (low, distance)
        guess = distance * math.sqrt(depth / max(fall, depth / 4))
        is_bracketed = low > 0 and high < math.inf
        distance = guess if guess > distance / 2 and not is_bracketed else (low + high) / 2
    return distance
