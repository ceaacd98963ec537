"""The best γ and h for one segment between two nodes.

With γ fixed the formula is linear in h, so the best h and the error that it leaves have a closed form.
Points are taken as evenly spaced in α.
"""

from functools import cache

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.base.compiled import compiled
from dashcore.pfc.functions import ModellingFunction

PALETTE = tuple(
    ModellingFunction(family, s)
    for family, exponents in {
        "power": (1, 0.5, 0.65, 0.8, 1.25, 1.55, 2, 2.8),
        "sin": (0.6, 0.8, 1, 1.3, 1.7, 2.2, 3),
        "sin-power": (0.6, 0.8, 1.3, 1.6, 2, 2.7, 4),
        "cos": (0.55, 0.75, 1),
        "arctan": (1, 1.4, 2),
        "arcsin": (0.7, 1),
        "tan": (0.7,),
        "log": (1,),
    }.items()
    for s in exponents
)
"""What fitting chooses from: early, late, S-shaped and inverse S-shaped. γ = α is first, and wins ties.

PFC files name these by their places, so new ones may only be added at the end.
"""

LONGEST = 48
"""The most steps that a segment spans while nodes are being chosen."""
_AT_ONCE = 80
"""Segments in one matrix product. BLAS keeps one this small on a single thread."""


def gammas(steps: int) -> Floats:
    """γ (functions, steps + 1) at each point of a segment, from its first node to its second."""
    if steps <= LONGEST:
        return _short_gammas()[steps, :, : steps + 1]
    return _evaluate(steps)


def _evaluate(steps: int) -> Floats:
    alpha = np.linspace(1, 0, steps + 1)
    return np.stack([function(alpha) for function in PALETTE])


@cache
def _short_gammas() -> Floats:
    table = np.zeros((LONGEST + 1, len(PALETTE), LONGEST + 1))
    for steps in range(1, LONGEST + 1):
        table[steps, :, : steps + 1] = _evaluate(steps)
    return table


def fit_segments(values: Floats, nodes: Ints, most_bend: float = np.inf) -> tuple[Ints, Floats, Floats]:
    """For each segment of one channel: its function's place in `PALETTE`, its h, and its squared error.

    |h| is kept within `most_bend` times the step between the nodes. At 1, the channel never turns back in a segment.
    """
    spans, which = np.unique(np.diff(nodes), return_inverse=True)
    tables = np.concatenate([np.empty((0, len(PALETTE))), *(gammas(steps).T for steps in spans.tolist())])
    firsts = (np.cumsum(spans + 1) - spans - 1)[which]
    return _fit_segments(np.array(values, float), np.array(nodes, np.int64), tables, firsts, float(most_bend))


@compiled()
def _fit_segments(
    values: Floats, nodes: Ints, tables: Floats, firsts: Ints, most_bend: float
) -> tuple[Ints, Floats, Floats]:
    """`tables` has γ of each function at a segment's points, from the row that `firsts` gives."""
    choice, h, error = np.zeros(len(firsts), np.int64), np.zeros(len(firsts)), np.zeros(len(firsts))
    errors, bends = np.empty(tables.shape[1]), np.empty(tables.shape[1])
    for segment in range(len(firsts)):
        points = values[nodes[segment] : nodes[segment + 1] + 1]
        if len(points) < 3:
            continue
        rise, total = points[0] - points[-1], ((points - points[-1]) ** 2).sum()
        for k in range(len(errors)):
            straight = along_bump = energy = 0.0
            for m in range(len(points)):
                gamma = tables[firsts[segment] + m, k]
                left, bump = points[m] - points[-1] - rise * gamma, gamma * (1 - gamma)
                straight, along_bump, energy = straight + left * left, along_bump + left * bump, energy + bump * bump
            bound = most_bend * abs(rise) if most_bend < np.inf else np.inf
            bends[k] = max(-bound, min(along_bump / energy, bound))
            errors[k] = straight + bends[k] * (bends[k] * energy - 2 * along_bump)
        best = np.argmax(errors <= errors.min() + 1e-12 * total)
        choice[segment], h[segment], error[segment] = best, bends[best], max(errors[best], 0.0)
    return choice, h, error


def segment_costs(values: Floats) -> Array:
    """The least squared error (points, steps) of every segment that could start at each point of (points, channels).

    A segment that would run off the end costs infinity.
    """
    return _segment_costs(np.ascontiguousarray(values.T), *_projections())


@cache
def _projections() -> tuple[Floats, Floats]:
    """By the segment's steps: every γ and then every bump γ(1 − γ); and the sums of the closed form."""
    gamma = _short_gammas()
    bump = gamma * (1 - gamma)
    sums = np.stack([(gamma**2).sum(axis=2), (gamma * bump).sum(axis=2), 1 / ((bump**2).sum(axis=2) + 1e-300)], axis=2)
    return np.concatenate([gamma, bump], axis=1), sums


@compiled()
def _segment_costs(values: Floats, bases: Floats, sums: Floats) -> Array:
    count = values.shape[1]
    costs = np.full((count, len(bases)), np.inf, np.float32)
    costs[:-1, 1] = 0
    for steps in range(2, min(len(bases), count)):
        basis, summed = bases[steps, :, :steps].copy(), np.zeros(count - steps)
        for first in range(0, count - steps, _AT_ONCE):
            for channel in values:
                _add_least_errors(channel[first:], basis, sums[steps], summed[first : first + _AT_ONCE])
        for start in range(count - steps):
            costs[start, steps] = summed[start]
    return costs


@compiled(fastmath={"contract", "nnan", "nsz"})
def _add_least_errors(values: Floats, basis: Floats, sums: Floats, summed: Floats) -> None:
    """The closed form of `fit_segments`, for segments of one length that start at each of the first points."""
    starts, steps, functions = len(summed), basis.shape[1], len(sums)
    offsets, total, least = np.empty((steps, starts)), np.zeros(starts), np.full(starts, 1e300)
    for m in range(steps):
        for start in range(starts):
            offsets[m, start] = values[start + m] - values[start + steps]
            total[start] += offsets[m, start] ** 2
    projected = basis @ offsets
    for k in range(functions):
        squared, crossed, over_energy = sums[k, 0], sums[k, 1], sums[k, 2]
        for start in range(starts):
            rise = offsets[0, start]
            along_bump = projected[functions + k, start] - rise * crossed
            error = rise * (rise * squared - 2 * projected[k, start]) - along_bump * along_bump * over_energy
            least[start] = min(least[start], error)
    for start in range(starts):
        summed[start] += max(total[start] + least[start], 0.0)
