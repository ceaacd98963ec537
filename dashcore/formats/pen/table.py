"""Pen data in a table, one row a point."""

import re
from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.formats.headings import class_column
from dashcore.formats.numbers import is_missing, looks_numeric, parse_numbers
from dashcore.formats.pen.channels import SECONDS_IN, degrees, seconds, tilt_angles, touching_only
from dashcore.formats.tables import Document, Table, find_numbers, find_table, words
from dashcore.samples.ink import Ink

ROLES = {
    "x": {"x"},
    "y": {"y"},
    "t": {"t", "time", "timestamp", "time stamp", "elapsed", "elapsed time", "datetime", "date time"},
    "pressure": {"p", "pressure", "force"},
    "azimuth": {"azimuth"},
    "altitude": {"altitude", "elevation", "tilt"},
    "tilt x": {"tilt x", "tiltx", "x tilt"},
    "tilt y": {"tilt y", "tilty", "y tilt"},
    "stroke": {"stroke", "idx", "trace"},
    "touching": {"down", "state", "status", "button", "buttons", "button status", "contact", "touching"},
    "lifted": {"up"},
    "sample": {"sample", "signature"},
    "label": {"label", "letter", "class", "symbol"},
    "writer": {"writer", "user", "author"},
}
_FILLER = {
    "pen",
    "pos",
    "position",
    "coord",
    "coordinate",
    "axis",
    "sensor",
    "spline",
    "id",
    "no",
    "number",
    "index",
    "is",
    "in",
}
_UNITS = {"px", "pixel", "pixels", "mm", "cm", "deg", "degrees", "rad", *SECONDS_IN}
_STATES = {"down": "1", "true": "1", "yes": "1", "up": "0", "false": "0", "no": "0"}
_BRIEF_LOSS = 0.08
"""In seconds. A pen is seldom lifted and set down again as quickly."""


class UnclearColumns(InputError):
    """The file is a table of numbers, and the user must say which column is which."""


def read_pen_table(document: Document) -> list[Ink] | None:
    if table := find_table(document, _names_x_and_y):
        columns = guess_columns(table.header)
        return None if _lists_specimens(table, columns) else table_inks(table, columns)
    if (table := find_numbers(document)) is None:
        return None
    if table.header == ["", ""]:
        if words_among := next((row for row, cell in enumerate(table.cells(0)) if _is_a_word(cell)), None):
            raise InputError(
                f"Line {table.lines[words_among]} has “{table.cells(0)[words_among][:30]}” among its numbers, in a "
                "layout that is not known. Save the points as a table with columns headed x and y."
            )
        return table_inks(table, {"x": 0, "y": 1})
    raise UnclearColumns(
        f"None of its {len(table.header)} columns is headed x and y. Add those headings, or assign them on the page."
    )


def table_to_assign(document: Document) -> Table | None:
    return find_table(document, _names_x_and_y) or find_numbers(document)


def _is_a_word(cell: str) -> bool:
    return not (looks_numeric(cell) or is_missing(cell))


def _lists_specimens(table: Table, columns: Mapping[str, int]) -> bool:
    """A table of features may have an x and a y too. It has a class, no clock or strokes, and draws no line."""
    if {"t", "stroke", "touching", "lifted"} & set(columns) or (label := class_column(table)) is None:
        return False
    rows = [row for row, cell in enumerate(table.cells(columns["x"])) if looks_numeric(cell)]
    try:
        points = np.column_stack([table.only(rows).numbers(columns[axis]) for axis in "xy"])
    except InputError:
        return False
    labels = np.array(_filled_down(table.cells(label)))[rows]
    if len(set(labels)) < 2 or len(rows) < 8:
        return False
    within = np.linalg.norm(np.diff(points, axis=0), axis=1)[labels[1:] == labels[:-1]]
    spreads = [np.linalg.norm(points[labels == each].std(axis=0)) for each in set(labels)]
    return bool(len(within) < len(rows) / 2 or np.median(within) > 0.6 * np.median(spreads))


def _names_x_and_y(header: list[str]) -> bool:
    return len(header) < 200 and {"x", "y"} <= {role_of(title) for title in header}


