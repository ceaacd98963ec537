"""Fitting a PFC model to a sample. The paper leaves nodes, γ and h to the user; choosing them is our extension."""

from collections.abc import Callable, Collection
from numbers import Integral

import numpy as np

from dashcore.base.arrays import Floats, Ints, closed, resample_loops
from dashcore.base.errors import InputError, naming
from dashcore.pfc.curve import FULL_TURN, Channel, Curve
from dashcore.pfc.nodes import choose_nodes
from dashcore.pfc.segments import PALETTE, fit_segments
from dashcore.samples.ink import Ink
from dashcore.samples.motion import velocity
from dashcore.samples.shape import Sample, Shape

DEFAULT_SHARE = 0.15
CONTOUR_POINTS = 400
POSITION = ("x", "y")


def reconstruct(
    sample: Sample, nodes: int | None = None, tolerance: float | None = None, nodes_for: Collection[str] = POSITION
) -> Curve:
    """Model pen data, or a shape's closed contour, from a few of its points.

    Parameters
    ----------
    sample : Ink or Shape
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
    ink = as_ink(sample)
    with naming(ink.name):
        series = signals(ink)
        guide = _guide(ink, series, nodes_for)

        def choose(count: int) -> Ints:
            return choose_nodes(guide, required_nodes(ink, count), count)

        if tolerance is None:
            count = default_nodes(ink) if nodes is None else nodes
            if not isinstance(count, Integral) or count < min(2, len(ink)):
                raise InputError(f"A curve needs a whole number of nodes, 2 or more, and was given {nodes}.")
            return fit_curve(ink, choose(int(count)), series)
        if nodes is not None or not tolerance >= 0:
            raise InputError("Give either a number of nodes or a tolerance, which must not be negative.")
        return fit_curve(ink, _fewest_within(ink, tolerance, choose), series)


def as_ink(sample: Sample) -> Ink:
    """A shape's contour is one closed stroke. It starts at its farthest point, which is likely a corner."""
    if isinstance(sample, Ink):
        return sample
    if not isinstance(sample, Shape):
        raise InputError("Give an Ink or a Shape, as read_ink and read_shape return them.")
    contour = sample.contour + sample.bounds[:2]
    farthest = np.linalg.norm(contour - contour.mean(axis=0), axis=1).argmax()
    loop = resample_loops([np.roll(contour, -farthest, axis=0)], CONTOUR_POINTS)[0]
    return Ink.from_strokes([closed(loop).round(2)], sample.name)


def signals(ink: Ink) -> dict[str, Floats]:
    """What is modelled: the recorded channels, and the speed where there is a clock."""
    return ink.channels | ({} if ink.t is None else {"speed": _rounded(np.hypot(*velocity(ink).T))})


def default_nodes(ink: Ink) -> int:
    return min(len(ink), max(round(DEFAULT_SHARE * len(ink)), 2 * len(ink.strokes) + 2))


def required_nodes(ink: Ink, count: int) -> Ints:
    """Both ends of every stroke, so that no segment spans a pen lift.

    Where the nodes are too few for that, strokes must share segments. They are still drawn apart.
    """
    ends = np.unique([(stroke.start, stroke.stop - 1) for stroke in ink.strokes])
    return ends if len(ends) <= count else ends[[0, -1]]


def fit_curve(ink: Ink, nodes: Ints, series: dict[str, Floats]) -> Curve:
    """The best γ and h for each segment of each of the series, given the nodes."""
    fitted = {}
    for name, recorded in series.items():
        values = unwrapped(name, recorded)
        function, h, _ = fit_segments(values, nodes, most_bend=0.999 if name == "t" else np.inf)
        fitted[name] = values[nodes], function, _rounded(h)
    used = np.unique(np.concatenate([[0], *(function for _, function, _ in fitted.values())]))
    channels = {
        name: Channel(values, np.searchsorted(used, function), h) for name, (values, function, h) in fitted.items()
    }
    starts = np.array([stroke.start for stroke in ink.strokes])
    return Curve(nodes, starts, tuple(PALETTE[place] for place in used), channels, ink.name)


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
    too_few, enough = max(len(required_nodes(ink, len(ink))) - 1, 1), len(ink)
    best: Ints = np.arange(len(ink))
    while enough - too_few > max(1, enough // 50):
        count = max(round(np.sqrt(too_few * enough)), too_few + 1)
        nodes = choose(count)
        if rms_error(ink, fit_curve(ink, nodes, position).ink.points) <= tolerance:
            best, enough = nodes, count
        else:
            too_few = count
    return best


def _rounded(values: Floats) -> Floats:
    """To five digits of the largest, which keeps the model's file short."""
    largest = float(np.abs(values).max(initial=0))
    return np.round(values, min(4 - int(np.floor(np.log10(largest))), 15)) + 0.0 if largest else values
