import io

import cv2
import numpy as np
import pytest
from PIL import Image

import dashcore
from dashcore.base import limits
from dashcore.finding.objects import OBJECTS
from dashcore.finding.review import KnownLength, Review
from dashcore.generated.catalogue import silhouette_set
from dashcore.reading.sheets import aside_in_words
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from tests.making import TRIANGLE, disc, encoded, lines, overlap, painted, polygon
from tests.paper import on_ruled_paper
from tests.sheets import LABELS, RULERS, seeds, sheet

SILHOUETTES = [example.shape.box() for example in silhouette_set(2, 5)]
DRAWN_TRIANGLE = lines([(200, 420), (300, 200), (420, 420), (200, 420)], side=600)


def grey(mask):
    return ~mask * np.uint8(255)


def found(picture):
    whole = dashcore.read_shape(picture)
    return len(dashcore.read_shapes(whole)), {each.what for each in whole.set_aside} - {"speck"}


def ellipses(*places, axes=(16, 13), side=400):
    mask = np.zeros((side, side), np.uint8)
    for x, y, *angle in places:
        cv2.ellipse(mask, (x, y), axes, sum(angle), 0, 360, 1, -1)
    return mask.view(bool)


@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize("ruler", RULERS)
def test_a_ruler_and_a_label_are_set_aside(ruler, label):
    assert found(sheet(SILHOUETTES, ruler, label)) == (10, {"ruler", "label"})


@pytest.mark.parametrize(("masks", "count"), [([seeds(200)], 200), ([DRAWN_TRIANGLE[180:440, 180:440]] * 4, 4)])
def test_so_they_are_among_seeds_and_drawings(masks, count):
    assert found(sheet(masks, cell=len(masks[0]) + 40, columns=len(masks))) == (count, {"ruler", "label"})


def test_writing_alone_is_what_is_sought():
    assert not dashcore.read_shape(sheet([], None, "printed")).set_aside


def test_a_circle_above_a_triangle_is_two_objects():
    circle = disc(50, 600, (310, 110)) & ~disc(46, 600, (310, 110))
    assert found(grey(DRAWN_TRIANGLE | circle)) == (2, set())


@pytest.mark.parametrize("width", [4, 12])
def test_slim_leaves_side_by_side_stay_apart(width):
    assert found(grey(ellipses(*[(150 + 3 * width * n, 200) for n in range(4)], axes=(width, 150))))[0] == 4


def test_small_objects_count_and_dirt_is_counted():
    small = np.any([disc(7, 600, (520, y)) for y in (100, 250, 400)], axis=0)
    whole = dashcore.read_shape(grey(disc(110, 600, (150, 300)) | small | disc(1.5, 600, (400, 60))))
    assert (len(dashcore.read_shapes(whole)), aside_in_words(whole.set_aside)) == (4, "1 speck")


def surrounded(kind):
    pixels = grey(DRAWN_TRIANGLE)
    if kind == "frame":
        cv2.rectangle(pixels, (15, 15), (585, 585), 0, 3)
    elif kind == "border":
        cv2.rectangle(pixels, (0, 0), (599, 599), 0, 24)
    elif kind == "bands":
        pixels[:, :18] = pixels[:, -12:] = 150
    elif kind == "one band":
        pixels[-20:] = 0
    return on_ruled_paper(pixels, 110, kind == "squares") if kind in ("rules", "squares") else pixels


@pytest.mark.parametrize("kind", ["frame", "border", "bands", "one band", "rules", "squares"])
def test_what_surrounds_a_drawing_is_set_aside(kind):
    [shape], whole = dashcore.read_shapes(surrounded(kind)), dashcore.read_shape(surrounded(kind))
    assert overlap(shape.mask, DRAWN_TRIANGLE) > 0.8
    assert {each.what for each in whole.set_aside} & {"frame", "edge", "ruling"}


def test_an_object_at_the_edge_of_a_photograph_is_kept():
    mask = disc(50, 500, (250, 250)) | disc(45, 500, (44, 70))
    assert found(encoded(painted(mask, (60, 110, 40), (220, 215, 205)), "JPEG", quality=80))[0] == 2


