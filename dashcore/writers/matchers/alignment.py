"""Dynamic time warping between series (points, channels) of equal length."""

from collections.abc import Sequence

import numpy as np

from dashcore.base.arrays import Floats, Ints
from dashcore.base.compiled import compiled

_LANES = 64
_SHRINK = 4
_RADIUS = 10
"""How far the fine alignment may stray from the rough one, as in FastDTW (Salvador and Chan 2007)."""
_FAR = np.float32(1e9)


class SeriesBank:
    """Many short series, interleaved so that the innermost loop of a search runs across 64 of them at once."""

    def __init__(self, series: Sequence[Floats]) -> None:
        self._count = len(series)
        padded = np.zeros((-(-len(series) // _LANES) * _LANES, *series[0].shape), np.float32)
        padded[: len(series)] = series
        self._blocks = np.ascontiguousarray(padded.reshape(-1, _LANES, *series[0].shape).transpose(0, 2, 3, 1))

    def distances(self, query: Floats, step_penalty: float = 0.1, first: int | None = None) -> Floats:
        """To each series, or to the `first` few, within a Sakoe-Chiba window of a quarter of their length.

        `step_penalty` is the cost of letting one series get a point ahead.
        """
        count = self._count if first is None else first
        blocks = self._blocks[: -(-count // _LANES)]
        return _search(
            np.ascontiguousarray(query, np.float32), blocks, np.float32(step_penalty), len(query) // 4
        ).ravel()[:count]


@compiled(fastmath=True)
def _search(query: Floats, blocks: Floats, step_penalty: np.float32, window: int) -> Floats:
    points, channels = query.shape
    found = np.empty((len(blocks), _LANES), np.float32)
    totals = np.empty((points + 1, _LANES), np.float32)
    squared, diagonal = np.empty(_LANES, np.float32), np.empty(_LANES, np.float32)
    for block in range(len(blocks)):
        totals[:] = _FAR
        for i in range(points):
            first = max(0, i - window)
            for lane in range(_LANES):
                diagonal[lane] = totals[first, lane] if i else 0
                totals[first, lane] = _FAR
            for j in range(first, min(points, i + window + 1)):
                for lane in range(_LANES):
                    squared[lane] = 0
                for channel in range(channels):
                    value = query[i, channel]
                    for lane in range(_LANES):
                        gap = value - blocks[block, j, channel, lane]
                        squared[lane] += gap * gap
                for lane in range(_LANES):
                    above = totals[j + 1, lane]
                    squared[lane] = np.sqrt(squared[lane]) + min(
                        diagonal[lane], min(above, totals[j, lane]) + step_penalty
                    )
                    diagonal[lane] = above
                for lane in range(_LANES):
                    totals[j + 1, lane] = squared[lane]
        for lane in range(_LANES):
            found[block, lane] = totals[points, lane] / (2 * points)
    return found


@compiled(fastmath=True)
def shrunk(series: Floats) -> Floats:
    """The mean of every four points."""
    result = np.zeros((len(series) // _SHRINK, series.shape[1]), np.float32)
    for point in range(len(series)):
        for channel in range(series.shape[1]):
            result[point // _SHRINK, channel] += series[point, channel] / _SHRINK
    return result


@compiled(fastmath=True)
def warp(first: Floats, second: Floats, step_penalty: float) -> tuple[float, Ints]:
    """The mean cost of the best alignment, and its pairs of points. A rough alignment confines the fine one."""
    count = len(first)
    few = count // _SHRINK
    places = np.arange(few)
    _, rough = _warp_within(
        shrunk(first),
        shrunk(second),
        np.maximum(places - few // 3, 0),
        np.minimum(places + few // 3 + 1, few),
        step_penalty / 2,
    )
    low, high = np.full(count, count), np.zeros(count, np.int64)
    for step in range(len(rough)):
        for row in range(rough[step, 0] * _SHRINK, (rough[step, 0] + 1) * _SHRINK):
            low[row] = min(low[row], max(rough[step, 1] * _SHRINK - _RADIUS, 0))
            high[row] = min((rough[step, 1] + 1) * _SHRINK + _RADIUS, count)
    return _warp_within(first, second, low, high, step_penalty)


@compiled(fastmath=True)
def _warp_within(first: Floats, second: Floats, low: Ints, high: Ints, step_penalty: float) -> tuple[float, Ints]:
    count, channels = first.shape
    by_channel = np.ascontiguousarray(second.T)
    totals = np.empty((count + 1, count + 1), np.float32)
    squared, from_above = np.empty(count, np.float32), np.empty(count, np.float32)
    penalty = np.float32(step_penalty)
    totals[0] = _FAR
    totals[0, 0] = 0
    for i in range(count):
        start, stop = low[i], high[i]
        width = stop - start
        # Unsigned indices spare Numba its check for negative ones, which would stop the loops from being vectorised.
        offset, one = np.uint64(start), np.uint64(1)
        for j in range(np.uint64(width)):
            squared[j] = 0
        for channel in range(channels):
            value = first[i, channel]
            for j in range(np.uint64(width)):
                gap = value - by_channel[channel, offset + j]
                squared[j] += gap * gap
        for j in range(np.uint64(width)):
            cost = np.sqrt(squared[j])
            from_above[j] = cost + min(totals[i, offset + j], totals[i, offset + j + one] + penalty)
            squared[j] = cost + penalty
        left = totals[i + 1, start] = _FAR
        for j in range(np.uint64(width)):
            left = min(from_above[j], left + squared[j])
            totals[i + 1, offset + j + one] = left
        totals[i + 1, stop + 1 : high[min(i + 1, count - 1)] + 1] = _FAR

    path = np.empty((2 * count, 2), np.int64)
    i, j, step = count, count, 2 * count
    while i > 0 and j > 0:
        step -= 1
        path[step, 0], path[step, 1] = i - 1, j - 1
        diagonal, above, aside = totals[i - 1, j - 1], totals[i - 1, j] + penalty, totals[i, j - 1] + penalty
        if diagonal <= min(above, aside):
            i, j = i - 1, j - 1
        elif above <= aside:
            i -= 1
        else:
            j -= 1
    return totals[count, count] / (2 * count), path[step:]
