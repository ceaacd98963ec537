"""Choosing the nodes of a signal by dynamic programming, in time that grows linearly with its length."""

import heapq
from itertools import pairwise

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints, interpolate
from dashcore.base.compiled import compiled
from dashcore.pfc.segments import LONGEST, segment_costs

_CANDIDATES_A_SEGMENT = 10
_FEWEST_CANDIDATES = 900
_MOST_FOR_THE_EXACT_SEARCH = 400_000
"""Candidates times nodes."""


def choose_nodes(values: Floats, count: int) -> Ints:
    """At most `count` indices into (points, channels), with the least squared error. The ends are among them."""
    if count >= len(values):
        return np.arange(len(values))
    # Where segments are long, a node a few points off is as good, so only some points are candidates.
    most = min(max(_CANDIDATES_A_SEGMENT * count, _FEWEST_CANDIDATES), (LONGEST // 2) * (count - 1) + 1)
    places = np.linspace(0, len(values) - 1, min(most, len(values))).round().astype(int)
    costs = segment_costs(interpolate(np.linspace(0, len(values) - 1, len(places)), np.arange(len(values)), values))
    if len(places) * count <= _MOST_FOR_THE_EXACT_SEARCH:
        return places[_cheapest_of_count(costs, count)]
    return places[_fill_up(costs, _cheapest_within(costs, count), count)]


@compiled()
def _cheapest_of_count(costs: Array, count: int) -> Ints:
    """The best of all choices with `count` nodes or fewer, so that more nodes are never worse."""
    points, longest = costs.shape
    total = np.full((count, points), np.inf)
    previous = np.zeros((count, points), np.int64)
    total[0, 0] = 0
    for used in range(1, count):
        for start in range(used - 1, min(points - 1, (used - 1) * longest + 1)):
            for steps in range(1, min(longest, points - start)):
                cost = total[used - 1, start] + costs[start, steps]
                if cost < total[used, start + steps]:
                    total[used, start + steps], previous[used, start + steps] = cost, start
    path = [points - 1]
    for used in range(np.argmin(total[:, -1]), 0, -1):
        path.append(previous[used, path[-1]])
    return np.array(path[::-1])


def _cheapest_within(costs: Array, count: int) -> Ints:
    """For a long recording. Each node is charged a fee, which is raised until few enough remain."""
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


@compiled()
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
