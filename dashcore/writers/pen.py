"""Comparing pen signatures: minimal distance after elastic alignment."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numba import njit

from dashcore.base.arrays import Floats, Ints, arc_length, interpolate
from dashcore.base.memo import remembered
from dashcore.pfc.fitting import unwrapped
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times
from dashcore.writers.alignment import SeriesBank, warp
from dashcore.writers.scoring import Term, own_variation
from dashcore.writers.trajectory import rate_of_change, standardised, trajectory

POINTS = 256
_SKETCH_POINTS = 48
_PEN = ("pressure", "azimuth", "altitude")
_ALIGNED_IN_FULL = 5
_SLIP = 0.3
_MOVEMENT = np.array([0.5, 0.5, 1, 1, 0.7, 0.6, 0.6, 1, 0.6])
"""Weights of x, y, velocity, speed, acceleration, sideways acceleration and turning."""
_ALIGNED = len(_MOVEMENT) + 2
_PRESSURE, _PRESSURE_CHANGE, _TILT = _ALIGNED, _ALIGNED + 1, _ALIGNED + 2

TERMS = (
    Term("Movement", 4, 0.54, 1.28, 0.3),
    Term("The writer's steadiest parts", 8, 0.87, 1.3, 0.6),
    Term("Form", 4, 0.09, 1.32, 0.2),
    Term("Changes of pressure", 4, 0.4, 1.24, 0.6, caution=1.05),
    Term("Tilt of the pen", 4, 0.62, 1.34, caution=1.01),
    Term("Force", 3, 0.035, 1.44, floor=0.15, most=2, caution=1.02),
    Term("Length of line", 1.5, 0.05, 1.05, 0.3, floor=0.1, most=2),
    Term("Time taken", 2, 0.03, 1.4, floor=0.15, most=3, caution=1.02),
)


@dataclass(frozen=True)
class Pattern:
    positions: Floats
    series: Floats
    """(POINTS, channels), each in units of its own spread. A channel that was not recorded is 0."""
    has_pressure: bool
    has_tilt: bool
    has_time: bool
    totals: Floats
    """Logarithms of the mean pressure, the length of line over the size, and the time taken."""


@remembered
def pattern(ink: Ink) -> Pattern:
    channels, clock, travel = trajectory(ink)
    varying = {
        name: unwrapped(name, channels[name]) for name in _PEN if name in channels and np.ptp(channels[name]) > 0
    }
    pressure, angles = varying.pop("pressure", None), list(varying.values())
    recorded = np.column_stack(
        [channels["x"], channels["y"], travel, 0 * clock if pressure is None else pressure, *angles]
    )
    even = interpolate(np.linspace(0, clock[-1], POINTS), clock, recorded)

    # A short signature has fewer points than its series, and is smoothed over about one of its own.
    velocity = rate_of_change(even[:, 2:4], max(0.7, 0.5 * POINTS / max(len(clock), 64)))
    speed = np.hypot(velocity[:, :1], velocity[:, 1:])
    direction = velocity / (speed + 0.03 * speed.mean() + 1e-300)
    change = rate_of_change(np.hstack([velocity, direction, even[:, 4:5]]))
    turning = direction[:, :1] * change[:, 3:4] - direction[:, 1:] * change[:, 2:3]
    scale = speed.mean() + 1e-300
    movement = np.hstack(
        [even[:, :2] / scale, velocity / scale, speed / scale, change[:, :2] / scale, speed * turning / scale, turning]
    )
    tilt = even[:, 5:] if len(angles) == 2 else np.zeros((POINTS, 2))
    pen = standardised(np.hstack([even[:, 4:5], change[:, 4:]])) * [0.8, 1], standardised(tilt)
    series = np.hstack([standardised(movement) * _MOVEMENT, 1.1 * direction, *pen], dtype=np.float32)

    times = steady_times(ink)
    force = 1.0 if pressure is None else np.abs(pressure).mean()
    length = arc_length(travel)[-1] / (np.hypot(ink.x.std(), ink.y.std()) + 1e-300)
    totals = np.log([force, length + 1e-9, len(ink) if times is None else times[-1]])
    return Pattern(even[:, :2], series, pressure is not None, len(angles) == 2, times is not None, totals)


@remembered
def sketch(ink: Ink) -> Floats:
    """A small, quick series for finding the writers who are worth a full comparison."""
    channels, clock, travel = trajectory(ink)
    edges = interpolate(
        np.linspace(0, clock[-1], _SKETCH_POINTS + 1), clock, np.column_stack([channels["x"], channels["y"], travel])
    )
    velocity = np.diff(edges[:, 2:], axis=0)
    return np.hstack([standardised(edges[1:, :2]), 0.8 * standardised(velocity)], dtype=np.float32)


class Profile:
    """A writer's references, how much they vary, and where they vary least."""

    terms: Sequence[Term] = TERMS

    def __init__(self, inks: Sequence[Ink]) -> None:
        references = self._references = [pattern(ink) for ink in inks]
        self._sketches = SeriesBank([sketch(ink) for ink in inks])
        count = len(references)
        self._steadiness = np.ones((count, POINTS))
        self.between = np.zeros((count, count, len(TERMS)))
        costs = np.zeros((count, count, POINTS))
        for first, second in zip(*np.triu_indices(count, 1), strict=True):
            _, measured, costs[second, first], costs[first, second] = _compare(references[first], references[second])
            self.between[first, second] = self.between[second, first] = measured
        if count > 1:
            trouble = cv2.GaussianBlur(costs.sum(axis=0), (19, 1), 3) + 0.1 * costs.mean() * count + 1e-9
            self._steadiness = 1 / trouble / (1 / trouble).mean(axis=1, keepdims=True)
        self.between[..., 1] = (costs * self._steadiness).mean(axis=2)
        self.variation = own_variation(self.between)

    def distances(self, ink: Ink) -> Floats:
        """(references, terms). Only the references that look nearest are aligned in full; the rest are NaN."""
        rows, questioned = np.full((len(self._references), len(TERMS)), np.nan), pattern(ink)
        for place in np.argsort(self._sketches.distances(sketch(ink)), kind="stable")[:_ALIGNED_IN_FULL]:
            reference = self._references[place]
            _, rows[place], _, along_reference = _compare(questioned, reference)
            rows[place, 1] = along_reference @ self._steadiness[place] / POINTS
        return rows


