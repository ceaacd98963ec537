import io

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from sklearn.datasets import load_iris, load_wine

from dashcore import InputError
from dashcore.cli import main
from dashcore.reading.batch import read_batch
from dashcore.recognition.comparison import compare
from dashcore.recognition.recipes import combinations
from tests.making import named, workbook

IRIS = load_iris()
NAMES = IRIS.target_names[IRIS.target]
BASE = {"length": IRIS.data[:, 0], "width": IRIS.data[:, 1]}


def batch_of(columns):
    return read_batch([named("t.csv", pd.DataFrame(columns).to_csv(index=False))])


@pytest.mark.parametrize(
    ("columns", "roles"),
    [
        ({"Specimen ID": range(150), **BASE, "class": NAMES}, "left out, feature, feature, class"),
        ({"Accession": range(900, 1050), **BASE, "class": NAMES}, "left out, feature, feature, class"),
        ({"Label": ["a.tif", "b.tif"] * 75, **BASE, "class": NAMES}, "left out, feature, feature, class"),
        ({"x": IRIS.data[:, 0], "y": IRIS.data[:, 1], "class": NAMES}, "feature, feature, class"),
        ({"ID": range(150), "length": IRIS.data[:, 0], "class": NAMES}, "left out, feature, class"),
        ({**BASE, "variety": NAMES}, "feature, feature, class"),
        ({**BASE, "Art": NAMES}, "feature, feature, class"),
        ({**BASE, "plant": np.arange(150) // 5, "species": NAMES}, "feature, feature, group, class"),
    ],
)
def test_each_column_has_its_role(columns, roles):
    batch = batch_of(columns)
    assert (", ".join(batch.feature_tables[0].roles.values()), len(batch.measured()), batch.samples) == (roles, 150, [])


def test_roles_can_be_changed_and_spellings_are_one(tmp_path):
    spelt = [name.upper() if n % 3 == 0 else f" {name}" for n, name in enumerate(NAMES)]
    batch = batch_of({**BASE, "depth": IRIS.data[:, 2], "site": spelt, "class": ["a", "b"] * 75})
    rows = batch.measured({"site": "class", "width": "left out"})
    assert ({row.label for row in rows}, rows[0].feature_names) == (set(NAMES), ("length", "depth"))


def test_every_sheet_counts():
    rows = [[a, b, str(name)] for (a, b, *_), name in zip(IRIS.data.tolist(), NAMES, strict=True)]
    sheets = ([["a", "b", "species"], *rows[start::2]] for start in (0, 1))
    assert len(read_batch([named("t.xlsx", workbook(*sheets))]).measured()) == 150


def test_the_automatic_classifier_is_among_the_best_on_columns_of_unlike_size():
    wine = load_wine(as_frame=True).frame
    trials = compare(batch_of(wine).measured(), combinations(["ndh"], ["auto", "rbf", "tree"])).trials
    assert (trials[0].recipe.classifier, trials[0].test_error < 0.03) == ("auto", True)


def test_the_command_names_the_roles_and_takes_changes(tmp_path):
    pd.DataFrame({"no": range(150), **BASE, "noise": IRIS.data[::-1, 3], "class": NAMES}).to_csv(
        tmp_path / "t.csv", index=False
    )
    done = CliRunner().invoke(
        main, ["compare", str(tmp_path / "t.csv"), "--classifier", "knn", "--column", "noise", "left out"]
    )
    assert "Feature: length, width. Class: class. Left out: no, noise." in done.stderr
    assert len(pd.read_csv(io.StringIO(done.stdout))) == 1


def test_headings_are_found_above_units_and_above_a_first_row_with_a_gap():
    rows = "4.9,3.2,a\n7.1,3.1,b\n7.0,2.5,b\n"
    measured = read_batch([named("t.csv", f"Plot 7,,\nlength,width,class\nmm,mm,\n{rows}")]).measured()
    assert [(each.label, *each.values) for each in measured] == [("a", 4.9, 3.2), ("b", 7.1, 3.1), ("b", 7.0, 2.5)]
    with pytest.raises(InputError, match="Line 2 has “n/a” for “length”"):
        read_batch([named("t.csv", f"length,width,class\nn/a,3.5,a\n{rows}")]).measured()
