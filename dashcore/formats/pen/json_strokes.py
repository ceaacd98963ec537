"""Pen data in JSON: signature_pad's, Quick Draw's, columns as arrays, and lists of points."""

import json
import re
from typing import Any

from dashcore.base import limits
from dashcore.base.errors import InputError
from dashcore.formats.numbers import unambiguous
from dashcore.formats.pen.table import guess_columns, role_of, table_inks
from dashcore.formats.tables import Table
from dashcore.samples.ink import Ink

Columns = dict[str, list[Any]]
_NO_STROKES = "This JSON holds no pen strokes. It needs x and y, as arrays or in a list of points."
_SPLIT = "Split it into several files."
_BLANKS = re.compile(r"\s*")


def read_json(text: str) -> list[Ink] | None:
    if not re.match(r'\s*(\{\s*["}]|\[\s*[\[{\]])', text):
        return None
    # Counted before parsing, which takes twenty times the file's size in memory.
    limits.check(text.count("[") + text.count("{"), limits.JSON_LISTS, "lists and objects", _SPLIT)
    limits.check(text.count(","), limits.JSON_VALUES, "values", _SPLIT)
    try:
        documents = _documents(text)
        if len(documents) == 1 and isinstance(documents[0], list) and all("drawing" in each for each in documents[0]):
            documents = documents[0]
        found = [_drawing(document) for document in documents]
        points = sum(max(map(len, stroke.values())) for strokes, _ in found for stroke in strokes)
        limits.check(points, limits.POINTS, "points", _SPLIT)
        inks = [ink for strokes, word in found for ink in _inks(strokes, word)]
    except json.JSONDecodeError as error:
        raise InputError(f"Its JSON is broken or cut short at line {error.lineno}. Export it again.") from error
    except InputError:
        raise
    except (TypeError, ValueError, KeyError, IndexError, AttributeError, RecursionError) as error:
        raise InputError(_NO_STROKES) from error
    if not inks:
        raise InputError(_NO_STROKES)
    return inks


def _documents(text: str) -> list[Any]:
    """One, or one a line."""
    decoder, documents, place = json.JSONDecoder(), [], 0
    while (blanks := _BLANKS.match(text, place)) and blanks.end() < len(text):
        document, place = decoder.raw_decode(text, blanks.end())
        documents.append(document)
    return documents


def _drawing(document: Any) -> tuple[list[Columns], str]:
    """The strokes, and the word that Quick Draw says they show."""
    if isinstance(document, dict) and isinstance(document.get("drawing"), list):
        return [dict(zip("xyt", stroke, strict=False)) for stroke in document["drawing"]], str(document.get("word", ""))
    return _strokes(document), ""


def _inks(strokes: list[Columns], word: str) -> list[Ink]:
    if not strokes:
        raise InputError(_NO_STROKES)
    header = [name for name in strokes[0] if all(name in stroke for stroke in strokes)]
    if "buttons" in header and "button" in header:
        header.remove("button")  # In Pointer Events, `button` is the one that just changed.
    if "buttons" in header:
        for stroke in strokes:
            stroke["buttons"] = [_tip(held) for held in stroke["buttons"]]
    numbered = len(strokes) > 1 and "stroke" not in map(role_of, header)
    rows = [
        [*("" if value is None else _text(value) for value in point), *[str(number)] * numbered]
        for number, stroke in enumerate(strokes)
        for point in zip(*(stroke[name] for name in header), strict=True)
    ]
    table = Table([*header, *["stroke"] * numbered], rows, list(range(1, len(rows) + 1)), row_name="Point")
    inks = table_inks(table, guess_columns(table.header))
    if word:
        inks[0].label = word
    return inks


def _strokes(node: Any) -> list[Columns]:
    """The columns of each stroke, wherever in the document they are."""
    if isinstance(node, dict):
        arrays = {name: values for name, values in node.items() if isinstance(values, list) and role_of(name)}
        if {"x", "y"} <= set(map(role_of, arrays)):
            return [arrays]
        # Metadata may hold an x and a y too, such as their ranges.
        return max(map(_strokes, node.values()), key=_size, default=[])
    if not isinstance(node, list) or not node:
        return []
    first = node[0]
    if isinstance(first, dict) and {"x", "y"} <= {
        role_of(name) for name, value in first.items() if not isinstance(value, list)
    }:
        return [{name: [point.get(name) for point in node] for name in first if role_of(name)}]
    if isinstance(first, list) and len(first) == 2 and all(isinstance(value, int | float) for value in first):
        return [dict(zip("xy", map(list, zip(*node, strict=True)), strict=True))]
    return [stroke for item in node for stroke in _strokes(item)]


def _tip(buttons: Any) -> Any:
    """Pointer Events give the tip the lowest bit. The side button and the eraser have others, and leave no ink."""
    whole = re.fullmatch(r"(\d+)(\.0*)?", str(buttons))
    return int(whole[1]) & 1 if whole else buttons


def _size(strokes: list[Columns]) -> int:
    return sum(len(column) for stroke in strokes for column in stroke.values())


def _text(value: Any) -> str:
    return unambiguous(value) if isinstance(value, float) else str(value)
