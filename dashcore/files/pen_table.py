"""Pen data in a text table, one row a point, under a header that names x and y."""

import csv
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dashcore.arrays import Array, Floats, Mask
from dashcore.errors import InputError
from dashcore.files.numbers import parse_numbers
from dashcore.files.pen_channels import SECONDS_IN, degrees, seconds
from dashcore.ink import Ink

_SEPARATORS = (",", ";", "\t", "|", " ")
_HEADER_WITHIN_LINES = 50
_ROLES = {
    "x": {"x"},
    "y": {"y"},
    "t": {"t", "time", "timestamp", "time stamp", "elapsed", "datetime"},
    "pressure": {"p", "pressure", "force"},
    "azimuth": {"azimuth"},
    "altitude": {"altitude"},
    "stroke": {"stroke", "idx", "trace"},
    "touching": {"down", "state", "status", "button", "button status", "contact", "touching"},
    "lifted": {"up"},
    "sample": {"sample", "signature"},
    "label": {"label", "letter", "class", "symbol"},
    "writer": {"writer", "user", "author"},
}
_FILLER = {"pen", "pos", "position", "coord", "coordinate", "sensor", "spline", "id", "no", "number", "index", "is"}
_UNITS = {"px", "pixel", "pixels", "mm", "cm", "deg", "degrees", "rad", *SECONDS_IN}
_STATES = {"down": "1", "true": "1", "yes": "1", "up": "0", "false": "0", "no": "0"}


@dataclass(frozen=True)
class _Table:
    titles: dict[str, str]
    cells: dict[str, list[str]]
    lines: list[int]

    def numbers(self, role: str) -> Floats:
        return parse_numbers(self.cells[role], self.lines, role)


def read_pen_table(text: str) -> list[Ink] | None:
    table = _find_table(text.splitlines())
    if table is None:
        return None
    channels = _channels(table)
    touching = _touching(table, channels)
    return [
        Ink.from_channels(_from_zero(channels, rows[touching[rows]]), _strokes(table, touching, rows), name)
        for name, rows in _samples(table).items()
    ]


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).casefold())


def _role(title: str) -> str | None:
    words = _words(re.sub(r"[(\[].*", "", title))
    meaning = " ".join(word for word in words if word not in _FILLER and word not in _UNITS)
    return next((role for role, names in _ROLES.items() if meaning in names), None)


def _find_table(lines: list[str]) -> _Table | None:
    try:
        for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
            for separator in _SEPARATORS:
                header = next(csv.reader([line[:5000].strip(" ")], delimiter=separator, skipinitialspace=True), [])
                roles = [_role(title) for title in header]
                if "x" in roles and "y" in roles and (separator != " " or _starts_numbers(lines[number + 1 :])):
                    return _read_rows(lines, number, separator, header)
    except csv.Error as error:
        raise InputError(f"The table cannot be read ({error}). Save it again as CSV.") from error
    return None


def _starts_numbers(lines: list[str]) -> bool:
    """A title such as "Pen x and y" also splits into words at its spaces, but no row of numbers follows it."""
    return bool(re.search(r"\d\s+[-+.\d]", next((line for line in lines if line.strip()), "")))


def _read_rows(lines: list[str], header_line: int, separator: str, header: list[str]) -> _Table:
    places: dict[str, int] = {}
    for place, title in enumerate(header):
        if (role := _role(title)) in places:
            raise InputError(f"Both “{header[places[role]]}” and “{title}” could be {role}. Remove or rename one.")
        if role:
            places[role] = place

    body = (line.strip(" ") for line in lines[header_line + 1 :])
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    rows, numbers = [], []
    for row in reader:
        if not "".join(row).strip() or row == header or row[0].startswith("#"):
            continue
        numbers.append(header_line + 1 + reader.line_num)
        if "".join(row[len(header) :]).strip():
            raise InputError(
                f"Line {numbers[-1]} has {len(row)} values under {len(header)} headings. "
                "If its numbers hold commas, save the table with semicolons between the columns."
            )
        rows.append(row + [""] * (len(header) - len(row)))
    if not rows:
        raise InputError("The table has headings and no points. Export the recording again.")
    cells = {role: [row[place].strip() for row in rows] for role, place in places.items()}
    filled = {role: column for role, column in cells.items() if role in ("x", "y") or any(column)}
    return _Table({role: header[place] for role, place in places.items()}, filled, numbers)


def _channels(table: _Table) -> dict[str, Floats]:
    channels = {"x": table.numbers("x"), "y": table.numbers("y")}
    if "t" in table.cells:
        channels["t"] = _times(table)
    if "pressure" in table.cells and (pressure := table.numbers("pressure")).any():
        channels["pressure"] = pressure
    for angle, full_range in (("azimuth", 360), ("altitude", 90)):
        if angle in table.cells:
            in_degrees = {"deg", "degrees"} & set(_words(table.titles[angle]))
            channels[angle] = table.numbers(angle) if in_degrees else degrees(table.numbers(angle), full_range)
    return channels


def _times(table: _Table) -> Floats:
    cells = table.cells["t"]
    if ":" not in cells[0]:
        unit = next((word for word in _words(table.titles["t"]) if word in SECONDS_IN), None)
        return seconds(table.numbers("t"), unit)
    moments = pd.to_datetime([cell.replace(",", ".") for cell in cells], format="mixed", utc=True, errors="coerce")
    if moments.hasnans:
        first = int(np.argmax(moments.isna()))
        raise InputError(
            f"Line {table.lines[first]} has “{cells[first][:30]}”, which is not a time. Correct that line."
        )
    return (moments - moments[0]).total_seconds().to_numpy()


def _touching(table: _Table, channels: dict[str, Floats]) -> Mask:
    for role in ("touching", "lifted"):
        if role in table.cells:
            states = [_STATES.get(cell.casefold(), cell) for cell in table.cells[role]]
            return (parse_numbers(states, table.lines, table.titles[role]) > 0) == (role == "touching")
    if "pressure" in channels and "stroke" not in table.cells:
        return channels["pressure"] > 0
    return np.ones(len(table.lines), bool)


def _samples(table: _Table) -> dict[str, Array]:
    """The rows of each sample, under a name like a path: writer/label/sample."""
    keys = {role: table.cells[role] for role in ("writer", "label", "sample") if role in table.cells}
    if "sample" in keys and len(set(keys["sample"])) == len(table.lines):
        del keys["sample"]  # Here the column counts points.
    if not keys:
        return {"": np.arange(len(table.lines))}
    # A spreadsheet often names a sample on its first row alone.
    columns = pd.DataFrame(keys).replace("", None).ffill().fillna("")
    names = pd.Series(["/".join(row) for row in columns.itertuples(index=False)])
    return dict(names.groupby(names, sort=False).indices)


def _strokes(table: _Table, touching: Mask, rows: Array) -> Array:
    starts = ~touching[rows]
    if "stroke" in table.cells:
        marks = np.array([table.cells["stroke"][row] for row in rows])
        given = np.flatnonzero(marks != "")
        changes = given[1:][marks[given[1:]] != marks[given[:-1]]]
        if len(changes) < len(rows) - 1:  # Otherwise the column counts points.
            starts[changes] = True
    return np.cumsum(starts)[touching[rows]]


def _from_zero(channels: dict[str, Floats], rows: Array) -> dict[str, Floats]:
    return {name: values[rows] - (values[rows[:1]] if name == "t" else 0) for name, values in channels.items()}