def test_what_stands_up_from_a_table_is_not_cut_off_at_its_edge():
    table, solid = polygon([(0, 150), (299, 150), (299, 299), (0, 299)], 300), disc(45, 300, (150, 140))
    pixels = np.where(solid[..., None], [90, 50, 30], np.where(table[..., None], [140, 160, 235], [80, 85, 180]))
    pixels = (pixels + np.random.default_rng(0).normal(0, 3, pixels.shape)).clip(0, 255).astype(np.uint8)
    assert overlap(dashcore.read_shape(pixels).mask, solid) > 0.9


def test_touching_grains_are_parted_and_a_snowman_is_not():
    touching = [(200, 200), (230, 203), (214, 226), (100, 300, 90), (103, 330, 90)]
    assert len(dashcore.read_shapes(ellipses(*touching, (50, 50), (120, 60), (300, 80)))) == 8
    assert len(dashcore.read_shapes(disc(45, centre=(100, 135)) | disc(28, centre=(100, 68)))) == 1


def test_jpeg_ringing_does_not_fray_an_outline():
    leaf = ellipses((200, 200, 20), axes=(60, 110))
    soft = cv2.GaussianBlur(pixels := np.array(painted(leaf, (45, 70, 45), (110, 200, 235))), (0, 0), 2)
    data = encoded(Image.fromarray(cv2.addWeighted(pixels, 2, soft, -1, 0)), "JPEG", quality=60)
    assert overlap(dashcore.read_shape(io.BytesIO(data)).mask, leaf) > 0.97


def test_five_thousand_seeds_and_the_limit(monkeypatch):
    mask = seeds(5000, 22)
    assert len(dashcore.read_shapes(grey(mask))) == 5000
    monkeypatch.setattr(limits, "OBJECTS", 4999)
    with pytest.raises(dashcore.InputError, match="5,000 separate parts, and the limit is 4,999"):
        dashcore.read_shapes(mask)


@pytest.fixture
def review():
    snowman = disc(45, 600, (450, 350)) | disc(28, 600, (450, 230)) | lines([(450, 240), (450, 340)], side=600, width=6)
    mask = disc(40, 600, (80, 80)) | disc(20, 600, (180, 80)) | snowman | disc(1.5, 600, (60, 500))
    [whole] = OBJECTS.find(page := Page.of_pixels(grey(mask), "p"))
    return page, Review.of(OBJECTS, "p", dashcore.read_shapes(whole), whole.set_aside)


def areas(review):
    return [int(each.box().sum()) for each in review.samples]


def test_objects_are_joined_split_and_cut(review):
    _, review = review
    large, small, snowman = areas(review)
    joined = review.joining(review.within(Bounds(0, 0, 300, 200)))
    assert areas(joined) == [large + small, snowman]
    assert sorted(areas(joined.splitting(0))) == sorted(areas(review))
    *_, head, body = areas(review.splitting(2))
    assert (head + body, head / snowman) == (snowman, pytest.approx(0.27, abs=0.03))
    cut = review.splitting(review.at(80, 80), np.array([[80.0, 0], [80, 200]]))
    assert areas(cut)[::3] == pytest.approx([large / 2] * 2, rel=0.03)
    assert [each.name for each in cut.samples] == [f"p, object {n}" for n in (1, 2, 3, 5)]
    with pytest.raises(dashcore.InputError, match="no neck"):
        review.splitting(0)


def test_a_least_size_goes_both_ways_and_can_be_taken_back(review):
    _, review = review
    assert [len(review.with_least_size(least).samples) for least in (2, 60)] == [4, 2]
    assert areas(review.with_least_size(60).with_least_size(0)) == areas(review)


def test_a_known_length_gives_the_scale(review):
    _, review = review
    length = KnownLength(np.array([[0.0, 0], [300, 400]]), 100, (600, 600))
    assert length.applied(review.samples[0]).mm_per_pixel == pytest.approx(0.2)
    assert length.applied(dashcore.Shape(TRIANGLE)).mm_per_pixel is None