def role_of(title: str) -> str | None:
    meaning = " ".join(word for word in words(re.sub(r"[(\[].*", "", title)) if word not in _FILLER | _UNITS)
    return next((role for role, names in ROLES.items() if meaning in names), None)


def guess_columns(header: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for place, title in enumerate(header):
        if (role := role_of(title)) in columns:
            raise UnclearColumns(f"Both “{header[columns[role]]}” and “{title}” could be {role}. Remove or rename one.")
        if role:
            columns[role] = place
    return columns


def table_inks(table: Table, columns: Mapping[str, int]) -> list[Ink]:
    """The samples of a table, given the column of each role."""
    whole, kept = table, _rows_with_a_point(table, columns)
    table = table.only(kept.tolist()) if len(kept) < len(table.rows) else table
    columns = {role: place for role, place in columns.items() if role in ("x", "y") or any(table.cells(place))}
    channels = _channels(table, columns)
    touching, restarts = _contact(table, columns, channels)
    lost, breaks = _between_points(whole, kept, columns, channels.get("t"))
    touching, starts = touching & ~_separators(channels), breaks | restarts | _stroke_changes(table, columns)
    lines, inks = np.array(table.lines), []
    for (writer, label, sample), rows in _samples(table, columns).items():
        own, name = (
            {role: each[rows] for role, each in channels.items()},
            " ".join(filter(None, (writer, label, sample))),
        )
        inks.append(touching_only(own, touching[rows], starts[rows], name, lines=lines[rows], lost=lost[rows]))
        inks[-1].writer, inks[-1].label = writer, label
    return inks


def _rows_with_a_point(table: Table, columns: Mapping[str, int]) -> Ints:
    """Any other is a remark, marks a pen lift, or is a point that was lost."""
    x, y = table.cells(columns["x"]), table.cells(columns["y"])
    kept = np.flatnonzero([not is_missing(b) or looks_numeric(a) for a, b in zip(x, y, strict=True)])
    if not len(kept):
        raise InputError("The table has no row with both x and y. Export the recording again.")
    return kept


def _between_points(table: Table, kept: Ints, columns: Mapping[str, int], times: Floats | None) -> tuple[Ints, Mask]:
    """How many rows with no position follow each point, and before which points such rows lift the pen."""
    lost, breaks = np.zeros(len(kept), int), np.diff(kept, prepend=-1) > 1
    for point in np.flatnonzero(breaks[1:]).tolist():
        rows = table.only(range(kept[point] + 1, kept[point + 1]))
        if all(map(is_missing, rows.cells(columns["x"]))):
            lost[point] = len(rows.rows)
            said = {role: [c for c in rows.cells(place) if not is_missing(c)] for role, place in columns.items()}
            breaks[point + 1] = not _pen_stays_down(said, lost[point], None if times is None else times[point:][:3])
    return lost, breaks


def _pen_stays_down(said: Mapping[str, list[str]], lost: int, times: Floats | None) -> bool:
    """By what rows without a position still say. With only a clock, a brief loss at its usual pace is no lift."""
    for role, is_down in (("touching", True), ("pressure", True), ("lifted", False)):
        if cells := said.get(role):
            return all(bool(_STATES.get(cell.casefold(), cell).strip("0.,")) == is_down for cell in cells)
    if "stroke" in said:
        return bool(said["stroke"] or said.get("t"))
    if not said.get("t") or times is None or len(times) < 3:
        return False
    gap, step = np.diff(times)
    return bool(gap < _BRIEF_LOSS and gap > 0.8 * (lost + 1) * step)


def _separators(channels: dict[str, Floats]) -> Mask:
    """Some programs write the point (0, 0) or (-1, -1) between strokes. It lies far from the line on both sides."""
    x, y = channels["x"], channels["y"]
    is_a_marker = (x == y) & ((x == 0) | (x == -1))
    if not is_a_marker[1:].any() or len(others := (x + 1j * y)[~is_a_marker]) < 4:
        return np.zeros(len(x), bool)
    return is_a_marker & (np.abs(others).min() > 8 * np.median(np.abs(np.diff(others))) + 2)


def _channels(table: Table, columns: Mapping[str, int]) -> dict[str, Floats]:
    channels = {"x": table.numbers(columns["x"]), "y": table.numbers(columns["y"])}
    if "t" in columns:
        channels["t"] = _times(table, columns["t"])
    if "pressure" in columns and (pressure := table.numbers(columns["pressure"])).any():
        channels["pressure"] = pressure
    for angle, full_range in (("azimuth", 360), ("altitude", 90)):
        if angle in columns:
            values = table.numbers(columns[angle])
            in_degrees = {"deg", "degrees"} & set(words(table.header[columns[angle]]))
            channels[angle] = values if in_degrees else degrees(values, full_range)
    if {"tilt x", "tilt y"} <= set(columns):
        channels = tilt_angles(table.numbers(columns["tilt x"]), table.numbers(columns["tilt y"])) | channels
    return channels


def _times(table: Table, column: int) -> Floats:
    cells = table.cells(column)
    if ":" not in cells[0]:
        unit = next((word for word in words(table.header[column]) if word in SECONDS_IN), None)
        return seconds(table.numbers(column), unit)
    import pandas as pd  # Only here, as it would double the memory of each process that reads files.

    # Excel shows fractions of a second as minutes and seconds alone.
    clock = [re.sub(r"^(\d+:\d+\.\d+)$", r"00:\1", re.sub(r"(?<=:\d\d),", ".", cell)) for cell in cells]
    moments = pd.to_datetime(clock, format="mixed", utc=True, errors="coerce")
    if moments.hasnans:
        first = int(np.argmax(moments.isna()))
        raise InputError(
            f"Line {table.lines[first]} has “{cells[first][:30]}”, which is not a time. Correct that line."
        )
    return (moments - moments[0]).total_seconds().to_numpy()


def _contact(table: Table, columns: Mapping[str, int], channels: dict[str, Floats]) -> tuple[Mask, Mask]:
    """Where the pen touches, and where its state starts a stroke."""
    pressure = channels.get("pressure")
    role = next((role for role in ("touching", "lifted") if role in columns), None)
    if role is None:
        down = np.ones(len(table.lines), bool) if pressure is None or "stroke" in columns else pressure > 0
        return down, ~down
    cells = table.cells(columns[role])
    meanings = {cell: _STATES.get("".join(word for word in words(cell) if word != "pen"), cell) for cell in set(cells)}
    states = parse_numbers([meanings[cell] for cell in cells], table.lines, f"“{table.header[columns[role]]}”")
    down = (states > 0) == (role == "touching")
    # As in SVC2004, an "up" that has pressure is no hovering, but the first point of a stroke.
    is_mark = (
        pressure is not None
        and bool((pressure[~down] > 0).all())
        and not (~down[1:] & ~down[:-1]).sum() > (~down).sum() / 2
    )
    return down | is_mark, ~down


def _samples(table: Table, columns: Mapping[str, int]) -> dict[tuple[str, ...], Array]:
    """The rows of each writer, label and sample."""
    blank = [""] * len(table.lines)
    writers, labels, samples = (
        _filled_down(table.cells(columns[role])) if role in columns else blank for role in ("writer", "label", "sample")
    )
    counts_points = len(set(samples)) == len(samples)
    rows = defaultdict(list)
    for row, key in enumerate(zip(writers, labels, blank if counts_points else samples, strict=True)):
        rows[key].append(row)
    return {key: np.array(found) for key, found in rows.items()}


def _stroke_changes(table: Table, columns: Mapping[str, int]) -> Mask:
    marks = np.array(_filled_down(table.cells(columns["stroke"])) if "stroke" in columns else [""] * len(table.lines))
    changes = np.concatenate([[False], marks[1:] != marks[:-1]])
    counts_points = len(marks) > 3 and changes[1:].all() and table.header[columns["stroke"]].casefold() == "idx"
    return changes & (not counts_points)


def _filled_down(cells: list[str]) -> list[str]:
    """A spreadsheet often names a sample or a stroke on its first row alone."""
    above = ""
    return [above := cell or above for cell in cells]
