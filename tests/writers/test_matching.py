import numpy as np
import pytest

import dashcore
from dashcore.generated.catalogue import signature_set
from dashcore.generated.signatures import signature
from dashcore.generated.vowels import Hand, vowel
from dashcore.imaging.thinning import thin
from dashcore.reading.batch import Batch
from dashcore.reading.naming import name_samples
from dashcore.samples.ink import draw_ink
from dashcore.writers.advice import advise
from dashcore.writers.evaluation import evaluate
from dashcore.writers.matchers.alignment import SeriesBank, warp
from dashcore.writers.matchers.letter_hands import LetterHands
from dashcore.writers.matchers.scan_distances import Profile
from tests.making import disc


def scan(ink, side=500):
    return dashcore.Shape(draw_ink(ink, side, 3))


def filled_gallery(path, convert=lambda ink: ink, writers=4, references=5):
    gallery = dashcore.Gallery(path / "gallery.db")
    for writer in range(writers):
        gallery.enrol(f"w{writer}", [convert(signature(writer, attempt)) for attempt in range(references)])
    return gallery


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    return filled_gallery(tmp_path_factory.mktemp("pen"))


def plain_dtw(first, second, slip, band):
    totals = np.full((len(first) + 1, len(second) + 1), np.inf)
    totals[0, 0] = 0
    for i, j in np.ndindex(len(first), len(second)):
        if abs(i - j) <= band:
            totals[i + 1, j + 1] = np.linalg.norm(first[i] - second[j]) + min(
                totals[i, j], totals[i, j + 1] + slip, totals[i + 1, j] + slip
            )
    return totals[-1, -1] / (len(first) + len(second))


def test_the_kernels_agree_with_plain_dynamic_programming():
    series = np.random.default_rng(0).normal(size=(70, 24, 3)).astype(np.float32)
    assert SeriesBank(series).distances(series[0])[60:] == pytest.approx(
        [plain_dtw(series[0], each, 0.1, 6) for each in series[60:]], rel=1e-4
    )
    first, second = (np.sin(np.linspace(0, 3, 64)[:, None] ** power * [2, 3]).astype(np.float32) for power in (1, 1.1))
    assert warp(first, second, 0.1)[0] == pytest.approx(plain_dtw(first, second, 0.1, 64), rel=1e-4)


def resampled(ink, step):
    kept = np.union1d(np.arange(0, len(ink), step), [end for s in ink.strokes for end in (s.start, s.stop - 1)])
    return dashcore.Ink.from_channels({name: each[kept] for name, each in ink.channels.items()}, ink.stroke[kept])


def with_bad_clock(ink):
    times = ink.t.copy()
    times[5::9], times[7::31] = times[4:-1:9][: len(times[5::9])], times[7::31] - 0.03
    return dashcore.Ink.from_channels(ink.channels | {"t": times}, ink.stroke)


@pytest.mark.parametrize(
    "change",
    [
        lambda ink: ink,
        lambda ink: dashcore.Ink.from_channels(
            ink.channels | {"x": 40 * ink.x - 999, "y": 40 * ink.y, "pressure": 1024 * ink.pressure}, ink.stroke
        ),
        lambda ink: resampled(ink, 3),
        with_bad_clock,
        lambda ink: dashcore.Ink(ink.x, ink.y, ink.stroke, ink.t),
        lambda ink: dashcore.Ink(ink.x, ink.y, ink.stroke),
        scan,
    ],
    ids=["same", "another tablet", "sparse", "bad clock", "mouse", "no time", "scan"],
)
def test_a_genuine_signature_is_recognised_however_it_was_recorded(gallery, change):
    best, second, _ = gallery.identify(change(signature(2, 9)))
    assert (best.writer, best.accepted, second.accepted) == ("w2", True, False)


def test_missing_channels_are_mentioned(gallery):
    ink = signature(2, 9)
    assert gallery.verify("w2", ink).note == ""
    assert "pressure" in gallery.verify("w2", dashcore.Ink(ink.x, ink.y, ink.stroke, ink.t)).note


@pytest.mark.parametrize(("writers", "references"), [(1, 1), (1, 5), (4, 1), (4, 5)])
@pytest.mark.parametrize("convert", [lambda ink: ink, scan], ids=["pen", "scans"])
def test_strangers_are_never_accepted(writers, references, convert, tmp_path):
    gallery = filled_gallery(tmp_path, convert, writers, references)
    assert gallery.verify("w0", convert(signature(0, 9))).accepted
    verdicts = {gallery.identify(convert(signature(stranger, 0)))[0].verdict for stranger in range(10, 14)}
    assert verdicts == {"no match"} if references > 1 else "match" not in verdicts


