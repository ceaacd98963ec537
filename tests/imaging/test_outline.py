import numpy as np
import pytest

from dashcore.imaging.polygons import moments, straightened
from dashcore.samples.shape import Shape
from tests.making import SQUARE, TRIANGLE, disc, lines, overlap, polygon

A, B, C = (30, 170), (110, 20), (180, 150)


@pytest.mark.parametrize(
    "strokes",
    [
        [[A, B, C, A]],
        [[A, B, C, (60, 166)]],
        [[(120, 158), A, B, C, (150, 154)]],
        [[A, (106, 28)], [(114, 27), C], [(170, 152), (40, 169)]],
        [[(18, 192), B, C, (4, 174)]],
    ],
    ids=["closed", "open corner", "open side", "three strokes", "overshot"],
)
def test_a_drawn_outline_stands_for_the_area_inside(strokes):
    assert overlap(polygon(Shape(lines(*strokes, width=3)).outline.round()), TRIANGLE) > 0.9


def test_the_opening_of_a_solid_is_part_of_its_shape():
    horseshoe = disc(90) & ~disc(50) & ~polygon([(85, 0), (115, 0), (115, 100), (85, 100)])
    assert overlap(polygon(Shape(horseshoe).outline.round()), horseshoe) > 0.95


def test_outlines_run_clockwise_on_the_screen():
    x, y = Shape(SQUARE).outline.T
    assert np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) > 0


def test_moments_of_a_rectangle():
    area, centroid, covariance = moments(np.array([[1.0, 2], [7, 2], [7, 5], [1, 5]]))
    assert (area, *centroid) == pytest.approx((18, 4, 3.5))
    assert covariance == pytest.approx(np.diag([36 / 12, 9 / 12]))


def test_straightening_makes_any_triangle_equilateral():
    corners = straightened(np.array([A, B, (900, 150)], float))
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
    assert sides == pytest.approx(sides[0])
