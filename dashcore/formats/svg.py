"""SVG: lines alone are pen strokes, and anything filled is a picture. Linked files are never loaded."""

import io
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import cv2
import numpy as np
import svgelements as svg

from dashcore.base import limits
from dashcore.base.arrays import Array, Floats
from dashcore.base.errors import InputError
from dashcore.samples.ink import Ink

_SIDE = 800
_POINTS_A_CURVE = 8


class _Figure(NamedTuple):
    lines: list[Floats]
    fill: tuple[int, ...] | None
    stroke: tuple[int, ...] | None
    width: float
    is_even_odd: bool

    @property
    def size(self) -> float:
        return float(np.ptp(np.concatenate(self.lines), axis=0).max())


def decode_svg(root: Element) -> list[Ink] | Array:
    """Ink, or the pixels as RGBA."""
    plain = tostring(root)
    limits.check(len(plain), limits.SVG_BYTES, "bytes", "Save it as PNG.")
    _copies(root, {f"#{each.get('id')}": each for each in root.iter() if each.get("id")}, {}, 0)
    try:
        document = svg.SVG.parse(io.BytesIO(plain), on_error="raise")
        figures = [figure for each in document.elements() if isinstance(each, svg.Shape) and (figure := _figure(each))]
    except (ValueError, TypeError, ArithmeticError, LookupError, AttributeError, RecursionError) as error:
        raise InputError("Its drawing cannot be read. Export it again, or save it as PNG.") from error
    if not figures:
        raise InputError("It has no lines or shapes; text and embedded pictures are not read. Save it as PNG.")
    points = np.concatenate([line for figure in figures for line in figure.lines])
    if not (np.abs(points) < 1e12).all():
        raise InputError("Some of its coordinates are not usable numbers. Export it again.")

    size = float(np.ptp(points, axis=0).max())
    on_backdrop = (
        len(figures) > 1 and figures[0].fill is not None and figures[0].size == size and len(figures[0].lines[0]) <= 6
    )
    drawn = figures[on_backdrop:]
    if any(figure.fill is None for figure in drawn) and all(f.fill is None or f.size < size / 25 for f in drawn):
        return [Ink.from_strokes(_joined([line for figure in drawn for line in figure.lines]))]
    return _painted(figures, points.min(axis=0), np.ptp(points, axis=0))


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
        None if c is None or c.value is None or not c.alpha else (c.red, c.green, c.blue, 255)
        for c in (shape.fill, shape.stroke)
    )
    if isinstance(shape, svg.SimpleLine) or (stroke and not is_closed and shape.values.get("fill") == "black"):
        fill = None  # An open line that merely inherits SVG's default fill.
    joined = [np.concatenate(line) for line in lines if line]
    if not joined or not (fill or stroke):
        return None
    width = float(np.clip(np.nan_to_num(shape.implicit_stroke_width or 1), 0, 1e12))
    return _Figure(joined, fill, stroke, width, shape.values.get("fill-rule") == "evenodd")


def _joined(lines: list[Floats]) -> list[Floats]:
    """signature_pad writes one stroke as many paths, each starting where the last ended."""
    strokes = [[lines[0]]]
    for line in lines[1:]:
        if len(line) == _POINTS_A_CURVE + 1 and np.array_equal(line[0], strokes[-1][-1][-1]):
            strokes[-1].append(line[1:])
        else:
            strokes.append([line])
    return [np.concatenate(stroke) for stroke in strokes]


def _painted(figures: list[_Figure], corner: Floats, extent: Floats) -> Array:
    pen = max(figure.width if figure.stroke else 0 for figure in figures)
    scale = (_SIDE - 20) / (extent.max() + pen + 1e-9)
    columns, rows = ((extent + pen) * scale).astype(int) + 20
    canvas = np.zeros((rows, columns, 4), np.uint8)
    for figure in figures:
        lines = [np.round((line - corner + pen / 2) * scale + 10).astype(np.int32) for line in figure.lines]
        if figure.fill:
            # Under the non-zero rule, only a part that runs the other way round is a hole.
            one_way = not figure.is_even_odd and len({cv2.contourArea(line, True) > 0 for line in lines}) == 1
            for group in [[line] for line in lines] if one_way else [lines]:
                cv2.fillPoly(canvas, group, figure.fill)
        if figure.stroke:
            cv2.polylines(canvas, lines, False, figure.stroke, max(1, round(figure.width * scale)))
    return canvas
