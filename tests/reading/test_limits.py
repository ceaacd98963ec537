"""What is past a limit is refused before it is stored, so everything that is stored can be read back."""

import json

import numpy as np
import pytest

import dashcore
from dashcore.base import limits
from dashcore.generated.signatures import signature
from tests.making import SQUARE, TRIANGLE, named

POINTS = [[n, n % 7] for n in range(60)]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(POINTS),
        json.dumps(dict(zip("xy", np.transpose(POINTS).tolist(), strict=True))),
        json.dumps([{"points": [{"x": x, "y": y} for x, y in POINTS]}]),
        "\n".join([json.dumps({"drawing": [np.transpose(POINTS[:30]).tolist()]})] * 2),
    ],
    ids=["pairs", "columns", "objects", "two drawings"],
)
def test_json_obeys_the_limit_on_points(text, monkeypatch):
    monkeypatch.setattr(limits, "POINTS", 59)
    with pytest.raises(dashcore.InputError, match=r"pen\.json: It has 60 points, and the limit is 59"):
        dashcore.read_ink(named("pen.json", text))


def test_huge_json_is_refused_before_it_is_parsed():
    with pytest.raises(dashcore.InputError, match="5,000,001 lists"):
        dashcore.read_ink(b"[" + b"[1,2]," * 5_000_000 + b"broken")


def test_the_longest_ink_is_read_back_and_a_longer_one_cannot_exist(tmp_path, monkeypatch):
    ink = signature(0, 0)
    monkeypatch.setattr(limits, "POINTS", len(ink))
    dashcore.Gallery(tmp_path / "g.db").enrol("Ana", ink)
    assert dashcore.Gallery(tmp_path / "g.db").samples("Ana")[0].digest == ink.digest
    with pytest.raises(dashcore.InputError, match="the limit is"):
        dashcore.Ink(np.arange(len(ink) + 1), np.arange(len(ink) + 1))


@pytest.mark.parametrize(("limit", "value"), [("FILES", 2), ("ARCHIVE_BYTES", 100), ("PIXELS", 100)])
def test_a_model_that_could_not_be_loaded_is_not_saved(limit, value, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(dashcore.InputError, match="the limit is"):
        dashcore.train([TRIANGLE, SQUARE], "ab").save(tmp_path / "a.model")
    assert not (tmp_path / "a.model").exists()
