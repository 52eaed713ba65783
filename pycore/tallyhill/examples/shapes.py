"""Simulated events on a map, to start painting from."""

import random
from collections.abc import Callable
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector

Shape = Literal["cluster", "two_clusters", "ring", "cross", "chance"]
SIDE = 12
EVENTS = 120


def bump(distance: Vector, sd: float) -> Vector:
    return np.exp(-((distance / sd) ** 2) / 2)


DENSITIES: dict[Shape, Callable[[Vector, Vector], Vector]] = {
    "cluster": lambda x, y: bump(np.hypot(x - 1, y), 1.5),
    "two_clusters": lambda x, y: bump(np.hypot(x - 3, y - 3), 1.3) + bump(np.hypot(x + 3, y + 3), 1.3),
    "ring": lambda x, y: bump(np.hypot(x, y) - 4, 0.6),
    "cross": lambda x, y: bump(x - y, 0.8) + bump(x + y, 0.8),
    "chance": lambda x, y: np.ones(len(x)),
}
"""Around the middle of a map that is `SIDE` wide."""


def scattered_events(shape: Shape, across: Vector, up: Vector, seed: int) -> Vector:
    """A count for each square. Their middles are given as shares of the map's width and height."""
    density = DENSITIES[shape](SIDE * (across - 0.5), SIDE * (up - 0.5))
    squares = random.Random(seed).choices(range(len(density)), density.tolist(), k=EVENTS)
    return np.bincount(squares, minlength=len(density)).astype(float)
