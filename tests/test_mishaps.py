"""Odd names, closed folders, full disks and stopped programs."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

import dashcore
from dashcore.base.work import map_parallel
from dashcore.generated.signatures import signature
from dashcore.reading.batch import read_batch
from dashcore.reading.naming import label_batch
from dashcore.storage.writing import safe_file_name
from tests.making import SQUARE, TRIANGLE, named, png, write_files

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs what only Linux has.")


@on_linux
def test_a_name_in_an_older_encoding_is_read(tmp_path):
    write_files(
        tmp_path, {os.fsdecode("chêne pédonculé/1.png".encode("cp1252")): png(TRIANGLE), "ash/1.png": png(SQUARE)}
    )
    assert [each.label for each in label_batch(read_batch([tmp_path]))[0]] == ["ash", "chêne pédonculé"]


def test_a_closed_folder_is_listed(tmp_path, monkeypatch):
    write_files(tmp_path, {"open/1.png": png(TRIANGLE), "closed/1.png": png(SQUARE)})
    listing = Path.iterdir

    def guarded(folder):
        if folder.name == "closed":
            raise PermissionError(errno.EACCES, "Permission denied")
        return listing(folder)

    monkeypatch.setattr(Path, "iterdir", guarded)
    batch = read_batch([tmp_path])
    assert (len(batch.samples), [str(each).split("/")[-1][:35] for each in batch.skipped]) == (
        1,
        ["closed: The folder cannot be opened"],
    )


@on_linux
@pytest.mark.parametrize("flags", [[], ["-u"]], ids=["buffered", "unbuffered"])
def test_output_that_does_not_fit_is_one_line_and_a_failure(tmp_path, flags):
    write_files(tmp_path, {"a.png": png(TRIANGLE)})
    script = "import resource, dashcore.cli; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); dashcore.cli.main()"
    with (tmp_path / "out.csv").open("wb") as output:
        command = [sys.executable, "-B", *flags, "-c", script, "features", tmp_path / "a.png"]
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, "Error: The result is not complete: File too large.")


def test_stopped_work_leaves_no_thread_running():
    running, began = set(), threading.Event()

    def work(item):
        running.add(item)
        began.set()
        time.sleep(0.05)
        running.remove(item)

    def stop(share, doing):
        if share:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        map_parallel(work, range(40), stop)
    assert (began.is_set(), running) == (True, set())


@on_linux
def test_a_killed_save_leaves_nothing(tmp_path):
    script = f"""
import os, pathlib
from dashcore.storage.writing import write_private
os.fsync = lambda _: os.kill(os.getpid(), {signal.SIGKILL.value})
write_private(pathlib.Path({str(tmp_path / "a.model")!r}), b"private")
"""
    assert (subprocess.run([sys.executable, "-c", script]).returncode, [*tmp_path.iterdir()]) == (-signal.SIGKILL, [])


def test_an_import_puts_no_copy_on_the_disk(tmp_path, monkeypatch):
    first, second = (dashcore.Gallery(tmp_path / name) for name in "ab")
    first.enrol("Ana", signature(0, 0))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    assert second.import_from(first.export()) == 1


def test_output_names_keep_their_vowel_signs_and_fit_the_disk():
    assert safe_file_name("हस्ताक्षर 1.csv") == "हस्ताक्षर 1.csv"
    assert len(safe_file_name("葉" * 200).encode()) < 200


def test_names_that_differ_in_case_spaces_or_form_are_one(tmp_path):
    files = [
        "Red Oak/1.png",
        "Red Oak/2.png",
        "red  oak/3.png",
        "Che\u0302ne/1.png",
        "chêne/2.png",
        "A/1.png",
        "a/1.png",
    ]
    labels = {each.label for each in label_batch(read_batch([named(name, png(TRIANGLE)) for name in files]))[0]}
    assert labels == {"Red Oak", "chêne", "A", "a"}
    gallery = dashcore.Gallery(tmp_path / "g.db")
    for attempt, name in enumerate(["Ana Silva", "ana silva", "AnaSilva"]):
        gallery.enrol(name, signature(0, attempt))
    assert (gallery.writers(), gallery.verify("ANA SILVA", signature(0, 9)).writer) == ({"Ana Silva": 3}, "Ana Silva")
