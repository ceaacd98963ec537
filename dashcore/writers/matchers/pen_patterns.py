"""A pen signature as series of equal length, ready to be aligned."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Floats, arc_length, interpolate, levelling
from dashcore.base.memo import remembered
from dashcore.pfc.fitting import unwrapped
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times
from dashcore.writers.matchers.trajectory import rate_of_change, standardised, trajectory

POINTS = 256
_COARSE_POINTS = 48
_BY_LENGTH = 0.3
"""Points are spaced this much by length and the rest by time, so that a quick flourish gets its share."""
_LEAST_BLUR_SECONDS = 0.01
_WEIGHTS = np.array([0.5, 0.5, 1, 1, 0.7, 0.6, 0.6, 1, 0.6])
"""Of x, y, velocity, speed, acceleration, sideways acceleration and turning. Direction follows them in a series."""
SPEED, ACCELERATION = 4, 5
PRESSURE = len(_WEIGHTS) + 2
PRESSURE_CHANGE, TILT = PRESSURE + 1, PRESSURE + 2


class Totals(NamedTuple):
    """Logarithms, or NaN where the recording lacks what they need."""

    length: float
    """Of the line, over the signature's size."""
    aspect: float
    writing_time: float
    lifted_time: float
    liveliness: float
    """How much the speed varies."""
    force: float


@dataclass(frozen=True)
class Pattern:
    positions: Floats
    series: Floats
    """(POINTS, channels), each in units of its own spread. A channel that was not recorded is 0."""
    totals: Totals
    grip: Floats
    """The direction in which the pen mostly leans, as a vector, or NaN."""
    has_pressure: bool
    has_tilt: bool
    has_time: bool


@remembered
def pattern(ink: Ink) -> Pattern:
    channels, clock, travel = trajectory(ink)
    pen = ("pressure", "azimuth", "altitude")
    varying = {name: unwrapped(name, channels[name]) for name in pen if name in channels and np.ptp(channels[name]) > 0}
    pressure, times = varying.pop("pressure", None), steady_times(ink)
    angles = list(varying.values()) if len(varying) == 2 else [0 * clock] * 2
    positions, along = np.column_stack([channels["x"], channels["y"]]), arc_length(travel)
    level = levelling(positions, 0.5)
    recorded = np.column_stack([positions, travel @ level, clock, 0 * clock if pressure is None else pressure, *angles])
    progress = (1 - _BY_LENGTH) * clock / (clock[-1] or 1) + _BY_LENGTH * along / (along[-1] or 1)
    even = interpolate(np.linspace(0, 1, POINTS), progress, recorded)

    # A short signature has fewer points than its series, and is smoothed over about one of its own.
    blur = max(
        0.7,
        0.5 * POINTS / max(len(clock), 64),
        0 if times is None else _LEAST_BLUR_SECONDS * POINTS / max(clock[-1], 0.5),
    )
    steps = rate_of_change(even[:, 2:5], blur)
    velocity = steps[:, :2] / (steps[:, 2:] + 1e-300)
    speed = np.hypot(velocity[:, :1], velocity[:, 1:])
    scale = speed.mean() + 1e-300
    velocity, speed = velocity / scale, speed / scale
    direction = velocity / (speed + 0.03)
    change = rate_of_change(np.hstack([velocity, direction, even[:, 5:6]]))
    turning = direction[:, :1] * change[:, 3:4] - direction[:, 1:] * change[:, 2:3]
    size = np.hypot(*positions.std(axis=0)) + 1e-300
    movement = np.hstack([even[:, :2] @ level / size, velocity, speed, change[:, :2], speed * turning, turning])
    force = standardised(np.hstack([even[:, 5:6], change[:, 4:]])) * [0.8, 1]
    series = np.hstack(
        [standardised(movement) * _WEIGHTS, 1.1 * direction, force, standardised(even[:, 6:])], dtype=np.float32
    )

    totals = [
        along[-1] / size + 1e-9,
        (ink.x.std() + 1e-3 * size) / (ink.y.std() + 1e-3 * size),
        np.nan if times is None else clock[-1] + 1e-9,
        np.nan if times is None else np.diff(times)[np.diff(ink.stroke) > 0].sum() + 0.15,
        speed.std() + 0.01,
        np.nan if pressure is None else np.abs(pressure).mean(),
    ]
    azimuth, altitude = np.radians(even[:, 6:].mean(axis=0))
    grip = np.cos(altitude) * np.array([np.cos(azimuth), np.sin(azimuth)]) if len(varying) == 2 else np.full(2, np.nan)
    has = pressure is not None, len(varying) == 2, times is not None
    return Pattern(even[:, :2], series, Totals(*np.log(totals).tolist()), grip, *has)


@remembered
def coarse_series(ink: Ink) -> Floats:
    """A small, quick series for finding the writers and references that are worth a full comparison."""
    channels, clock, travel = trajectory(ink)
    edges = interpolate(
        np.linspace(0, clock[-1], _COARSE_POINTS + 1), clock, np.column_stack([channels["x"], channels["y"], travel])
    )
    velocity = np.diff(edges[:, 2:], axis=0)
    return np.hstack([standardised(edges[1:, :2]), 0.8 * standardised(velocity)], dtype=np.float32)
