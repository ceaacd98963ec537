"""Matching two outlines point by point, from any start and in either direction, with some give."""

from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.base.compiled import compiled
from dashcore.features import contour

POINTS = contour.POINTS // 2
_BAND = 8
_MEASURES, _LARGEST = 32, 2
_UNIT = 100
"""Measures and costs are whole numbers of 16 bits, of which a processor handles twice as many at a time."""
_STEP_PENALTY = round(0.6 * _UNIT)
"""The cost of letting one outline get a point ahead of the other."""
_WORST = 4 * _UNIT
"""No pair of points costs more, so that a missing limb does not outweigh all that matches."""
_STARTS = 3
_WIDTH, _LANES = 2 * _BAND + 2, 64
_FAR = 30_000


class Correspondence(NamedTuple):
    partners: Ints
    """For each point of the first outline, its point on the second."""
    costs: Floats
    mirrored: bool


def describe(loops: Array) -> Ints:
    """What each point sees of its outline (shapes, measures, 2 · points): as it is, then in a mirror."""
    measures = np.concatenate([_describe(loops), _describe(np.conj(loops[:, ::-1]))], axis=2).clip(-_LARGEST, _LARGEST)
    padded = np.pad(measures, [(0, 0), (0, _MEASURES - measures.shape[1]), (0, 0)])
    return np.ascontiguousarray(np.rint(_UNIT * padded), np.int16)


def _describe(loops: Array) -> Floats:
    chord, height, lean = contour.arcs(loops, (2, 4, 8, 16, 32))
    facing = np.conj(contour.tangents(loops, 3))[:, None]
    ahead = np.arange(contour.POINTS) + np.arange(1, 12)[:, None] * contour.POINTS // 12
    heights = ((loops.take(ahead, axis=1, mode="wrap") - loops[:, None]) * facing).imag
    heights /= np.abs(heights).max(axis=2, keepdims=True) + 1e-9
    centre = -loops[:, None] * facing
    measures = np.concatenate([1.5 * chord, height, lean, 0.6 * heights, 0.7 * centre.real, 0.7 * centre.imag], axis=1)
    return np.concatenate([measures[..., ::2], 2 * contour.widths(loops)], axis=1) / 3


def correspond(first: Ints, second: Ints) -> Correspondence:
    costs, totals = _buffers()
    _, start, end = _best_match(first, second, costs, totals)
    (side, shift), offsets = divmod(start, POINTS), [end]
    for row in totals[-2::-1]:
        here = offsets[-1]
        offsets.append(here - 1 + int((row[here - 1 : here + 2] + _STEP_PENALTY * np.array([1, 0, 1])).argmin()))
    places = np.arange(POINTS)
    partners = (places + shift - _BAND - 1 + np.array(offsets[::-1]) % _WIDTH) % POINTS
    return Correspondence(
        POINTS - 1 - partners if side else partners, costs[side, places, partners] / _WORST, bool(side)
    )


@compiled()
def distances(first: Ints, others: Ints) -> Floats:
    """From one described outline to each of many."""
    costs, totals = _buffers()
    found = np.empty(len(others), np.float32)
    for place in range(len(others)):
        found[place] = _best_match(first, others[place], costs, totals)[0]
    return found


@compiled()
def _buffers() -> tuple[Ints, Ints]:
    return np.empty((2, POINTS, 2 * POINTS), np.int16), np.full((POINTS, _LANES + 1), _FAR, np.uint16)


@compiled(inline="always")
def _gap_in_eight(first: Ints, second: Ints, start: int, i: int, j: int) -> int:
    """The compiler unrolls a loop this short, which leaves the caller's loop over `j` to be vectorised."""
    total = np.int16(0)
    for measure in range(start, start + 8):
        row = measure * 2 * POINTS
        total = np.int16(total + abs(np.int16(first[np.uint64(row + i)] - second[np.uint64(row + j)])))
    return int(total)


@compiled()
def _best_match(first: Ints, second: Ints, costs: Ints, totals: Ints) -> tuple[float, int, int]:
    """The few best rigid alignments are warped. Returns the least cost, its start, and its end in `totals`.

    A start is a shift, plus `POINTS` in the mirror.
    """
    a, b = first.ravel(), second.ravel()
    rigid, row = np.zeros((2, POINTS), np.int32), np.empty(2 * POINTS, np.int16)
    for i in range(POINTS):
        for j in range(2 * POINTS):
            gap = _gap_in_eight(a, b, 0, i, j) + _gap_in_eight(a, b, 8, i, j)
            gap += _gap_in_eight(a, b, 16, i, j) + _gap_in_eight(a, b, 24, i, j)
            row[j] = np.minimum(np.int16(gap), np.int16(_WORST))
        for side in range(2):
            # Each row is stored twice over, so that no index has to wrap round.
            for j in range(POINTS):
                costs[side, i, j] = costs[side, i, j + POINTS] = row[side * POINTS + j]
    for side in range(2):
        for i in range(POINTS):
            for j in range(POINTS):
                rigid[side, j] += costs[side, i, i + j]
    starts = np.empty(_STARTS, np.int64)
    for number in range(_STARTS):
        starts[number] = np.argmin(rigid)
        side, shift = divmod(starts[number], POINTS)
        for near in range(shift - _BAND // 2, shift + _BAND // 2 + 1):
            rigid[side, near % POINTS] = _FAR**2
    _warp(costs, starts, totals)
    end = int(np.argmin(totals[-1]))
    return totals[-1, end] / POINTS / _UNIT, starts[end // _WIDTH], end


@compiled()
def _warp(costs: Ints, starts: Ints, totals: Ints) -> None:
    """The bands of all starts lie side by side in each row of `totals`, with walls between them."""
    bands = np.full((POINTS, _LANES), _FAR, np.uint16)
    for number in range(_STARTS):
        side, shift = divmod(starts[number], POINTS)
        for i in range(POINTS):
            first = np.uint64((i + shift - _BAND) % POINTS)
            for j in range(2 * _BAND + 1):
                bands[i, np.uint64(number * _WIDTH + j)] = costs[side, i, first + np.uint64(j)]
    before, after = np.zeros(_LANES + 2, np.uint16), np.empty(_LANES, np.uint16)
    before[0] = _FAR
    for i in range(POINTS):
        for j in range(_LANES):
            least = min(before[j + 1], np.uint16(min(before[j], before[j + 2]) + _STEP_PENALTY))
            after[j] = min(np.uint16(bands[i, j] + least), np.uint16(_FAR))
        for j in range(_LANES):
            before[j + 1] = totals[i, j + 1] = after[j]
