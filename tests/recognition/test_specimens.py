import io
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from PIL import Image

import dashcore
from dashcore.cli import main
from dashcore.features import DESCRIPTORS
from dashcore.features.sizes import size_table
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.distortions import transformed
from dashcore.generated.signatures import signature
from dashcore.reading.batch import Batch, read_batch
from dashcore.reading.naming import label_batch, told_classes
from dashcore.reading.sheets import each_whole, sheets_as_objects
from dashcore.recognition.batches import SoughtBy, Verdicts
from dashcore.recognition.library import Library
from dashcore.recognition.morphometry import Specimens
from dashcore.recognition.recipes import WITH_SIZE
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Shape, as_shape
from tests.making import SQUARE, TRIANGLE, disc, encoded, lines, named, png, write_files, zipped
from tests.sheets import sheet

EXAMPLES = silhouette_set(3, 5)
SHEETS = {
    f"{name}.png": encoded(Image.fromarray(sheet([e.shape.box() for e in EXAMPLES[5 * n : 5 * n + 5]])), dpi=(254, 254))
    for n, name in enumerate(["oak", "ash", "elm"])
}


def equals(gap):
    return lines([(40, 80), (160, 80 + gap // 9)], [(42, 80 + gap), (158, 80 + gap)], width=8)


def a_set(files):
    return label_batch(sheets_as_objects(read_batch([named(name, data) for name, data in files.items()])))[0]


@pytest.mark.parametrize("degrees", [0, 30])
def test_sizes_match_their_formulas(degrees):
    y, x = np.indices((900, 900)) - 449.5
    along, across = (((x + 1j * y) * np.exp(1j * np.radians(degrees))).view(float).reshape(900, 900, 2)).T
    plate = (np.abs(along) < 300) & (np.abs(across) < 200) & ~disc(50, 900)
    first, second = size_table([Shape(plate).with_scale(0.1), Shape(disc(200, 900))]).to_numpy()
    hole = np.pi * 25
    assert list(first) == [
        "mm",
        *(pytest.approx(n, rel=0.005) for n in (2400 - hole, 60, 40, 200, 1 - hole / 2400, 1, 2400)),
    ]
    assert list(second[:5]) == ["pixels", *(pytest.approx(n, rel=0.005) for n in (np.pi * 4e4, 400, 400, np.pi * 400))]


def test_a_sheet_is_its_objects_and_its_name_their_class():
    assert [each.label for each in a_set(SHEETS)] == ["oak"] * 5 + ["ash"] * 5 + ["elm"] * 5


def test_a_sign_in_parts_is_no_sheet():
    files = {f"equals-{gap}.png": png(equals(gap)) for gap in (40, 50, 60)} | {"wedges.png": png(np.tile(TRIANGLE, 2))}
    assert [each.label for each in a_set(files)] == ["equals"] * 3 + ["wedges"] * 2


def test_a_class_in_parts_does_not_stop_the_splitting():
    masks = [*map(equals, (36, 44, 52, 60)), *map(disc, (50, 60, 70, 80)), *(np.rot90(TRIANGLE, n) for n in range(4))]
    model = dashcore.train(masks, ["equals"] * 4 + ["disc"] * 4 + ["wedge"] * 4)
    objects = SoughtBy(model)(Batch.of([Shape(np.hstack([disc(), equals(48), TRIANGLE, equals(40)]))])).samples
    assert sorted(each.answer for each in model.classify(objects)) == ["disc", "equals", "equals", "wedge"]


@pytest.mark.parametrize(
    ("names", "classes"),
    [("s/oak/a.png s/ash/b.png", "oak ash"), ("oak/IMG_001.png oak/DSC_001.png", "oak oak"), ("s/a.png s/b.png", "")],
)
def test_a_folder_keeps_its_name_as_the_class(names, classes):
    examples, _ = told_classes(read_batch([named(name, png(TRIANGLE)) for name in names.split()]))
    assert [each.label for each in examples] == classes.split()


def test_every_file_gets_a_verdict_or_a_reason():
    files = {
        "a.png": png(TRIANGLE),
        "labels.csv": "file,label\na.png,oak",
        "empty.png": b"",
        "dot.csv": "x,y\n1,1\n1,1",
    }
    model = dashcore.builtin_model("drawings")
    batch = SoughtBy(model)(read_batch([named(*each) for each in files.items()]))
    table = Verdicts(batch, model.classify(batch.samples)).table
    assert (table["File"].tolist(), table["Verdict"].tolist()) == ([*files], ["triangle"] + ["no verdict"] * 3)
    assert "table of labels" in table["Note"][1]
    assert len(each_whole(read_batch([named("dot.csv", files["dot.csv"])])).skipped) == 1


def test_mean_outlines_and_the_map_ignore_pose_and_order():
    turned = [Example(transformed(e.shape, degrees, 0.8), e.label) for e in EXAMPLES[::5] for degrees in (0, 70, 200)]
    specimens = Specimens.measured(turned)
    assert np.abs(specimens.aligned[:3] - specimens.mean_outlines[turned[0].label]).max() < 0.06
    assert specimens.map.shares.sum() > 0.99
    assert Specimens.measured(turned[::-1]).aligned[::-1] == pytest.approx(specimens.aligned)


@pytest.mark.parametrize("degrees", [40, 180, 250])
def test_elliptic_fourier_descriptors_ignore_turning(degrees):
    leaf = transformed(Shape(TRIANGLE), shear=0.8)
    first, turned, other = DESCRIPTORS["elliptic-fourier"].table([leaf, transformed(leaf, degrees), Shape(SQUARE)])
    assert np.abs(first - turned).max() < 0.02 < np.abs(first - other).max()


def test_size_counts_only_by_choice_and_survives_storing(tmp_path):
    library, radii = Library(tmp_path), {"small": (30, 31, 32, 33), "large": (60, 62, 64, 66)}
    library.add("Coins", [Example(Shape(disc(r)), label) for label, some in radii.items() for r in some])
    with pytest.raises(dashcore.InputError, match="no scale"):
        library.train("Coins", WITH_SIZE)
    library.add(
        "Coins", [Example(Shape(disc(r)).with_scale(0.1), label) for label, some in radii.items() for r in some]
    )
    library.train("Coins", WITH_SIZE)
    model = dashcore.load_model(Library(tmp_path).model("Coins").to_bytes())
    coins = [Shape(disc(45)).with_scale(0.07), Shape(disc(45)).with_scale(0.14), Shape(disc(45))]
    assert ([each.label for each in model.classify(coins)][:2], len(model.examples)) == (["small", "large"], 8)


def test_deleting_deletes_everywhere(tmp_path):
    library = Library(tmp_path)
    library.add("Leaves", EXAMPLES)
    library.train("Leaves")
    doomed, *rest = library.entries("Leaves")
    library.delete([doomed])
    assert doomed.sample.digest not in {each.digest for each in library.model("Leaves").examples}
    assert doomed.sample.digest.encode() not in (tmp_path / "models.db").read_bytes()
    assert not library.is_behind("Leaves")
    library.delete(rest)
    assert library.set_names() == []
    with closing(sqlite3.connect(tmp_path / "models.db")) as database:
        assert database.execute("SELECT count(*) FROM samples").fetchone() == (0,)


@pytest.mark.parametrize("stored_as", [lambda ink: ink, as_shape])
def test_a_corrected_pen_sample_moves(tmp_path, stored_as):
    library, ink = Library(tmp_path), signature(0, 0)
    library.add("Pens", [Example(stored_as(ink), "a"), Example(signature(1, 0), "b"), Example(signature(2, 0), "a")])
    library.train("Pens")
    library.correct("Pens", ink, "b")
    assert [sorted(e.tag for e in each("Pens")) for each in (library.entries, library.trained_entries)] == [
        [*"abb"]
    ] * 2


def test_the_command_measures_and_exports(tmp_path):
    folder, outlines, cut_outs = write_files(tmp_path / "sheets", SHEETS), tmp_path / "o.csv", tmp_path / "c.zip"
    done = CliRunner().invoke(main, [*map(str, ["measure", folder, "--outlines", outlines, "--cut-outs", cut_outs])])
    table = pd.read_csv(io.StringIO(done.stdout))
    assert "sheets/oak.png: 5 found. Set aside: 1 ruler, 1 label." in done.stderr
    assert (len(table), {*table["Unit"]}, len(pd.read_csv(outlines))) == (15, {"mm"}, 15 * 128)
    assert len(zipfile.ZipFile(cut_outs).namelist()) == 15
    again = Specimens.measured(a_set({"c.zip": zipped({"c.zip": cut_outs.read_bytes()})})).table
    assert again.groupby("Class")["Area"].sum().to_dict() == pytest.approx(
        table.groupby("Class")["Area"].sum().to_dict()
    )
