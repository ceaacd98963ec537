"""On generated and exact drawings. `tools/fit_drawings` has the figures for real ones."""

import numpy as np
import pytest

import dashcore
from dashcore.base.arrays import circle, closed, rotation
from dashcore.generated.catalogue import single_samples
from dashcore.generated.figures import characters, drawn_figure, figures, written_character
from dashcore.reading.batch import Batch
from dashcore.recognition import builtin
from dashcore.recognition.batches import SoughtBy, prediction_table
from dashcore.recognition.explaining import explain
from dashcore.samples.ink import Ink
from dashcore.samples.shape import as_shape
from tests.making import disc, polygon
from tests.sheets import seeds

TURNS = np.linspace(0, 1, 200)
BOX = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


def drawn(*strokes):
    return Ink.from_strokes([100 * np.array(each, float) for each in strokes])


def said(sample, name="drawings"):
    model = dashcore.builtin_model(name)
    [prediction] = model.classify([sample])
    return model.in_words(prediction) if prediction.known else "unknown", explain(model, sample, prediction)


@pytest.mark.parametrize("name", figures())
def test_each_figure_is_named_and_explained(name):
    rng, model = np.random.default_rng(5), dashcore.builtin_model("figures")
    inks = [drawn(*drawn_figure(rng, name, 0.4)) for _ in range(12)]
    named = [(ink, each) for ink, each in zip(inks, model.classify(inks), strict=True) if each.answer == name]
    assert len(named) >= 8
    neat = np.concatenate(explain(model, *named[0]).neat)
    assert [np.ptp(neat.imag), np.ptp(neat.real)] == pytest.approx(as_shape(named[0][0]).box_size, abs=70)


def test_digits_and_letters_in_both_cases():
    rng, model = np.random.default_rng(5), dashcore.builtin_model("characters")
    answers = model.classify([drawn(*written_character(rng, name, 0.5)) for name in characters() for _ in range(4)])
    assert "".join(model.classes) == "0123456789abcdefghijklmnopqrstuvwxyz"
    assert np.mean([each.label for each in answers] == np.char.lower([*characters()]).repeat(4)) > 0.88


@pytest.mark.parametrize(
    ("corners", "name", "facts"),
    [
        (BOX, "a square", "4 corners, equal sides, right angles, 4 mirror lines"),
        (BOX * [2, 1] @ rotation(0.4), "a rectangle", "4 corners, equal opposite sides, right angles, 2 mirror lines"),
        (
            [(-1, 0), (1, 0), (2, 1.5), (-2, 1.5)],
            "a trapezium",
            "unequal sides, 1 pair of parallel sides, 1 mirror line",
        ),
        ([(0, 0), (3, 2), (0, 2)], "a triangle", "3 corners, unequal sides, 1 right angle."),
        (circle(np.arange(6) / 6), "a hexagon", "6 corners, equal sides, 6 mirror lines"),
        (circle(np.arange(10) / 10 - 0.25) * np.resize([1, 0.4], 10)[:, None], "a star", "10 corners"),
    ],
)
@pytest.mark.parametrize("is_filled", [False, True])
def test_a_figure_is_told_by_its_corners_sides_and_symmetry(corners, name, facts, is_filled):
    sample = (
        dashcore.Shape(polygon(200 + 60 * np.array(corners), 400)) if is_filled else drawn(closed(np.array(corners)))
    )
    answer, explanation = said(sample)
    assert (answer, facts in explanation.words, len(explanation.corners)) == (name, True, len(corners))


def test_what_is_truly_two_things_is_called_both():
    assert said(drawn(circle(TURNS)))[0].startswith("a circle, or the letter O")
    assert said(drawn(circle(TURNS) * [2, 1]))[0] == "an ellipse"
    assert said(dashcore.Shape(disc()))[0] == "a circle"
    assert said(drawn(circle(np.arange(6) * 0.4 - 0.25)))[0] == "a star"
    assert said(drawn([(0, 1), (0.4, 0), (0.8, 1)], [(0.15, 0.65), (0.65, 0.65)]))[0] == "the letter A"
    assert said(drawn([(0.5, 1), (0.5, 0), (0, 0.67), (0.7, 0.67)]))[0] == "the digit 4"


@pytest.mark.parametrize("name", ["drawings", "figures", "characters"])
def test_loops_and_scribbles_are_unknown_and_get_no_confidence(name):
    loops = drawn(circle(6 * TURNS) + np.outer(TURNS, [7, 0]))
    scribble = drawn(circle(7 * TURNS) * (1 + 0.25 * np.sin(23 * TURNS))[:, None] + 0.25 * circle(2.3 * TURNS))
    table = prediction_table(dashcore.builtin_model(name).classify([loops, scribble]))
    assert (table["Verdict"].tolist(), table["Confidence %"].isna().all()) == (["unknown"] * 2, True)


def test_a_smiley_is_one_thing_and_a_tray_is_many():
    smiley = drawn([(-0.3, -0.8), (-0.3, -0.3)], [(0.3, -0.8), (0.3, -0.3)], circle(TURNS / 2))
    model = dashcore.builtin_model("drawings")
    assert [
        len(SoughtBy(model)(Batch.of([each])).samples) for each in (smiley, single_samples()["Several objects"])
    ] == [1, 6]


def test_a_damaged_cache_is_noticed_and_rebuilt(tmp_path, monkeypatch):
    trainings, small = [], dashcore.train([disc(), polygon(100 + 60 * BOX)], "ab")
    monkeypatch.setattr(builtin, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(builtin, "train_built_in", lambda name: trainings.append(name) or small)
    (tmp_path / "vowels.outdated.model").write_bytes(b"old")
    builtin._trained.__wrapped__("vowels")
    [path] = tmp_path.iterdir()
    whole = path.read_bytes()
    assert (builtin._trained.__wrapped__("vowels").classes, len(trainings)) == (["a", "b"], 1)
    path.write_bytes(whole[:-9000] + bytes([whole[-9000] ^ 1]) + whole[-8999:])
    builtin._trained.__wrapped__("vowels")
    assert (len(trainings), path.read_bytes()) == (2, whole)


def test_tiny_seeds_are_not_named_by_their_pixels():
    answers = [each.answer for each in dashcore.builtin_model("figures").classify(dashcore.read_shapes(seeds(40)))]
    assert answers.count("ellipse") + answers.count("circle") >= 34
