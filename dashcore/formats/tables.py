"""Tables as people save them: any usual separator, under any titles, with empty rows."""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, TypeAlias, cast

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.formats.numbers import Cell, decimal_mark_of, looks_numeric, parse_numbers

SEPARATORS = (",", ";", "\t", "|", " ")
_HEADER_WITHIN_LINES = 50
_UNIT = re.compile(r"[(\[]?(|[-%°]|[mcµμu]?[ms]|px|pixels?|k?g|N|deg|degrees|rad|sec|seconds|units?)[)\]]?")

Grid: TypeAlias = list[list[Cell]]
Document: TypeAlias = str | Grid
"""A file's text, or a sheet of a workbook."""


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: Grid
    lines: list[int]
    """Each row's line in the file, for messages."""
    row_name: str = "Line"

    def cells(self, column: int) -> list[str]:
        return [as_text(row[column]) for row in self.rows]

    def numbers(self, column: int) -> Floats:
        cells = [cell.strip() if isinstance(cell := row[column], str) else cell for row in self.rows]
        return parse_numbers(cells, self.lines, f"“{self.header[column]}”", self.row_name, lambda: self.decimal_mark)

    def only(self, rows: Iterable[int]) -> "Table":
        places = list(rows)
        return replace(self, rows=[self.rows[row] for row in places], lines=[self.lines[row] for row in places])

    @cached_property
    def decimal_mark(self) -> str | None:
        return decimal_mark_of(cell for row in self.rows[:1000] for cell in row if isinstance(cell, str))


def as_text(cell: Cell) -> str:
    return cell.strip() if isinstance(cell, str) else str(int(cell)) if cell.is_integer() else repr(cell)


def words(title: str) -> list[str]:
    """Of a heading, in lower case: "penDown" and "Pen_down" are both pen, down."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).casefold())


def find_table(
    document: Document, is_header: Callable[[list[str]], bool], separators: Collection[str] = SEPARATORS
) -> Table | None:
    """The table under the first line that some separator splits into the wanted headings."""
    lines = _lines_of(document)
    try:
        for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
            for separator in separators:
                header = _split(line, separator)
                if is_header(header) and _rows_follow(lines[number + 1 : number + 20], separator):
                    return _read_rows(lines, number + 1, separator, header)
    except csv.Error as error:
        raise InputError(f"The table cannot be read ({error}). Save it again as CSV.") from error
    return None


def find_numbers(document: Document) -> Table | None:
    """Any table that is mostly numbers, under its own headings if it has some."""
    lines = _lines_of(document)
    top = enumerate(lines[:_HEADER_WITHIN_LINES])
    filled = [number for number, line in top if "".join(map(str, line)).strip(" \t,;")]
    with suppress(csv.Error):
        for place, number in enumerate(filled[:-1]):
            # The comma comes late here, as beside another separator it is a decimal mark.
            for separator in (";", "\t", "|", ",", " "):
                first, second = (_split(lines[each], separator) for each in filled[place : place + 2])
                if len(first) == len(second) and all(sum(map(looks_numeric, row)) >= 2 for row in (first, second)):
                    above = [(each + 1, _split(lines[each], separator)) for each in reversed(filled[:place])]
                    start, header = _headings_among(above, len(first)) or (number, [""] * len(first))
                    return _read_rows(lines, start, separator, header)
    return None


def _headings_among(above: list[tuple[int, list[str]]], width: int) -> tuple[int, list[str]] | None:
    """From the nearest line up. Units, and first rows with gaps, can stand between the headings and the numbers."""
    found = None
    for found in takewhile(lambda line: len(line[1]) == width, above):
        if not (_are_units(found[1]) or any(map(looks_numeric, found[1]))):
            break
    return found


def _are_units(row: Sequence[Cell]) -> bool:
    return all(_UNIT.fullmatch(as_text(cell)) for cell in row)


def _lines_of(document: Document) -> Sequence[str | list[Cell]]:
    return re.split(r"\r\n|\r|\n", document) if isinstance(document, str) else document


def _split(line: str | list[Cell], separator: str) -> list[str]:
    if isinstance(line, str):
        line = [*next(csv.reader([line[:100_000].strip(" ")], delimiter=separator, skipinitialspace=True), [])]
    return [as_text(cell) for cell in line]


def _numbered_rows(lines: Sequence[str | list[Cell]], first: int, separator: str) -> Iterator[tuple[int, list[Any]]]:
    if lines and not isinstance(lines[0], str):
        return enumerate(cast(Grid, lines[first:]), first + 1)
    texts = (line.strip(" ") + "\n" for line in cast(list[str], lines[first:]))
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    return ((first + reader.line_num, row) for row in reader)


def _read_rows(lines: Sequence[str | list[Cell]], first: int, separator: str, header: list[str]) -> Table:
    table, width = Table(header, [], []), len(header)
    for line, row in _numbered_rows(lines, first, separator):
        if not "".join(map(str, row)).strip() or row == header or str(row[0]).startswith("# "):
            continue
        table.lines.append(line)
        if len(row) > width and "".join(map(str, row[width:])).strip():
            raise InputError(
                f"Line {line} has {len(row)} values under {width} headings. "
                "If its values hold commas, save the table with semicolons between the columns."
            )
        table.rows.append(row[:width] + [""] * (width - len(row)))
    if len(table.rows) > 1 and _are_units(table.rows[0]):
        header[:] = [f"{title} ({unit})" for title, unit in zip(header, table.rows.pop(0), strict=True)]
        del table.lines[0]
    if not table.rows:
        raise InputError("The table has headings and no rows. Export it again.")
    return table


def _rows_follow(lines: Sequence[str | list[Cell]], separator: str) -> bool:
    """A title such as "Pen x and y" also splits into words at its spaces, but no row of numbers follows it."""
    first = next((line for line in lines if isinstance(line, str) and line.strip()), "")
    return separator != " " or bool(re.search(r"\d +[-+.\d]", first))
