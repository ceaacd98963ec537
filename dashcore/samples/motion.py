"""The clock, the velocity and the size of a pen sample."""

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.imaging.script import letters_along, usual_swing
from dashcore.samples.ink import Ink


def steady_times(ink: Ink) -> Floats | None:
    """Seconds that always rise, or None where the recording has no usable clock.

    Tablets repeat a time stamp, or step back. Such points are spread evenly between their neighbours, but never
    into the time that the pen is lifted.
    """
    if ink.t is None:
        return None
    rising = np.flatnonzero(ink.t > np.maximum.accumulate(np.concatenate([[-np.inf], ink.t[:-1]])))
    if len(rising) < 2:
        return None
    places, step = np.arange(len(ink)), np.median(np.diff(ink.t[rising]) / np.diff(rising))
    times = np.interp(places, [*rising, len(ink)], [*ink.t[rising], ink.t[rising[-1]] + (len(ink) - rising[-1]) * step])
    before = rising[np.searchsorted(rising, places, "right") - 1]
    after = np.append(rising, places[-1])[np.searchsorted(rising, places, "right")]
    ends_a_stroke = (ink.stroke[before] == ink.stroke) & (ink.stroke[after] > ink.stroke)
    return np.where(ends_a_stroke, np.minimum(times, ink.t[before] + (places - before) * step), times) - ink.t[0]


def velocity(ink: Ink) -> Floats:
    """(points, 2), for each second or, without a clock, for each point. No difference is taken across a pen lift."""
    times = steady_times(ink)
    clock = np.arange(len(ink), dtype=float) if times is None else times
    places, lifts = np.arange(len(ink)), np.diff(ink.stroke) > 0
    before = places - np.concatenate([[False], ~lifts])
    after = places + np.concatenate([~lifts, [False]])
    points = ink.points
    return (points[after] - points[before]) / np.maximum(clock[after] - clock[before], 1e-12)[:, None]


def writing_height(ink: Ink) -> float:
    """Of a usual stroke up or down, which is about that of a small letter. It is 0 where there is none."""
    rises, lifts = np.diff(ink.y), np.diff(ink.stroke) > 0
    # A pen that rests in mid-stroke has not turned.
    moving = np.flatnonzero((rises != 0) & ~lifts)
    is_new = (np.diff(np.sign(rises[moving]), prepend=0) != 0) | (np.diff(ink.stroke[moving], prepend=-1) > 0)
    return usual_swing(np.abs(np.bincount(np.cumsum(is_new), rises[moving])))


def letters_written(ink: Ink) -> float:
    """About how many there are."""
    return letters_along(np.diff(ink.points @ [1, 1j])[np.diff(ink.stroke) == 0], writing_height(ink))
