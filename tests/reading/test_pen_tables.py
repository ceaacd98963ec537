import numpy as np
import pytest

import dashcore
from dashcore.formats.export import INK_EXPORTS
from dashcore.generated.signatures import signature
from dashcore.reading.batch import read_batch, reread
from tests.making import named, workbook

CLEAN = "x,y,t,stroke\n1.5,2,0,1\n2.5,4,0.01,1\n1003.5,6,0.02,2\n4.5,8,0.03,2\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")
ROWS = [[1.5, 2, 0, 1], [2.5, 4, 0.01, 1], [1003.5, 6, 0.02, 2], [4.5, 8, 0.03, 2]]

SAME_INK = {
    "clean": CLEAN,
    "decimal commas": SEMICOLONS,
    "thousands": SEMICOLONS.replace("1003,5", "1.003,5"),
    "quoted thousands": CLEAN.replace("1003.5", '"1,003.5"'),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": "Pen x and y\n" + CLEAN.replace(",", "  "),
    "bars": CLEAN.replace(",", " | "),
    "Windows": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "old Mac": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Latin-1 title": ("Signature de Zoé, née à Orléans\n" + SEMICOLONS).encode("cp1252"),
    "title and empty rows": "sep=,\nMy signature,,,\n\n" + CLEAN.replace("\n2.5", "\n,,,\n\n2.5"),
    "order, case and units": "Stroke ID,Time (ms),Y [px],posX\n1,500,2,1.5\n1,510,4,2.5\n2,520,6,1003.5\n2,530,8,4.5",
    "unnamed milliseconds": "x,y,t,stroke\n1.5,2,0,a\n2.5,4,10,\n1003.5,6,20,b\n4.5,8,30,",
    "timestamps": "x,y,timestamp,stroke\n"
    + "".join(f"{x},{y},2024-05-01T09:59:59.{round(t * 100):02},{s}\n" for x, y, t, s in ROWS),
    "pen state": "x,y,t,penDown\n1.5,2,0,TRUE\n2.5,4,.01,TRUE\n9,9,.015,FALSE\n1003.5,6,.02,TRUE\n4.5,8,.03,TRUE",
    "pressure": "x,y,t,p\n0,0,-.01,0\n1.5,2,0,5\n2.5,4,.01,5\n9,9,.015,0\n1003.5,6,.02,5\n4.5,8,.03,5",
    "SVC2004's button": "x,y,t,button,p\n1.5,2,0,0,5\n2.5,4,.01,1,5\n1003.5,6,.02,0,5\n4.5,8,.03,1,5",
    "blank between strokes": "x,y,t\n1.5,2,0\n2.5,4,.01\n,,.015\n1003.5,6,.02\n4.5,8,.03",
    "units row": CLEAN.replace("stroke\n", "stroke\npx,px,[s],-\n"),
    "full-width digits": CLEAN.replace("1.5", "\uff11\uff0e\uff15"),
    "Excel": workbook([["My signature"], [], ["X", "Y", "T", "Stroke"], *ROWS]),
}


@pytest.mark.parametrize("kind", SAME_INK)
def test_every_way_of_saving_gives_the_same_ink(kind):
    [ink] = dashcore.read_ink(named("a.csv", SAME_INK[kind]))
    assert (ink.x.tolist(), ink.y.tolist(), ink.stroke.tolist()) == (
        [1.5, 2.5, 1003.5, 4.5],
        [2, 4, 6, 8],
        [0, 0, 1, 1],
    )
    assert ink.t == pytest.approx([0, 0.01, 0.02, 0.03])


def test_repeated_points_and_times_are_kept_and_missing_channels_are_none():
    [ink] = dashcore.read_ink(b"x,y,t\n1,1,0\n1,1,0\n2,2,10\n3,3,5\n4,4,20")
    assert (len(ink), ink.pressure, ink.azimuth) == (5, None, None)
    assert ink.t == pytest.approx([0, 0, 0.01, 0.005, 0.02])


def test_one_table_may_hold_many_samples():
    inks = dashcore.read_ink(b"writer,letter,sample,x,y\nAna,a,1,0,0\n,,,1,1\nAna,a,2,2,2\n,,,3,3\nBo,e,1,4,4\n,,,5,5")
    assert [(ink.writer, ink.label, ink.x[0]) for ink in inks] == [("Ana", "a", 0), ("Ana", "a", 2), ("Bo", "e", 4)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x,y\n1,2\n3,oops\n", "Line 3 has “oops”"),
        ("x,y\n1,2\n3,\n", "Line 3 has no value"),
        ("x,y\n1,2\nNaN,4\n", "Line 3 has “NaN”"),
        ("x,y\n1,2\n3,inf\n", "Line 3 has “inf”"),
        ("x,y\n1,5,2,5\n", "Line 2 has 4 values under 2 headings"),
        ("x;y\n1,234;5\n900;6\n", "decimals or thousands"),
        ("x,y\n", "no rows"),
        ("x,y\n1,2\n", "single point"),
        ("x,y,X (mm)\n1,2,3\n4,5,6", "Both “x” and “X \\(mm\\)”"),
        ("1,2,3\n4,5,6\n", "None of its 3 columns is headed x and y"),
    ],
)
def test_what_is_unclear_is_named(text, cause):
    with pytest.raises(dashcore.InputError, match=f"a.csv: .*{cause}"):
        dashcore.read_ink(named("a.csv", text))


def test_unclear_columns_can_be_assigned_and_flipped():
    batch = read_batch([named("a.csv", "when;across;up\n0;1;2\n10;3;4\n")])
    assert (batch.samples, len(batch.unclear)) == ([], 1)
    result = reread(batch, {"t": 0, "x": 1, "y": 2}, flip=True)
    [ink] = result.samples
    assert (ink.points.tolist(), ink.t.tolist(), result.skipped) == ([[1, -2], [3, -4]], [0, 0.01], [])


def test_what_is_exported_is_read_back():
    ink = signature(0, 0)
    [from_csv], [from_svg] = (dashcore.read_ink(INK_EXPORTS[kind](ink)) for kind in ("csv", "svg"))
    for name, values in ink.channels.items():
        assert from_csv.channels[name] == pytest.approx(values, abs=1e-6)
    assert from_svg.points - from_svg.points[0] == pytest.approx(ink.points - ink.points[0], abs=1e-3)
    assert np.array_equal(from_csv.stroke, ink.stroke)
    assert np.array_equal(from_svg.stroke, ink.stroke)
    assert dashcore.read_shape(INK_EXPORTS["png"](ink)).mask.mean() < 0.2
