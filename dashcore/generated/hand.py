"""What a hand does to a line."""

from functools import cache

import numpy as np
from numpy.random import Generator
from scipy.interpolate import CubicSpline

from dashcore.base.arrays import Floats


def drift(rng: Generator, along: Floats, columns: int = 2, waves: int = 3) -> Floats:
    """Smooth noise (n, columns) of about unit size, with up to `waves` swings as `along` goes from 0 to 1."""
    cycles = np.arange(1, waves + 1)[:, None]
    heights = rng.normal(size=(waves, columns)) / cycles
    phases = rng.uniform(0, 2 * np.pi, (waves, columns))
    return (heights * np.sin(2 * np.pi * cycles * along[:, None, None] + phases)).sum(axis=1)


def bend(rng: Generator, points: Floats, amount: float) -> Floats:
    """Warp the plane smoothly, so that lines that met still meet. Made for points within about 1 of the origin."""
    directions = rng.normal(0, 1.8, (2, 4))
    return points + amount * np.sin(points @ directions + rng.uniform(0, 2 * np.pi, 4)) @ rng.normal(size=(4, 2)) / 2


def curve_through(knots: Floats) -> Floats:
    return _spline_weights(len(knots)) @ knots


@cache
def _spline_weights(count: int) -> Floats:
    return CubicSpline(np.arange(count), np.eye(count))(np.linspace(0, count - 1, 8 * count))
