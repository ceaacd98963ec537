"""A table of features that were measured elsewhere: a row a sample, with its class."""

import numpy as np

from dashcore.base.errors import InputError, naming
from dashcore.formats.label_table import label_columns
from dashcore.formats.numbers import looks_numeric
from dashcore.formats.source import File
from dashcore.formats.tables import SEPARATORS, find_table, words
from dashcore.formats.texts import to_texts
from dashcore.samples.labelled import Measured

_ROW_NUMBERS = {"id", "index", "no", "nr", "number", "row", "unnamed", "fold", "sample", "0"}


def read_feature_table(file: File) -> list[Measured] | None:
    """None where the file is no such table.

    Row numbers are never features: in a sorted table they give the class away.
    """
    with naming(file.name):
        for text in to_texts(file.read()):
            table = find_table(
                text, lambda header: "label" in label_columns(header) and len(header) > 2, SEPARATORS[:-1]
            )
            if table is None:
                continue
            roles = label_columns(table.header)
            features = [
                place
                for place, title in enumerate(table.header)
                if place not in roles.values()
                and not set(words(title)) <= _ROW_NUMBERS
                and np.mean([looks_numeric(cell) for cell in table.cells(place) if cell] or [False]) > 0.5
            ]
            if len(features) < 2:
                continue
            cells = {role: [" ".join(cell.split()) for cell in table.cells(place)] for role, place in roles.items()}
            if "" in cells["label"]:
                raise InputError(
                    f"Line {table.lines[cells['label'].index('')]} has no class. Fill it in, or remove it."
                )
            values, titles = (
                np.column_stack([table.numbers(place) for place in features]),
                tuple(table.header[p] for p in features),
            )
            names = cells.get("file", [f"line {line}" for line in table.lines])
            writers = cells.get("writer", [""] * len(names))
            return [
                Measured(name, label, writer or None, row, titles)
                for name, label, writer, row in zip(names, cells["label"], writers, values, strict=True)
            ]
    return None
