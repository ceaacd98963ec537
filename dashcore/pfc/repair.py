"""Filling in a recording that has gaps, or only a few points."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from dashcore.base import limits
from dashcore.base.arrays import Floats, Ints, Mask, interpolate
from dashcore.base.errors import InputError
from dashcore.pfc.baselines import BASELINES, by_stroke, stroke_ends
from dashcore.pfc.contest import Contest
from dashcore.pfc.curve import FULL_TURN
from dashcore.pfc.filling import fill_between
from dashcore.pfc.fitting import point_errors, unwrapped
from dashcore.pfc.gaps import USUAL_RATE, steps_to_fill
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times


class Repair(NamedTuple):
    ink: Ink
    added: Mask


def repair(ink: Ink, rate: float | None = None) -> Repair:
    """Fill the gaps within strokes. A pause is no gap, nor is a lift of the pen.

    Parameters
    ----------
    ink : Ink
        Gaps are rows of its file that had no position, and steps that are both late and long.
    rate : float, optional
        Also add points wherever the pen moves, up to about this many a second.

    Returns
    -------
    ink : Ink
        Every recorded point is kept as it is.
    added : array of bool, (points,)
        Which of its points are new. None is, for a complete recording.

    Raises
    ------
    InputError
        If the rate is not above 0, or would give more points than the limit.

    Examples
    --------
    >>> steps = [0, 1, 2, 3, 4, 6, 7]
    >>> np.flatnonzero(repair(Ink(steps, steps, t=np.divide(steps, 100))).added).tolist()
    [5]
    """
    if rate is not None and not 0 < rate < np.inf:
        raise InputError(f"The rate must be above 0, and is {rate}.", ink.name)
    if ink.stroke[-1] == len(ink) - 1 or ink.diagonal == 0:
        return Repair(ink, np.zeros(len(ink), bool))
    parts, seconds = steps_to_fill(ink, rate)
    counts, clock = np.append(parts, 1), np.concatenate([[0], np.cumsum(seconds)])
    limits.check(int(counts.sum()), limits.POINTS, "points when filled in", "Choose a lower rate.")
    source = np.repeat(np.arange(len(ink)), counts)
    places = source + (np.arange(len(source)) - (np.cumsum(counts) - counts)[source]) / counts[source]
    added = places != source
    if not added.any():
        return Repair(ink, added)

    recorded = np.stack([unwrapped(name, values) for name, values in ink.channels.items()], axis=1)
    filled, wanted = interpolate(places, np.arange(len(ink)), recorded), np.interp(places, np.arange(len(ink)), clock)
    for old in ink.strokes:
        run = slice(*np.searchsorted(source, [old.start, old.stop]))
        if len(new := run.start + np.flatnonzero(added[run])):
            filled[new, :2] = fill_between(clock[old], recorded[old, :2], wanted[new])
    channels = dict(zip(ink.channels, filled.T, strict=True))
    if ink.azimuth is not None:
        channels["azimuth"] = np.where(added, channels["azimuth"] % FULL_TURN, ink.azimuth[source])
    return Repair(Ink.from_channels(channels, ink.stroke[source], ink.name), added)


def doubtful_lifts(ink: Ink) -> Mask:
    """After which points the file had rows with no position, and nothing said that the pen stayed down."""
    return np.zeros(len(ink) - 1, bool) if ink.lost is None else (ink.lost[:-1] > 0) & (np.diff(ink.stroke) > 0)


def without_doubtful_lifts(ink: Ink) -> Ink:
    lifts = np.diff(ink.stroke) * ~doubtful_lifts(ink)
    joined = Ink.from_channels(ink.channels, np.concatenate([[0], np.cumsum(lifts)]), ink.name)
    joined.lines, joined.lost = ink.lines, ink.lost
    return joined


class RepairTrial(NamedTuple):
    kept: Ints
    rebuilt: dict[str, Floats]
    errors: pd.DataFrame

    @property
    def contest(self) -> Contest:
        return Contest.of(self.errors.set_index("Method")["RMS error %"])


def repair_trial(ink: Ink, damage: Literal["gaps", "sparse"], length: int) -> RepairTrial:
    """Hide points, fill them in by each method, and measure on the hidden points alone.

    "gaps" hides `length` points in a row, with twice as many kept between; "sparse" keeps one point in `length`.
    """
    places = np.arange(len(ink))
    shown = places % (3 * length) < 2 * length if damage == "gaps" else places % length == 0
    kept = np.union1d(places[shown], stroke_ends(ink))
    hidden = np.setdiff1d(places, kept)
    if not len(hidden):
        raise InputError("It has too few points to hide any for a test.", ink.name)
    times = steady_times(ink)
    methods = {"PFC": fill_between, **BASELINES}
    rebuilt = {
        name: by_stroke(method, ink, kept, places / USUAL_RATE if times is None else times)
        for name, method in methods.items()
    }
    misses = {name: 100 * point_errors(ink, points)[hidden] for name, points in rebuilt.items()}
    rows = [(name, np.sqrt(np.mean(each**2)), each.max()) for name, each in misses.items()]
    return RepairTrial(kept, rebuilt, pd.DataFrame(rows, columns=["Method", "RMS error %", "Largest error %"]))
