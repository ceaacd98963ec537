"""What the first release stored, from generated samples, opens whole. The files in `1/` are never regenerated."""

import json
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import dashcore
from dashcore.recognition.library import Library

RELEASE = Path(__file__).parent / "1"
INPUTS = RELEASE / "inputs"
EXPECTED = json.loads((RELEASE / "expected.json").read_text("utf-8"))
LEAVES = sorted(INPUTS.glob("leaves/*/*.png"))


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(RELEASE / "stored", tmp_path / "stored", copy_function=shutil.copyfile)


def size_of(sample):
    return len(sample) if isinstance(sample, dashcore.Ink) else sample.mask.sum()


@pytest.mark.parametrize("how", ["opened", "opened twice", "imported"])
def test_the_gallery_is_whole(stored, how):
    gallery = dashcore.Gallery(stored / ("new.db" if how == "imported" else "gallery.db"))
    if how == "imported":
        gallery.import_from(stored / "gallery.db")
    if how == "opened twice":
        gallery = dashcore.Gallery(stored / "gallery.db")
    assert gallery.writers() == EXPECTED["writers"]
    assert {writer: sorted(map(size_of, gallery.samples(writer))) for writer in gallery.writers()} == EXPECTED["sizes"]
    assert {name: gallery.identify(INPUTS / name)[0].writer for name in EXPECTED["first"]} == EXPECTED["first"]
    assert {scan.name for scan in gallery.samples("Generated scans")} == {f"scan {n}" for n in range(1, 6)}
    firsts = [[each[1] for each in ink.channels.values()] for ink in gallery.samples("Generated pen é")]
    assert pytest.approx([14.48891647, -4.57381632, 0.01, 0.31072827, 38.50240195, 52.73501263]) in firsts


def test_the_sets_and_their_models_are_whole(stored):
    library = Library(stored)
    for entries_of in (library.entries, library.trained_entries):
        counts = {name: Counter(entry.tag for entry in entries_of(name)) for name in library.set_names()}
        assert counts == EXPECTED["sets"]
    assert all(isinstance(entry.sample, dashcore.Ink) for entry in library.entries("Strokes"))
    assert [each.label for each in library.model("Pictures").classify(LEAVES)] == [path.parent.name for path in LEAVES]


@pytest.mark.parametrize(("name", "recipe"), [("auto.model", "auto"), ("ndh-pnn.model", "ndh+pnn")])
def test_the_model_files_are_whole(name, recipe):
    model = dashcore.load_model(RELEASE / "stored" / name)
    assert (str(model.recipe), len(model.examples)) == (recipe, 12)
    assert [each.label for each in model.classify(LEAVES)] == [path.parent.name for path in LEAVES]


def test_the_pfc_file_is_whole():
    curve = dashcore.load_curve(RELEASE / "stored" / "signature.pfc.json")
    assert len(curve.nodes) == EXPECTED["curve"]["nodes"]
    assert np.allclose(curve.ink.points[::10].T, [EXPECTED["curve"][axis] for axis in "xy"])


@pytest.mark.parametrize(
    ("writer", "questioned", "method", "score"),
    [
        ("Generated pen é", "questioned.txt", "elastic", 0.5192),
        ("Generated pen é", "signatures/U2S1.TXT", "elastic", 2.0182),
        ("Generated scans", "questioned.png", "elastic", 0.6771),
        ("Generated scans", "questioned.txt", "elastic", 1.5483),
        ("Generated pen é", "questioned.txt", "paper", 0.2366),
        ("Generated scans", "questioned.png", "paper", 0.6751),
    ],
)
def test_reference_scores(stored, writer, questioned, method, score):
    """These change only when a method is meant to. Measure docs/results.md again when they do."""
    match = dashcore.Gallery(stored / "gallery.db").verify(writer, INPUTS / questioned, method)
    assert match.score == pytest.approx(score, rel=0.003)
