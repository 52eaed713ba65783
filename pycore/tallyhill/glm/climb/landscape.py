"""The log-likelihood over the intercept b₀ and one slope b₁, with any other coefficients held at their best."""

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.fit import Fit
from tallyhill.glm.models.poisson import POISSON

_MOST_ROWS_FOR_EXACT = 100
_NODES = ((1000, (13, 25, 49)), (5000, (13, 25)), (np.inf, (7, 13)))
"""For tables of up to so many rows, the numbers of nodes that can be afforded, to be tried in turn."""
_TOLERANCE = 0.01
"""Of an interpolated height, as a share of its depth below the top."""
_MOST_CELLS = 200_000
"""Rows × intercepts that are held in memory at once."""


def heights(fit: Fit, slope: int, b0: Vector, b1: Vector) -> Matrix:
    """One row for each b₁."""
    if fit.problem.family.rows is POISSON.rows:
        return _of_poisson(fit, slope, b0, b1)
    if len(fit.data) <= _MOST_ROWS_FOR_EXACT:
        return _exact(fit, slope, b0, b1)
    # The hill is smooth, so a polynomial through a few exact heights usually draws the same contours.
    for nodes in next(tries for most, tries in _NODES if len(fit.data) <= most):
        (nodes0, spread0), (nodes1, spread1) = _chebyshev(b0, nodes), _chebyshev(b1, nodes)
        grid = spread1 @ _exact(fit, slope, nodes0, nodes1) @ spread0.T
        if _is_faithful(fit, slope, b0, b1, grid):
            break
    return grid


def height_at(fit: Fit, slope: int, place: Vector) -> float:
    return float(_exact(fit, slope, place[:1], place[1:])[0, 0])


def _is_faithful(fit: Fit, slope: int, b0: Vector, b1: Vector, grid: Matrix) -> bool:
    """Whether the grid agrees with exact heights at its highest cell, and at a few others."""
    summit = np.unravel_index(np.nan_to_num(grid, nan=-np.inf).argmax(), grid.shape)
    rows, columns = ([int(at), len(grid) // 5, len(grid) * 5 // 7] for at in summit)
    exact = _exact(fit, slope, b0[columns], b1[rows])
    depths = fit.log_likelihood - exact
    allowed = _TOLERANCE * (depths + _TOLERANCE * depths.max())
    return bool((np.abs(grid[np.ix_(rows, columns)] - exact) <= allowed).all())


def _column_and_rest(fit: Fit, slope: int) -> tuple[Vector, Vector]:
    """z and the rest, in η = b₀ + b₁z + rest."""
    z = fit.designs["count"].column(slope)
    return z, fit.predictors[0] - fit.coefficients[0] - fit.coefficients[slope] * z


def _of_poisson(fit: Fit, slope: int, b0: Vector, b1: Vector) -> Matrix:
    """Σ yη − exp(b₀) Σ exp(b₁z + rest) − Σ log y!: the intercept comes out of the sum over the rows."""
    y, (z, rest) = fit.data.counts, _column_and_rest(fit, slope)
    totals = np.array([np.exp(rest + b * z).sum() for b in b1])
    linear = y.sum() * b0 + (y @ z) * b1[:, None] + y @ rest - fit.problem.counts.log_factorial.sum()
    return linear - np.outer(totals, np.exp(b0))


def _exact(fit: Fit, slope: int, b0: Vector, b1: Vector) -> Matrix:
    problem, (z, rest) = fit.problem, _column_and_rest(fit, slope)
    runs = np.array_split(b0, min(len(b0), len(b0) * len(z) // _MOST_CELLS + 1))

    def along(intercepts: Vector, b: float) -> Vector:
        rows = problem.family.rows(problem.counts, intercepts[:, None] + rest + b * z, *fit.predictors[1:])
        return rows.log_probability.sum(axis=1)

    return np.array([np.concatenate([along(run, b) for run in runs]) for b in b1])


def _chebyshev(places: Vector, n: int) -> tuple[Vector, Matrix]:
    """Chebyshev interpolation: n nodes, and the matrix that takes values there to values at the even `places`."""
    angles, degrees = np.linspace(0, np.pi, n), np.arange(n)
    nodes = places[0] + np.ptp(places) * (1 - np.cos(angles)) / 2
    waves = np.cos(np.outer(np.arccos(np.linspace(1, -1, len(places))), degrees))
    return nodes, waves @ np.linalg.inv(np.cos(np.outer(angles, degrees)))
