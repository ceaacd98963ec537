"""Generated writers are far easier to tell apart than real ones. The benchmarks have the real figures."""

import sqlite3
from contextlib import closing

import cv2
import numpy as np
import pytest
from PIL import Image

import dashcore
from dashcore.base.histograms import between, directions, histogram
from dashcore.finding.handwriting import HANDWRITING
from dashcore.formats.pictures import array_page
from dashcore.generated.handwriting import TEXTS, handwriting, handwritten_page
from dashcore.generated.signatures import signature
from dashcore.generated.vowels import Hand, vowel
from dashcore.samples.ink import Ink
from dashcore.samples.shape import as_shape
from dashcore.writers.matchers import hand_form
from dashcore.writers.matchers.habits import letters_in, mean_of
from tests.making import encoded
from tests.paper import Sheet, card, form, note, on_ruled_paper, photographed

NAMES = ("Ana", "Bo", "Cy")
STRANGER = 7


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    gallery = dashcore.Gallery(tmp_path_factory.mktemp("pages") / "gallery.db")
    for writer, name in enumerate(NAMES):
        gallery.enrol(name, note(writer, TEXTS[0]))
    return gallery


@pytest.fixture(scope="module")
def pens(tmp_path_factory):
    gallery = dashcore.Gallery(tmp_path_factory.mktemp("pens") / "gallery.db")
    for writer, name in enumerate(NAMES):
        gallery.enrol(name, words(writer, TEXTS[0]))
    return gallery


def words(writer, text):
    return [handwriting(writer, word) for word in text.split()]


def answer(gallery, source, **options):
    best = gallery.identify(source, **options)[0]
    return best.writer, best.verdict, best.kind


def under_print(pixels):
    sheet = Sheet((pixels.shape[1], 420))
    for line in range(5):
        sheet.text(100, 60 + 60 * line, "Please copy any few lines below, in your everyday handwriting.", 36)
    return np.vstack([np.array(sheet.image), pixels])


