"""Pen data in JSON: signature_pad's, Quick Draw's, columns as arrays, and lists of points. Any other is refused."""

import json
import re
from typing import Any, NamedTuple

import numpy as np

from dashcore.base import limits
from dashcore.base.errors import InputError
from dashcore.formats.numbers import Cell
from dashcore.formats.pen.erasing import after_erasing
from dashcore.formats.pen.table import guess_columns, role_of, table_inks
from dashcore.formats.tables import Table, words
from dashcore.samples.ink import Ink

_NO_STROKES = "This JSON holds no pen strokes. It needs x and y, as arrays or in a list of points."
_SPLIT = "Split it into several files."
_BLANKS = re.compile(r"\s*")
_PLACING = {"x", "y", "left", "top", "angle", "rotation", "transform", "matrix", "offset", "deleted", "erased"}
"""Beside a stroke's points, these move it or take it away, in a manner that only its own program knows."""
_WHITE = re.compile(r"white|#f{3}|#f{6}|rgba?\(255, ?255, ?255(, ?1)?\)", re.IGNORECASE)


class _Stroke(NamedTuple):
    columns: dict[str, list[Any]]
    about: dict[str, Any]
    """What stands beside its points."""

    @property
    def length(self) -> int:
        return max(map(len, self.columns.values()))


def read_json(text: str) -> list[Ink] | None:
    if (tables := json_tables(text)) is None:
        return None
    inks = []
    for table, word in tables:
        found = table_inks(table, guess_columns(table.header))
        found[0].label = word or found[0].label
        inks += found
    return inks


def json_tables(text: str) -> list[tuple[Table, str]] | None:
    """Each drawing's points, and the word that Quick Draw says they show."""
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
        limits.check(sum(each.length for strokes, _ in found for each in strokes), limits.POINTS, "points", _SPLIT)
        tables = [(_table(strokes), word) for strokes, word in found]
    except json.JSONDecodeError as error:
        raise InputError(f"Its JSON is broken or cut short at line {error.lineno}. Export it again.") from error
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(_NO_STROKES) from error
    if not tables:
        raise InputError(_NO_STROKES)
    return tables


def _unknown_layout(because: str) -> InputError:
    return InputError(f"Its JSON has a layout that is not known: {because}. Export it as SVG, CSV or a picture.")


def _documents(text: str) -> list[Any]:
    """One, or one a line."""
    decoder, documents, place = json.JSONDecoder(), [], 0
    while (blanks := _BLANKS.match(text, place)) and blanks.end() < len(text):
        document, place = decoder.raw_decode(text, blanks.end())
        documents.append(document)
    return documents


def _drawing(document: Any) -> tuple[list[_Stroke], str]:
    if isinstance(document, dict) and isinstance(drawing := document.get("drawing"), list):
        return [_Stroke(dict(zip("xyt", each, strict=False)), {}) for each in drawing], str(document.get("word", ""))
    return _strokes(document, {}), ""


def _strokes(node: Any, about: dict[str, Any]) -> list[_Stroke]:
    """Wherever in the document they are."""
    if isinstance(node, dict):
        arrays = {name: values for name, values in node.items() if isinstance(values, list)}
        if {"x", "y"} <= set(map(role_of, arrays)):
            length = len(next(values for name, values in arrays.items() if role_of(name) == "x"))
            return [_Stroke({n: each for n, each in arrays.items() if role_of(n) or len(each) == length}, node)]
        return _only_drawing({name: _strokes(value, node) for name, value in node.items()}, node)
    if not isinstance(node, list) or not node:
        return []
    first = node[0]
    if isinstance(first, dict) and {"x", "y"} <= {
        role_of(name) for name, v in first.items() if not isinstance(v, list)
    }:
        if nested := next((name for name, value in first.items() if isinstance(value, list) and value), None):
            raise _unknown_layout(f"its points hold a list called “{nested[:30]}”")
        names = dict.fromkeys(name for point in node for name in point)
        return [_Stroke({name: [point.get(name) for point in node] for name in names}, about)]
    if isinstance(first, list) and len(first) == 2 and all(isinstance(value, int | float) for value in first):
        return [_Stroke(dict(zip("xy", map(list, zip(*node, strict=True)), strict=True)), about)]
    return [stroke for item in node for stroke in _strokes(item, {})]