def aligned(questioned: Ink, reference: Ink) -> tuple[Floats, Floats, Floats]:
    """The matched points of both samples (pairs, 2), and how much they differ beside the usual."""
    ours, theirs = pattern(questioned), pattern(reference)
    path, _, along_ours, _ = _compare(ours, theirs)
    return ours.positions[path[:, 0]], theirs.positions[path[:, 1]], along_ours[path[:, 0]] / TERMS[1].usual


def _compare(first: Pattern, second: Pattern) -> tuple[Ints, list[float], Floats, Floats]:
    """The alignment, each term's distance, and the local costs along each sample, on the channels that both have."""
    pressure = first.has_pressure and second.has_pressure
    path, (movement, form, pressure_change, tilt), along_first, along_second = _measure(
        first.series, second.series, _ALIGNED + pressure
    )
    force, length, time = (first.totals - second.totals).tolist()
    # Pressure several times as high is another device's unit, and no other hand.
    distances = [
        movement,
        np.nan,
        form,
        pressure_change if pressure else np.nan,
        tilt if first.has_tilt and second.has_tilt else np.nan,
        abs(force) if pressure and abs(force) < 1.2 else np.nan,
        abs(length),
        max(time, -time / 2) if first.has_time == second.has_time else np.nan,
    ]
    return path, distances, along_first, along_second


@njit(cache=True, nogil=True, fastmath=True)
def _measure(
    first: Floats, second: Floats, channels: int
) -> tuple[Ints, tuple[float, float, float, float], Floats, Floats]:
    movement, path = warp(np.ascontiguousarray(first[:, :channels]), np.ascontiguousarray(second[:, :channels]), _SLIP)
    costs, visits = np.zeros((2, POINTS)), np.zeros((2, POINTS))
    pressure_change = tilt = 0.0
    for step in range(len(path)):
        i, j = path[step, 0], path[step, 1]
        squared = 0.0
        for channel in range(channels):
            gap = first[i, channel] - second[j, channel]
            squared += gap * gap
        for side in range(2):
            costs[side, path[step, side]] += np.sqrt(squared)
            visits[side, path[step, side]] += 1
        pressure_change += abs(first[i, _PRESSURE_CHANGE] - second[j, _PRESSURE_CHANGE])
        tilt += np.sqrt((first[i, _TILT] - second[j, _TILT]) ** 2 + (first[i, _TILT + 1] - second[j, _TILT + 1]) ** 2)
    form = _misfit(first, second, path)
    return (
        path,
        (movement, form, pressure_change / len(path), tilt / len(path)),
        costs[0] / visits[0],
        costs[1] / visits[1],
    )


@njit(cache=True, nogil=True, fastmath=True)
def _misfit(first: Floats, second: Floats, path: Ints) -> float:
    """The mean distance between matched points once the best affine map has laid one on the other."""
    pairs = np.empty((4, len(path)))
    for row in range(4):
        for step in range(len(path)):
            pairs[row, step] = first[path[step, 0], row] if row < 2 else second[path[step, 1], row - 2]
        pairs[row] -= pairs[row].mean()
    x, y = pairs[0], pairs[1]
    xx, xy, yy = (x * x).sum() + 1e-3, (x * y).sum(), (y * y).sum() + 1e-3
    squared = np.zeros(len(x))
    for target in (pairs[2], pairs[3]):
        on_x, on_y = (x * target).sum() / (xx * yy - xy * xy), (y * target).sum() / (xx * yy - xy * xy)
        squared += (target - x * (on_x * yy - on_y * xy) - y * (on_y * xx - on_x * xy)) ** 2
    return float(np.sqrt(squared).mean())
