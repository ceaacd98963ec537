"""Fitting a PFC model to a pen sample. The paper leaves nodes, γ and h to the user; choosing them is our extension."""

from numbers import Integral

import numpy as np

from dashcore.arrays import Floats, Ints
from dashcore.errors import InputError
from dashcore.ink import Ink
from dashcore.pfc.curve import FULL_TURN, Channel, Curve
from dashcore.pfc.nodes import choose_nodes
from dashcore.pfc.segments import PALETTE, fit_segments, segment_costs

DEFAULT_SHARE = 0.15


def reconstruct(ink: Ink, nodes: int | None = None) -> Curve:
    """Model a sample from at most `nodes` of its points: by default, 15 % of them."""
    count = default_nodes(ink) if nodes is None else nodes
    if not isinstance(count, Integral) or count < min(2, len(ink)):
        raise InputError(f"A curve needs a whole number of nodes, 2 or more, and was given {nodes}.", ink.name)
    return fit_curve(ink, choose_nodes(ink.points, required_nodes(ink, count), count, segment_costs))


def default_nodes(ink: Ink) -> int:
    return max(round(DEFAULT_SHARE * len(ink)), 2 * len(ink.strokes) + 2)


def required_nodes(ink: Ink, count: int) -> Ints:
    """Both ends of every stroke, so that no segment spans a pen lift.

    Where the nodes are too few for that, strokes must share segments. They are still drawn apart.
    """
    ends = np.unique([(stroke.start, stroke.stop - 1) for stroke in ink.strokes])
    return ends if len(ends) <= count else ends[[0, -1]]


def fit_curve(ink: Ink, nodes: Ints) -> Curve:
    """The best γ and h for each segment of each channel, given the nodes."""
    fitted = {}
    for name, recorded in ink.channels.items():
        values = np.unwrap(recorded, period=FULL_TURN) if name == "azimuth" else recorded
        function, h, _ = fit_segments(values, nodes, most_bend=1 if name == "t" else np.inf)
        fitted[name] = values[nodes], function, h
    used = np.unique(np.concatenate([function for _, function, _ in fitted.values()]))
    channels = {
        name: Channel(values, np.searchsorted(used, function), h) for name, (values, function, h) in fitted.items()
    }
    starts = np.array([stroke.start for stroke in ink.strokes])
    return Curve(nodes, starts, tuple(PALETTE[place] for place in used), channels, ink.name)


def point_errors(original: Ink, rebuilt: Ink) -> Floats:
    """How far each point moved, as a share of the original's diagonal."""
    return np.hypot(rebuilt.x - original.x, rebuilt.y - original.y) / (original.diagonal or 1.0)


def rms_error(original: Ink, rebuilt: Ink) -> float:
    return float(np.sqrt(np.mean(point_errors(original, rebuilt) ** 2)))
