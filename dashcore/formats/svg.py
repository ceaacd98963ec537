"""SVG: lines alone are pen strokes, and anything else is a picture, drawn by resvg. Linked files are never loaded."""

import base64
import binascii
import copy
import io
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import numpy as np
import resvg_py
import svgelements as svg

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats
from dashcore.base.errors import InputError
from dashcore.formats.pen.channels import touching_only
from dashcore.formats.pen.erasing import after_erasing
from dashcore.formats.pictures import open_picture
from dashcore.samples.ink import NO_POINTS, Ink

_SIDE = 1200
_POINTS_A_CURVE = 8
_NEVER_DRAWN = ("mask", "marker", "pattern", "clipPath")
_UNREADABLE = "Its drawing cannot be read. Export it again, or save it as PNG."
_WHITE = (255, 255, 255)


class _Figure(NamedTuple):
    lines: list[Floats]
    fill: tuple[int, ...] | None
    stroke: tuple[int, ...] | None
    width: float

    @property
    def extent(self) -> Floats:
        return np.ptp(np.concatenate(self.lines), axis=0)


def decode_svg(root: Element) -> list[Ink] | Array:
    """Ink, or the pixels."""
    limits.check(len(tostring(root)), limits.SVG_BYTES, "bytes", "Save it as PNG.")
    _copies(root, {f"#{each.get('id')}": each for each in root.iter() if each.get("id")}, {}, 0)
    figures = _figures(root)
    points = np.concatenate([np.empty((0, 2)), *(line for figure in figures for line in figure.lines)])
    if not (np.abs(points) < 1e12).all():
        raise InputError("Some of its coordinates are not usable numbers. Export it again.")
    is_masked = any("mask" in each.attrib or "mask:" in each.get("style", "") for each in root.iter())
    if figures and not is_masked and (ink := _as_ink(figures, np.ptp(points, axis=0))):
        return [ink]
    return _rendered(root, points, max((figure.width for figure in figures if figure.stroke), default=0))


def _figures(root: Element) -> list[_Figure]:
    visible = copy.deepcopy(root)
    for parent in list(visible.iter()):
        parent[:] = [child for child in parent if child.tag not in _NEVER_DRAWN]
    try:
        document = svg.SVG.parse(io.BytesIO(tostring(visible)), on_error="raise")
        return [figure for each in document.elements() if isinstance(each, svg.Shape) and (figure := _figure(each))]
    except (ValueError, TypeError, ArithmeticError, LookupError, AttributeError, RecursionError) as error:
        raise InputError(_UNREADABLE) from error


def _as_ink(figures: list[_Figure], extent: Floats) -> Ink | None:
    """None unless, but for its backdrop and ruling, it has only lines and dots."""
    paper: tuple[int, ...] = _WHITE
    while (
        figures[1:] and figures[0].fill and len(figures[0].lines[0]) <= 6 and (figures[0].extent > 0.9 * extent).all()
    ):
        paper, figures = figures[0].fill, figures[1:]
    if all(each.fill for each in figures) or any(
        each.fill and each.extent.max() > extent.max() / 25 for each in figures
    ):
        return None
    pens = {each.stroke for each in figures if not _is_ruling(each, extent)}
    written = [each for each in figures if each.stroke in pens or not pens]
    lines = [(line, each) for each in written for line in each.lines]
    erasers = {n: each.width / 2 for n, (_, each) in enumerate(lines) if each.stroke == paper and len(pens) > 1}
    strokes = [lines[place][0][run] for place, run in after_erasing([line for line, _ in lines], erasers)]
    if not strokes:
        raise InputError(NO_POINTS)
    (x, y), starts = np.concatenate(strokes).T, np.concatenate([np.arange(len(each)) == 0 for each in strokes])
    return touching_only({"x": x, "y": y}, np.ones(len(x), bool), starts)


