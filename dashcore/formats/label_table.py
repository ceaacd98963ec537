"""A table that gives each file its class or its writer."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from dashcore.base.errors import InputError, naming
from dashcore.formats.source import File
from dashcore.formats.tables import SEPARATORS, find_table, words
from dashcore.formats.texts import to_texts

_HEADINGS = {
    "file": ("file", "filename", "image", "picture", "photo", "path", "sample", "scan", "signature", "id", "name"),
    "label": ("label", "class", "category", "type", "kind", "target", "species", "shape", "letter", "symbol"),
    "subclass": ("subclass", "variety"),
    "writer": ("writer", "author", "person", "signer", "user", "signatory"),
    "page": ("page",),
}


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
        for text in to_texts(file.read()):
            if table := find_table(text, _is_header, SEPARATORS[:-1]):
                columns = {role: table.cells(place) for role, place in label_columns(table.header).items()}
                names = columns.pop("file", [""] * len(table.rows))
                rows = [
                    Labels(**{role: " ".join(cells[row].split()) for role, cells in columns.items()})
                    for row in range(len(names))
                ]
                return LabelTable(
                    [
                        (name, labels)
                        for name, labels in zip(names, rows, strict=True)
                        if (name or labels.page) and any(labels[:3])
                    ]
                )
    return None


def label_columns(header: list[str]) -> dict[str, int]:
    titles = [[word for word in words(title) if word not in ("name", "id")] or words(title) for title in header]
    found: dict[str, int] = {}
    for role, names in _HEADINGS.items():
        matches = [place for name in names for place, title in enumerate(titles) if title[-1:] == [name]]
        if matches:
            found[role] = matches[0]
    if set(found) - {"page"} == {"file"} and ["name"] in titles and titles[found["file"]] != ["name"]:
        found["label"] = titles.index(["name"])
    return found


def _is_header(header: list[str]) -> bool:
    columns = label_columns(header)
    return (
        ("file" in columns or "page" in columns)
        and ("label" in columns or "writer" in columns)
        and ["x"] not in map(words, header)
    )


def _path(name: str) -> tuple[str, ...]:
    return PurePosixPath(unicodedata.normalize("NFC", name.strip()).replace("\\", "/").casefold()).parts
