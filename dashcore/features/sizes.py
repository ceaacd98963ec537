"""How large a shape really is."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import pandas as pd

from dashcore.base.arrays import Array, Floats, arc_length, closed
from dashcore.base.errors import InputError
from dashcore.base.memo import remembered
from dashcore.imaging.masks import outer_contours
from dashcore.imaging.polygons import without_staircase
from dashcore.samples.shape import Sample, Shape, as_shape

NAMES = ("length", "width", "root of the area")
NO_SCALE = "It has no scale, so its size is not known. Mark a known length on its picture, or leave size out."


class Size(NamedTuple):
    """In pixels."""

    area: float
    area_with_holes: float
    length: float
    width: float
    """The narrowest gap that it would pass through. The length is taken at right angles to that."""
    perimeter: float
    solidity: float
    """Its area over that of its convex hull."""
    holes: int


@remembered
def size_of(shape: Shape) -> Size:
    box = shape.box(margin=1)
    contours, [tree] = cv2.findContours(box.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    outer, area = outer_contours(box), int(np.count_nonzero(box))
    hull = cv2.convexHull(np.concatenate(outer))
    solid, convex = (cv2.countNonZero(cv2.fillPoly(box.astype(np.uint8), each, 1)) for each in (outer, [hull]))
    # Contours run through the centres of the border's pixels, half a pixel inside the true edge.
    perimeter = sum(arc_length(closed(without_staircase(each.astype(float))))[-1] + np.pi for each in outer)
    holes = sum(cv2.contourArea(contours[place]) > max(4, 2e-4 * area) for place in np.flatnonzero(tree[:, 3] >= 0))
    return Size(area, solid, *_calipers(hull[:, 0]), float(perimeter), area / convex, int(holes))


def has_a_scale(sample: Sample) -> bool:
    return isinstance(sample, Shape) and sample.mm_per_pixel is not None


def real_size(shape: Shape) -> Floats:
    """Logarithms of millimetres, so that a tenth more counts the same at any size."""
    if shape.mm_per_pixel is None:
        raise InputError(NO_SCALE, shape.name)
    size = size_of(shape)
    return np.log10(np.array([size.length, size.width, size.area**0.5]) * shape.mm_per_pixel)


def size_table(samples: Sequence[Sample]) -> pd.DataFrame:
    """A row each, in millimetres where the scale is known, and otherwise in pixels."""
    shapes = [as_shape(sample) for sample in samples]
    sizes = pd.DataFrame(map(size_of, shapes), columns=Size._fields)
    scales = np.array([shape.mm_per_pixel or 1 for shape in shapes], float)
    columns = {
        "Unit": ["mm" if shape.mm_per_pixel else "pixels" for shape in shapes],
        "Area": sizes.area * scales**2,
        "Length": sizes.length * scales,
        "Width": sizes.width * scales,
        "Perimeter": sizes.perimeter * scales,
        "Solidity": sizes.solidity,
        "Holes": sizes.holes,
        "Area with holes": sizes.area_with_holes * scales**2,
    }
    return pd.DataFrame(columns).round(4)


def _calipers(hull: Array) -> tuple[float, float]:
    """The narrowest way lies along one of the hull's sides."""
    points = hull @ [1, 1j]
    turned = points * np.exp(-1j * np.angle(np.roll(points, 1) - points))[:, None]
    lengths, widths = np.ptp(turned.real, axis=1), np.ptp(turned.imag, axis=1)
    best = widths.argmin()
    return float(lengths[best]) + 1, float(widths[best]) + 1
