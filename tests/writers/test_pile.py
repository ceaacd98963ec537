import re

import pytest

import dashcore
from dashcore.finding.signatures import SIGNATURES
from dashcore.generated.signatures import signature
from dashcore.reading.batch import Batch, read_batch
from dashcore.reading.naming import Named
from dashcore.reports.verdicts import verdicts_report
from dashcore.writers.evaluation import evaluate_gallery
from dashcore.writers.pile import Inquiry, check_pile, claims_by_name, pile_table
from tests.making import encoded, named, svc_text
from tests.paper import form

WRITERS = ("Ana", "Ana Silva", "<img src=x>")


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    gallery = dashcore.Gallery(tmp_path_factory.mktemp("pile") / "gallery.db")
    for writer, name in enumerate(WRITERS):
        gallery.enrol(name, [signature(writer, attempt) for attempt in range(5)])
    return gallery


def checked(gallery, files):
    """A number stands for a signature of that writer."""
    content = {name: svc_text(signature(each, 9)) if isinstance(each, int) else each for name, each in files.items()}
    batch = read_batch([named(*each) for each in content.items()], finder=SIGNATURES)
    return check_pile(Inquiry(gallery), batch, claims_by_name(batch, gallery.writers()))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ana-1.txt": 0, "ana-2.txt": 1}, [("Ana", "match"), ("Ana", "no match")]),
        ({"lease ANA SILVA signed.txt": 1, "Ana lease.txt": 0}, [("Ana Silva", "match"), ("Ana", "match")]),
        ({"Ana 1.txt": 0, "Di 1.txt": 0}, [("Ana", "match"), ("Di", "not checked")]),
        ({"monday.txt": 0, "other.txt": 7}, [("", "match"), ("", "no match")]),
        (
            {"Ana.txt": 1, "b.txt": 0, "who.csv": "File;Writer\nAna.txt;ana silva"},
            [("Ana Silva", "match"), ("", "not checked")],
        ),
    ],
    ids=["names", "names within names", "a name that is not enrolled", "no claims", "a table"],
)
def test_claims_come_from_names_or_a_table(gallery, files, expected):
    assert [(check.claimed, check.verdict) for check in checked(gallery, files)] == expected


def test_every_file_has_its_row_and_its_reason(gallery):
    files = {"a.txt": 0, "blank.png": encoded(form().image), "torn.pdf": b"%PDF-1.4", "dot.csv": "x,y\n1,1\n2,2"}
    table = pile_table(checked(gallery, files))
    assert table["File"].tolist() == list(files)
    assert table["Verdict"].tolist() == ["match", "no signature found", "not checked", "not checked"]
    assert [word in note for word, note in zip(["damaged", "dot"], table["Note"][2:], strict=True)] == [True, True]


def test_the_report_is_one_file_in_which_names_stay_text(gallery):
    report = verdicts_report(checked(gallery, {"<b>.txt": 2, "<script>.pdf": b"%PDF-1.4"}), "elastic")
    assert "Written by &lt;img src=x&gt;" in report
    assert not re.search("<img src=x|<b>|<script|https?:", report)


def test_one_forgery_among_genuine_signatures_decides_and_is_the_one_shown(gallery):
    forgery = signature(0, 20, forged=True)
    match = gallery.verify("Ana", [signature(0, 7), forgery, signature(0, 8), signature(0, 9)])
    assert (match.accepted, match.questioned, match) == (False, forgery, gallery.verify("Ana", forgery))


def test_reasons_are_ordered_by_their_effect(gallery):
    effects = [reason.effect for reason in gallery.verify("Ana", signature(0, 20, forged=True)).reasons]
    assert effects == sorted(effects, reverse=True)
    assert effects[0] > 1


def test_the_count_never_changes_the_winner(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "gallery.db")
    for writer in range(20):
        gallery.enrol(str(writer), [signature(writer, attempt) for attempt in range(2)])
    for stranger in range(30, 40):
        rankings = [gallery.identify(signature(stranger, 0), count) for count in (1, 3, 20)]
        assert [(len(each), each[0]) for each in rankings] == [(count, rankings[0][0]) for count in (1, 3, 20)]


def test_evaluating_against_the_gallery_scores_as_verify_does(gallery):
    inks = [signature(0, 0), signature(0, 9), signature(0, 20, forged=True)]
    result = evaluate_gallery(
        gallery, [Named(ink, writer="Ana", kind="signature", forged=ink is inks[2]) for ink in inks]
    )
    assert [*result.scores("Genuine"), *result.scores("Forgery")] == [gallery.verify("Ana", i).score for i in inks[1:]]
    assert (len(result.reference_table), [error.reason[:17] for error in result.skipped]) == (15, ["It is a reference"])


def test_a_pile_is_checked_the_same_in_any_order(gallery):
    inks = [signature(number % 4, 9 + number) for number in range(12)]
    forwards, backwards = (check_pile(Inquiry(gallery), Batch.of(each), lambda _: "") for each in (inks, inks[::-1]))
    assert [check.matches for check in forwards] == [check.matches for check in backwards[::-1]]
