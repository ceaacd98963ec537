"""A table of features that were measured elsewhere: a row a sample, with its class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias, get_args

import numpy as np

from dashcore.base.errors import InputError, naming
from dashcore.base.names import one_spelling
from dashcore.formats.headings import class_column, label_columns
from dashcore.formats.numbers import is_missing, looks_numeric
from dashcore.formats.source import File
from dashcore.formats.tables import Table, find_numbers, words
from dashcore.formats.texts import to_documents
from dashcore.samples.labelled import Measured

Role: TypeAlias = Literal["feature", "class", "group", "left out"]
ROLES = get_args(Role)

_NUMBERING = {"id", "index", "idx", "no", "nr", "num", "row", "unnamed", "fold", "serial", "code", "slice"}
_COUNTED = {"number", "sample", "specimen", "object", "case", "0"}
_GROUPS = {"group", "subject", "patient", "participant", "plant", "tree", "batch"}


@dataclass(frozen=True, eq=False)
class FeatureTable:
    name: str
    table: Table

    @cached_property
    def titles(self) -> list[str]:
        """Each column's, made unique."""
        header = self.table.header
        return [t if t and header.count(t) == 1 else f"{t} (column {n})".strip() for n, t in enumerate(header, 1)]

    @cached_property
    def roles(self) -> dict[str, Role]:
        """As its headings and values suggest."""
        label = class_column(self.table)
        groups = (place for place in range(len(self.titles)) if place != label and self._could_be_a_group(place))
        group = label_columns(self.table.header).get("writer", next(groups, None))
        return {
            title: "class" if place == label else "group" if place == group else self._role_of(place)
            for place, title in enumerate(self.titles)
        }

    def rows(self, roles: Mapping[str, Role] | None = None) -> list[Measured]:
        places = self._places(roles or {})
        with naming(self.name):
            if len(places["class"]) != 1 or not places["feature"] or places["group"][1:]:
                raise InputError("It needs one column as the class, at most one as the group, and some as features.")
            labels = one_spelling(self.table.cells(*places["class"]))
            if "" in labels:
                raise InputError(f"Line {self.table.lines[labels.index('')]} has no class. Fill it in, or remove it.")
            values = np.column_stack([self.table.numbers(place) for place in places["feature"]])
        groups = one_spelling(self.table.cells(*places["group"])) if places["group"] else [""] * len(labels)
        named, titles = label_columns(self.table.header).get("file"), tuple(self.titles[n] for n in places["feature"])
        names = [f"{self.name}, line {n}" for n in self.table.lines] if named is None else self.table.cells(named)
        return [
            Measured(name, label, group or None, row, titles)
            for name, label, group, row in zip(names, labels, groups, values, strict=True)
        ]

    def roles_in_words(self, roles: Mapping[str, Role]) -> str:
        listed = {role: ", ".join(self.titles[n] for n in some) for role, some in self._places(roles).items() if some}
        return f"{self.name}. " + " ".join(f"{role.capitalize()}: {titles}." for role, titles in listed.items())

    def _places(self, changes: Mapping[str, Role]) -> dict[Role, list[int]]:
        """A column that is made the class or the group takes that role from the one that had it."""
        taken = {role for title, role in changes.items() if title in self.roles} & {"class", "group"}
        chosen = [changes.get(title, "left out" if role in taken else role) for title, role in self.roles.items()]
        return {role: [place for place, each in enumerate(chosen) if each == role] for role in ROLES}

    def _could_be_a_group(self, place: int) -> bool:
        title = set(words(self.table.header[place])) - _NUMBERING
        return bool(title) and title <= _GROUPS and 1 < len(set(self.table.cells(place))) < len(self.table.rows)

    def _role_of(self, place: int) -> Role:
        cells = [cell for cell in self.table.cells(place) if not is_missing(cell)]
        title = words(self.table.header[place])
        if np.mean([*map(looks_numeric, cells)] or [False]) <= 0.5 or _numbers_the_rows(title, cells):
            return "left out"
        return "feature"


def _numbers_the_rows(title: Sequence[str], cells: Sequence[str]) -> bool:
    """In a sorted table, such a column gives the class away. It is known by its heading, or by counting up."""
    if set(title) <= _NUMBERING | _COUNTED or (title[-1] in _NUMBERING | {"number"} and all(map(str.isdigit, cells))):
        return True
    if len(cells) < 10 or not all(cell.isascii() and cell.isdigit() and len(cell) < 18 for cell in cells):
        return False
    return bool(np.mean(np.diff([*map(int, cells)]) == 1) > 0.7)


def read_feature_tables(file: File) -> list[FeatureTable]:
    """Each sheet that has headings, a class and two columns of numbers, of which one may only number the rows."""
    with naming(file.name):
        tables = [find_numbers(document) for document in to_documents(file.read())]
    names = [f"{file.name}, sheet {n}" for n in range(1, len(tables) + 1)] if tables[1:] else [file.name]
    found = [FeatureTable(name, table) for name, table in zip(names, tables, strict=True) if table]
    return [each for each in found if {"class", "feature"} <= set(each.roles.values())]
