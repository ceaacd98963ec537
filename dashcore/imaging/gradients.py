"""Sorting a picture's edges by their direction."""

import cv2
import numpy as np

from dashcore.base.arrays import Floats


def by_direction(across: Floats, down: Floats, directions: int, turn: float = 2 * np.pi) -> Floats:
    """(rows, columns, directions): each gradient's strength, shared between its two nearest directions.

    With a `turn` of π, opposite directions are one.
    """
    strength, angle = (values.ravel() for values in cv2.cartToPolar(across, down))
    pixels = np.flatnonzero(strength)
    position = angle[pixels] * np.float32(directions / turn)
    lower = position.astype(int)
    planes = np.zeros((len(strength), directions), np.float32)
    planes[pixels, lower % directions] = strength[pixels] * (1 + lower - position)
    planes[pixels, (lower + 1) % directions] = strength[pixels] * (position - lower)
    return planes.reshape(*across.shape, directions)
