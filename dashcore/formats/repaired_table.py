"""A repaired recording as the user's own table, with its units, its direction of y and its other columns."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd

from dashcore.base.arrays import Floats, Ints, Mask
from dashcore.base.errors import InputError
from dashcore.formats.export import ink_table
from dashcore.formats.numbers import is_missing, looks_numeric
from dashcore.formats.pen.json_strokes import json_tables
from dashcore.formats.pen.table import table_to_assign
from dashcore.formats.source import File
from dashcore.formats.tables import Document, Table, as_text
from dashcore.formats.texts import to_documents
from dashcore.samples.ink import Ink

_MOST_STATES = 6
"""A column with no more values than this holds states, such as a button's, between which nothing lies."""


def repaired_table(file: File | None, original: Ink, repaired: Ink, added: Mask) -> pd.DataFrame:
    """Every row of the sample as it was, and the new ones, which a last column marks."""
    documents = to_documents(file.read()) if file else []
    for table in (each for document in documents for each in _tables(document)) if original.lines is not None else ():
        if (merged := _merged(table, original, repaired, added)) is not None:
            return merged
    is_y_up = any(isinstance(each, str) and ".PEN_DOWN" in each for each in documents)
    return ink_table(repaired.flipped() if is_y_up else repaired).assign(added=added.astype(int))


def _tables(document: Document) -> Iterator[Table]:
    if isinstance(document, str) and (found := json_tables(document)):
        yield from (table for table, _ in found)
    elif table := table_to_assign(document):
        yield table


def _merged(table: Table, original: Ink, repaired: Ink, added: Mask) -> pd.DataFrame | None:
    """None if the ink is not from this table."""
    assert original.lines is not None
    if not np.isin(original.lines, table.lines).all():
        return None
    rows = np.searchsorted(table.lines, original.lines)
    own = table.only(rows.tolist())
    numbers = _numeric_columns(own)
    x, y = (_column_of(values, numbers) for values in (original.x, original.y))
    if x is None or y is None:
        return None
    before = np.cumsum(~added)[added] - 1
    count = np.bincount(before)[before]
    order = np.flatnonzero(added) - np.flatnonzero(~added)[before]
    positions = {x[0]: x[1] * repaired.x[added], y[0]: y[1] * repaired.y[added]}
    columns = [
        _as_written(positions[place], own.cells(place), table.decimal_mark, finest=True)
        if place in positions
        else _between(own.cells(place), numbers.get(place), before, order / (count + 1), table.decimal_mark)
        for place in range(len(table.header))
    ]
    new_rows = dict[int, list[list[str]]]()
    for point, row in zip(before.tolist(), zip(*columns, strict=True), strict=True):
        new_rows.setdefault(point, []).append(list(row))
    header = [title or _title(place, numbers, original, x[0], y[0]) for place, title in enumerate(table.header)]
    return pd.DataFrame(_in_place(table, rows, new_rows), columns=[*header, "added"])


def _in_place(table: Table, rows: Ints, new_rows: dict[int, list[list[str]]]) -> Iterator[list[object]]:
    """A row that had lost its position takes one, and keeps whatever else it had."""
    for point, (row, following) in enumerate(zip(rows.tolist(), [*rows[1:].tolist(), rows[-1] + 1], strict=True)):
        yield [*map(as_text, table.rows[row]), 0]
        between, new = [[*map(as_text, each)] for each in table.rows[row + 1 : following]], new_rows.get(point, [])
        if new and len(new) == len(between):
            for old, filled in zip(between, new, strict=True):
                yield [*(ours if is_missing(theirs) else theirs for theirs, ours in zip(old, filled, strict=True)), 1]
        else:
            yield from ([*each, int(bool(new))] for each in new or between)


def _numeric_columns(table: Table) -> dict[int, Floats]:
    found = {}
    for place in range(len(table.header)):
        with suppress(InputError):
            found[place] = table.numbers(place)
    return found


def _column_of(values: Floats, numbers: dict[int, Floats]) -> tuple[int, int] | None:
    """Its place, and its sign there."""
    return next(
        ((n, sign) for sign in (1, -1) for n, each in numbers.items() if np.array_equal(sign * each, values)), None
    )


def _between(cells: list[str], numbers: Floats | None, before: Ints, shares: Floats, mark: str | None) -> list[str]:
    if numbers is None or len(set(cells)) <= _MOST_STATES:
        return [cells[point + 1] if numbers is not None else cells[point] for point in before.tolist()]
    first, rise = numbers[before], numbers[before + 1] - numbers[before]
    passes_north = np.abs(rise) > 0.9 * np.ptp(numbers)
    return _as_written(first + rise * np.where(passes_north, shares.round(), shares), cells, mark)


def _as_written(values: Floats, cells: list[str], mark: str | None, finest: bool = False) -> list[str]:
    """With as many decimals as the column has. A position gets at least two."""
    fractions = (cell.rpartition(mark or ".") for cell in cells if looks_numeric(cell))
    decimals = max(max((len(digits) for _, found, digits in fractions if found), default=0), 2 * finest)
    return [f"{value:.{min(decimals, 9)}f}".replace(".", mark or ".") for value in values.tolist()]


def _title(place: int, numbers: dict[int, Floats], ink: Ink, x: int, y: int) -> str:
    """For a column without a heading, by the channel that it rises and falls with."""
    if place in (x, y):
        return "xy"[place == y]
    column = numbers.get(place, np.zeros(1))
    for name, values in list(ink.channels.items())[2:] if np.ptp(column) else ():
        if np.ptp(values) and np.corrcoef(column, values)[0, 1] > 0.99999:
            return name
    return "button" if len(set(column.tolist())) <= _MOST_STATES and np.ptp(column) else f"column {place + 1}"
