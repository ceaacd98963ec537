"""Fitting a PFC model to a sample. The paper leaves nodes, γ and h to the user; choosing them is our extension."""

from collections.abc import Callable, Collection
from functools import partial
from numbers import Integral

import numpy as np

from dashcore.base.arrays import Floats, Ints
from dashcore.base.errors import InputError, naming
from dashcore.base.memo import remembered
from dashcore.imaging.tracing import traced
from dashcore.pfc.curve import FULL_TURN, Channel, Curve, RebuiltInk
from dashcore.pfc.nodes import choose_nodes
from dashcore.pfc.segments import PALETTE, fit_segments
from dashcore.samples.ink import Ink
from dashcore.samples.motion import velocity
from dashcore.samples.shape import Sample, Shape

DEFAULT_SHARE = 0.15
POSITION = ("x", "y")


def reconstruct(
    sample: Sample, nodes: int | None = None, tolerance: float | None = None, nodes_for: Collection[str] = POSITION
) -> Curve:
    """Model pen data, or the lines and edges of a picture, from a few of its points.

    Parameters
    ----------
    sample : Ink or Shape
        What was read from a PFC file gives that model again, unless you ask for a size.
    nodes : int, optional
        The most to keep. By default 15 % of the points.
    tolerance : float, optional
        In place of `nodes`: the root mean square error to stay within, as a share of the diagonal.
    nodes_for : collection of str
        The channels that the nodes are placed to suit. Every channel then gets its own γ and h in each segment.

    Returns
    -------
    Curve
        With its `nodes`, the rebuilt `ink`, and how many `stored_numbers` that takes.

    Raises
    ------
    InputError
        If there are fewer than two nodes, the tolerance is negative, or both are given.

    Examples
    --------
    >>> reconstruct(Ink(range(9), [0, 1, 2, 3, 4, 3, 2, 1, 0]), nodes=3).nodes.tolist()
    [0, 4, 8]
    """
    if isinstance(sample, RebuiltInk) and nodes is None and tolerance is None and set(nodes_for) == set(POSITION):
        return sample.curve
    ink = as_ink(sample)
    with naming(ink.name):
        series = signals(ink)
        choose = partial(choose_nodes, _guide(ink, series, nodes_for))
        if tolerance is None:
            count = default_nodes(ink) if nodes is None else nodes
            if not isinstance(count, Integral) or count < min(2, len(ink)):
                raise InputError(f"A curve needs a whole number of nodes, 2 or more, and was given {nodes}.")
            return fit_curve(ink, choose(int(count)), series)
        if nodes is not None or not tolerance >= 0:
            raise InputError("Give either a number of nodes or a tolerance, which must not be negative.")
        return fit_curve(ink, _fewest_within(ink, tolerance, choose), series)


def as_ink(sample: Sample) -> Ink:
    """A picture's lines become strokes, and each edge of its solids a closed one."""
    if isinstance(sample, Ink):
        return sample
    if not isinstance(sample, Shape):
        raise InputError("Give an Ink or a Shape, as read_ink and read_shape return them.")
    return _traced(sample)


@remembered
def _traced(shape: Shape) -> Ink:
    strokes = traced(shape.box(), is_writing=shape.kind != "object")
    return Ink.from_strokes([shape.origin.on_page(stroke).round(2) for stroke in strokes], shape.name)


def signals(ink: Ink) -> dict[str, Floats]:
    """What is modelled: the recorded channels, and the speed where there is a clock."""
    return ink.channels | ({} if ink.t is None else {"speed": _rounded(np.hypot(*velocity(ink).T), 4)})


def default_nodes(ink: Ink) -> int:
    return min(len(ink), max(round(DEFAULT_SHARE * len(ink)), 2 * len(ink.strokes) + 2))


def fit_curve(ink: Ink, nodes: Ints, series: dict[str, Floats]) -> Curve:
    """The best γ and h for each segment of each of the series, given the nodes."""
    channels = {}
    for name, recorded in series.items():
        values = unwrapped(name, recorded)
        function, h, _ = fit_segments(values, nodes, most_bend=0.999 if name == "t" else np.inf)
        channels[name] = Channel(values[nodes], function, _rounded(h, 4))
    return Curve(nodes, np.array([stroke.start for stroke in ink.strokes]), PALETTE, channels, ink.name)


def unwrapped(name: str, values: Floats) -> Floats:
    """An azimuth that passes from 359° to 1° has turned by 2°."""
    return np.unwrap(values, period=FULL_TURN) if name == "azimuth" else values


def point_errors(original: Ink, rebuilt: Floats) -> Floats:
    """How far each rebuilt point (n, 2) is from its original, as a share of the original's diagonal."""
    return np.linalg.norm(rebuilt - original.points, axis=1) / (original.diagonal or 1.0)


def rms_error(original: Ink, rebuilt: Floats) -> float:
    return float(np.sqrt(np.mean(point_errors(original, rebuilt) ** 2)))


def _guide(ink: Ink, series: dict[str, Floats], names: Collection[str]) -> Floats:
    """The channels that place the nodes, scaled so that position counts for more than any other."""
    if missing := [name for name in names if name not in series] or not names:
        raise InputError(f"Nodes can be placed for {', '.join(series)}, and not for {missing}.")
    columns = [unwrapped(name, series[name]) for name in names]
    scales = [ink.diagonal if name in POSITION else 8 * np.ptp(each) for name, each in zip(names, columns, strict=True)]
    return np.stack([(each - each[0]) / (scale or 1.0) for each, scale in zip(columns, scales, strict=True)], axis=1)


def _fewest_within(ink: Ink, tolerance: float, choose: Callable[[int], Ints]) -> Ints:
    """A bisection on the count, to within a fiftieth."""
    position = {"x": ink.x, "y": ink.y}
    too_few, enough = 1, len(ink)
    best: Ints = np.arange(len(ink))
    while enough - too_few > max(1, enough // 50):
        count = max(round(np.sqrt(too_few * enough)), too_few + 1)
        nodes = choose(count)
        if rms_error(ink, fit_curve(ink, nodes, position).ink.points) <= tolerance:
            best, enough = nodes, count
        else:
            too_few = count
    return best


def _rounded(values: Floats, digits: int) -> Floats:
    """To so many digits of the largest, which keeps the model's file short."""
    largest = float(np.abs(values).max(initial=0))
    return np.round(values, min(digits - 1 - int(np.floor(np.log10(largest))), 15)) + 0.0 if largest else values
