"""Many views of a shape at once. The automatic recipe learns how much each of them matters."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Floats, resample_loops
from dashcore.features import contour, region
from dashcore.imaging import views
from dashcore.imaging.masks import mask_within
from dashcore.imaging.polygons import along_axes, straightened
from dashcore.samples.shape import Shape


class _Prepared:
    """What several aspects share."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        shapes = [_of_working_size(shape) for shape in shapes]
        self.boxes = [shape.box(margin=2) for shape in shapes]
        outlines = [shape.contour + 2 for shape in shapes]
        self.fine_loops = contour.loops(outlines, 512)
        self.outlines = resample_loops(outlines, 2 * contour.POINTS)
        self.loops = contour.loops(self.outlines)
        self.miniatures = [region.miniature(box) for box in self.boxes]
        self.upright = self.directions(squaring=0.5, cells=6)

    def directions(self, squaring: float, cells: int) -> Floats:
        return region.edge_directions(np.stack([region.glyph(each, squaring) for each in self.miniatures]), cells)


def _of_working_size(shape: Shape) -> Shape:
    return shape if max(shape.box_size) <= limits.WORKING_SIDE else Shape(mask_within(shape.box(), limits.WORKING_SIDE))


def _bends(outlines: Sequence[Floats] | Floats) -> Floats:
    return contour.bends(contour.loops(outlines))


def _straightened_hulls(outlines: Iterable[Floats]) -> Floats:
    return straightened(resample_loops([views.hull(outline) for outline in outlines], 2 * contour.POINTS))


class Aspect(NamedTuple):
    size: int
    kind: str
    """How the sentence that explains a model names it."""
    measure: Callable[[_Prepared], Floats | list[Floats]]


ANY_POSE = "the outline in any pose"
ANY_STRETCH = "the outline however it is stretched"
UPRIGHT = "strokes and edges the right way up"
INSIDE = "holes and the inside"

ASPECTS = {
    "bends": Aspect(273, ANY_POSE, lambda s: contour.bends(s.loops)),
    "bends without cuts": Aspect(273, ANY_POSE, lambda s: _bends([views.without_cuts(each) for each in s.outlines])),
    "layout": Aspect(288, ANY_POSE, lambda s: contour.layout(contour.loops(along_axes(s.outlines)))),
    "limbs": Aspect(63, "the thickness of limbs", lambda s: contour.summary(contour.widths(s.loops))),
    "fine edge": Aspect(50, "fine detail of the edge", lambda s: contour.fine_edge(s.fine_loops)),
    "straightened": Aspect(273, ANY_STRETCH, lambda s: _bends(straightened(s.outlines))),
    "hull": Aspect(273, ANY_STRETCH, lambda s: _bends(_straightened_hulls(s.outlines))),
    "enclosed area": Aspect(
        273, ANY_STRETCH, lambda s: _bends(_straightened_hulls(map(views.inside, s.boxes, s.outlines)))
    ),
    "rings": Aspect(88, INSIDE, lambda s: [region.ring_waves(each) for each in s.miniatures]),
    "holes": Aspect(7, INSIDE, lambda s: [region.holes_and_parts(box) for box in s.boxes]),
    "upright": Aspect(432, UPRIGHT, lambda s: s.upright),
    "upright, squared": Aspect(192, UPRIGHT, lambda s: s.directions(squaring=1, cells=4)),
    "upright or mirrored": Aspect(
        432, "edges the right way up, facing either way", lambda s: region.either_way_round(s.upright)
    ),
}
SIZES = tuple(aspect.size for aspect in ASPECTS.values())
NAMES = tuple(f"{name} {n + 1}" for name, aspect in ASPECTS.items() for n in range(aspect.size))


def measure(shapes: Sequence[Shape]) -> Floats:
    return np.hstack(list(measure_some(shapes, ASPECTS).values()))


def measure_some(shapes: Sequence[Shape], names: Iterable[str]) -> dict[str, Floats]:
    prepared = _Prepared(shapes)
    return {
        name: np.asarray(ASPECTS[name].measure(prepared), np.float32).reshape(len(shapes), ASPECTS[name].size)
        for name in names
    }