def test_forgeries_are_refused_and_identify_scores_as_verify_does(gallery):
    forgeries = [signature(1, attempt, forged=True) for attempt in range(20, 30)]
    assert not any(gallery.verify("w1", forgery).accepted for forgery in forgeries)
    assert gallery.identify(forgeries[0])[0] == gallery.verify("w1", forgeries[0])


@pytest.mark.parametrize("convert", [lambda ink: ink, scan], ids=["pen", "scans"])
def test_the_papers_method_ranks_the_right_writer_first(convert, tmp_path):
    gallery = filled_gallery(tmp_path, convert)
    assert [gallery.identify(convert(signature(n, 9)), method="paper")[0].writer for n in range(4)] == [
        "w0",
        "w1",
        "w2",
        "w3",
    ]


TURN = np.linspace(0, 60, 400)


@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        (dashcore.Ink([5] * 30, [5] * 30), "dot"),
        (dashcore.Ink(TURN, TURN / 3), "dot or a short line"),
        (dashcore.Ink(np.sin(TURN), TURN / 900), "scribble"),
        (dashcore.Ink(*np.random.default_rng(0).normal(size=(2, 300)).cumsum(axis=1)), "scribble"),
        (dashcore.Shape(disc(40)), "dot|No signature"),
    ],
)
def test_dots_and_scribbles_are_refused(gallery, sample, cause):
    with pytest.raises(dashcore.InputError, match=cause):
        gallery.identify(sample)
    with pytest.raises(dashcore.InputError, match=cause):
        gallery.enrol("w0", [sample])


def test_letters_give_a_ranking_beside_signatures_and_never_a_sure_match(tmp_path):
    gallery, rng = filled_gallery(tmp_path, writers=2), np.random.default_rng(0)
    hands = {"Ана": Hand(0.5, 0.7, 0.1), "Bo": Hand(-0.2, 1.2, 0.5), "Cy": Hand(0.1, 1, 0.9)}
    for writer, hand in hands.items():
        for letter, symbol in zip("aeiou", "ジعiöü", strict=True):
            gallery.enrol(writer, [vowel(rng, letter, hand) for _ in range(2)], symbol)
    for writer, hand in hands.items():
        best = gallery.identify([vowel(rng, letter, hand) for letter in "aeu"])[0]
        assert (best.writer, best.accepted) == (writer, False)
    assert gallery.identify(signature(1, 9))[0].writer == "w1"


def test_a_writer_with_few_letters_keeps_a_share_beside_a_like_hand_with_many():
    rng, few, many = np.random.default_rng(0), Hand(0.1, 1, 0.5), Hand(0.4, 1.1, 0.5)
    inks = [vowel(rng, letter, hand) for hand, times in ((few, 2), (many, 20)) for letter in "aeiou" * times]
    hands = LetterHands(inks, ["few"] * 10 + ["many"] * 100)
    assert np.mean([hands.evidence(vowel(rng, letter, few))[0][0] for letter in "aeiou" * 6]) > 0.45


@pytest.mark.parametrize("writers", ["a", "aa", "ab", "aab"])
def test_the_smallest_galleries_of_letters_give_finite_evidence(writers):
    dash = dashcore.Ink([0, 1], [0, 0])
    evidence, _ = LetterHands([dash] * len(writers), list(writers)).evidence(dashcore.Ink([0, 9], [0, 9], [0, 1]))
    assert evidence.sum() == pytest.approx(1)


def test_the_odd_signature_is_pointed_out():
    own = [signature(0, attempt) for attempt in range(4)]
    odd = signature(1, 0)
    assert advise([*own[:2], odd]).odd == [odd]
    assert (advise(own).odd, advise([*own[:2], odd, *own[2:]]).odd) == ([], [odd])


def test_scanned_references_are_compared_as_questioned_samples_are():
    first, second = (scan(signature(0, attempt)) for attempt in range(2))
    questioned, _ = Profile([second]).evidence(first)
    assert Profile([first, second]).between[0, 1, :8] == pytest.approx(list(questioned.distances.values())[:8])


def test_thinning_leaves_a_centre_line():
    assert thin(np.pad(np.ones((7, 60), bool), 2))[:, 10:50].sum(axis=1).tolist() == [0] * 5 + [40] + [0] * 5


def test_evaluation_questions_only_what_it_did_not_enrol():
    samples = name_samples(Batch.of(signature_set()), "writer")[0]
    result = evaluate(samples, references=4)
    assert result.trials["Truth"].value_counts().to_dict() == {"Genuine": 36, "Another writer": 36, "Forgery": 24}
    assert (result.rank_curve[0], result.equal_error_rate) == (100, 0)
    assert (result.rates(0.0), result.rates(99.0)) == ((100, 0), (0, 100))
    assert evaluate(samples[::-1], references=4).trials.equals(result.trials)
