import numpy as np
import pytest

import dashcore
from dashcore.base.arrays import circle
from dashcore.features import strokes
from dashcore.generated.hand import bend
from dashcore.recognition.comparison import compare
from dashcore.recognition.explaining import explain
from dashcore.recognition.recipes import AUTO
from dashcore.recognition.robustness import robustness
from dashcore.recognition.similarity import ShapeIndex
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import Example
from dashcore.samples.shape import as_shape

ALONG = np.linspace(0, 1, 40)
LINE, UPRIGHT = np.outer(ALONG - 0.5, [2, 0]), np.outer(ALONG - 0.5, [0, 2])
PAIRS = {
    "direction": ([LINE], [LINE[::-1]]),
    "turning": ([circle(ALONG)], [circle(-ALONG)]),
    "order": ([LINE, UPRIGHT], [UPRIGHT, LINE]),
}


def gesture(rng, form, seconds=1.0):
    ink = Ink.from_strokes([rng.uniform(95, 105) * bend(rng, each, 0.04) for each in form])
    return Ink(ink.x, ink.y, ink.stroke, np.linspace(0, seconds * rng.uniform(0.9, 1.1), len(ink)))


@pytest.mark.parametrize("difference", PAIRS)
def test_one_example_a_class_is_enough_and_the_model_file_keeps_it(difference):
    rng = np.random.default_rng(0)
    model = dashcore.train([gesture(rng, form) for form in PAIRS[difference]], "ab")
    asked = [gesture(rng, form) for form in PAIRS[difference] * 6]
    assert "".join(each.answer for each in model.classify(asked)) == "ab" * 6
    assert dashcore.load_model(model.to_bytes()).classify(asked) == model.classify(asked)
    assert "strokes" in explain(model, asked[0], model.classify(asked[0])[0]).words


def test_pace_counts_where_nothing_else_differs():
    rng = np.random.default_rng(0)
    taught, asked = ([gesture(rng, [circle(ALONG)], seconds) for seconds in (0.4, 3) * 6] for _ in range(2))
    model = dashcore.train(taught, "ab" * 6)
    assert "".join(each.label for each in model.classify(asked)) == "ab" * 6
    assert "mainly by the pace" in model.description


def test_a_picture_is_still_named_by_a_model_that_was_taught_by_pen():
    rng, forms = np.random.default_rng(0), [[LINE, UPRIGHT], [circle(ALONG)]]
    model = dashcore.train([gesture(rng, form) for form in forms * 3], "ab" * 3)
    asked = [as_shape(gesture(rng, forms[1])), gesture(rng, forms[0]), as_shape(gesture(rng, forms[0]))]
    assert [each.label for each in model.classify(asked)] == ["b", "a", "a"]


def test_compare_and_find_similar_see_the_direction():
    rng = np.random.default_rng(0)
    examples = [Example(gesture(rng, form), label) for form, label in zip(PAIRS["turning"] * 6, "ab" * 6, strict=True)]
    comparison = compare(examples, [AUTO])
    assert (comparison.trials[0].test_error, comparison.folds.notes) == (0, [])
    assert robustness(comparison).groupby("Damage")["Error %"].nth(1).max() == 0
    order, _ = ShapeIndex([each.sample for each in examples]).ranking(gesture(rng, PAIRS["turning"][1]))
    assert [examples[place].label for place in order[:6]] == ["b"] * 6


def test_size_and_place_change_nothing_and_odd_strokes_give_numbers():
    ink = gesture(np.random.default_rng(0), PAIRS["order"][0])
    first, second = strokes.measure([ink, Ink(9 * ink.x + 500, 9 * ink.y, ink.stroke, ink.t)])
    assert first == pytest.approx(second, abs=0.01)
    odd = [Ink([0, 1], [0, 0]), Ink([0, 5, 9], [0, 5, 2], [0, 1, 2]), Ink([0, 0, 0, 3], [0, 0, 0, 3], t=[1, 1, 1, 1])]
    assert np.isfinite(strokes.measure(odd)).all()