def _is_ruling(figure: _Figure, extent: Floats) -> bool:
    """Level or upright lines right across the drawing. They count as ruling if no writing has their colour."""
    spans = [np.ptp(line, axis=0) for line in figure.lines]
    return all(span.min() < 1e-3 * span.max() and (span > 0.8 * extent).any() for span in spans)


def _rendered(root: Element, points: Floats, pen: float) -> Array:
    for element in root.iter():
        _check_link(element.get("href", "#") if element.tag in ("image", "feImage") else "#")
    root.set("xmlns", "http://www.w3.org/2000/svg")
    if len(points) and not ("viewBox" in root.attrib or {"width", "height"} <= set(root.attrib)):
        margin = pen + np.ptp(points, axis=0).max() / 80
        root.set(
            "viewBox", " ".join(map(str, [*(points.min(axis=0) - margin), *(np.ptp(points, axis=0) + 2 * margin)]))
        )
    has_no_text = root.find(".//text") is None
    try:
        text = tostring(root, "unicode")
        drawn = resvg_py.svg_to_bytes(text, width=_SIDE, height=_SIDE, dpi=96, skip_system_fonts=has_no_text)
    except ValueError as error:
        raise InputError(_UNREADABLE) from error
    return _pixels(drawn)


def _check_link(link: str) -> None:
    """resvg would open a linked file, and would unpack an embedded picture of any size."""
    if link.startswith("#"):
        return
    if not link.startswith("data:image/"):
        raise InputError("It shows another file, and linked files are not read. Save it as PNG.")
    try:
        _pixels(base64.b64decode(link.partition("base64,")[2]))
    except binascii.Error as error:
        raise InputError(_UNREADABLE) from error


def _pixels(data: bytes) -> Array:
    if (picture := open_picture(data)) is None:
        raise InputError(_UNREADABLE)
    return picture.page(1, "").pixels


def _copies(element: Element, by_id: dict[str, Element], known: dict[Element, int], depth: int) -> int:
    """How many elements it stands for. `use` can multiply them, or refer to itself."""
    limits.check(depth, limits.XML_DEPTH, "levels of nesting", "Ungroup its parts.")
    if element not in known:
        used = by_id.get(element.get("href", "")) if element.tag == "use" else None
        parts = [*element, *([] if used is None else [used])]
        known[element] = (
            1 + len(element.get("d", "")) // 100 + sum(_copies(part, by_id, known, depth + 1) for part in parts)
        )
        limits.check(known[element], limits.SVG_PARTS, "parts", "Save it as PNG.")
    return known[element]


def _figure(shape: svg.Shape) -> _Figure | None:
    if shape.values.get("visibility") == "hidden" or shape.values.get("opacity") == "0":
        return None
    lines: list[list[Array]] = []
    is_closed = False
    for segment in abs(svg.Path(shape)):
        if isinstance(segment, svg.Move) or not lines:
            lines.append([])
        is_closed |= isinstance(segment, svg.Close)
        if isinstance(segment, svg.Move | svg.Linear):
            if not (isinstance(segment, svg.Close) and segment.start == segment.end):
                lines[-1].append(np.array([[segment.end.x, segment.end.y]], float))
        else:
            steps = _POINTS_A_CURVE * (3 if isinstance(segment, svg.Arc) else 1)
            lines[-1].append(np.array(segment.npoint(np.arange(1, steps + 1) / steps), float))
    fill, stroke = (
        None if c is None or c.value is None or not c.alpha else (c.red, c.green, c.blue)
        for c in (shape.fill, shape.stroke)
    )
    if isinstance(shape, svg.SimpleLine) or (stroke and not is_closed and shape.values.get("fill") == "black"):
        fill = None  # An open line that merely inherits SVG's default fill.
    joined = [np.concatenate(line) for line in lines if line]
    if not joined or not (fill or stroke):
        return None
    width = float(np.clip(np.nan_to_num(shape.implicit_stroke_width or 1), 0, 1e12))
    return _Figure(joined, fill, stroke, width)
