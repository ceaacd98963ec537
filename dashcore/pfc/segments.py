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
    spans = np.diff(nodes)
    choice, h, error = np.zeros(len(spans), int), np.zeros(len(spans)), np.zeros(len(spans))
    for steps in np.unique(spans[spans > 1]).tolist():
        alike = np.flatnonzero(spans == steps)
        points = values[nodes[alike, None] + np.arange(steps + 1)]
        offsets = points - points[:, -1:]
        rise = offsets[:, :1]
        gamma = gammas(steps)
        bump = gamma * (1 - gamma)
        energy = (bump**2).sum(axis=1)
        along_bump = offsets @ bump.T - rise * (gamma * bump).sum(axis=1)
        bends = along_bump / energy
        if most_bend < np.inf:
            bends = np.clip(bends, -most_bend * np.abs(rise), most_bend * np.abs(rise))
        total = (offsets**2).sum(axis=1, keepdims=True)
        errors = total - 2 * rise * (offsets @ gamma.T) + rise**2 * (gamma**2).sum(axis=1)
        errors += bends**2 * energy - 2 * bends * along_bump
        best = np.argmax(errors <= errors.min(axis=1, keepdims=True) + 1e-12 * total, axis=1)
        picked = np.arange(len(alike)), best
        choice[alike], h[alike], error[alike] = best, bends[picked], np.maximum(errors[picked], 0)
    return choice, h, error


def segment_costs(values: Floats) -> Array:
    """The least squared error (points, steps) of every segment that could start at each point of (points, channels).

    A segment that would run off the end costs infinity.
    """
    gamma = np.ascontiguousarray(_short_gammas().transpose(0, 2, 1))
    bump = gamma * (1 - gamma)
    sums = np.stack([(gamma**2).sum(axis=1), (gamma * bump).sum(axis=1), 1 / ((bump**2).sum(axis=1) + 1e-300)])
    return _segment_costs(np.ascontiguousarray(values.T), gamma, bump, sums)


@compiled(fastmath={"contract", "reassoc", "nsz"})
def _segment_costs(values: Floats, gamma: Floats, bump: Floats, sums: Floats) -> Array:
    """The closed form of `fit_segments`, for all overlapping segments, with the inner loop across the functions."""
    channels, count = values.shape
    functions = gamma.shape[2]
    costs = np.full((count, len(gamma)), np.inf, np.float32)
    on_gamma, on_bump = np.empty(functions), np.empty(functions)
    for start in range(count - 1):
        costs[start, 1] = 0
        for steps in range(2, min(len(gamma), count - start)):
            cost = 0.0
            for channel in range(channels):
                last = values[channel, start + steps]
                rise = values[channel, start] - last
                total = 0.0
                on_gamma[:] = 0
                on_bump[:] = 0
                for m in range(steps):
                    offset = values[channel, start + m] - last
                    total += offset * offset
                    for k in range(functions):
                        on_gamma[k] += offset * gamma[steps, m, k]
                        on_bump[k] += offset * bump[steps, m, k]
                least = total
                for k in range(functions):
                    along_bump = on_bump[k] - rise * sums[1, steps, k]
                    straight = total - 2 * rise * on_gamma[k] + rise * rise * sums[0, steps, k]
                    error = straight - along_bump * along_bump * sums[2, steps, k]
                    least = error if k == 0 else min(least, error)
                cost += max(least, 0.0)
            costs[start, steps] = cost
    return costs
