"""The clock, the velocity and the size of a pen sample."""

import numpy as np

from dashcore.base.arrays import Floats, Ints
from dashcore.base.compiled import compiled
from dashcore.imaging.script import letters_along, usual_swing
from dashcore.samples.ink import Ink


def steady_times(ink: Ink) -> Floats | None:
    """Seconds that always rise, or None where the recording has no usable clock.

    Tablets repeat a time stamp, or step back. Such points are spread evenly between their neighbours, but never
    into the time that the pen is lifted.
    """
    return None if ink.t is None or not (ink.t > ink.t[0]).any() else _steadied(ink.t, ink.stroke)


@compiled()
def _steadied(stamps: Floats, stroke: Ints) -> Floats:
    rising, steps, count = np.zeros(len(stamps) + 1, np.int64), np.empty(len(stamps)), 0
    for place in range(1, len(stamps)):
        last = rising[count]
        if stamps[place] > stamps[last]:
            steps[count], rising[count + 1] = (stamps[place] - stamps[last]) / (place - last), place
            count += 1
    rising[count + 1] = len(stamps)
    usual, times = np.median(steps[:count]), np.empty(len(stamps))
    for number in range(count + 1):
        before, after = rising[number], rising[number + 1]
        for place in range(before, after):
            step = steps[number] if number < count else usual
            ends_a_stroke = stroke[before] == stroke[place] < stroke[min(after, len(stamps) - 1)]
            times[place] = stamps[before] + (place - before) * (min(step, usual) if ends_a_stroke else step) - stamps[0]
    return times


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
    return usual_swing(_swings(ink.y, ink.stroke))


@compiled()
def _swings(y: Floats, stroke: Ints) -> Floats:
    """How far the pen goes up or down each time before it turns or lifts. One that rests has not turned."""
    swings, count = np.zeros(len(y)), 0
    for place in range(1, len(y)):
        rise, is_lifted = y[place] - y[place - 1], stroke[place] != stroke[place - 1]
        count += is_lifted or rise * swings[count] < 0
        swings[count] += 0 if is_lifted else rise
    return np.abs(swings[: count + 1])


def letters_written(ink: Ink) -> float:
    """About how many there are."""
    return letters_along(np.diff(ink.points @ [1, 1j])[np.diff(ink.stroke) == 0], writing_height(ink))
