import cv2
import numpy as np
import pytest

import dashcore
from dashcore.finding.objects import ObjectFinder
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from tests.making import TRIANGLE, disc, lines, overlap, polygon

SIDE = 600
Y, X = np.indices((SIDE, SIDE)) / SIDE
SOLID = polygon([(150, 430), (320, 130), (470, 400)], SIDE)
DRAWING = lines([(190, 400), (310, 180), (430, 390), (195, 405)], side=SIDE, width=5)
SHEET = polygon([(90, 60), (530, 85), (510, 540), (65, 510)], SIDE)
LIGHTS = {
    "even": np.ones_like(X),
    "from one side": 0.55 + 0.45 * X,
    "vignette": 1 - 0.9 * ((X - 0.5) ** 2 + (Y - 0.5) ** 2),
    "a hand's shadow": 1 - 0.35 * cv2.GaussianBlur((X + 0.4 * Y > 0.8).astype(float), (0, 0), 25),
}


def find_object(picture, **settings):
    return ObjectFinder(**settings).find(Page.of_pixels(picture))[0].mask


def photograph(layers, background, light="even"):
    scene = np.ones((SIDE, SIDE, 3)) * background
    for mask, colour in layers:
        scene[mask] = colour
    scene = cv2.GaussianBlur(scene * LIGHTS[light][..., None], (0, 0), 0.9)
    return np.clip(scene + np.random.default_rng(0).normal(0, 3, scene.shape), 0, 255).astype(np.uint8)


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize(
    ("colour", "background"),
    [
        ((40, 40, 45), (235, 232, 225)),
        ((150, 150, 150), (240, 240, 240)),
        ((70, 140, 50), (235, 235, 240)),
        ((200, 60, 50), (70, 150, 80)),
        ((230, 230, 220), (25, 25, 30)),
        ((20, 20, 20), (170, 120, 70)),
    ],
)
def test_an_object_is_found_in_any_light(colour, background, light):
    assert overlap(find_object(photograph([(SOLID, colour)], background, light)), SOLID) > 0.96


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("ink", [(30, 30, 30), (40, 60, 160), (160, 160, 160)], ids=["black", "blue", "pencil"])
def test_a_drawing_is_found_in_any_light(ink, light):
    assert overlap(find_object(photograph([(DRAWING, ink)], (238, 235, 228), light)), DRAWING) > 0.75


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("desk", [(130, 85, 45), (50, 50, 55), (150, 150, 150)], ids=["wood", "dark", "grey"])
@pytest.mark.parametrize(
    "sheet", [SHEET, polygon([(60, 0), (599, 0), (599, 599), (0, 599), (0, 300)], SIDE)], ids=["whole", "cut off"]
)
def test_a_sheet_of_paper_on_a_desk_is_not_the_object(sheet, desk, light):
    picture = photograph([(sheet, (240, 238, 232)), (DRAWING, (30, 30, 60))], desk, light)
    assert overlap(find_object(picture), DRAWING) > 0.75


def test_a_blank_card_on_a_desk_is_the_object():
    assert overlap(find_object(photograph([(SHEET, (240, 238, 232))], (130, 85, 45))), SHEET) > 0.97


def test_the_shadow_that_an_object_casts_is_left_out():
    shadow = cv2.GaussianBlur(np.roll(SOLID, (30, 40), (0, 1)).astype(float), (0, 0), 12)
    picture = photograph([(SOLID, (150, 40, 40))], 235 * (1 - 0.3 * shadow[..., None]))
    assert overlap(find_object(picture), SOLID) > 0.96


def test_a_real_hole_stays_open():
    ring = disc(180, SIDE) & ~disc(40, SIDE)
    assert not find_object(photograph([(ring, (60, 60, 60))], (230, 230, 230), "from one side"))[300, 300]


def test_specks_are_dropped():
    specks = np.zeros_like(SOLID)
    for x, y in [(40, 50), (560, 90), (80, 540), (500, 520)]:
        specks |= disc(3, SIDE, (x, y))
    assert not (find_object(photograph([(SOLID | specks, (30, 30, 30))], (230, 230, 230))) & specks).any()


@pytest.mark.parametrize("light", LIGHTS)
def test_bare_paper_is_blank(light):
    with pytest.raises(dashcore.InputError, match="blank"):
        find_object(photograph([], (230, 228, 220), light))


def test_shapes_of_several_colours_are_all_found():
    masks = [disc(60, SIDE, (x, 300)) for x in (110, 300, 490)]
    picture = np.full((SIDE, SIDE, 3), 255, np.uint8)
    for mask, colour in zip(masks, [(0, 0, 0), (250, 220, 40), (170, 170, 170)], strict=True):
        picture[mask] = colour
    found = dashcore.read_shapes(picture)
    assert [overlap(shape.mask, mask) > 0.95 for shape, mask in zip(found, masks, strict=True)] == [True] * 3


def test_corrections():
    picture = np.where(TRIANGLE, 0, 255).astype(np.uint8)
    assert np.array_equal(find_object(picture, invert=True), ~TRIANGLE)
    cropped = ObjectFinder().find_within(Page.of_pixels(picture), Bounds(0, 0, 200, 100)).mask
    assert np.array_equal(cropped[:100], TRIANGLE[:100])
    assert not cropped[100:].any()

    faint = disc(50, SIDE, (100, 100))
    both = photograph([(SOLID, (20, 20, 20)), (faint, (170, 170, 170))], (240, 240, 240))
    assert overlap(find_object(both, threshold=0.6), SOLID) > 0.96
    assert overlap(find_object(both, threshold=0.15), SOLID | faint) > 0.95
