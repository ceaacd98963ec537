"""Rows of numbers under a line that says how many there are."""

import re
from collections.abc import Sequence

import numpy as np

from dashcore.base.arrays import Floats, Ints
from dashcore.base.errors import InputError
from dashcore.formats.numbers import parse_numbers

_NUMERIC = re.compile(r"[-+−]?[\d.,]+([eE][-+]?\d+)?")


def counted_columns(
    text: str, heading: re.Pattern[str], layouts: Sequence[Sequence[str]]
) -> tuple[dict[str, Floats], Ints] | None:
    """The columns by name and each row's line, if a line near the top matches `heading` and the next fits a layout."""
    top = [line.strip() for line in text[:3000].splitlines() if line.strip()][:6]
    found = next(((place, match) for place, line in enumerate(top[:-1]) if (match := heading.fullmatch(line))), None)
    if found is None:
        return None
    place, match = found
    first = top[place + 1].split()
    names = next((layout for layout in layouts if len(layout) == len(first)), None)
    if names is None or not all(map(_NUMERIC.fullmatch, first)):
        return None

    rows = [(number, cells) for number, line in enumerate(text.splitlines(), 1) if (cells := line.split())][place + 1 :]
    for number, cells in rows:
        if len(cells) != len(names):
            raise InputError(f"Line {number} has {len(cells)} values where the others have {len(names)}. Correct it.")
    # Some tablets' software counts one line too many.
    if len(rows) < int(match["count"]) - 1:
        raise InputError(f"It is cut short: it announces {match['count']} points and holds {len(rows)}. Copy it again.")
    lines, table = zip(*rows, strict=True)
    columns = zip(names, zip(*table, strict=True), strict=True)
    return {name: parse_numbers(cells, lines, name) for name, cells in columns}, np.array(lines)
