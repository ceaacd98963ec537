"""PFC between known points, where γ and h cannot be fitted to the missing ones.

They are fitted instead to the likeliest path, given how the pen moved on either side. That path is the mean of a
Gaussian process with a Matérn 5/2 kernel (Rasmussen and Williams 2006).
"""

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.pfc.formula import blend, locate
from dashcore.pfc.segments import PALETTE, fit_segments

_SPAN = 0.2
"""In seconds: for about how long a hand keeps its course."""
_TREMOR = 2e-6
"""Beside the variance of the movement."""
_JITTER = 3e-4
"""Of the clock, in seconds. It misplaces a point by more, the faster the pen moves."""
_LEVEL = 10
"""The variance that leaves the window's own level free."""
_REACH = 0.6
"""How far a path may stray from its chord, over the length of the chord and of a step on either side."""
_WINDOW = 14
"""How many known points bear on a gap."""
_STEPS, _AT_ONCE = 12, 20_000


def fill_between(known: Array, positions: Floats, wanted: Array) -> Floats:
    """Positions (points, 2) at other seconds than the rising known ones."""
    segment, alpha = locate(known, wanted)
    needed, segment = np.unique(segment, return_inverse=True)
    gammas, columns = np.stack([function(alpha) for function in PALETTE]), []
    for guide in _likeliest_paths(known, positions, needed).transpose(2, 0, 1):
        # Strung together, the guides are every other segment of one signal.
        ends = np.arange(guide.size).reshape(guide.shape)[:, [0, -1]].ravel()
        function, h, _ = fit_segments(guide.ravel(), ends)
        gamma = gammas[function[2 * segment], np.arange(len(wanted))]
        columns.append(blend(guide[segment, 0], guide[segment, -1], gamma, h[2 * segment]))
    return np.stack(columns, axis=1)


def _likeliest_paths(clock: Floats, positions: Floats, segments: Ints) -> Floats:
    """(segments, steps + 1, 2), each from one known point exactly to the next."""
    size, share = min(_WINDOW, len(clock)), np.linspace(0, 1, _STEPS + 1)[:, None]
    windows = np.clip(segments - size // 2 + 1, 0, len(clock) - size)[:, None] + np.arange(size)
    wanted, noise = clock[segments, None] + share.T * np.diff(clock)[segments, None], _noise(clock, positions)

    def paths_in(run: slice) -> Floats:
        times, around = clock[windows[run]], positions[windows[run]]
        covariance = _kernel(times, times) + noise[windows[run], None] * np.eye(size)
        return _kernel(wanted[run], times) @ np.linalg.solve(covariance, around - around.mean(axis=1, keepdims=True))

    paths = np.concatenate([paths_in(np.s_[start : start + _AT_ONCE]) for start in range(0, len(windows), _AT_ONCE)])
    bulges = paths - (1 - share) * paths[:, :1] - share * paths[:, -1:]
    steps = np.linalg.norm(np.diff(positions, axis=0), axis=1)
    beside = np.minimum(steps[np.maximum(segments - 1, 0)], steps[np.minimum(segments + 1, len(steps) - 1)])
    allowed, largest = _REACH * (steps[segments] + 2 * beside), np.linalg.norm(bulges, axis=2).max(axis=1)
    bulges *= np.minimum(allowed / (largest + 1e-300), 1)[:, None, None]
    return (1 - share) * positions[segments, None] + share * positions[segments + 1, None] + bulges


def _noise(clock: Floats, positions: Floats) -> Floats:
    """Of each point, beside the variance of the movement. A mouse or a screen also rounds to whole pixels."""
    speeds = np.linalg.norm(np.gradient(positions, clock, axis=0), axis=1)
    variance = 0.3 * _SPAN**2 * np.mean(speeds**2) + 1e-300
    rounding = 1 / 12 if np.array_equal(positions, positions.round()) else 0
    return _TREMOR + ((_JITTER * speeds) ** 2 / 2 + rounding) / variance


def _kernel(first: Floats, second: Floats) -> Floats:
    apart = 5**0.5 / _SPAN * np.abs(first[:, :, None] - second[:, None])
    return (1 + apart + apart**2 / 3) * np.exp(-apart) + _LEVEL
