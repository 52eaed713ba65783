"""Which columns of a design matrix are linear combinations of earlier ones."""

import math

import numpy as np

from tallyhill.arrays import Matrix, Vector


def independent_columns(matrix: Matrix, noise: Vector) -> tuple[list[int], Matrix]:
    """The columns that earlier ones do not determine, and R in their factoring X = √n Q R."""
    n, independent = len(matrix), list(range(matrix.shape[1]))
    if (triangle := cholesky_factor(matrix.T @ matrix / n, noise)) is not None:
        return independent, triangle
    triangle = _qr_factor(matrix) / math.sqrt(n)
    while True:
        left = np.abs(triangle.diagonal())
        small = [j for j, size in enumerate(left) if j and size < noise[independent[j]]]
        if not small:
            return independent[: len(left)], triangle[:, : len(left)]
        del independent[small[0]]
        triangle = _qr_factor(np.delete(triangle, small[0], axis=1))


def cholesky_factor(correlations: Matrix, noise: Vector | float) -> Matrix | None:
    """R by Cholesky's factoring, which is quick, if that is enough to show that no column comes near the others."""
    try:
        triangle = np.linalg.cholesky(correlations).T
    except np.linalg.LinAlgError:
        return None
    return triangle if (triangle.diagonal() > 1e-3 + noise).all() else None


def _qr_factor(matrix: Matrix) -> Matrix:
    return np.asarray(np.linalg.qr(matrix, mode="r"))
