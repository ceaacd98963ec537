import pytest

import dashcore
from dashcore.generated.signatures import signature
from dashcore.writers.advice import advise
from dashcore.writers.enrolment import entries_of
from tests.making import named


def signatures(writer, attempts=range(5)):
    return [signature(writer, attempt) for attempt in attempts]


@pytest.fixture
def gallery(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "gallery.db")
    gallery.enrol("Ana", signatures(0))
    return gallery


@pytest.mark.parametrize(
    ("name", "samples", "expected"),
    [
        ("Bo", signatures(1), ("", False)),
        ("Ana", signatures(0, [7, 8]), ("Ana", False)),
        ("ANA", signatures(1), ("Ana", True)),
        ("Ana Silva", signatures(0, range(6)), ("Ana", False)),
    ],
    ids=["new", "the same person", "a namesake", "renamed"],
)
def test_new_samples_are_held_against_the_stored_ones(gallery, name, samples, expected):
    [intake] = gallery.intakes(entries_of(name, samples))
    assert (intake.stored_as, intake.differs) == expected


def test_export_rename_import_makes_no_twin(gallery):
    exported = named("export.db", gallery.export())
    gallery.rename("Ana", "Ana Silva")
    assert (gallery.import_from(exported), gallery.writers()) == (0, {"Ana Silva": 5})


def test_an_imported_namesake_is_kept_apart(gallery, tmp_path):
    other = dashcore.Gallery(tmp_path / "other.db")
    other.enrol("Ana", signatures(1))
    gallery.import_from(tmp_path / "other.db")
    assert gallery.writers() == {"Ana": 5, "Ana (2)": 5}
    assert not gallery.verify("Ana", signature(1, 9)).accepted


def test_references_that_disagree_let_no_stranger_in(tmp_path):
    gallery = dashcore.Gallery(tmp_path / "gallery.db")
    gallery.enrol("Anyone", [signature(writer, 0) for writer in range(5)])
    assert not any(gallery.verify("Anyone", signature(stranger, 0)).accepted for stranger in range(10, 20))


def test_advice_grades_the_references_and_says_what_would_help():
    few, enough = advise(signatures(0, [0, 1])), advise(signatures(0), ["2026-01-01", "2026-02-01"])
    assert (few.grade, few.hints[0][:10], enough) == ("weak", "Add 3 more", ("good", [], [], 1))
