"""The nodes combinations h, which bend each segment by an amount that follows from the nodes alone."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError


def _two_nodes(x: Floats, y: Floats) -> Floats:
    return y[:-1] * x[1:] / x[:-1] + y[1:] * x[:-1] / x[1:]


def _four_nodes(x: Floats, y: Floats) -> Floats:
    """A segment's two nodes and the next two. The last segments take theirs from the start."""
    if len(x) < 4:
        raise InputError("This nodes combination needs at least four nodes. Add some, or choose another h.")
    (x1, x2, x3, x4), (y1, y2, y3, y4) = ([np.roll(each, -step)[:-1] for step in range(4)] for each in (x, y))
    odd = (x1 * x2 * y1 + x2 * x3 * y3 + x3 * x4 * y1 - x1 * x4 * y3) / (x1**2 + x3**2)
    return odd + (x1 * x2 * y2 + x1 * x4 * y4 + x3 * x4 * y2 - x2 * x3 * y4) / (x2**2 + x4**2)


class Combination(NamedTuple):
    title: str
    compute: Callable[[Floats, Floats], Floats]


COMBINATIONS = {
    "zero": Combination("h = 0", lambda x, y: np.zeros(len(x) - 1)),
    "two-node": Combination("h from two nodes", _two_nodes),
    "four-node": Combination("h from four nodes", _four_nodes),
    # The formula equals the Hurwitz-Radon matrix method only with y₁ + y₂ taken off the paper's h.
    "two-node-mhr": Combination("h from two nodes, MHR", lambda x, y: _two_nodes(x, y) - y[:-1] - y[1:]),
    "four-node-mhr": Combination("h from four nodes, MHR", lambda x, y: _four_nodes(x, y) - y[:-1] - y[1:]),
}


def combine(name: str, x: Floats, y: Floats) -> Floats:
    """h for each segment. Unlike h = 0, the combinations depend on where the origin is."""
    if name not in COMBINATIONS:
        raise InputError(f"There is no nodes combination “{name}”. Choose from {', '.join(COMBINATIONS)}.")
    with np.errstate(all="ignore"):
        h = COMBINATIONS[name].compute(x, y)
    if not np.isfinite(h).all():
        raise InputError("This h divides by a node's x, which is 0. Move that node, or choose another h.")
    return h
