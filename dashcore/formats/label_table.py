"""A table that gives each file its class or its writer."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from dashcore.base.errors import InputError, naming
from dashcore.formats.headings import label_columns
from dashcore.formats.source import File
from dashcore.formats.tables import SEPARATORS, Table, find_table, words
from dashcore.formats.texts import to_documents


class Labels(NamedTuple):
    label: str = ""
    subclass: str = ""
    writer: str = ""
    page: str = ""
    """The one page of the file that the row is about, if any."""


class LabelTable:
    """Rows are matched to files by the end of their paths, in any letter case, with or without the extension."""

    def __init__(self, rows: Sequence[tuple[str, Labels]]) -> None:
        self.rows = rows
        self._labels: dict[tuple[str, ...], set[Labels]] = defaultdict(set)
        self._endings: dict[tuple[str, ...], set[Labels]] = defaultdict(set)
        for name, labels in rows:
            path = _path(name)
            self._labels[path].add(labels)
            for start in range(len(path)):
                self._endings[path[start:]].add(labels)

    def labels_of(self, name: str, page: int | None = None) -> Labels:
        """A row that names only a page holds for any file."""
        path = _path(name)
        bare = (*path[:-1], PurePosixPath(path[-1]).stem) if path else path
        for known in (self._labels, self._endings):
            for ending in (each[start:] for start in range(len(path) + 1) for each in (path, bare)):
                rows = known.get(ending, set())
                found = {row for row in rows if row.page == str(page)} or {row for row in rows if not row.page}
                if len(found) > 1:
                    raise InputError("The table lists it twice with different labels. Remove one of those rows.", name)
                if found:
                    return next(iter(found))
        raise InputError("The table does not list it. Add a row with its file name.", name)


def read_label_table(file: File) -> LabelTable | None:
    """None where the file is no such table."""
    with naming(file.name):
        tables = (find_table(document, _is_header, SEPARATORS[:-1]) for document in to_documents(file.read()))
        rows = [row for table in tables if table for row in _rows(table)]
    return LabelTable(rows) if rows else None


def _rows(table: Table) -> list[tuple[str, Labels]]:
    columns = {role: table.cells(place) for role, place in label_columns(table.header).items()}
    names = columns.pop("file", [""] * len(table.rows))
    rows = [Labels(**{role: " ".join(cells[n].split()) for role, cells in columns.items()}) for n in range(len(names))]
    return [(name, said) for name, said in zip(names, rows, strict=True) if (name or said.page) and any(said[:3])]


def _is_header(header: list[str]) -> bool:
    columns = label_columns(header)
    return (
        ("file" in columns or "page" in columns)
        and ("label" in columns or "writer" in columns)
        and ["x"] not in map(words, header)
    )


def _path(name: str) -> tuple[str, ...]:
    return PurePosixPath(unicodedata.normalize("NFC", name.strip()).replace("\\", "/").casefold()).parts