def _only_drawing(found: dict[str, list[_Stroke]], node: dict[str, Any]) -> list[_Stroke]:
    """Metadata may hold an x and a y too, such as their ranges. Two real drawings cannot be told apart."""
    sizes = {name: sum(stroke.length for stroke in strokes) for name, strokes in found.items() if strokes}
    if len(large := [name for name, size in sizes.items() if size > 4]) > 1:
        raise _unknown_layout(f"both “{large[0][:30]}” and “{large[1][:30]}” hold points")
    if large and (placing := next((n for n, v in node.items() if v and _PLACING & set(words(n))), None)):
        raise _unknown_layout(f"“{placing[:30]}” stands beside its points")
    return found[max(sizes, key=sizes.__getitem__)] if sizes else []


def _table(strokes: list[_Stroke]) -> Table:
    strokes = _without_the_erased(strokes)
    if not strokes:
        raise InputError(_NO_STROKES)
    header = [name for name in strokes[0].columns if all(name in stroke.columns for stroke in strokes)]
    if "buttons" in header and "button" in header:
        header.remove("button")  # In Pointer Events, `button` is the one that just changed.
    for stroke in strokes if "buttons" in header else ():
        stroke.columns["buttons"] = [_tip(held) for held in stroke.columns["buttons"]]
    roles = set(map(role_of, header))
    if len(strokes) == 1 and not roles & {"stroke", "touching", "lifted"}:
        _refuse_unknown_marks(strokes[0])
    numbered = len(strokes) > 1 and "stroke" not in roles
    rows: list[list[Cell]] = [
        [*map(_cell, point), *[float(number)] * numbered]
        for number, stroke in enumerate(strokes, 1)
        for point in zip(*(stroke.columns[name] for name in header), strict=True)
    ]
    return Table([*header, *["stroke"] * numbered], rows, list(range(1, len(rows) + 1)), row_name="Point")


def _refuse_unknown_marks(stroke: _Stroke) -> None:
    """A word or a flag that changes along one long list of points most likely says where strokes begin."""
    for name, values in stroke.columns.items():
        marks = {value for value in values if value is None or isinstance(value, str | bool)}
        if role_of(name) is None and 1 < len(marks) < 6 and "empty" not in words(name):
            raise _unknown_layout(f"“{name[:30]}” changes from point to point")


def _without_the_erased(strokes: list[_Stroke]) -> list[_Stroke]:
    """signature_pad erases with a stroke of its own, which clears or is white."""
    is_white = [bool(_WHITE.fullmatch(str(each.about.get("penColor")))) for each in strokes]
    erasers = {
        place: float(each.about.get("maxWidth", 2.5))
        for place, (each, white) in enumerate(zip(strokes, is_white, strict=True))
        if each.about.get("compositeOperation") == "destination-out" or (white and not all(is_white))
    }
    if not erasers:
        return strokes
    lines = [np.column_stack([each.columns["x"], each.columns["y"]]).astype(float) for each in strokes]
    return [
        _Stroke({name: values[run] for name, values in strokes[place].columns.items()}, {})
        for place, run in after_erasing(lines, erasers)
    ]


def _tip(buttons: Any) -> Any:
    """Pointer Events give the tip the lowest bit. The side button and the eraser have others, and leave no ink."""
    whole = re.fullmatch(r"(\d+)(\.0*)?", str(buttons))
    return int(whole[1]) & 1 if whole else buttons


def _cell(value: Any) -> Cell:
    return float(value) if type(value) in (int, float) else "" if value is None else str(value)
