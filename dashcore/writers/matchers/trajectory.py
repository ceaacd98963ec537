"""A pen sample as one even movement, whatever device recorded it."""

from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.compiled import compiled
from dashcore.base.memo import remembered
from dashcore.pfc.gaps import USUAL_RATE
from dashcore.pfc.repair import repair
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times

_SPARSE_STEP = 1 / 70
_SPARSE_POINTS = 60


class Trajectory(NamedTuple):
    channels: dict[str, Floats]
    """With the gaps filled in by PFC, if the sample was sparse."""
    clock: Floats
    """At each point: seconds, or else points, with the time in the air left out."""
    travel: Floats
    """(points, 2): the position, with the jumps between strokes left out."""


@remembered
def trajectory(ink: Ink) -> Trajectory:
    steps, within = _steps(ink), np.diff(ink.stroke) == 0
    if not within.any():
        return Trajectory(ink.channels, np.arange(len(ink), dtype=float), ink.points)
    if len(ink) < _SPARSE_POINTS if ink.t is None else np.median(steps[within]) > _SPARSE_STEP:
        ink = repair(ink, USUAL_RATE).ink
        steps, within = _steps(ink), np.diff(ink.stroke) == 0
    clock = np.cumsum(np.where(within, steps, np.median(steps[within]) / 4))
    travel = np.cumsum(np.diff(ink.points, axis=0) * within[:, None], axis=0)
    return Trajectory(ink.channels, np.concatenate([[0], clock]), np.concatenate([[[0, 0]], travel]))


def _steps(ink: Ink) -> Floats:
    times = steady_times(ink)
    return np.ones(len(ink) - 1) if times is None else np.diff(times)


def rate_of_change(series: Floats, blur: float = 0.7) -> Floats:
    """The smoothed derivative of each column of (points, columns)."""
    kernel = np.convolve(cv2.getGaussianKernel(2 * int(3 * blur) + 1, blur)[:, 0], [-0.5, 0, 0.5])
    return cv2.filter2D(series, -1, kernel[:, None], borderType=cv2.BORDER_REPLICATE)


@compiled()
def standardised(series: Floats) -> Floats:
    """Each column of (points, columns) with a mean of 0, in units of its own spread."""
    result, spreads = series.copy(), np.empty(series.shape[1])
    for column in range(len(spreads)):
        result[:, column] -= series[:, column].mean()
        spreads[column] = series[:, column].std()
    return result / (spreads + 1e-9 * spreads.max() + 1e-300)
