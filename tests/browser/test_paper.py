"""Cards, forms and piles of them, all generated."""

import io
import shutil
from pathlib import Path

import pandas as pd
import pypdfium2
import pytest

import dashcore
from dashcore.generated.signatures import signature
from tests.browser.driving import serving
from tests.making import encoded, svc_text
from tests.paper import card, form, paged, written

VERSION_1 = Path(__file__).parents[1] / "released" / "1"


@pytest.fixture(scope="module")
def office(browser, tmp_path_factory):
    """No test changes its gallery."""
    home = tmp_path_factory.mktemp("office")
    gallery = dashcore.Gallery(home / "gallery.db")
    for writer, name in enumerate(["Ana", "Bo"]):
        gallery.enrol(name, [written(writer, attempt) for attempt in range(5)])
    gallery.enrol("Cy", [signature(2, attempt) for attempt in range(5)])
    with serving(home) as address:
        yield address


def signed(writer, attempt=9):
    return encoded(form(writer, attempt, y=860).image)


def test_a_card_is_enrolled_less_what_is_dropped_and_a_form_is_then_added(visit, tmp_path):
    with serving(tmp_path) as address:
        user = visit(address, "gallery").fill("Writer's name", "Bo").pick("Upload")
        user.upload({"card.pdf": paged([card(1)])}).sees("8 signatures to enrol").sees("they are good")
        user.press("Keep signature 3").sees("7 signatures to enrol").press("Enrol").sees("1 writer, 7 samples")
        user.go("Writers", "Verify").sees("The answer appears here").upload({"form.png": signed(1)}).sees("Accepted")
        user.press("Add it to the references").go("Writers", "Gallery").sees("1 writer, 8 samples")

        user.upload({"namesake.png": signed(0)}).sees("do not match those stored for Bo")
        assert user.page.get_by_role("button", name="Enrol", exact=True).is_disabled()
        user.click_text("Someone else").press("Enrol").sees("2 writers, 9 samples")
    assert dashcore.Gallery(tmp_path / "gallery.db").writers() == {"Bo": 8, "Bo (2)": 1}


def test_an_unsigned_form_is_not_scored_even_where_a_box_is_drawn_on_its_print(visit, office):
    user = visit(office, "verify").upload({"blank.png": encoded(form().image)}).sees("No signature found")
    assert "Score" not in user.drag_on_the_page((0.05, 0.2), (0.9, 0.36)).sees("print is never compared").text


@pytest.mark.parametrize("by_touch", [False, True], ids=["mouse", "touch"])
def test_a_box_is_corrected_by_hand_and_outlasts_a_change_of_page(visit, office, by_touch):
    user = visit(office, "verify", has_touch=by_touch).choose("Said to be by", "Bo")
    user.upload({"form.png": signed(1)}).sees("Accepted")
    user.drag_on_the_page((0.05, 0.47), (0.25, 0.34), by_touch).sees("Refused")
    user.go("Writers", "Gallery").go("Writers", "Verify").sees("Refused: it does not match the samples of Bo")
    user.drag_on_the_page((0.05, 0.5), (0.6, 0.33), by_touch).sees("Accepted")
    user.drag_on_the_page((0.3, 0.4), (0.3, 0.4), by_touch).sees("You left out all")


def test_a_pile_accounts_for_every_page_and_its_report_prints(visit, office, browser):
    pile = paged([form(0, 9, y=860), form(), form(0, 8, y=860), form(1, 9, y=860)])
    user = visit(office, "verify").choose("Said to be by", "Whoever")
    user.upload({"who.csv": "Page;Writer\n1;Ana\n2;Ana\n3;Bo\n4;Bo", "pile.pdf": pile}).sees(
        "page 1, said to be by Ana"
    )
    user.click_cell(15, 2, 44).sees("Refused: it does not match the samples of Bo")
    table = pd.read_csv(io.BytesIO(user.download("Download the table")))
    assert table["Verdict"].tolist() == ["match", "no signature found", "no match", "match"]

    report = browser.new_page(offline=True)
    report.set_content(user.download("Download the report on all").decode())
    assert report.evaluate("[...document.images].filter((each) => each.naturalWidth).length") == 3 * 4
    printed = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(report.pdf()))
    report.close()
    assert [printed.count(f"pile.pdf, page {number}") for number in range(1, 5)] == [2] * 4


def test_a_verdict_does_not_stay_for_an_unreadable_file(visit, office):
    user = visit(office, "verify").upload({"form.png": signed(0)}).sees("Accepted")
    assert "Accepted" not in user.upload({"torn.pdf": b"%PDF-1.4 torn"}).sees("Not checked").text


def test_kept_drawings_end_with_the_claim_or_the_page(visit, office):
    user = visit(office, "verify").choose("Said to be by", "Cy").pick("Draw")
    for leave in (
        lambda: user.choose("Said to be by", "Bo").choose("Said to be by", "Cy"),
        lambda: user.go("Writers", "Gallery").go("Writers", "Verify"),
    ):
        user.sign(signature(2, 9)).sees("samples of Cy").press("Keep it").sees("Forget the 1 kept")
        assert "Score" not in user.text
        assert "Forget the" not in leave().text


def test_the_table_of_writers_is_corrected_before_anything_is_stored(visit, tmp_path):
    names = ["c-001-01", "c-001-02", "cf-001-01", "c-002-01"]
    files = {f"{name}.txt": svc_text(signature(number // 3, number)) for number, name in enumerate(names)}
    with serving(tmp_path) as address:
        user = visit(address, "gallery").pick("Many writers").upload(files).sees("forgeries are never enrolled")
        user.sees("3 samples of 2 writers").click_cell(300, 3, 40).page.keyboard.press("Enter")
        user.page.locator("textarea").fill("Di")
        user.page.keyboard.press("Enter")
        user.settle().go("Writers", "Verify").go("Writers", "Gallery").press("Enrol them all").sees("2 writers, 3")
    assert dashcore.Gallery(tmp_path / "gallery.db").writers() == {"Di": 1, "Writer 001": 2}


def test_enrolling_never_moves_the_pad_and_an_import_keeps_the_drawings(visit, tmp_path):
    exported = dashcore.Gallery(tmp_path / "other.db")
    exported.enrol("Bo", signature(1, 0))
    with serving(tmp_path) as address:
        user = visit(address, "gallery").fill("Writer's name", "Ana")
        before = user.on_pad([(0, 0)])
        assert user.sign(signature(0, 0)).press("Enrol").sees("Enrolled 1").on_pad([(0, 0)]) == before
        assert user.sign(signature(0, 1)).press("Keep it").on_pad([(0, 0)]) == before
        user.click_text("Export or import").upload({"other.db": exported.export()})
        user.page.get_by_role("button", name="Import", exact=True).click()
        user.sees("2 writers, 2 samples").sees("1 signature to enrol")


def test_a_gallery_of_format_1_opens_and_grows(visit, tmp_path):
    shutil.copyfile(VERSION_1 / "stored" / "gallery.db", tmp_path / "gallery.db")
    with serving(tmp_path) as address:
        user = visit(address, "gallery").sees("3 writers, 16 samples").go("Writers", "Identify")
        user.upload({"q.png": (VERSION_1 / "inputs" / "questioned.png").read_bytes()})
        user.sees("Written by Generated scans").press("Add it to").go("Writers", "Gallery").sees("3 writers, 17")
