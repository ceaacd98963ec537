from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

import dashcore
from dashcore.base.errors import NothingFound
from dashcore.finding import writing
from dashcore.finding.review import Review
from dashcore.finding.signatures import SIGNATURES
from dashcore.generated.signatures import signature
from dashcore.imaging.masks import crop
from dashcore.samples.origin import Bounds
from dashcore.samples.page import Page
from tests.making import encoded, named, overlap, painted
from tests.paper import A4, Sheet, born_digital, camera, card, form, paged, photographed, written


def found_on(sheet):
    return dashcore.find_signatures(np.array(sheet.image))


def box_of(mask):
    return cv2.boundingRect(mask.view(np.uint8))


@pytest.mark.parametrize("writer", range(4))
def test_a_signature_is_cut_from_its_form_pixel_for_pixel(writer):
    sheet = form(writer, y=840)
    [found] = found_on(sheet)
    assert overlap(found.mask, sheet.signatures[0]) > 0.97
    assert found.bounds == pytest.approx(box_of(sheet.signatures[0]), abs=3)
    assert (found.page, found.mm_per_pixel, np.median(found.grey[found.box()])) == (1, None, 30)


@pytest.mark.parametrize("writer", range(4))
def test_the_rule_and_caption_that_cross_a_signature_are_taken_out(writer):
    sheet = form(writer, y=1000)
    [found], [truth] = found_on(sheet), sheet.signatures
    window = Bounds(*box_of(truth)).window
    assert (found.mask & truth).sum() > 0.8 * truth.sum()
    assert (found.mask & ~truth).sum() < 0.4 * (sheet.printed & ~truth)[window].sum()


def test_a_card_gives_its_eight_in_reading_order():
    sheet = card(2)
    found = dashcore.find_signatures(named("card.png", encoded(sheet.image)))
    assert [overlap(each.mask, truth) > 0.97 for each, truth in zip(found, sheet.signatures, strict=True)] == [True] * 8
    assert found[2].name == "card.png, signature 3"


@pytest.mark.parametrize(
    "picture",
    [form().image, card(0, []).image, form().image.crop((120, 900, 940, 1160)), Image.new("L", (50, 9), 200)],
    ids=["form", "card", "caption", "blank"],
)
def test_an_unsigned_page_has_none(picture):
    assert dashcore.find_signatures(encoded(picture)) == []


ALONE = np.pad(written(1, 0), 30)


@pytest.mark.parametrize(
    "source",
    [
        ALONE,
        ~ALONE,
        encoded(painted(ALONE)),
        encoded(ImageOps.invert(painted(ALONE))),
        encoded(painted(ALONE, (30, 50, 160), (235, 225, 200))),
        encoded(Image.fromarray(np.dstack([np.full((*ALONE.shape, 3), 255), ALONE * 255]).astype(np.uint8))),
        dashcore.Shape(ALONE),
    ],
    ids=["mask", "1-bit pixels", "black", "white on black", "blue on cream", "white on transparent", "shape"],
)
def test_a_picture_that_is_only_a_signature_is_taken_whole(source):
    [found] = dashcore.find_signatures(source)
    assert np.array_equal(found.mask, ALONE)


def test_pale_ink_counts_beside_black_print():
    sheet = form(0, y=840)
    pixels = np.where(sheet.signatures[0], np.uint8(175), np.array(sheet.print))
    [found] = dashcore.find_signatures(cv2.GaussianBlur(pixels, (0, 0), 0.6))
    assert overlap(found.mask, sheet.signatures[0]) > 0.85


def test_ruled_paper_goes_and_strokes_stay():
    ruled = ALONE.astype(np.uint8)
    for height in range(30, len(ruled), 45):
        cv2.line(ruled, (0, height), (ruled.shape[1], height + 6), 1, 2)
    [found] = dashcore.find_signatures(encoded(painted(ruled > 0)))
    assert overlap(found.mask, ALONE) > 0.8 > overlap(ruled > 0, ALONE)


def test_the_side_of_a_printed_box_goes_and_a_written_line_stays():
    ink = np.pad(written(0, 0), 60).astype(np.uint8)
    cv2.ellipse(ink, (300, len(ink) - 40), (200, 12), 0, 0, 180, 1, 2)
    boxed = cv2.line(ink.copy(), (3, 0), (6, len(ink)), 1, 2)
    [found] = dashcore.find_signatures(encoded(painted(boxed > 0)))
    assert overlap(found.mask, ink > 0) > 0.99


