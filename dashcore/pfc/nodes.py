"""Choosing the nodes of a signal by dynamic programming, in time that grows linearly with its length."""

import heapq
from itertools import pairwise

import numpy as np
from numba import njit

from dashcore.base.arrays import Array, Floats, Ints, interpolate
from dashcore.pfc.segments import LONGEST, segment_costs

_CANDIDATES_A_SEGMENT = 10
_FEWEST_CANDIDATES = 400


def choose_nodes(values: Floats, required: Ints, count: int) -> Ints:
    """At most `count` indices into (points, channels), the `required` ones among them, with the least squared error.

    Each node is charged a fee, which is raised until few enough remain.
    """
    if count >= len(values):
        return np.arange(len(values))
    if count <= len(required):
        return required
    # Where segments are long, a node a few points off is as good, so only some points are candidates.
    stride = len(values) / min(
        max(_CANDIDATES_A_SEGMENT * count, _FEWEST_CANDIDATES), (LONGEST - 1) * (count - len(required))
    )
    places = _candidates(required, max(stride, 1))
    costs = segment_costs(interpolate(places, np.arange(len(values)), values), np.isin(places, required))
    chosen = _fill_up(costs, _cheapest_within(costs, count), count)
    return np.unique(np.round(places[chosen]).astype(int))


def _candidates(required: Ints, stride: float) -> Floats:
    runs = [np.linspace(a, b, max(int((b - a) / stride), 1), endpoint=False) for a, b in pairwise(required)]
    return np.concatenate([*runs, required[-1:]])


def _cheapest_within(costs: Array, count: int) -> Ints:
    dearest = float(costs[np.isfinite(costs)].max()) * LONGEST + 1e-30
    low, high = np.log(dearest) - 35, np.log(dearest) + np.log(len(costs))
    best = _cheapest_path(costs, np.exp(high))
    while high - low > 1e-3 and len(best) != count:
        middle = (low + high) / 2
        path = _cheapest_path(costs, np.exp(middle))
        if len(path) <= count:
            best, high = path, middle
        else:
            low = middle
    return best


@njit(cache=True, nogil=True)
def _cheapest_path(costs: Array, fee: float) -> Ints:
    count, longest = costs.shape
    total = np.full(count, np.inf)
    previous = np.zeros(count, np.int64)
    total[0] = 0
    for start in range(count - 1):
        for steps in range(1, min(longest, count - start)):
            cost = total[start] + costs[start, steps] + fee
            if cost < total[start + steps]:
                total[start + steps] = cost
                previous[start + steps] = start
    path = [count - 1]
    while path[-1] > 0:
        path.append(previous[path[-1]])
    return np.array(path[::-1])


def _fill_up(costs: Array, nodes: Ints, count: int) -> Ints:
    """No fee gives some counts exactly. The nodes left over split the segments that gain most."""

    def best_split(start: int, end: int) -> tuple[float, int, int, int]:
        middles = np.arange(start + 1, end)
        if not len(middles):
            return 0.0, start, start, end
        after = costs[start, middles - start] + costs[middles, end - middles]
        return float(after.min() - costs[start, end - start]), start, int(middles[after.argmin()]), end

    chosen = nodes.tolist()
    splits = sorted(best_split(*pair) for pair in pairwise(chosen)) if len(chosen) < count else []
    while len(chosen) < count and splits[0][0] < 0:
        _, start, middle, end = heapq.heappop(splits)
        chosen.append(middle)
        heapq.heappush(splits, best_split(start, middle))
        heapq.heappush(splits, best_split(middle, end))
    return np.sort(chosen)
