"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import TypeAlias, cast

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError

_PLAIN = str.maketrans({"−": "-", "'": None, "’": None, " ": None, "\u00a0": None, "\u202f": None})
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
_SURELY_DECIMAL = {
    mark: re.compile(rf"[-+]?(\d*\{mark}(\d{{1,2}}|\d{{4,}})|(0?|\d{{4,}})\{mark}\d{{3}})") for mark in ".,"
}
_MISSING = {"", "nan", "-nan", "na", "n/a", "#n/a", "null", "none"}

Cell: TypeAlias = str | float
"""JSON and spreadsheets say which of their values are numbers."""


def parse_numbers(
    cells: Sequence[Cell],
    lines: Sequence[int],
    column: str,
    row_name: str = "Line",
    decimal_mark: Callable[[], str | None] = lambda: None,
) -> Floats:
    """One column, with a decimal point or comma and perhaps marks between the thousands.

    Where the column alone cannot tell which mark is which, `decimal_mark` is asked for that of its table.
    """
    if set(map(type, cells)) <= {str}:
        values = _parse_texts(cast(Sequence[str], cells), lines, column, decimal_mark)
    else:
        places = [place for place, cell in enumerate(cells) if isinstance(cell, str)]
        values = np.array([0.0 if isinstance(cell, str) else cell for cell in cells])
        values[places] = _parse_texts([str(cells[n]) for n in places], [lines[n] for n in places], column, decimal_mark)
    if not np.isfinite(values).all():
        first = int(np.argmin(np.isfinite(values)))
        cell = str(cells[first])[:30]
        found = f"“{cell}” for {column}, which is not a number" if cell else f"no value for {column}"
        raise InputError(f"{row_name} {lines[first]} has {found}. Correct or remove it.")
    return values


def looks_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.,]*\d[.]?([eE][-+]?\d+)?", _plain(cell)))


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING


def decimal_mark_of(cells: Iterable[str]) -> str | None:
    """The one mark that some cells surely use for decimals."""
    marks = {mark for cell in cells for mark, pattern in _SURELY_DECIMAL.items() if pattern.fullmatch(cell.strip())}
    return marks.pop() if len(marks) == 1 else None


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_PLAIN)


def _parse_texts(cells: Sequence[str], lines: Sequence[int], column: str, mark_of: Callable[[], str | None]) -> Floats:
    with suppress(ValueError):
        values = np.array(cells, dtype=float)
        if not _doubtful(cells, "."):
            return values
    cells = [_plain(cell) for cell in cells]
    readings = {decimal: np.array([_number(cell, decimal) for cell in cells]) for decimal in ".,"}
    for mark in ".,":
        if doubtful := _doubtful(cells, mark):
            return readings[mark_of() or _unless_ambiguous(mark, doubtful, cells, lines, column)]
    return max(readings.values(), key=lambda values: np.isfinite(values).sum())


def _number(cell: str, decimal: str) -> float:
    thousands = "," if decimal == "." else "."
    if thousands in cell and not _GROUPED[decimal].fullmatch(cell):
        return np.nan
    try:
        return float(cell.replace(thousands, "").replace(decimal, "."))
    except ValueError:
        return np.nan


def _doubtful(cells: Sequence[str], mark: str) -> list[int]:
    """The cells that have the mark, if in all of them it could stand for decimals or for thousands."""
    if mark not in (whole := "".join(cells)) or ",."[".,".index(mark)] in whole:
        return []
    either, marked = re.compile(rf"[-+]?[1-9]\d{{0,2}}\{mark}\d{{3}}"), (n for n, c in enumerate(cells) if mark in c)
    found = list(takewhile(lambda place: either.fullmatch(cells[place]), marked))
    return found if len(found) == whole.count(mark) else []


def _unless_ambiguous(mark: str, marked: list[int], cells: Sequence[str], lines: Sequence[int], column: str) -> str:
    """Three decimals throughout are a common export. They are in doubt only beside whole numbers."""
    if len(marked) < len(cells) and (mark == "," or any(len(cell) == 3 and cell.isdigit() for cell in cells)):
        raise InputError(
            f"Line {lines[marked[0]]} has “{cells[marked[0]]}” for {column}, where “{mark}” could mark decimals or "
            "thousands. Save the table without thousands separators."
        )
    return mark
