"""Pen data in a table, one row a point."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.base.errors import InputError
from dashcore.formats.numbers import looks_numeric, parse_numbers
from dashcore.formats.pen.channels import SECONDS_IN, degrees, seconds, tilt_angles, touching_only
from dashcore.formats.tables import Table, find_numbers, find_table, words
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


class UnclearColumns(InputError):
    """The file is a table of numbers, and the user must say which column is which."""


def read_pen_table(text: str) -> list[Ink] | None:
    if table := find_table(text, _names_x_and_y):
        return table_inks(table, guess_columns(table.header))
    if (table := find_numbers(text)) is None:
        return None
    if table.header == ["", ""]:
        return table_inks(table, {"x": 0, "y": 1})
    raise UnclearColumns(
        f"None of its {len(table.header)} columns is headed x and y. Add those headings, or assign them on the page."
    )


def table_to_assign(text: str) -> Table | None:
    return find_table(text, _names_x_and_y) or find_numbers(text)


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
    table, gaps = _without_gaps(table, columns)
    columns = {role: place for role, place in columns.items() if role in ("x", "y") or any(table.cells(place))}
    channels = _channels(table, columns)
    touching, restarts = _contact(table, columns, channels)
    starts = gaps | restarts | _stroke_changes(table, columns)
    inks = []
    for (writer, label, sample), rows in _samples(table, columns).items():
        name = " ".join(filter(None, (writer, label, sample)))
        inks.append(
            touching_only({role: each[rows] for role, each in channels.items()}, touching[rows], starts[rows], name)
        )
        inks[-1].writer, inks[-1].label = writer, label
    return inks


def _without_gaps(table: Table, columns: Mapping[str, int]) -> tuple[Table, Mask]:
    """A row with neither x nor y is a remark or marks a pen lift. Also returns which rows follow one."""
    x, y = table.cells(columns["x"]), table.cells(columns["y"])
    is_point = np.array([bool(b) or looks_numeric(a) for a, b in zip(x, y, strict=True)])
    if not is_point.any():
        raise InputError("The table has no row with both x and y. Export the recording again.")
    kept = np.flatnonzero(is_point)
    points = replace(table, rows=[table.rows[row] for row in kept], lines=[table.lines[row] for row in kept])
    return points, np.diff(kept, prepend=-1) > 1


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
