"""Pen data."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from dashcore.base import limits
from dashcore.base.arrays import Floats, Ints, Mask, digest
from dashcore.base.errors import InputError, naming
from dashcore.imaging.drawing import draw_lines

CHANNELS = ("x", "y", "t", "pressure", "azimuth", "altitude")
LARGEST_VALUE = 1e15
NO_POINTS = "There is no point where the pen touches. Record the sample again."


@dataclass(init=False, eq=False, repr=False)
class Ink:
    """The pen-down points of one sample, in the order they were written. The arrays are read-only copies.

    Parameters
    ----------
    x, y : array, (points,)
        To the right, and down.
    stroke : array, (points,), optional
        A new stroke starts wherever it changes. Strokes are renumbered from 0.
    t, pressure, azimuth, altitude : array, (points,), optional
        In seconds, the device's own unit, and degrees. A channel that was not recorded is None.
    name : str
        What tables and messages call it.

    Raises
    ------
    InputError
        If there is no point or too many, if the lengths differ, or if a value is not a finite number.

    Examples
    --------
    >>> Ink([0, 1, 5, 6], [0, 1, 0, 1], stroke=[7, 7, 9, 9], name="two lines")
    Ink('two lines', 4 points, 2 strokes)
    """

    x: Floats
    y: Floats
    stroke: Ints
    t: Floats | None
    pressure: Floats | None
    azimuth: Floats | None
    altitude: Floats | None
    name: str
    label: str = ""
    writer: str = ""
    """What the file says that the sample shows, and who wrote it."""
    lines: Ints | None = None
    """Each point's line in its table."""
    lost: Ints | None = None
    """How many rows without a position follow each point there."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        stroke: ArrayLike | None = None,
        t: ArrayLike | None = None,
        pressure: ArrayLike | None = None,
        azimuth: ArrayLike | None = None,
        altitude: ArrayLike | None = None,
        name: str = "",
    ) -> None:
        self.name = name
        count = np.size(x)
        with naming(name):
            if count == 0:
                raise InputError(NO_POINTS)
            limits.check(count, limits.POINTS, "points", "Split it into shorter recordings.")
            for channel, values in zip(CHANNELS, (x, y, t, pressure, azimuth, altitude), strict=True):
                missing = values is None and channel not in ("x", "y")
                setattr(self, channel, None if missing else _checked(channel, values, count))
            marks = np.zeros(count) if stroke is None else np.asarray(stroke)
            if marks.shape != (count,):
                raise InputError(f"stroke needs one value for each of the {count} points.")
        self.stroke = np.concatenate([[0], np.cumsum(marks[1:] != marks[:-1])])
        self.stroke.flags.writeable = False

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        return f"Ink({self.name!r}, {len(self)} points, {len(self.strokes)} strokes)"

    @property
    def points(self) -> Floats:
        return np.stack([self.x, self.y], axis=1)

    @property
    def channels(self) -> dict[str, Floats]:
        """The channels that were recorded, by name."""
        return {name: values for name in CHANNELS if (values := getattr(self, name)) is not None}

    @property
    def strokes(self) -> list[slice]:
        edges = [0, *(np.flatnonzero(np.diff(self.stroke)) + 1).tolist(), len(self)]
        return [slice(start, stop) for start, stop in pairwise(edges)]

    @property
    def diagonal(self) -> float:
        return float(np.hypot(np.ptp(self.x), np.ptp(self.y)))

    @cached_property
    def digest(self) -> str:
        return digest(self.stroke.astype("<i8"), *(values.astype("<f8") for values in self.channels.values()))

    def flipped(self) -> "Ink":
        """Upside down, for a device whose y points up."""
        ink = Ink.from_channels(self.channels | {"y": 0.0 - self.y}, self.stroke, self.name)
        ink.label, ink.writer, ink.lines, ink.lost = self.label, self.writer, self.lines, self.lost
        return ink

    @classmethod
    def from_channels(cls, channels: dict[str, Floats], stroke: ArrayLike | None, name: str = "") -> "Ink":
        return cls(stroke=stroke, name=name, **channels)

    @classmethod
    def from_strokes(cls, strokes: list[Floats], name: str = "") -> "Ink":
        """From one (n, 2) array of positions for each stroke."""
        x, y = np.concatenate(strokes).T
        return cls(x, y, np.repeat(np.arange(len(strokes)), [len(stroke) for stroke in strokes]), name=name)


def draw_ink(ink: Ink, side: int = 256, pen_width: int = 5) -> Mask:
    """The strokes, scaled so that the longer side of the picture is about `side` pixels."""
    margin = 2 * pen_width
    points = ink.points - ink.points.min(axis=0)
    points = points * ((side - 2 * margin) / (points.max() or 1.0)) + margin
    columns, rows = np.ceil(points.max(axis=0)).astype(int) + margin
    return draw_lines((points[stroke] for stroke in ink.strokes), (rows, columns), pen_width)


def _checked(channel: str, values: ArrayLike | None, count: int) -> Floats:
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{channel} holds something other than numbers.") from None
    if array.shape != (count,):
        raise InputError(f"{channel} needs one value for each of the {count} points.")
    unusable = np.flatnonzero(~(np.abs(array) < LARGEST_VALUE))
    if len(unusable):
        raise InputError(f"{channel} of point {unusable[0] + 1} is {array[unusable[0]]}. Correct or remove that point.")
    array.flags.writeable = False
    return array
