"""SigComp's .hwr: a row for each point, with y up and no time. That of 2009 starts with a label and a count."""

import re

from dashcore.formats.pen.channels import degrees, touching_only
from dashcore.formats.pen.counted import counted_columns
from dashcore.formats.pen.table import table_inks
from dashcore.formats.tables import find_numbers
from dashcore.samples.ink import Ink

_HEADING = re.compile(r"\S*[^\s\d.,+-]\S*\s+(?P<count>\d{1,9})")


def read_hwr(text: str) -> list[Ink] | None:
    if (found := counted_columns(text, _HEADING, [("x", "y", "pressure", "azimuth", "altitude")])) is None:
        return None
    columns, lines = found
    angles = {"azimuth": degrees(columns["azimuth"], 360), "altitude": degrees(columns["altitude"], 90)}
    return [touching_only(columns | angles | {"y": 0.0 - columns["y"]}, columns["pressure"] > 0, lines=lines)]


def read_bare_hwr(text: str) -> list[Ink] | None:
    """SigComp2011's has only x, y and pressure, and no heading. Nothing but the file's ending tells it."""
    if (table := find_numbers(text)) is None or table.header != [""] * 3:
        return None
    return [ink.flipped() for ink in table_inks(table, {"x": 0, "y": 1, "pressure": 2})]
