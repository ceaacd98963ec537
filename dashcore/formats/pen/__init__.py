"""Pen formats. Each reader of text returns None for text that is not in its format."""

from collections.abc import Callable

from dashcore.formats.curve_file import read_curve_ink
from dashcore.formats.pen.hwr import read_hwr
from dashcore.formats.pen.json_strokes import read_json
from dashcore.formats.pen.svc import read_svc
from dashcore.formats.pen.table import read_pen_table
from dashcore.formats.pen.unipen import read_unipen
from dashcore.samples.ink import Ink

FORMATS: tuple[Callable[[str], list[Ink] | None], ...] = (
    read_curve_ink,
    read_json,
    read_unipen,
    read_svc,
    read_hwr,
    read_pen_table,
)
