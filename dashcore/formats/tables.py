"""Tables as people save them: any usual separator, under any titles, with empty rows."""

import csv
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.formats.numbers import looks_numeric, parse_numbers

SEPARATORS = (",", ";", "\t", "|", " ")
_HEADER_WITHIN_LINES = 50
_UNIT = re.compile(r"[(\[]?(|[-%°]|[mcµμu]?[ms]|px|pixels?|k?g|N|deg|degrees|rad|sec|seconds|units?)[)\]]?")


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    """Each row's line in the file, for messages."""
    row_name: str = "Line"

    def cells(self, column: int) -> list[str]:
        return [row[column].strip() for row in self.rows]

    def numbers(self, column: int) -> Floats:
        return parse_numbers(self.cells(column), self.lines, f"“{self.header[column]}”", self.row_name)


def words(title: str) -> list[str]:
    """Of a heading, in lower case: "penDown" and "Pen_down" are both pen, down."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).casefold())


def find_table(
    text: str, is_header: Callable[[list[str]], bool], separators: Collection[str] = SEPARATORS
) -> Table | None:
    """The table under the first line that some separator splits into the wanted headings."""
    lines = re.split(r"\r\n|\r|\n", text)
    try:
        for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]):
            for separator in separators:
                header = split_line(line, separator)
                if is_header(header) and _rows_follow(lines[number + 1 : number + 20], separator):
                    return read_rows(lines, number + 1, separator, header)
    except csv.Error as error:
        raise InputError(f"The table cannot be read ({error}). Save it again as CSV.") from error
    return None


def find_numbers(text: str) -> Table | None:
    """Any table that is mostly numbers, under its own headings if it has some."""
    lines = re.split(r"\r\n|\r|\n", text)
    filled = [number for number, line in enumerate(lines[:_HEADER_WITHIN_LINES]) if line.strip(" \t,;")]
    with suppress(csv.Error):
        for place, number in enumerate(filled[:-1]):
            # The comma comes late here, as beside another separator it is a decimal mark.
            for separator in (";", "\t", "|", ",", " "):
                first, second = (split_line(lines[each], separator) for each in filled[place : place + 2])
                if len(first) == len(second) and all(sum(map(looks_numeric, row)) >= 2 for row in (first, second)):
                    above = split_line(lines[filled[place - 1]], separator) if place else []
                    return read_rows(lines, number, separator, above if len(above) == len(first) else [""] * len(first))
    return None


def split_line(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[:100_000].strip(" ")], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def read_rows(lines: list[str], first: int, separator: str, header: list[str]) -> Table:
    reader = csv.reader((line.strip(" ") + "\n" for line in lines[first:]), delimiter=separator, skipinitialspace=True)
    table, width = Table(header, [], []), len(header)
    for row in reader:
        if not "".join(row).strip() or row == header or row[0].startswith("# "):
            continue
        table.lines.append(first + reader.line_num)
        if "".join(row[width:]).strip():
            raise InputError(
                f"Line {table.lines[-1]} has {len(row)} values under {width} headings. "
                "If its values hold commas, save the table with semicolons between the columns."
            )
        table.rows.append(row[:width] + [""] * (width - len(row)))
    if len(table.rows) > 1 and _are_units(table.rows[0]):
        header[:] = [f"{title} ({unit})" for title, unit in zip(header, table.rows.pop(0), strict=True)]
        del table.lines[0]
    if not table.rows:
        raise InputError("The table has headings and no rows. Export it again.")
    return table


def _are_units(row: list[str]) -> bool:
    return all(_UNIT.fullmatch(cell.strip()) for cell in row)


def _rows_follow(lines: list[str], separator: str) -> bool:
    """A title such as "Pen x and y" also splits into words at its spaces, but no row of numbers follows it."""
    first = next((line for line in lines if line.strip()), "")
    return separator != " " or bool(re.search(r"\d +[-+.\d]", first))
