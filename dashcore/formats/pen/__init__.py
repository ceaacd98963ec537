"""Pen formats. Each reader of text returns None for text that is not in its format."""

from collections.abc import Callable

from dashcore.formats.curve_file import read_curve_ink
from dashcore.formats.pen.hwr import read_bare_hwr, read_hwr
from dashcore.formats.pen.json_strokes import read_json
from dashcore.formats.pen.svc import read_svc
from dashcore.formats.pen.table import read_pen_table
from dashcore.formats.pen.unipen import read_unipen
from dashcore.formats.tables import Document
from dashcore.samples.ink import Ink

FORMATS: tuple[Callable[[str], list[Ink] | None], ...] = (
    read_curve_ink,
    read_json,
    read_unipen,
    read_svc,
    read_hwr,
    read_pen_table,
)
BY_ENDING = {".hwr": read_bare_hwr}
"""Formats that their content alone does not tell."""


def read_pen(document: Document, ending: str = "") -> list[Ink]:
    """Empty if it is in no known format."""
    if not isinstance(document, str):
        return read_pen_table(document) or []
    readers = [*([BY_ENDING[ending]] if ending in BY_ENDING else []), *FORMATS]
    return next((found for read in readers if (found := read(document)) is not None), [])
