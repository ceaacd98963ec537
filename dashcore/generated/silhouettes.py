"""Families of irregular silhouettes, for experiments that need many classes with subclasses."""

import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import circle, rotation
from dashcore.generated.hand import bend, drift
from dashcore.imaging.drawing import fill_polygon
from dashcore.samples.shape import Shape

_SIDE = 128


def silhouette(rng: Generator, family: int, variety: int, name: str = "") -> Shape:
    """A family's outline, altered a little by its variety, then bent, turned, sized and perhaps mirrored."""
    turns = np.arange(150) / 150
    radius = np.exp(
        0.28 * drift(np.random.default_rng([3, family]), turns, 1, 9)
        + 0.09 * drift(np.random.default_rng([4, family, variety]), turns, 1, 9)
    )
    points = circle(turns) * radius
    points = bend(rng, points / radius.max(), 0.035) * [rng.choice([-1, 1]), 1] @ rotation(rng.uniform(0, 2 * np.pi))
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    return Shape(fill_polygon(_SIDE * (0.5 + points / points.max() * rng.uniform(0.3, 0.47)), _SIDE), name)
