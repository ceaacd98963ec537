"""SVC2004 text and tablets' .svc: a count line, then a row for each point, with y up."""

import re

import numpy as np

from dashcore.formats.pen.channels import degrees, seconds, touching_only
from dashcore.formats.pen.counted import counted_columns
from dashcore.samples.ink import Ink

_COUNT = re.compile(r"(?P<count>\d{1,9})")
_COLUMNS = ("x", "y", "time", "button", "azimuth", "altitude", "pressure")


def read_svc(text: str) -> list[Ink] | None:
    if (found := counted_columns(text, _COUNT, (_COLUMNS, _COLUMNS[:4]))) is None:
        return None
    columns, lines = found
    channels = {"x": columns["x"], "y": 0.0 - columns["y"], "t": seconds(columns["time"])}
    lifted = columns["button"] == 0
    # In SVC2004 button 0 is the first point of a stroke. Other tablets use it for hovering, with no pressure.
    if "pressure" in columns:
        channels["azimuth"], channels["altitude"] = degrees(columns["azimuth"], 360), degrees(columns["altitude"], 90)
        channels["pressure"] = pressure = columns["pressure"]
        hovers = pressure.any() and np.sum(pressure[lifted] == 0) > lifted.sum() / 2
    else:
        hovers = (lifted[3:] & lifted[2:-1] & lifted[1:-2] & lifted[:-3]).any()
    return [touching_only(channels, ~(lifted & hovers), lifted, lines=lines)]
