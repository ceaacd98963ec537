"""Many views of a shape at once. The automatic recipe learns how much each of them matters."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dashcore.arrays import Floats
from dashcore.features import contour, region
from dashcore.imaging import views
from dashcore.imaging.masks import crop
from dashcore.imaging.polygons import along_axes, straightened
from dashcore.shape import Shape


class _Prepared:
    """What several aspects share."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        crops = [crop(shape.mask, margin=2) for shape in shapes]
        self.boxes = [box for box, _ in crops]
        self.outlines = [shape.outline - origin for shape, (_, origin) in zip(shapes, crops, strict=True)]
        self.loops = contour.loops(self.outlines)
        self.miniatures = [region.miniature(box) for box in self.boxes]
        self.upright = self.directions(squaring=0.5, cells=6)

    def viewed(self, view: Callable[[Floats], Floats]) -> Floats:
        return contour.loops([view(outline) for outline in self.outlines])

    def directions(self, squaring: float, cells: int) -> Floats:
        return region.edge_directions(np.stack([region.glyph(each, squaring) for each in self.miniatures]), cells)


def _enclosed_area(shapes: _Prepared) -> Floats:
    insides = map(views.inside, shapes.boxes, shapes.outlines)
    return contour.bends(contour.loops([straightened(views.hull(inside)) for inside in insides]))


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
    "bends without cuts": Aspect(273, ANY_POSE, lambda s: contour.bends(s.viewed(views.without_cuts))),
    "layout": Aspect(288, ANY_POSE, lambda s: contour.layout(s.viewed(along_axes))),
    "limbs": Aspect(63, "the thickness of limbs", lambda s: contour.summary(contour.widths(s.loops))),
    "fine edge": Aspect(50, "fine detail of the edge", lambda s: contour.fine_edge(contour.loops(s.outlines, 512))),
    "straightened": Aspect(273, ANY_STRETCH, lambda s: contour.bends(s.viewed(straightened))),
    "hull": Aspect(273, ANY_STRETCH, lambda s: contour.bends(s.viewed(lambda each: straightened(views.hull(each))))),
    "enclosed area": Aspect(273, ANY_STRETCH, _enclosed_area),
    "rings": Aspect(88, INSIDE, lambda s: [region.ring_waves(each) for each in s.miniatures]),
    "holes": Aspect(7, INSIDE, lambda s: [region.holes_and_parts(box) for box in s.boxes]),
    "upright": Aspect(432, UPRIGHT, lambda s: s.upright),
    "upright, squared": Aspect(192, UPRIGHT, lambda s: s.directions(squaring=1, cells=4)),
    "upright or mirrored": Aspect(432, "edges the right way up, facing either way", lambda s: region.either_way_round(s.upright)),
}
SIZES = tuple(aspect.size for aspect in ASPECTS.values())
NAMES = tuple(f"{name} {n + 1}" for name, aspect in ASPECTS.items() for n in range(aspect.size))


def measure(shapes: Sequence[Shape]) -> Floats:
    prepared = _Prepared(shapes)
    blocks = [np.reshape(aspect.measure(prepared), (len(shapes), aspect.size)) for aspect in ASPECTS.values()]
    return np.hstack(blocks, dtype=np.float32)
