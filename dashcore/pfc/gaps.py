"""Where a recording lacks points. A lift of the pen is no gap, and nor is a pause."""

from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Floats, Ints, Mask
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times

USUAL_RATE = 100
"""Points a second, where a recording has no clock."""
_MOST_IN_A_GAP = 200
_LONGEST_STEP = 1 / 40
"""Without a clock: as a share of the diagonal."""


class Steps(NamedTuple):
    """From each point to the next."""

    parts: Ints
    """Into how many it is to be divided."""
    seconds: Floats


def steps_to_fill(ink: Ink, rate: float | None = None) -> Steps:
    """With a `rate`, every step in which the pen moves is divided too. The ink must have a stroke of two points."""
    lengths, within = np.linalg.norm(np.diff(ink.points, axis=0), axis=1), np.diff(ink.stroke) == 0
    beside, times = _beside(lengths, within, ink.diagonal), steady_times(ink)
    if times is None:
        parts, seconds = _without_a_clock(lengths / ink.diagonal, lengths / beside, within, rate)
    else:
        parts, seconds = _by_the_clock(np.diff(times), lengths / beside, within, rate)
    parts = np.where(within, np.clip(parts, 1, _MOST_IN_A_GAP), 1)
    if ink.lost is not None and (is_lost := within & (ink.lost[:-1] > 0)).any():
        parts = np.where(is_lost, np.maximum(ink.lost[:-1] + 1, parts if rate else 0), parts)
        usual = np.median(seconds[within & ~is_lost]) if (within & ~is_lost).any() else 1 / USUAL_RATE
        seconds = np.where(is_lost, (ink.lost[:-1] + 1) * usual, seconds)
    return Steps(parts.astype(int), np.maximum(seconds, 1e-6))


def _beside(lengths: Floats, within: Mask, diagonal: float) -> Floats:
    """The mean length of the steps before and after, in the same stroke. A pen at rest counts as a slow one."""
    sums, counts = (np.convolve(each, [1, 0, 1])[1:-1] for each in (lengths * within, within.astype(float)))
    usual = float(np.median(lengths[within]))
    return np.maximum(np.where(counts > 0, sums / counts.clip(1), lengths), max(usual / 2, diagonal / 2000))


def _by_the_clock(seconds: Floats, strides: Floats, within: Mask, rate: float | None) -> tuple[Floats, Floats]:
    """A gap is late, and the pen has gone on meanwhile. `strides` are the steps over those beside them."""
    usual, longer = np.quantile(seconds[within], [0.5, 0.75])
    ticks, is_late = np.round(seconds / usual), seconds > 1.6 * longer
    is_a_gap = is_late & (strides > np.clip(ticks / 5, 1.4, 4))
    moving = np.where(is_a_gap, np.minimum(seconds, 4 * strides * usual), seconds)
    if rate is None:
        return np.where(is_a_gap, np.round(moving / usual), 1), moving
    is_a_pause = is_late & ~is_a_gap & (ticks > 3)
    return np.where(is_a_pause, 1, np.round(moving / min(usual, 1 / rate) - 0.1)), moving


def _without_a_clock(shares: Floats, strides: Floats, within: Mask, rate: float | None) -> tuple[Floats, Floats]:
    if rate is not None:
        # A pen covers a long step faster than a short one.
        return np.round(shares / _LONGEST_STEP * rate / USUAL_RATE), 0.15 * np.sqrt(shares)
    is_dense = np.median(shares[within]) < _LONGEST_STEP
    parts = np.where(is_dense & (strides > 3.5) & (shares > _LONGEST_STEP), np.round(strides), 1)
    return parts, parts / USUAL_RATE
