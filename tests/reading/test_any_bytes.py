"""Whatever a file holds, reading it gives a sample or an InputError."""

from contextlib import suppress

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

import dashcore
from dashcore.formats.curve_file import encode_curve
from dashcore.generated.signatures import signature
from dashcore.reading.batch import read_batch
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Shape
from dashcore.storage.model_file import decode_model, encode_model
from tests.making import TRIANGLE, encoded, named, painted, png, workbook, zipped
from tests.reading.formats import PEN_FILES

SEEDS = [
    *(text.encode() for text in PEN_FILES.values()),
    b"x;y;time;pressure;stroke\n1,5;2;00:01.5;3;1\n2;3;00:01.6;4;1\n",
    b"file,label,a,b\none.png,cat,1,2\ntwo.png,dog,3,4\n",
    b'<svg viewBox="0 0 9 9"><path d="M1 1C2 2 5 1 8 8A3 3 0 0 1 2 7z" fill="red"/><circle r="2"/></svg>',
    workbook([["x", "y"], [1, 2], [3, 4]]),
    encode_curve(dashcore.reconstruct(signature(0, 0), 8)),
    *(encoded(painted(TRIANGLE[::8, ::8]), kind) for kind in ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")),
]
TOKENS = [
    b"",
    b"-",
    b",",
    b"\n",
    b'"',
    b"'",
    b"1e999",
    b"nan",
    b"null",
    b"[]",
    b"{}",
    b"\0",
    b"\xff",
    b"9" * 30,
    b" ",
    b"0",
    b".",
]


@st.composite
def mutated(draw, seeds):
    data = draw(st.sampled_from(seeds))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        data = (
            data[:start]
            + draw(st.sampled_from(TOKENS) | st.binary(max_size=3))
            + data[start + draw(st.sampled_from([0, 1, 1, 2, 5, 10**6])) :]
        )
    return data


def check_reading(name, data):
    batch = read_batch([named(name, data)])
    assert batch.samples or batch.skipped or batch.table or batch.feature_tables
    assert all(str(error).startswith(name) for error in batch.skipped)
    for sample in batch.samples:
        assert sample.mask.any() if isinstance(sample, Shape) else np.isfinite(sample.points).all()


@settings(max_examples=600)
@given(mutated(SEEDS) | st.binary())
@example(b"file,label,a,b\none.png")
@example(b".COORD X Y\n.PEN_DOWN\n1 2\n3 " + b"9" * 30)
def test_samples(data):
    check_reading("sample", data)


@settings(max_examples=150)
@given(mutated([zipped({"a/1.png": png(TRIANGLE[::8, ::8]), "b/2.csv": "x,y\n1,2\n3,4"})]))
def test_archives(data):
    check_reading("set.zip", data)


@settings(max_examples=150)
@given(mutated([encode_model("auto", [Example(Shape(TRIANGLE[::8, ::8]), "a")], {"table": TRIANGLE[:2]})]))
def test_model_files(data):
    with suppress(dashcore.InputError):
        [sample] = decode_model(data)
        assert sample.label == "a"
