import gc
import os
import sqlite3
import subprocess
import sys
import weakref
from contextlib import closing
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest

import dashcore
from dashcore.generated.signatures import signature
from dashcore.storage.packing import pack, unpack
from tests.making import disc

PRELUDE = """
import os, sys
from pathlib import Path
from dashcore.storage.entries import Entry
from dashcore.storage.store import Store
from dashcore.generated.signatures import signature
"""


@pytest.fixture
def path(tmp_path):
    dashcore.Gallery(tmp_path / "g.db").enrol("Ana", [signature(0, n) for n in range(3)])
    return tmp_path / "g.db"


def start(script, *arguments):
    return subprocess.Popen([sys.executable, "-c", PRELUDE + script, *map(str, arguments)])


def test_samples_are_kept_as_recorded_and_only_once(path):
    gallery = dashcore.Gallery(path)
    assert gallery.enrol(" Ana ", [signature(0, 2, "another name"), signature(0, 3)]) == 1
    assert {ink.digest for ink in dashcore.Gallery(path).samples("Ana")} == {signature(0, n).digest for n in range(4)}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_only_the_owner_can_read_the_file(path):
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_path_may_hold_what_is_special_in_an_address(path):
    moved = path.rename(path.with_name("Zoë #1 100%25.db"))
    assert dashcore.Gallery(moved).writers() == {"Ana": 3}


@pytest.mark.skipif(os.name == "nt", reason="Only elsewhere does //server/share name a local folder")
def test_a_gallery_may_be_on_a_windows_network_drive(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "resolve", lambda self: PureWindowsPath(f"/{self}"))
        gallery = dashcore.Gallery(path)
    assert gallery.writers() == {"Ana": 3}


def test_one_bad_sample_enrols_nothing(path):
    with pytest.raises(dashcore.InputError):
        dashcore.Gallery(path).enrol("Bo", [signature(1, 0), b"not a signature"])
    assert dashcore.Gallery(path).writers() == {"Ana": 3}


def test_a_process_killed_while_enrolling_leaves_no_trace(path):
    script = """
import sqlite3
connect = sqlite3.connect
def dying(*arguments, **options):
    database, inserts = connect(*arguments, **options), []
    database.execute("PRAGMA cache_size = 1")
    def watch(statement):
        inserts.extend([1] * statement.startswith("INSERT OR"))
        if len(inserts) == 20:
            os._exit(9)
    database.set_trace_callback(watch)
    return database
sqlite3.connect = dying
Store(Path(sys.argv[1]), "gallery").add([Entry("Bo", "", signature(1, n)) for n in range(30)])
"""
    size = path.stat().st_size
    assert start(script, path).wait() == 9
    assert path.stat().st_size > size
    assert dashcore.Gallery(path).writers() == {"Ana": 3}


def test_two_processes_can_create_and_fill_one_gallery(tmp_path):
    script = """
store = Store(Path(sys.argv[1]), "gallery")
for n in range(25):
    store.add([Entry(sys.argv[2], "", signature(1, n))])
"""
    processes = [start(script, tmp_path / "new.db", name) for name in ("Ana", "Bo")]
    assert [process.wait() for process in processes] == [0, 0]
    assert dashcore.Gallery(tmp_path / "new.db").writers() == {"Ana": 25, "Bo": 25}


def test_deleting_erases_from_the_file_and_from_memory(path):
    gallery, other = dashcore.Gallery(path), dashcore.Gallery(path)
    gallery.enrol("Zacharias", [signature(1, n) for n in range(3)])
    assert other.identify(signature(1, 9))[0].writer == gallery.identify(signature(1, 9))[0].writer == "Zacharias"
    traces, alive = [b"Zacharias", pack(signature(1, 0))[100:140]], weakref.ref(gallery.samples("Zacharias")[0])
    assert all(trace in path.read_bytes() for trace in traces)

    gallery.delete("Zacharias")
    gc.collect()
    assert alive() is None
    assert not any(trace in file.read_bytes() for file in path.parent.iterdir() for trace in traces)
    assert [match.writer for match in other.identify(signature(1, 9))] == ["Ana"]


def set_pragma(path, pragma):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA {pragma}")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: set_pragma(path, "user_version = 3"), "newer"),
        (lambda path: set_pragma(path, "application_id = 7"), "not a gallery"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_text("my notes " * 50), "damaged or is not a gallery"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_left_untouched(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(dashcore.InputError, match=f"g.db: .*{cause}"):
        dashcore.Gallery(path)
    assert path.read_bytes() == before


def test_export_import_and_rename_keep_awkward_names(path, tmp_path):
    name = "Robert'); DROP TABLE samples;--"
    dashcore.Gallery(path).rename("Ana", name)
    fresh = dashcore.Gallery(tmp_path / "fresh.db")
    assert [fresh.import_from(dashcore.Gallery(path).export()) for _ in range(2)] == [3, 0]
    assert fresh.verify(name, signature(0, 9)).accepted


def test_a_large_shape_is_stored_at_its_own_size():
    shape = dashcore.Shape(disc(900, 2000))
    assert np.array_equal(unpack(pack(shape), "").mask, shape.mask)
