"""Signatures on forms and cards. Print is never compared."""

import numpy as np
import pytest
from PIL import Image

import dashcore
from dashcore.storage.entries import Entry
from tests.making import encoded, named
from tests.paper import Sheet, card, form, paged, photographed, written


def scanned(sheet, degrees=0.0, scale=1.0):
    image = sheet.image.rotate(degrees, Image.BICUBIC, fillcolor=255)
    return np.array(image.resize([round(scale * side) for side in image.size], Image.LANCZOS))


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    gallery = dashcore.Gallery(tmp_path_factory.mktemp("paper") / "gallery.db")
    gallery.enrol("Ana", [scanned(form(0, attempt, y=860), attempt / 3) for attempt in range(5)])
    gallery.enrol("Bo", named("card.pdf", paged([card(1)])))
    gallery.enrol("Cy", [written(2, attempt) for attempt in range(5)])
    return gallery


def test_every_signature_is_enrolled(gallery):
    assert gallery.writers() == {"Ana": 5, "Bo": 8, "Cy": 5}


@pytest.mark.parametrize("method", ["elastic", "paper"])
def test_the_same_form_signed_by_others_is_refused(gallery, method):
    assert not any(gallery.verify("Ana", scanned(form(writer, 9)), method).accepted for writer in range(1, 5))


@pytest.mark.parametrize(("writer", "name"), list(enumerate(["Ana", "Bo", "Cy"])))
def test_a_form_is_accepted_however_its_writer_was_enrolled(gallery, writer, name):
    assert gallery.verify(name, scanned(form(writer, 9, y=860), -1)).accepted


def test_a_photograph_of_a_form_is_accepted(gallery):
    assert gallery.verify("Ana", encoded(photographed(form(0, 9, y=860).image), "JPEG", quality=90)).accepted


def test_an_unsigned_form_is_never_scored_or_enrolled(gallery):
    blank = named("blank.png", encoded(form().image))
    for use in (
        lambda: gallery.verify("Ana", blank),
        lambda: gallery.identify(blank),
        lambda: gallery.enrol("Di", blank),
    ):
        with pytest.raises(dashcore.InputError, match=r"blank\.png: No signature found"):
            use()


def test_each_signature_of_a_page_is_tried_and_the_match_says_which(gallery):
    sheet = Sheet().text(200, 200, "Agreed and signed by both parties")
    page = scanned(sheet.sign(200, 400, written(2, 9)).sign(950, 400, written(0, 9)))
    matches = {match.writer: match for match in gallery.identify(page)}
    assert [(matches[name].accepted, matches[name].questioned.bounds.left > 900) for name in ("Ana", "Cy")] == [
        (True, True),
        (True, False),
    ]
    assert (matches["Bo"].accepted, gallery.verify("Ana", page)) == (False, matches["Ana"])


def test_whole_forms_in_a_gallery_of_format_1_are_compared_without_their_print(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "g.db")
    masks = [np.array(sheet.image) < 128 for sheet in (form(), *(form(0, attempt, y=860) for attempt in range(5)))]
    gallery.store.add([Entry("Ana", "", dashcore.Shape(mask), "signature") for mask in masks])
    assert [gallery.verify("Ana", scanned(form(writer, 9, y=860))).accepted for writer in (0, 1, 2)] == [
        True,
        False,
        False,
    ]


def taken_for_a_signature(pixels):
    """As if the finder had erred, and cut out all the ink."""
    return dashcore.Shape(pixels < 128, kind="signature")


@pytest.mark.parametrize("method", ["elastic", "paper"])
def test_print_that_the_finder_missed_does_not_add_to_a_match(tmp_path, method):
    gallery = dashcore.Gallery(tmp_path / "g.db")
    gallery.enrol("Ana", [taken_for_a_signature(scanned(form(0, n, y=860), n / 4)[760:1200]) for n in range(5)])
    for writer in (None, 1, 2):
        match = gallery.verify(
            "Ana", taken_for_a_signature(scanned(form(writer, 9, y=860), -0.6, 1.2)[912:1440]), method
        )
        assert (match.accepted, "print" in match.note) == (False, True)


@pytest.mark.parametrize(("degrees", "scale"), [(0, 1), (1.5, 0.8)])
def test_a_logo_in_script_vouches_for_nobody(tmp_path, degrees, scale):
    def headed(writer, attempt):
        return form(writer, attempt, y=860).sign(900, 860, written(7, 0))

    gallery = dashcore.Gallery(tmp_path / "g.db")
    assert gallery.enrol("Ana", [scanned(headed(0, n), n / 3) for n in range(4)]) == 8
    verdicts = [gallery.verify("Ana", scanned(headed(writer, 9), degrees, scale)).accepted for writer in (0, 1, None)]
    assert verdicts == [True, False, False]


def test_the_very_page_that_was_enrolled_is_accepted(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "g.db")
    gallery.enrol("Ana", scanned(form(0)))
    assert dashcore.Gallery(tmp_path / "g.db").verify("Ana", scanned(form(0))).accepted
