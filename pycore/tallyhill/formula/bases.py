"""Polynomials and splines: several columns made from one number, as R's poly, bs and ns make them."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from tallyhill.arrays import Matrix, Vector


@dataclass(frozen=True)
class Powers:
    """x, x², x³ and so on."""

    size: int

    def column(self, x: Vector, j: int) -> Vector:
        return x ** (j + 1)


@dataclass(frozen=True)
class OrthogonalPolynomials:
    """Pₖ₊₁ = (x − αₖ) Pₖ − (‖Pₖ‖² / ‖Pₖ₋₁‖²) Pₖ₋₁, from P₀ = 1. The columns are Pₖ / ‖Pₖ‖."""

    alpha: tuple[float, ...]
    norm2: tuple[float, ...]
    """‖Pₖ‖², after a first entry of 1 that stands for P₋₁."""

    @classmethod
    def on(cls, x: Vector, degree: int) -> "OrthogonalPolynomials":
        """αₖ = Σ x Pₖ² / Σ Pₖ² makes each polynomial orthogonal to those before it, on these values."""
        alpha, norm2 = [], [np.float64(1), np.float64(len(x))]
        before, last = np.zeros(len(x)), np.ones(len(x))
        for _ in range(degree):
            alpha.append(float(x @ last**2 / norm2[-1]))
            before, last = last, (x - alpha[-1]) * last - norm2[-1] / norm2[-2] * before
            norm2.append(np.sum(last**2))
        return cls(tuple(alpha), tuple(map(float, norm2)))

    @property
    def size(self) -> int:
        return len(self.alpha)

    def column(self, x: Vector, j: int) -> Vector:
        norm2 = np.array(self.norm2)
        before, last = np.zeros_like(x), np.ones_like(x)
        for k in range(j + 1):
            before, last = last, (x - self.alpha[k]) * last - norm2[k + 1] / norm2[k] * before
        return np.asarray(last / np.sqrt(norm2[j + 2]))


@dataclass(frozen=True)
class BSplines:
    """Beyond the boundary knots, the outermost polynomials go on."""

    interior: tuple[float, ...]
    boundary: tuple[float, float]
    degree: int
    has_intercept: bool
    """The B-splines add up to 1, so the first is left out unless it is asked for."""

    @property
    def knots(self) -> tuple[float, ...]:
        low, high = self.boundary
        return (low,) * (self.degree + 1) + self.interior + (high,) * (self.degree + 1)

    @property
    def size(self) -> int:
        return len(self.interior) + self.degree + self.has_intercept

    def column(self, x: Vector, j: int, derivative: int = 0) -> Vector:
        return b_spline(x, self.knots, j + (not self.has_intercept), self.degree, derivative)


def b_spline(x: Vector, knots: tuple[float, ...], first: int, degree: int, derivative: int) -> Vector:
    """Cox and de Boor's recursion: Bᵢ,ₖ = (x − tᵢ) Bᵢ,ₖ₋₁ / (tᵢ₊ₖ − tᵢ) + (tᵢ₊ₖ₊₁ − x) Bᵢ₊₁,ₖ₋₁ / (tᵢ₊ₖ₊₁ − tᵢ₊₁).

    For a derivative, k and −k take the places of the two factors in x.
    """
    t = knots

    def step(i: int) -> Vector:
        """1 between tᵢ and tᵢ₊₁. The outermost steps have no end."""
        is_inside = ((x >= t[i]) | (t[i] == t[0])) & ((x < t[i + 1]) | (t[i + 1] == t[-1]))
        return np.asarray(is_inside + 0 * x)

    def per_width(spline: Vector, width: float) -> Vector:
        return spline / width if width else 0 * x

    splines = {i: step(i) for i in range(first, first + degree + 1)}
    for k in range(1, degree + 1):
        scaled = {i: per_width(spline, t[i + k] - t[i]) for i, spline in splines.items()}
        starts = range(first, first + degree + 1 - k)
        if k > degree - derivative:
            splines = {i: k * (scaled[i] - scaled[i + 1]) for i in starts}
        else:
            splines = {i: (x - t[i]) * scaled[i] + (t[i + k + 1] - x) * scaled[i + 1] for i in starts}
    return splines[first]


@dataclass(frozen=True)
class NaturalSplines:
    """The combinations of cubic B-splines that do not bend at the boundary knots. Beyond those they are straight."""

    cubic: BSplines

    @property
    def size(self) -> int:
        return self.cubic.size - 2

    @cached_property
    def combinations(self) -> Matrix:
        """A column for each natural spline: those of Q that are orthogonal to the second derivatives at the ends."""
        ends = np.array(self.cubic.boundary)
        bends = np.array([self.cubic.column(ends, i, derivative=2) for i in range(self.cubic.size)])
        # Adding 0 turns −0 into 0, whose sign would otherwise turn one of the QR's reflections.
        return np.linalg.qr(bends + 0.0, mode="complete").Q[:, 2:]

    def column(self, x: Vector, j: int) -> Vector:
        inside, total = np.clip(x, *self.cubic.boundary), 0 * x
        for i in np.flatnonzero(self.combinations[:, j]).tolist():
            tangent = self.cubic.column(inside, i) + (x - inside) * self.cubic.column(inside, i, derivative=1)
            total = total + self.combinations[i, j] * tangent
        return total


Basis: TypeAlias = Powers | OrthogonalPolynomials | BSplines | NaturalSplines
