import csv
import io

import pandas as pd
import pytest

from dashcore.base import limits
from dashcore.formats.export import to_csv
from dashcore.reading.batch import read_batch
from dashcore.reading.class_names import label_paths
from dashcore.reading.naming import label_batch
from dashcore.storage.writing import safe_file_name
from tests.making import SQUARE, TRIANGLE, named, png, workbook, write_files, zipped

FILES = {
    "wrap/木/1.png": png(TRIANGLE),
    "wrap/feuille d'été/1.png": png(SQUARE),
    "wrap/木/broken.png": png(TRIANGLE)[:60],
    "wrap/.DS_Store": b"x",
    "wrap/木/Thumbs.db": b"x",
    "__MACOSX/wrap/木/._1.png": b"x",
}


@pytest.mark.parametrize("kind", ["folder", "zip", "zip in a zip"])
def test_a_set_is_read_past_its_clutter_and_its_bad_files(kind, tmp_path):
    source = {
        "folder": write_files(tmp_path / "set", FILES),
        "zip": named("set.zip", zipped(FILES)),
        "zip in a zip": named("outer.ZIP", zipped({"set.zip": zipped(FILES)})),
    }[kind]
    examples, [skipped] = label_batch(read_batch([source]))
    assert {example.label: example.shape.mask.sum() for example in examples} == {
        "木": TRIANGLE.sum(),
        "feuille d'été": SQUARE.sum(),
    }
    assert skipped.name.endswith("木/broken.png")
    assert "damaged" in skipped.reason


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("s/apple-12.gif s/Apple_3.gif s/device0-1.gif s/pear2.png s/7.png", "apple apple device0 pear -"),
        ("s/a/x/1.png s/a/y/1.png s/b/1.png", "a/x a/y b"),
        ("s/train/a/1.png s/test/a/1.png s/train/b/1.png", "a a b"),
        ("s/cover.png s/wrap/a/1.png s/wrap/b/1.png", "- a b"),
        ("a.zip/1.png b.zip/1.png", "a b"),
        ("U1S1.TXT u1s2.txt U12S1.TXT", "U1 U1 U12"),
        ("A-1.png a-1.png", "A a"),
    ],
)
def test_classes_from_names(names, expected):
    assert " ".join("/".join(path) or "-" for path in label_paths(names.split())) == expected


@pytest.mark.parametrize(
    "table",
    [
        b"file,label\n1.png,oak\n2.png,ash\n",
        "My leaves;\n\nClass ;File name\r\noak;C:\\scans\\1.PNG\r\nash;2\r\n".encode("utf-16"),
        workbook([["Image", "Species"], [1, "oak"], [2, "ash"]]),
    ],
    ids=["csv", "untidy", "Excel"],
)
def test_classes_from_a_table(table):
    files = {"1.png": png(TRIANGLE), "2.png": png(SQUARE), "3.png": png(SQUARE), "labels": table}
    examples, [skipped] = label_batch(read_batch([named("set.zip", zipped(files))]))
    assert [example.label for example in examples] == ["oak", "ash"]
    assert str(skipped).startswith("set.zip/3.png: The table does not list it")


def test_row_numbers_are_not_features():
    batch = read_batch([named("t.csv", "Title\n;No.;length;width;note;Class\n0;1;1,5;2;fine;a\n1;2;3;4,25;;b\n")])
    assert [(row.label, row.values.tolist()) for row in batch.measured()] == [("a", [1.5, 2]), ("b", [3, 4.25])]


def test_archive_paths_never_reach_the_disk(tmp_path, monkeypatch):
    inner = tmp_path / "a" / "b"
    inner.mkdir(parents=True)
    monkeypatch.chdir(inner)
    assert len(read_batch([named("set.zip", zipped({"../../escape.png": png(TRIANGLE)}))]).samples) == 1
    assert not list(tmp_path.rglob("*.png"))


@pytest.mark.parametrize(
    ("limit", "value"), [("FILES", 1), ("UNPACKED_BYTES", 100), ("NESTED_ARCHIVES", 1), ("ARCHIVE_BYTES", 100)]
)
def test_limits_on_archives(limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    batch = read_batch(
        [named("set.zip", zipped({"inner.zip": zipped({"1.png": png(TRIANGLE), "2.png": png(SQUARE)})}))]
    )
    assert not batch.samples
    assert f"the limit is {value}" in batch.skipped[0].reason


def test_text_stays_text_in_a_spreadsheet():
    table = pd.DataFrame({"=name": ["=1+1", "+a", "-b", "@c", "plain"], "number": [-1.5, 2, 3, 4, 5]})
    header, *rows = csv.reader(io.StringIO(to_csv(table)))
    assert (header[0], [row[0] for row in rows], rows[0][1]) == (
        "'=name",
        ["'=1+1", "'+a", "'-b", "'@c", "plain"],
        "-1.5",
    )


def test_download_names_hold_no_path():
    assert safe_file_name('../a/b\\"c"\n.model') == "_a_b__c__.model"


@pytest.mark.parametrize(
    ("names", "writers"),
    [
        ("ellipse/el-1.png ellipse/bo-1.png", "el bo"),
        ("oak/oak_1.png ash/IMG_7.png", "- -"),
        ("oak/ana/1.png oak/bo/1.png ash/ana/1.png ash/bo/1.png", "ana bo ana bo"),
        ("oak/red/1.png oak/white/1.png ash/black/1.png", "- - -"),
    ],
)
def test_writers_from_names(names, writers):
    examples, _ = label_batch(read_batch([named(name, png(TRIANGLE)) for name in [*names.split(), "yew/1.png"]]))
    assert " ".join(each.writer or "-" for each in examples[:-1]) == writers
