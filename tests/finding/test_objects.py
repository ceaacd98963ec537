import numpy as np
import pytest

import dashcore
from dashcore.imaging.masks import crop
from dashcore.imaging.objects import separate_objects, without_specks
from tests.making import disc, lines, polygon


def letter_i(x, width=6):
    return lines([(x, 90), (x, 160)], width=width) | disc(width * 0.7, centre=(x + 2, 55))


@pytest.mark.parametrize("width", [2, 6, 20])
def test_an_i_keeps_its_dot(width):
    mask = letter_i(100, width)
    assert np.array_equal(without_specks(mask), mask)
    assert len(separate_objects(mask)) == 1


def test_each_i_keeps_its_own_dot():
    letters = [letter_i(x) for x in (60, 100, 140)]
    found = separate_objects(np.any(letters, axis=0))
    assert [np.array_equal(a, crop(b)[0]) for (a, _), b in zip(found, letters, strict=True)] == [True] * 3


def test_objects_come_in_reading_order():
    centres = [(40, 48), (100, 40), (160, 52), (45, 150), (150, 140)]
    objects = [disc(radius, centre=centre) for radius, centre in zip((15, 25, 20, 30, 12), centres, strict=True)]
    found = dashcore.read_shapes(np.any(objects, axis=0))
    assert [np.array_equal(a.mask, b) for a, b in zip(found, objects, strict=True)] == [True] * 5


def test_loose_strokes_are_one_drawing():
    triangle = lines([(20, 160), (90, 30)], [(99, 30), (170, 160)], [(160, 170), (30, 170)], width=3)
    assert len(separate_objects(triangle)) == 1


def test_a_small_solid_above_a_large_one_is_an_object_of_its_own():
    mask = disc(15, centre=(100, 30)) | polygon([(50, 80), (150, 80), (150, 180), (50, 180)])
    assert len(separate_objects(mask)) == 2