COPIES = {
    "as it is": lambda: note(1),
    "half the resolution": lambda: cv2.resize(note(1), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    "twice the resolution": lambda: cv2.resize(note(1), None, fx=2, fy=2),
    "turned": lambda: np.array(Image.fromarray(note(1)).rotate(4, Image.Resampling.BILINEAR, fillcolor=255)),
    "a finer pen": lambda: note(1, pen_width=1),
    "pale ruling": lambda: on_ruled_paper(note(1), 180, turn=1),
    "dark squares": lambda: on_ruled_paper(note(1), 40, squared=True, turn=-2),
    "a black border": lambda: np.pad(note(1), ((0, 60), (90, 0))),
    "under print": lambda: under_print(note(1)),
    "a photograph": lambda: encoded(photographed(Image.fromarray(np.pad(note(1), ((600,), (0,)), "edge"))), "JPEG"),
    "as an object": lambda: dashcore.read_shape(note(1)),
    "by pen": lambda: handwriting(1, TEXTS[1]),
}


@pytest.mark.parametrize("copy", COPIES)
def test_a_page_in_other_words_goes_to_its_writer(pages, copy):
    assert answer(pages, COPIES[copy]()) == ("Bo", "match", "handwriting")


@pytest.mark.parametrize("copy", ["dark squares", "a black border", "under print"])
def test_only_the_handwriting_is_cut_out(copy):
    [found], [clean] = (HANDWRITING.find(array_page(COPIES[each]())) for each in (copy, "as it is"))
    assert found.box().sum() == pytest.approx(clean.box().sum(), rel=0.15)


def test_a_stranger_is_nobody_and_print_is_no_handwriting(pages, pens):
    assert (answer(pages, note(STRANGER))[1], answer(pens, handwriting(STRANGER, TEXTS[1]))[1]) == ("no match",) * 2
    with pytest.raises(dashcore.InputError, match="No handwriting found"):
        pages.identify(np.array(form().image), kind="handwriting")


def test_pen_words_add_up_and_too_few_say_how_many_more(pens):
    [one] = pens.identify(handwriting(2, "garden"), count=1)
    assert (one.writer, one.verdict) == ("Cy", "doubtful")
    assert "too little writing" in one.note
    assert "more words" in one.note
    five = words(2, "jump over every garden wall")
    assert answer(pens, five) == ("Cy", "match", "handwriting")
    assert pens.verify("Cy", five[::-1]).score == pens.identify(five)[0].score


def test_size_place_and_rate_of_a_recording_hardly_count(pens):
    ink = handwriting(0, TEXTS[1])
    score = pens.verify("Ana", ink).score
    assert pens.verify("Ana", Ink(7 * ink.x + 900, 7 * ink.y, ink.stroke, ink.t)).score == pytest.approx(
        score, abs=1e-3
    )
    assert pens.verify("Ana", Ink(ink.x[::2], ink.y[::2], ink.stroke[::2], ink.t[::2])).accepted


def test_a_page_by_another_hand_is_not_carried_through(pages):
    match = pages.verify("Bo", [*(note(1, text) for text in TEXTS[1:]), note(STRANGER, TEXTS[1][:38])])
    assert (match.verdict, "this one is not in that hand" in match.note) == ("no match", True)


def test_the_limit_tightens_in_a_large_gallery(pens, monkeypatch):
    before = pens.verify("Ana", ink := handwriting(0, TEXTS[1])).score
    monkeypatch.setattr("dashcore.writers.matchers.handwriting.USUAL_GALLERY", 0.03)
    assert pens.verify("Ana", ink).score == pytest.approx(before * 100 ** (1 / 40))


def test_one_kind_is_never_scored_as_another(pages, tmp_path):
    signatures = dashcore.Gallery(tmp_path / "gallery.db")
    assert signatures.enrol("Ana", np.array(card(0).image)) == 8
    for source in (note(0), handwriting(0, TEXTS[1])):
        with pytest.raises(dashcore.InputError, match="taken for handwriting"):
            signatures.identify(source)
    with pytest.raises(dashcore.InputError, match="taken for a signature"):
        pages.identify(np.array(form(0).image))
    with pytest.raises(dashcore.InputError, match="other words"):
        pages.identify(note(0), method="paper")
    with pytest.raises(dashcore.InputError, match="no kind"):
        pages.identify(note(0), kind="cursive")


def test_a_writer_has_both_kinds_and_the_kind_can_be_overruled(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "gallery.db")
    gallery.enrol("Ana", [*(signature(0, attempt) for attempt in range(5)), handwriting(0, TEXTS[0])])
    asked = signature(0, 9), handwriting(0, TEXTS[1]), words(0, TEXTS[1])
    assert [answer(gallery, each)[1:] for each in asked] == [("match", "signature"), *[("match", "handwriting")] * 2]
    assert answer(gallery, handwriting(0, "garden"), kind="handwriting")[2] == "handwriting"


@pytest.mark.parametrize("ink", [Ink([0], [0]), Ink(range(99), [0] * 99), Ink(range(99), np.arange(99) % 2 / 50)])
def test_a_dot_or_a_line_is_no_handwriting(pens, ink):
    with pytest.raises(dashcore.InputError, match="dot or a line"):
        pens.identify(ink, kind="handwriting")


def test_the_explanation_has_pieces_and_plain_words(pages):
    own, other = (pages.verify("Ana", handwritten_page(writer, TEXTS[1])).explanation() for writer in (0, 5))
    assert (len(own.alike), len(own.unlike)) == (4, 2)
    overlaps = [[np.corrcoef(*(cv2.blur(p, (7, 7)).ravel() for p in pair))[0, 1] for pair in some] for some in own[:2]]
    assert min(overlaps[0]) > max(overlaps[1])
    assert [trait.title for trait in own.traits] == ["Slant", "Size", "Roundness", "Letters", "Spacing"]
    assert (own.traits[0].agrees, other.traits[0].agrees) == (True, False)


@pytest.mark.parametrize("lean", [-0.2, 0, 0.5])
def test_slant_and_amount_are_measured(lean):
    ink = handwriting(4, TEXTS[0])
    before, after = (hand_form.form_of(Ink(ink.x - each * ink.y, ink.y, ink.stroke)) for each in (0, lean))
    assert mean_of(after["slant"]) - mean_of(before["slant"]) == pytest.approx(lean, abs=0.05)
    assert letters_in(after) == pytest.approx(len(TEXTS[0].replace(" ", "")), rel=0.3)


def test_stored_measures_spare_the_work_and_damaged_ones_are_measured_again(pages, tmp_path, monkeypatch):
    (path := tmp_path / "copy.db").write_bytes(pages.export())
    question, measured, count = handwritten_page(1, TEXTS[1]), [], hand_form._counted
    score = pages.verify("Bo", question).score
    monkeypatch.setattr(hand_form, "_counted", lambda sample: measured.append(sample) or count(sample))
    assert (dashcore.Gallery(path).verify("Bo", question).score, measured) == (score, [])
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE samples SET measures = substr(measures, 1, 99)")
    assert (dashcore.Gallery(path).verify("Bo", question).score, len(measured)) == (score, 3)


def test_a_change_to_the_measures_raises_their_edition():
    form = hand_form.form_of(handwritten_page(0, TEXTS[1]))
    pinned = [float(np.arange(len(form[name])) @ form[name] / form[name].sum()) for name in hand_form.HISTOGRAMS]
    assert (hand_form._EDITION, pinned) == (b"form 1\n", pytest.approx([646.9, 255.8, 254.3, 252.5, 96.8], rel=0.01))


def test_a_value_is_shared_between_its_bins():
    counts = histogram(directions(np.array([np.exp(-0.25j * np.pi)]), 4), between(np.array([0.25]), 0, 1, 3))
    assert counts.reshape(4, 3) == pytest.approx(np.array([[1, 1, 0], [0, 0, 0], [0, 0, 0], [1, 1, 0]]) / 4)


def test_many_letters_can_match_and_a_scanned_one_changes_nothing(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "gallery.db")
    for writer, name in enumerate(NAMES):
        for letter in "abdeghkmnpstuy":
            gallery.enrol(name, [handwriting(writer, letter + " " * n) for n in range(2)], symbol=letter)
    own, strangers = ([handwriting(writer, letter + " " * 5) for letter in "abdeghkmnpst"] for writer in (1, STRANGER))
    assert [answer(gallery, each)[:2] for each in (own, own[:1])] == [("Bo", "match"), ("Bo", "doubtful")]
    assert answer(gallery, strangers)[1] == "no match"
    assert all(gallery.identify(each)[0].notes[:1] != ["Another writer's letters are nearer."] for each in strangers)
    before = [match.score for match in gallery.identify(own)]
    gallery.enrol("Ana", as_shape(vowel(np.random.default_rng(0), "a", Hand(0, 1, 0))), symbol="a")
    assert [match.score for match in gallery.identify(own)] == before


@pytest.mark.parametrize(
    ("channel", "title"), [("pressure", "Pressure"), ("t", "Speed"), ("azimuth", "Angle of the pen")]
)
def test_the_papers_method_compares_what_is_not_seen(tmp_path, channel, title):
    gallery = dashcore.Gallery(tmp_path / "gallery.db")
    gallery.enrol("Ana", ink := signature(0, 0))
    changed = {"pressure": ink.pressure[::-1] ** 3, "t": ink.t**3, "azimuth": ink.azimuth + 90}[channel]
    same, traced = (
        gallery.verify("Ana", each, "paper")
        for each in (ink, Ink.from_channels(ink.channels | {channel: changed}, ink.stroke))
    )
    assert (traced.score > same.score + 0.1, traced.reasons[0].title) == (True, title)
    assert title in traced.explanation().series
