"""The strokes that the drawing pad reports."""

from typing import TypedDict

import numpy as np

from dashcore.formats.pen.channels import tilt_angles
from dashcore.samples.ink import Ink


class PadStroke(TypedDict):
    pointer: str
    points: list[list[float]]
    """x, y, milliseconds, pressure, tilt along x and tilt along y, as Pointer Events define them."""


def pad_ink(strokes: list[PadStroke], name: str = "Your drawing") -> Ink:
    x, y, milliseconds, pressure, tilt_x, tilt_y = np.concatenate([stroke["points"] for stroke in strokes]).T
    channels = {"x": x, "y": y, "t": (milliseconds - milliseconds[0]) / 1000}
    # A device that senses no pressure reports a constant.
    if all(stroke["pointer"] != "mouse" for stroke in strokes) and len(np.unique(pressure[pressure > 0])) > 1:
        channels["pressure"] = pressure
    channels |= tilt_angles(tilt_x, tilt_y)
    return Ink.from_channels(
        channels, np.repeat(np.arange(len(strokes)), [len(stroke["points"]) for stroke in strokes]), name
    )
