"""SVC2004 text: a count line, then x, y, milliseconds, button and, in Task 2, azimuth, altitude and pressure."""

import re

import numpy as np

from dashcore.errors import InputError
from dashcore.files.numbers import parse_numbers
from dashcore.files.pen_channels import degrees, seconds
from dashcore.ink import Ink

_OPENING = re.compile(
    r"\s*\d+[ \t]*[\r\n]\s*(?:[-+\d.,]+[ \t]+){3}(?:(?:[-+\d.,]+[ \t]+){3})?[-+\d.,]+[ \t]*(?:[\r\n]|$)"
)
_COLUMNS = ("x", "y", "time", "button", "azimuth", "altitude", "pressure")


def read_svc(text: str) -> list[Ink] | None:
    if not _OPENING.match(text):
        return None
    (_, [promised]), *rows = (
        (number, cells) for number, line in enumerate(text.splitlines(), 1) if (cells := line.split())
    )
    width = len(rows[0][1])
    for number, cells in rows:
        if len(cells) != width:
            raise InputError(f"Line {number} has {len(cells)} values where the others have {width}. Correct that line.")
    # Some tablets' software counts one line too many.
    if len(rows) < int(promised) - 1:
        raise InputError(f"It is cut short: it announces {promised} points and holds {len(rows)}. Copy it again.")
    lines, table = zip(*rows, strict=True)
    columns = zip(_COLUMNS, zip(*table, strict=True), strict=False)
    x, y, time, button, *pen = (parse_numbers(cells, lines, name) for name, cells in columns)

    channels = {"x": x, "y": 0.0 - y, "t": seconds(time)}
    lifted = button == 0
    if pen:
        channels |= {"azimuth": degrees(pen[0], 360), "altitude": degrees(pen[1], 90), "pressure": pen[2]}
    # In SVC2004 button 0 is the first point of a stroke. Other tablets use it for hovering, and then its pressure is 0.
    hovers = bool(pen) and pen[2].any() and not pen[2][lifted].any() and (lifted[1:] & lifted[:-1]).any()
    touching = ~lifted if hovers else np.ones(len(x), bool)
    kept = {name: values[touching] for name, values in channels.items()}
    return [Ink.from_channels(kept, np.cumsum(lifted)[touching])]
