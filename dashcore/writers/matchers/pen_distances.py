"""Distances between pen signatures, after dynamic time warping."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.arrays import Floats, Ints
from dashcore.base.compiled import compiled
from dashcore.samples.ink import Ink
from dashcore.writers.matchers.alignment import SeriesBank, warp
from dashcore.writers.matchers.pen_patterns import (
    ACCELERATION,
    POINTS,
    PRESSURE,
    PRESSURE_CHANGE,
    SPEED,
    TILT,
    Pattern,
    coarse_series,
    pattern,
)
from dashcore.writers.matchers.scoring import Evidence, nearest_few, own_variation, steadiness

_ALIGNED_IN_FULL = 5
_STEP_PENALTY = 0.3
_ANOTHER_UNIT = 1.2
"""A mean pressure that differs by a larger logarithm is another device's unit, and no other hand."""


class Distances(NamedTuple):
    """NaN where one side lacks what a term needs. What is added to a total is the difference that counts as none."""

    movement: float
    """The mean cost of the alignment."""
    best_half: float
    form: float
    speed: float
    push_across: float
    push_down: float
    pressure_change: float
    tilt: float
    grip: float
    force: float
    aspect: float
    writing_time: float
    lifted_time: float
    liveliness: float
    steadiest_parts: float = math.nan
    composite: float = math.nan
    """Each part of the sample against whichever reference is nearest there."""
    composite_best_half: float = math.nan


TITLES = {
    **dict.fromkeys(("movement", "best_half", "composite", "composite_best_half"), "Movement of the pen"),
    **dict.fromkeys(("form", "aspect"), "Form"),
    **dict.fromkeys(("speed", "liveliness", "push_across", "push_down"), "Rhythm"),
    **dict.fromkeys(("pressure_change", "force"), "Pressure"),
    **dict.fromkeys(("tilt", "grip"), "Tilt of the pen"),
    **dict.fromkeys(("writing_time", "lifted_time"), "Time taken"),
    "steadiest_parts": "The writer's steadiest parts",
}


class Comparison(NamedTuple):
    path: Ints
    distances: Distances
    along_questioned: Floats
    along_reference: Floats
    """The cost at each point."""


class Profile:
    """A writer's references, how much they vary, and where they vary least."""

    def __init__(self, inks: Sequence[Ink]) -> None:
        self._patterns, self._bank = [pattern(ink) for ink in inks], SeriesBank([coarse_series(ink) for ink in inks])
        others = [self._compared(ink, but=place) for place, ink in enumerate(inks)]
        self._steadiness = [
            steadiness(np.array([row[place].along_reference for row in others if place in row]).reshape(-1, POINTS), 3)
            for place in range(len(inks))
        ]
        self.between = np.array([self._table(row) for row in others])
        self._variation = dict(zip(Distances._fields, own_variation(self.between).tolist(), strict=True))
        self._circumstances = {"length": float(np.mean([each.totals.length for each in self._patterns]))}

    def evidence(self, ink: Ink) -> tuple[Evidence, Ints]:
        """And the places of the references, the nearest first."""
        table = self._table(self._compared(ink))
        distances = dict(zip(Distances._fields, nearest_few(table).tolist(), strict=True))
        found = Evidence(distances, self._variation, len(table), self._circumstances)
        return found, np.argsort(table[:, 0], kind="stable")  # NaN sorts last.

    def _compared(self, ink: Ink, but: int | None = None) -> dict[int, Comparison]:
        """Only the references that look nearest are aligned in full."""
        places = [place for place in range(len(self._patterns)) if place != but]
        if len(places) > _ALIGNED_IN_FULL:
            places = sorted(places, key=self._bank.distances(coarse_series(ink)).__getitem__)[:_ALIGNED_IN_FULL]
        questioned = pattern(ink)
        return {place: compare(questioned, self._patterns[place]) for place in places}

    def _table(self, comparisons: dict[int, Comparison]) -> Floats:
        """(references, terms), with NaN for those that were not compared."""
        table = np.full((len(self._patterns), len(Distances._fields)), np.nan)
        if comparisons:
            nearest = cv2.blur(np.array([each.along_questioned for each in comparisons.values()]), (11, 1)).min(axis=0)
            composite, its_best_half = nearest.mean(), _best_half(nearest)
        for place, (_, distances, _, along_reference) in comparisons.items():
            steadiest = float(along_reference @ self._steadiness[place])
            table[place] = distances._replace(
                steadiest_parts=steadiest, composite=composite, composite_best_half=its_best_half
            )
        return table


def compare(questioned: Pattern, reference: Pattern) -> Comparison:
    """On the channels that both have."""
    has_pressure = questioned.has_pressure and reference.has_pressure
    path, (movement, best_half, form), means, costs = _aligned(
        questioned.series, reference.series, PRESSURE + has_pressure
    )
    ours, theirs = questioned.totals, reference.totals
    force = abs(ours.force - theirs.force)
    distances = Distances(
        movement,
        best_half,
        form,
        speed=means[SPEED],
        push_across=means[ACCELERATION],
        push_down=means[ACCELERATION + 1],
        pressure_change=means[PRESSURE_CHANGE] if has_pressure else math.nan,
        tilt=math.hypot(means[TILT], means[TILT + 1]) if questioned.has_tilt and reference.has_tilt else math.nan,
        grip=math.dist(questioned.grip, reference.grip) + 0.08,
        force=force + 0.15 if force < _ANOTHER_UNIT else math.nan,
        aspect=abs(ours.aspect - theirs.aspect) + 0.15,
        writing_time=_mostly_excess(ours.writing_time - theirs.writing_time) + 0.1,
        lifted_time=_mostly_excess(ours.lifted_time - theirs.lifted_time) + 0.2,
        liveliness=_mostly_excess(theirs.liveliness - ours.liveliness) + 0.1,
    )
    return Comparison(path, distances, costs[0], costs[1])


def _mostly_excess(difference: float) -> float:
    """A forger is slow and even, so the opposite counts half."""
    return max(difference, -difference / 2)


@compiled(fastmath=True)
def _best_half(costs: Floats) -> float:
    return float(np.partition(costs, len(costs) // 2)[: len(costs) // 2].mean())


@compiled(fastmath=True)
def _aligned(first: Floats, second: Floats, channels: int) -> tuple[Ints, tuple[float, float, float], Floats, Floats]:
    """The path; its cost, that of its best half, and the misfit; each channel's mean gap; the costs along each side."""
    movement, path = warp(
        np.ascontiguousarray(first[:, :channels]), np.ascontiguousarray(second[:, :channels]), _STEP_PENALTY
    )
    costs, visits, gaps = np.zeros((2, POINTS)), np.zeros((2, POINTS)), np.zeros(first.shape[1])
    for step in range(len(path)):
        i, j = path[step, 0], path[step, 1]
        squared = 0.0
        for channel in range(len(gaps)):
            gap = first[i, channel] - second[j, channel]
            gaps[channel] += abs(gap)
            squared += gap * gap * (channel < channels)
        for side in range(2):
            costs[side, path[step, side]] += np.sqrt(squared)
            visits[side, path[step, side]] += 1
    costs /= visits
    by_eights = costs[1].reshape(-1, 8).sum(axis=1) / 8
    return path, (movement, _best_half(by_eights), _misfit(first, second, path)), gaps / len(path), costs


@compiled(fastmath=True)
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
