"""What is compared of a pen sample."""

import numpy as np

from dashcore.arrays import Floats, interpolate
from dashcore.errors import InputError
from dashcore.ink import Ink

POINTS = 128


def pattern(ink: Ink) -> Floats:
    """Position, velocity and direction at evenly spaced moments, each in units of its own spread."""
    if len(ink) < 8 or ink.diagonal == 0:
        raise InputError("This is too short to be a signature. Sign in full.", ink.name)
    position = interpolate(np.linspace(0, len(ink) - 1, POINTS), np.arange(len(ink)), ink.points)
    velocity = np.gradient(position, axis=0)
    direction = velocity / (np.linalg.norm(velocity, axis=1, keepdims=True) + 1e-9 * ink.diagonal)
    series = np.hstack([position, velocity, direction])
    return (series - series.mean(axis=0)) / (series.std(axis=0) + 1e-12)