@pytest.mark.parametrize("scale", [0.6, 1.5, 3])
def test_the_resolution_changes_only_the_pixels(scale):
    sheet = form(1, y=840)
    [found] = dashcore.find_signatures(
        np.array(sheet.image.resize([round(scale * side) for side in A4], Image.LANCZOS))
    )
    assert np.divide(found.bounds, scale) == pytest.approx(box_of(sheet.signatures[0]), abs=4)


def test_a_photograph_of_a_sheet_is_flattened_and_evenly_lit():
    sheet = form(3, y=840)
    [found] = dashcore.find_signatures(encoded(photographed(sheet.image), "JPEG", quality=85))
    truth = crop(sheet.signatures[0])[0]
    in_the_photograph = cv2.warpPerspective(sheet.signatures[0].view(np.uint8), camera(A4), (2400, 3000)) > 0
    assert found.bounds == pytest.approx(box_of(in_the_photograph), abs=5)
    assert np.divide(*found.box_size) == pytest.approx(np.divide(*truth.shape), rel=0.04)
    assert overlap(found.mask, in_the_photograph) > 0.65


def test_a_circle_that_is_photographed_at_a_slant_is_round():
    sheet = Sheet((1200, 1700))
    sheet.draw.ellipse((300, 500, 900, 1100), outline=0, width=9)
    rows, columns = dashcore.read_shape(np.array(photographed(sheet.image))).box_size
    assert rows / columns == pytest.approx(1, abs=0.02)


def test_white_boxes_on_a_tinted_card_are_no_sheet_on_a_desk():
    pixels = np.full((1200, 900), 170, np.uint8)
    pixels[40:580, 40:860] = pixels[620:1160, 40:860] = 255
    for top, attempt in ((200, 0), (800, 1)):
        ink = written(0, attempt)
        pixels[top : top + len(ink), 200 : 200 + ink.shape[1]][ink] = 0
    assert len(dashcore.find_signatures(pixels)) == 2


def test_an_ink_annotation_is_found_and_the_text_under_it_is_not():
    [found] = dashcore.find_signatures(born_digital(signature(2, 0)))
    assert found.mm_per_pixel == pytest.approx(25.4 / 300)
    assert found.bounds[:3] == pytest.approx(np.array([80, 842 - 540, 170]) * 300 / 72, abs=6)
    # The text is black, and the pen blue.
    assert found.grey.min() > 8
    assert dashcore.find_signatures(born_digital()) == []


@pytest.mark.parametrize(("format", "dpi"), [("PDF", 300), ("TIFF", 200)])
def test_every_page_is_searched(format, dpi):
    found = dashcore.find_signatures(named("pile", paged([form(0, y=840), form(), card(1, [0, 1])], format)))
    assert [each.name for each in found] == ["pile, page 1", "pile, page 3, signature 1", "pile, page 3, signature 2"]
    assert [each.page for each in found] == [1, 3, 3]
    assert found[0].mm_per_pixel == pytest.approx(25.4 / dpi)
    assert found[0].bounds == pytest.approx(np.multiply(box_of(form(0, y=840).signatures[0]), dpi / 200), abs=5)


def test_a_review_drops_keeps_and_corrects_and_never_takes_print():
    page = Page.of_pixels(np.array((sheet := card(0, [0, 1])).image), "card")
    review = Review.of(SIGNATURES, "card", SIGNATURES.find(page))
    assert [each.name for each in review.toggled(0).samples] == ["card, signature 2"]
    assert review.toggled(0).toggled(0).samples == review.samples

    left, top, width, height = review.samples[1].bounds
    halved = review.with_box(page, Bounds(left - 9, top - 9, width // 2, height + 18))
    assert [each.bounds.width < 0.55 * width for each in halved.samples] == [False, True]
    whole_box = halved.toggled(1).with_box(page, Bounds(830, 250, 720, 470))
    assert (len(whole_box.marks), overlap(whole_box.samples[1].mask, sheet.signatures[1]) > 0.97) == (2, True)
    with pytest.raises(NothingFound, match="print is never compared"):
        review.with_box(page, Bounds(100, 80, 700, 110))


@pytest.mark.parametrize(
    ("rows", "are_words"),
    [
        ([[(0, 130), (300, 110), (460, 200), (840, 140)], [(0, 90), (130, 260), (430, 100), (700, 110)]], True),
        ([[(0, 130), (170, 260)], [(0, 250), (290, 100)], [(0, 90), (130, 200)]], False),
    ],
)
def test_words_with_some_missing_are_told_from_two_columns_of_signatures(rows, are_words):
    boxes = [Bounds(left, 100 * line, width, 50) for line, row in enumerate(rows) for left, width in row]
    assert writing._follow_on([SimpleNamespace(bounds=box) for box in boxes]) == are_words
