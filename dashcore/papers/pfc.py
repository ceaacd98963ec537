"""Paper 4's own examples (Jakóbczak 2017)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.pfc.formula import Form, between, ordered_nodes, through
from dashcore.pfc.functions import ModellingFunction


class Example(NamedTuple):
    nodes: Floats
    truth: Callable[[Floats], Floats] | None = None


_SEVEN = np.linspace(-1.75, 4.25, 7)
EXAMPLES = {
    "Four nodes": Example(np.array([[-1.5, -1], [1.25, 3.15], [4.4, 6.8], [8, 7]])),
    "2ˣ from seven nodes": Example(np.column_stack([_SEVEN, np.exp2(_SEVEN)]), np.exp2),
}


class Sweep(NamedTuple):
    nodes: Floats
    x: Floats
    y: Floats
    truth: Floats | None
    largest_error: float | None
    cut_short: bool


def sweep(
    nodes: Floats, function: ModellingFunction, combination: str, reach: float, truth: Callable[[Floats], Floats] | None
) -> Sweep:
    """The curve through the nodes, and up to `reach` end segments beyond them as far as γ is defined."""
    ordered = ordered_nodes(nodes)
    xs, beyond = ordered[:, 0], np.linspace(0, reach, 21)[1:]
    before, after = (beyond[function.defined_at(alpha) & (beyond > 0)] for alpha in (1 + beyond, -beyond))
    within = np.linspace(xs[:-1], xs[1:], 40, axis=1).ravel()
    x = np.concatenate([xs[0] - before[::-1] * (xs[1] - xs[0]), within, xs[-1] + after * (xs[-1] - xs[-2])])
    y = through(ordered, x, function, combination)
    cut_short = reach > 0 and len(before) + len(after) < 2 * len(beyond)
    if truth is None or np.abs(x).max() > 100:
        return Sweep(ordered, x, y, None, None, cut_short)
    return Sweep(ordered, x, y, truth(x), float(np.abs(y - truth(x)).max()), cut_short)


def two_corner_greys(
    function: ModellingFunction, form: Form, first: float = 2, last: float = 10, side: int = 9
) -> Floats:
    """A square of pixels that knows only the greys of its top left and bottom right corners."""
    pixels = np.indices((side, side)).reshape(2, -1).T
    return between([0, 0, first], [side - 1, side - 1, last], pixels, function, form).reshape(side, side)
