"""Numbers as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError

_PLAIN = str.maketrans({"−": "-", "'": None, "’": None, " ": None, "\u00a0": None, "\u202f": None})
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}


def parse_numbers(cells: Sequence[str], lines: Sequence[int], column: str, row_name: str = "Line") -> Floats:
    """One column of text, with a decimal point or comma and perhaps marks between the thousands."""
    try:
        values = np.array(cells, dtype=float)
    except ValueError:
        values = _parse_local([_plain(cell) for cell in cells], lines, column)
    else:
        _refuse_if_ambiguous(cells, lines, column, ".")
    if not np.isfinite(values).all():
        first = int(np.argmin(np.isfinite(values)))
        found = (
            f"“{cells[first][:30]}” for {column}, which is not a number" if cells[first] else f"no value for {column}"
        )
        raise InputError(f"{row_name} {lines[first]} has {found}. Correct or remove it.")
    return values


def looks_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.,]*\d[.]?([eE][-+]?\d+)?", _plain(cell)))


def unambiguous(value: float) -> str:
    """With a fourth decimal, 1.234 cannot be taken for a number with a thousands separator."""
    return str(int(value)) if value.is_integer() else re.sub(r"\.\d{3}$", r"\g<0>0", repr(value))


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_PLAIN)


def _parse_local(cells: list[str], lines: Sequence[int], column: str) -> Floats:
    readings = [np.array([_number(cell, decimal) for cell in cells]) for decimal in ",."]
    _refuse_if_ambiguous(cells, lines, column, ",")
    return max(readings, key=lambda values: np.isfinite(values).sum())


def _number(cell: str, decimal: str) -> float:
    thousands = "," if decimal == "." else "."
    if thousands in cell and not _GROUPED[decimal].fullmatch(cell):
        return np.nan
    try:
        return float(cell.replace(thousands, "").replace(decimal, "."))
    except ValueError:
        return np.nan


def _refuse_if_ambiguous(cells: Sequence[str], lines: Sequence[int], column: str, mark: str) -> None:
    """Among whole numbers, 1,234 and 1.234 may each be a thousand times larger than they look."""
    if mark not in "".join(cells):
        return
    either = re.compile(rf"[-+]?[1-9]\d{{0,2}}\{mark}\d{{3}}")
    marked = []
    for index, cell in enumerate(cells):
        if mark in cell:
            if not either.fullmatch(cell):
                return
            marked.append(index)
    # Three decimals throughout are a common export. They are in doubt only beside hundreds that have none.
    if 0 < len(marked) < len(cells) and (mark == "," or any(len(cell) == 3 and cell.isdigit() for cell in cells)):
        raise InputError(
            f"Line {lines[marked[0]]} has “{cells[marked[0]]}” for {column}, where “{mark}” could mark decimals or "
            "thousands. Save the table without thousands separators."
        )
