"""What format 2 keeps, and that damage is noticed."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from scipy.ndimage import binary_dilation

import dashcore
from dashcore.generated.signatures import signature
from dashcore.recognition.library import Library, examples
from dashcore.recognition.model import Model
from dashcore.samples.labelled import Example
from dashcore.storage.packing import pack, unpack
from tests.making import TRIANGLE, disc, named
from tests.paper import form, paged

VERSION_1 = Path(__file__).parents[1] / "released" / "1" / "stored" / "gallery.db"


def run(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def all_about(shape):
    return shape.name, shape.kind, shape.origin, shape.bounds, shape.box().tobytes(), shape.grey.tobytes()


def shaded(mask):
    return dashcore.Shape(mask, "shaded", grey=(np.indices(mask.shape).sum(axis=0) % 199).astype(np.uint8))


@pytest.fixture
def version_1(tmp_path):
    return shutil.copyfile(VERSION_1, tmp_path / "old.db")


def test_a_gallery_keeps_the_cut_out_and_nothing_else_of_its_page(tmp_path):
    file = named("form.pdf", paged([form(), form(0, y=840)]))
    dashcore.Gallery(tmp_path / "g.db").enrol("Ana", file)
    [entry], [found] = dashcore.Gallery(tmp_path / "g.db").store.entries(), dashcore.find_signatures(file)
    assert all_about(entry.sample) == all_about(found)
    assert (entry.kind, entry.added, entry.sample.page) == ("signature", date.today().isoformat(), 2)
    assert len(np.unique(found.grey)) > 20
    assert (entry.sample.grey[~binary_dilation(found.box(), np.ones((3, 3)))] == 255).all()


@pytest.mark.parametrize("mask", [TRIANGLE, disc(900, 2000)], ids=["small", "large"])
def test_packing_changes_nothing(mask):
    assert all_about(unpack(pack(shaded(mask)), "shaded")) == all_about(shaded(mask))


def test_sets_and_model_files_keep_strokes_grey_levels_writers_and_subclasses(tmp_path):
    given = [Example(signature(0, 0), "pen", "joined", "Ana"), Example(shaded(TRIANGLE), "picture", None, "Bo")]
    Library(tmp_path).add("Mixed", given)
    stored = examples(Library(tmp_path).entries("Mixed"))
    for found in (stored, dashcore.load_model(Model(stored).to_bytes()).examples):
        pen, picture = sorted(found, key=lambda example: example.label)
        assert (pen.sample.digest, pen.subclass, pen.writer) == (given[0].sample.digest, "joined", "Ana")
        assert (all_about(picture.sample), picture.writer) == (all_about(given[1].sample), "Bo")
        assert pen.added == picture.added == date.today().isoformat()


def test_version_1_is_left_as_it_is_until_it_is_changed(version_1):
    gallery = dashcore.Gallery(version_1)
    before = [
        (entry.owner, entry.tag, entry.kind, entry.added, entry.sample.digest) for entry in gallery.store.entries()
    ]
    assert version_1.read_bytes() == VERSION_1.read_bytes()
    assert {(tag, kind, added) for _, tag, kind, added, _ in before} == {
        ("", "signature", ""),
        ("a", "letter", ""),
        ("e", "letter", ""),
    }

    gallery.enrol("New", signature(9, 0))
    after = dashcore.Gallery(version_1).store.entries()
    assert run(version_1, "PRAGMA user_version") == [(2,)]
    assert [(e.owner, e.tag, e.kind, e.added, e.sample.digest) for e in after if e.owner != "New"] == before


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("writer", ["Generated scans", "Generated letters"])
def test_no_flipped_bit_loads_as_other_data(version_1, version, writer):
    if version == 2:
        dashcore.Gallery(version_1).enrol("New", signature(9, 0))
    [(id, data, digest)] = run(version_1, "SELECT id, data, digest FROM samples WHERE owner = ? LIMIT 1", writer)
    run(version_1, "DELETE FROM samples WHERE id != ?", id)
    noticed = 0
    for bit in range(0, 8 * len(data), 61):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        run(version_1, "UPDATE samples SET data = ?", bytes(flipped))
        store = dashcore.Gallery(version_1).store
        assert [entry.sample.digest for entry in store.entries()] == [digest] * (1 - len(store.damaged()))
        noticed += len(store.damaged())
    assert noticed > (0.9 if version == 1 else 0.999) * len(range(0, 8 * len(data), 61))


@pytest.mark.parametrize("place", [b"INK x y", b"second", b"Anatole"], ids=["data", "name", "writer"])
def test_one_damaged_sample_is_reported_and_can_be_deleted(tmp_path, place):
    path = tmp_path / "g.db"
    dashcore.Gallery(path).enrol(
        "Anatole", [signature(0, n, name) for n, name in enumerate(["first", "second", "third"])]
    )
    dashcore.Gallery(path).enrol("Bo", signature(1, 0))
    [(row_start,)] = run(path, "SELECT owner || digest || name FROM samples WHERE name = 'second'")
    data = bytearray(path.read_bytes())
    data[data.index(place, data.index(row_start.encode())) + 2] ^= 0x80
    path.write_bytes(data)

    gallery = dashcore.Gallery(path)
    assert (gallery.writers(), len(gallery.damaged())) == ({"Anatole": 2, "Bo": 1}, 1)
    assert gallery.verify("Anatole", signature(0, 9)).accepted
    assert place == b"Anatole" or "damaged" in gallery.verify("Anatole", signature(0, 9)).note
    with pytest.warns(UserWarning, match="damaged"):
        assert dashcore.Gallery(tmp_path / "copy.db").import_from(path) == 3
    gallery.rename("Anatole", "Ana")
    assert len(gallery.damaged()) == 1
    gallery.delete_damaged()
    assert (dashcore.Gallery(path).writers(), dashcore.Gallery(path).damaged()) == ({"Ana": 2, "Bo": 1}, [])
    assert run(path, "PRAGMA integrity_check") == [("ok",)]
