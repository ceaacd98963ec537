"""What only a pen recording shows: the order, direction and pace of its strokes. Size and place change nothing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, arc_length
from dashcore.base.histograms import Axis, between, directions, histogram
from dashcore.features.glance import glance, planes_of
from dashcore.samples.ink import Ink
from dashcore.samples.motion import steady_times
from dashcore.samples.shape import as_shape

_POINTS_A_SIZE, _MOST_POINTS = 40, 1500
_PROFILE = 16


class _Path:
    """The strokes at even steps, one after another, as x + iy."""

    def __init__(self, ink: Ink) -> None:
        self.ink, size = ink, np.ptp(ink.points, axis=0).max()
        points = (ink.points - ink.points.min(axis=0) - np.ptp(ink.points, axis=0) / 2) / size
        times = steady_times(ink)
        clock = np.arange(len(ink)) if times is None else times
        alongs = [arc_length(points[each]) for each in ink.strokes]
        self.lengths = np.array([each[-1] for each in alongs])
        density = min(_POINTS_A_SIZE, _MOST_POINTS / (self.lengths.sum() + 1e-9))
        evens = [np.linspace(0, each[-1], 3 + int(density * each[-1])) for each in alongs]
        parts = list(zip(evens, alongs, ink.strokes, strict=True))
        strokes = [np.interp(even, along, points[each] @ [1, 1j]) for even, along, each in parts]
        self.ends = np.array([stroke[[0, -1]] for stroke in strokes]).ravel()
        self.delays = np.concatenate([np.gradient(np.interp(even, along, clock[each])) for even, along, each in parts])

        steps = [np.gradient(stroke) for stroke in strokes]
        self.steps, self.soon = np.concatenate(steps), np.concatenate([_ahead(each, 3) for each in steps])
        self.turns = np.concatenate([np.angle(_ahead(each, 1) * np.conj(each)) for each in steps])
        self.places = np.concatenate(strokes)
        self.progress = np.linspace(0, 1, len(self.places))

    def grid(self, cells: int) -> tuple[Axis, Axis]:
        """About the centre, as wide as high unless it is slim."""
        x, y = ((each - each.mean()) / (each.std() + 0.05) for each in (self.places.real, self.places.imag))
        return between(x, -1.2, 1.2, cells), between(y, -1.2, 1.2, cells)

    def order(self, parts: int) -> Axis:
        return between(self.progress, 0, 1, parts)

    def bends(self, bins: int) -> Axis:
        return between(np.abs(np.angle(self.soon * np.conj(self.steps))), 0, 2.3, bins)

    def profile(self, values: Floats) -> Floats:
        """Their sums over equal parts of the way."""
        return histogram(self.order(_PROFILE), weights=values)


def _ahead(values: Array, steps: int) -> Array:
    return values[np.minimum(np.arange(len(values)) + steps, len(values) - 1)]


def _shares(*axes: Axis) -> Floats:
    counts = histogram(*axes)
    return np.sqrt(counts / counts.sum())


def _successions(path: _Path) -> Floats:
    return _shares(
        directions(path.steps, 10), directions(_ahead(path.steps, 1 + len(path.steps) // 10), 10), path.order(3)
    )


def _turning(path: _Path) -> Floats:
    sides = np.array([path.profile(np.maximum(side * path.turns, 0)) for side in (1, -1)])
    return cv2.GaussianBlur(sides, (5, 1), 0.8).ravel()


def _pace(path: _Path) -> Floats:
    """Where the time goes and, with a clock, how much."""
    seconds = 0.3 * np.log(path.delays.sum() + 0.05) * (path.ink.t is not None)
    return np.append(np.sqrt(path.profile(path.delays) / (path.delays.sum() + 1e-12)), seconds)


def _parts(path: _Path) -> Floats:
    """What the network for figures sees in each ninth of the drawing, facing either way."""
    seen = glance(as_shape(path.ink).box())
    planes = planes_of([seen, seen[:, ::-1]], layers=4).sum(axis=0)
    cells = np.exp(-2 * ((np.arange(len(planes)) + 0.5) * 3 / len(planes) - np.arange(3)[:, None] - 0.5) ** 2)
    pooled = cells @ np.tensordot(cells, planes, 1)
    return np.sqrt(pooled / (pooled.sum() + 1e-9)).ravel()


class StrokeAspect(NamedTuple):
    size: int
    kind: str
    prior: float
    """Its weight, beside 1 for an aspect of the picture, where the samples are too few to tell."""
    measure: Callable[[_Path], Floats]


DIRECTION, ORDER, LINES = "the direction of the strokes", "the order of the strokes", "the lines and their bends"
ASPECTS = {
    "direction by place": StrokeAspect(128, DIRECTION, 5, lambda p: _shares(directions(p.steps, 8), *p.grid(4))),
    "direction in order": StrokeAspect(60, DIRECTION, 3, lambda p: _shares(directions(p.steps, 10), p.order(6))),
    "successions": StrokeAspect(300, DIRECTION, 4, _successions),
    "turning": StrokeAspect(2 * _PROFILE, ORDER, 2, _turning),
    "places in order": StrokeAspect(80, ORDER, 1.5, lambda p: _shares(*p.grid(4), p.order(5))),
    "pace": StrokeAspect(_PROFILE + 1, "the pace of the pen", 0.7, _pace),
    "lines": StrokeAspect(200, LINES, 2, lambda p: _shares(directions(p.steps**2, 8), *p.grid(5))),
    "bends by place": StrokeAspect(80, LINES, 1, lambda p: _shares(p.bends(5), *p.grid(4))),
    "bends by direction": StrokeAspect(56, LINES, 0.7, lambda p: _shares(directions(p.steps**2, 8), p.bends(7))),
    "ends": StrokeAspect(
        20, ORDER, 0.7, lambda p: _shares(between(p.ends.real, -0.5, 0.5, 4), between(p.ends.imag, -0.5, 0.5, 5))
    ),
    "lengths": StrokeAspect(8, ORDER, 0.5, lambda p: np.sqrt(histogram(between(np.log(p.lengths + 0.03), -3, 1.7, 8)))),
    "parts": StrokeAspect(576, LINES, 4, _parts),
}
NAMES = tuple(f"{name} {n + 1}" for name, aspect in ASPECTS.items() for n in range(aspect.size))


def measure_some(inks: Sequence[Ink], names: Sequence[str]) -> dict[str, Floats]:
    paths = [_Path(ink) for ink in inks]
    return {name: np.array([ASPECTS[name].measure(path) for path in paths], np.float32) for name in names}


def measure(inks: Sequence[Ink]) -> Floats:
    return np.hstack(list(measure_some(inks, list(ASPECTS)).values()))
