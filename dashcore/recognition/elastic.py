"""Matching two outlines point by point, from any start and in either direction, with some give."""

from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.base.compiled import compiled
from dashcore.features import contour

POINTS = contour.POINTS // 2
_BAND = 8
_STEP_PENALTY = np.float32(0.6)
"""The cost of letting one outline get a point ahead of the other."""
_WORST = np.float32(4.0)
"""No pair of points costs more, so that a missing limb does not outweigh all that matches."""
_STARTS = 3


class Correspondence(NamedTuple):
    partners: Ints
    """For each point of the first outline, its point on the second."""
    costs: Floats
    mirrored: bool


def describe(loops: Array) -> Floats:
    """What each point sees of its outline (shapes, 2, measures, points): as it is, and in a mirror."""
    return np.ascontiguousarray(np.stack([_describe(loops), _describe(np.conj(loops[:, ::-1]))], axis=1), np.float32)


def _describe(loops: Array) -> Floats:
    chord, height, lean = contour.arcs(loops, (2, 4, 8, 16, 32))
    facing = np.conj(contour.tangents(loops, 3))[:, None]
    ahead = np.arange(contour.POINTS) + np.arange(1, 12)[:, None] * contour.POINTS // 12
    heights = ((loops.take(ahead, axis=1, mode="wrap") - loops[:, None]) * facing).imag
    heights /= np.abs(heights).max(axis=2, keepdims=True) + 1e-9
    centre = -loops[:, None] * facing
    measures = np.concatenate([1.5 * chord, height, lean, 0.6 * heights, 0.7 * centre.real, 0.7 * centre.imag], axis=1)
    return np.concatenate([measures[..., ::2], 2 * contour.widths(loops)], axis=1) / 3


def correspond(first: Floats, second: Floats) -> Correspondence:
    costs, totals = _buffers()
    _, side, shift = _best_match(first[0], second, costs, totals)
    _warp(costs[side], shift, totals)
    offsets = [int(totals[-1].argmin())]
    for row in totals[-2:0:-1]:
        here = offsets[-1]
        offsets.append(here - 1 + int((row[here - 1 : here + 2] + _STEP_PENALTY * np.array([1, 0, 1])).argmin()))
    places = np.arange(POINTS)
    partners = (places + shift - _BAND - 1 + np.array(offsets[::-1])) % POINTS
    return Correspondence(
        POINTS - 1 - partners if side else partners, costs[side, places, partners] / _WORST, bool(side)
    )


@compiled()
def distances(first: Floats, others: Floats) -> Floats:
    """From one described outline to each of many."""
    costs, totals = _buffers()
    found = np.empty(len(others), np.float32)
    for place in range(len(others)):
        found[place] = _best_match(first[0], others[place], costs, totals)[0]
    return found


@compiled()
def _buffers() -> tuple[Floats, Floats]:
    return np.empty((2, POINTS, 2 * POINTS), np.float32), np.empty((POINTS + 1, 2 * _BAND + 3), np.float32)


@compiled(fastmath=True)
def _best_match(first: Floats, second: Floats, costs: Floats, totals: Floats) -> tuple[float, int, int]:
    """The few best rigid alignments are warped. Returns the least cost, with its side of the mirror and its shift."""
    rigid = np.zeros((2, POINTS), np.float32)
    row = np.empty(POINTS, np.float32)
    for side in range(2):
        for i in range(POINTS):
            row[:] = 0
            for measure in range(len(first)):
                value = first[measure, i]
                for j in range(POINTS):
                    row[j] += abs(value - second[side, measure, j])
            # Each row is stored twice over, so that no index has to wrap round.
            for j in range(POINTS):
                costs[side, i, j] = costs[side, i, j + POINTS] = min(row[j], _WORST)
            shifted = costs[side, i, i:]
            for j in range(POINTS):
                rigid[side, j] += shifted[j]
    best = (1e9, 0, 0)
    for _ in range(_STARTS):
        side, shift = divmod(int(np.argmin(rigid)), POINTS)
        for near in range(shift - _BAND // 2, shift + _BAND // 2 + 1):
            rigid[side, near % POINTS] = 1e9
        cost = _warp(costs[side], shift, totals)
        if cost < best[0]:
            best = (cost, side, shift)
    return best


@compiled(fastmath=True)
def _warp(costs: Floats, shift: int, totals: Floats) -> float:
    totals[0] = 0
    for i in range(POINTS):
        near, before, after = costs[i, (i + shift - _BAND) % POINTS :], totals[i], totals[i + 1]
        after[0] = after[-1] = 1e9
        for j in range(2 * _BAND + 1):
            after[j + 1] = near[j] + min(before[j + 1], min(before[j], before[j + 2]) + _STEP_PENALTY)
    return float(totals[POINTS].min()) / POINTS
