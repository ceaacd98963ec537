"""SigComp2009's .hwr: a label and a count, then a row for each point, with y up and no time."""

import re

from dashcore.formats.pen.channels import degrees, touching_only
from dashcore.formats.pen.counted import counted_columns
from dashcore.samples.ink import Ink

_HEADING = re.compile(r"\S*[^\s\d.,+-]\S*\s+(?P<count>\d{1,9})")


def read_hwr(text: str) -> list[Ink] | None:
    if (columns := counted_columns(text, _HEADING, [("x", "y", "pressure", "azimuth", "altitude")])) is None:
        return None
    angles = {"azimuth": degrees(columns["azimuth"], 360), "altitude": degrees(columns["altitude"], 90)}
    return [touching_only(columns | angles | {"y": 0.0 - columns["y"]}, columns["pressure"] > 0)]
