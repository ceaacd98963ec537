"""Filling in a recording that has gaps, or only a few points."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.interpolate import CubicSpline

from dashcore.base.arrays import Array, Floats, Ints, Mask, interpolate
from dashcore.base.errors import InputError
from dashcore.pfc.baselines import BASELINES, by_stroke
from dashcore.pfc.contest import Contest
from dashcore.pfc.curve import FULL_TURN
from dashcore.pfc.fitting import point_errors, required_nodes, unwrapped
from dashcore.pfc.formula import blend, locate
from dashcore.pfc.segments import PALETTE, fit_segments
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times

RATE = 100
"""Points a second that a sparse recording is filled up to."""
_STEPS = 12
_MOST_IN_A_GAP = 200
_LONGEST_STEP = 1 / 40
"""Without a clock: as a share of the diagonal."""


def fill_between(known: Array, values: Floats, wanted: Array) -> Floats:
    """PFC between known points, where γ and h cannot be fitted to the missing ones.

    They are chosen instead so that each segment leaves and reaches its nodes in the directions that the points on
    either side show.
    """
    slopes = CubicSpline(known, values, bc_type="natural")(known, 1)
    spans = np.diff(known)[:, None, None]
    u = np.linspace(0, 1, _STEPS + 1)[:-1, None]
    start, rise = values[:-1, None], np.diff(values, axis=0)[:, None]
    leaving, arriving = slopes[:-1, None] * spans - rise, slopes[1:, None] * spans - rise
    guide = np.vstack(
        [
            (start + u * rise + u * (1 - u) * ((1 - u) * leaving - u * arriving)).reshape(-1, values.shape[1]),
            values[-1:],
        ]
    )

    segment, alpha = locate(known, wanted)
    gammas = np.stack([function(alpha) for function in PALETTE])
    columns = []
    for column, ends in zip(guide.T, values.T, strict=True):
        function, h, _ = fit_segments(column, np.arange(len(known)) * _STEPS)
        columns.append(
            blend(ends[segment], ends[segment + 1], gammas[function[segment], np.arange(len(wanted))], h[segment])
        )
    return np.stack(columns, axis=1)


class Repair(NamedTuple):
    ink: Ink
    added: Mask


def repair(ink: Ink) -> Repair:
    """Add points within strokes, never across a pen lift.

    Parameters
    ----------
    ink : Ink

    Returns
    -------
    ink : Ink
        Every recorded point is kept as it is.
    added : array of bool, (points,)
        Which of its points are new.

    Examples
    --------
    >>> repair(Ink([0, 1, 2, 4], [0, 1, 2, 4], t=[0, 0.01, 0.02, 0.04])).added.tolist()
    [False, False, False, True, False]
    """
    times, steps = steady_times(ink), np.linalg.norm(np.diff(ink.points, axis=0), axis=1)
    within = np.diff(ink.stroke) == 0
    if not within.any() or ink.diagonal == 0:
        return Repair(ink, np.zeros(len(ink), bool))
    if times is not None:
        clock, parts = times, np.round(np.diff(times) / min(np.median(np.diff(times)[within]), 1 / RATE) - 0.1)
    else:
        # A pen covers a long step faster than a short one.
        clock, parts = (
            np.cumsum([0, *np.sqrt(steps / ink.diagonal) + 1e-6]),
            np.round(steps / ink.diagonal / _LONGEST_STEP),
        )
    counts = np.append(np.where(within, np.clip(parts, 1, _MOST_IN_A_GAP), 1), 1).astype(int)
    source = np.repeat(np.arange(len(ink)), counts)
    places = source + (np.arange(len(source)) - (np.cumsum(counts) - counts)[source]) / counts[source]
    added = places != source

    recorded = np.stack([unwrapped(name, values) for name, values in ink.channels.items()], axis=1)
    filled = interpolate(places, np.arange(len(ink)), recorded)
    wanted = np.interp(places, np.arange(len(ink)), clock)
    for stroke in np.unique(ink.stroke[source[added]]):
        old, new = ink.stroke == stroke, added & (ink.stroke[source] == stroke)
        filled[new] = fill_between(clock[old], recorded[old], wanted[new])
    channels = dict(zip(ink.channels, filled.T, strict=True))
    if ink.t is not None:
        channels["t"] = np.interp(places, np.arange(len(ink)), ink.t)
    if ink.pressure is not None:
        channels["pressure"] = np.clip(channels["pressure"], ink.pressure.min(), ink.pressure.max())
    if ink.azimuth is not None:
        channels["azimuth"] = np.where(added, channels["azimuth"] % FULL_TURN, ink.azimuth[source])
    return Repair(Ink.from_channels(channels, ink.stroke[source], ink.name), added)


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
    kept = np.union1d(places[shown], required_nodes(ink, len(ink)))
    hidden = np.setdiff1d(places, kept)
    if not len(hidden):
        raise InputError("It has too few points to hide any for a test.", ink.name)
    times = steady_times(ink)
    methods = {"PFC": fill_between, **BASELINES}
    rebuilt = {
        name: by_stroke(method, ink, kept, places if times is None else times) for name, method in methods.items()
    }
    misses = {name: 100 * point_errors(ink, points)[hidden] for name, points in rebuilt.items()}
    rows = [(name, np.sqrt(np.mean(each**2)), each.max()) for name, each in misses.items()]
    return RepairTrial(kept, rebuilt, pd.DataFrame(rows, columns=["Method", "RMS error %", "Largest error %"]))
