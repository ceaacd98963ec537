import json
import zipfile
from io import BytesIO

import numpy as np
import pytest
from scipy.ndimage import binary_erosion

import dashcore
from dashcore.generated.catalogue import geometric_set, silhouette_set, single_samples, vowel_set
from dashcore.generated.distortions import transformed
from dashcore.generated.geometric import CORNERS, sketch
from dashcore.generated.signatures import signature
from dashcore.generated.vowels import Hand, vowel
from dashcore.reading.batch import Batch
from dashcore.recognition.batches import SoughtBy
from dashcore.recognition.builtin import BUILT_IN
from dashcore.recognition.explaining import explain
from dashcore.recognition.library import Library
from dashcore.recognition.model import Model
from dashcore.recognition.review import review
from dashcore.samples.ink import draw_ink
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Shape
from tests.making import SQUARE, TRIANGLE, disc, named, polygon, zipped

EXAMPLES = silhouette_set(4, 8)


def trained(examples, recipe="auto"):
    return dashcore.train([each.shape for each in examples], [each.label for each in examples], recipe)


def accuracy(model, examples):
    return np.mean(
        [p.label == each.label for p, each in zip(model.classify([e.shape for e in examples]), examples, strict=True)]
    )


def turned_letters(rng, label):
    mask = draw_ink(vowel(rng, "u", Hand.random(rng)), 80, 5)
    return mask if label == "u" else mask[::-1, ::-1]


def washers(rng, label):
    mask = disc(90)
    for angle in np.arange(int(label)) * 2 * np.pi / int(label) + rng.uniform(0, 6):
        mask &= ~disc(14, centre=(100 + 50 * np.cos(angle), 100 + 50 * np.sin(angle)))
    return transformed(Shape(mask), shear=rng.uniform(-0.3, 0.3)).mask


def leaves(rng, label):
    turn = np.linspace(0, 2 * np.pi, 900)
    radius = 150 + 4 * np.sin(50 * turn) * (label == "toothed")
    return transformed(
        Shape(
            polygon(200 + np.column_stack([radius * np.cos(turn), rng.uniform(0.4, 0.9) * radius * np.sin(turn)]), 400)
        ),
        rng.uniform(0, 180),
    ).mask


@pytest.mark.parametrize(
    ("make", "labels"), [(turned_letters, "nu"), (washers, "234"), (leaves, ["smooth", "toothed"])]
)
def test_auto_finds_what_matters_from_a_few_samples(make, labels):
    rng = np.random.default_rng(0)
    examples = [Example(Shape(make(rng, label)), label) for _ in range(15) for label in labels]
    assert accuracy(trained(examples[: 5 * len(labels)]), examples[5 * len(labels) :]) >= 0.9


def test_three_samples_a_class_suffice_for_a_hundred_classes():
    examples = silhouette_set(100, 4)
    model = trained([each for place, each in enumerate(examples) if place % 4 < 3])
    assert accuracy(model, examples[3::4]) > 0.97
    assert "outline" in model.description


@pytest.mark.parametrize("recipe", ["auto", "ndh-pooled+pnn"])
def test_what_resembles_no_class_is_unknown(recipe):
    model = trained(EXAMPLES[::2], recipe)
    assert np.mean([p.known for p in model.classify([each.shape for each in EXAMPLES[1::2]])]) > 0.85
    assert [p.answer for p in model.classify([signature(0, 0), vowel_set(1)[1].shape])] == ["unknown"] * 2


def test_confidence_is_calibrated():
    rng, shapes = np.random.default_rng(0), geometric_set(100)
    noisy = [Example(each.shape, each.label if rng.uniform() < 0.7 else rng.choice(list(CORNERS))) for each in shapes]
    model = trained(noisy[::2])
    confidence = np.mean([p.confidence for p in model.classify([each.shape for each in noisy[1::2]])])
    assert confidence == pytest.approx(accuracy(model, noisy[1::2]), abs=0.1)


@pytest.mark.parametrize("recipe", ["auto", "ring-wedge+rbf"])
def test_neither_order_nor_saving_changes_a_prediction(recipe, tmp_path):
    model, queries = trained(EXAMPLES[::2], recipe), [each.shape for each in EXAMPLES[1::2]]
    model.save(tmp_path / "a.model")
    assert dashcore.load_model(tmp_path / "a.model").classify(queries) == model.classify(queries)
    assert trained(EXAMPLES[::2][::-1], recipe).classify(queries) == model.classify(queries)


def test_the_nearest_sample_of_a_training_sample_is_itself():
    [prediction] = trained(EXAMPLES).classify(EXAMPLES[5].shape)
    assert prediction.nearest[0].example.shape is EXAMPLES[5].shape


def test_damaged_and_newer_model_files_are_refused():
    data = trained(EXAMPLES).to_bytes()
    index = json.loads(zipfile.ZipFile(BytesIO(data)).read("model.json"))
    for content, cause in (
        (data[:-40], "damaged"),
        (zipped({"model.json": json.dumps(index)}), "damaged"),
        (zipped({"model.json": json.dumps(index | {"version": 3})}), "newer"),
    ):
        with pytest.raises(dashcore.InputError, match=f"a.model: .*{cause}"):
            dashcore.load_model(named("a.model", content))


@pytest.mark.parametrize(
    ("labels", "recipe", "cause"),
    [("aa", "auto", "two classes"), ("a", "auto", "one label for each"), ("ab", "best", "not a recipe")],
)
def test_bad_requests_are_explained(labels, recipe, cause):
    with pytest.raises(dashcore.InputError, match=cause):
        dashcore.train([EXAMPLES[0].shape, EXAMPLES[1].shape], labels, recipe)


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_models_on_fresh_generated_samples(name):
    rng = np.random.default_rng(99)
    figures = [*geometric_set(15, seed=9), *(Example(sketch(rng, kind), kind) for kind in CORNERS for _ in range(15))]
    assert accuracy(dashcore.builtin_model(name), vowel_set(20, seed=9) if name == "vowels" else figures) > 0.93


@pytest.mark.parametrize("outlined", [False, True])
def test_perfect_figures_are_known(outlined):
    masks = [
        SQUARE,
        np.repeat(SQUARE, 3, axis=1),
        polygon([(100, 9), (191, 100), (100, 191), (9, 100)]),
        disc(),
        TRIANGLE,
    ]
    answers = dashcore.builtin_model("geometric").classify(
        [mask & ~(binary_erosion(mask, iterations=3) & outlined) for mask in masks]
    )
    assert [each.answer for each in answers] == ["quadrilateral"] * 3 + ["ellipse", "triangle"]


def test_several_objects_are_named_one_by_one():
    model = dashcore.builtin_model("geometric")
    answers = [
        p.answer for p in model.classify(SoughtBy(model)(Batch.of([single_samples()["Several objects"]])).samples)
    ]
    assert answers == ["triangle", "ellipse", "pentagon", "quadrilateral", "pentagon", "triangle"]


def test_a_wrong_label_is_pointed_out():
    examples = silhouette_set(3, 15)
    result = review(Model([Example(examples[0].shape, "family 03"), *examples[1:]]))
    assert [(each.example.shape, each.likely) for each in result.suspects] == [(examples[0].shape, "family 01")]
    assert "(44 of 45)" in result.verdict


def test_sets_and_models_survive_reopening_and_learn_from_corrections(tmp_path):
    library = Library(tmp_path)
    library.add("Leaves", EXAMPLES)
    library.train("Leaves")
    library.add("Leaves", [Example(Shape(disc()), "not yet trained")])
    assert len(Library(tmp_path).model("Leaves").classes) == 4
    library.correct("Leaves", EXAMPLES[0].shape, "oak")
    library.rename("Leaves", "Trees")
    reopened = Library(tmp_path)
    assert reopened.model("Trees").classify(EXAMPLES[0].shape)[0].label == "oak"
    assert len(reopened.entries("Trees")) == len(EXAMPLES) + 1
    reopened.delete_set("Trees")
    assert (library.set_names(), library.model_names()) == ([], [])


@pytest.mark.parametrize("recipe", ["auto", "ring-wedge+rbf", "ndh+pnn", "quadrants+rbf-gradient"])
def test_a_model_file_opens_without_training(recipe, monkeypatch):
    model, queries = trained(EXAMPLES[::2], recipe), [each.shape for each in EXAMPLES[1::2]]
    data = model.to_bytes()
    monkeypatch.delattr("dashcore.recognition.recipes.Recipe.fit")
    assert dashcore.load_model(data).classify(queries) == model.classify(queries)


def with_entry(data, name, array):
    archive, saved = zipfile.ZipFile(BytesIO(data)), BytesIO()
    np.save(saved, array)
    return zipped({each: archive.read(each) for each in archive.namelist()} | {f"learnt/{name}": saved.getvalue()})


def test_a_file_that_was_measured_in_another_way_is_trained_again():
    model, queries = trained(EXAMPLES[::2]), [each.shape for each in EXAMPLES[1::2]]
    other = with_entry(with_entry(model.to_bytes(), "table", np.zeros((1, 5))), "classify.dual_", np.zeros(1))
    assert dashcore.load_model(other).classify(queries) == model.classify(queries)


@pytest.mark.parametrize("array", [np.zeros((3, 2)), np.array([print], object)], ids=["wrong size", "code"])
def test_learnt_numbers_that_do_not_fit_are_refused(array):
    with pytest.raises(dashcore.InputError, match="damaged"):
        dashcore.load_model(with_entry(trained(EXAMPLES).to_bytes(), "classify.dual_", array))


def test_the_part_that_tells_a_class_from_the_runner_up_is_marked():
    def mug(size, has_handle):
        return Shape(
            polygon([(40, 40), (size, 40), (size, 160), (40, 160)]) | (disc(28, centre=(size + 15, 100)) & has_handle)
        )

    model = dashcore.train([mug(size, has) for size in (120, 130, 140) for has in (True, False)], ["mug", "cup"] * 3)
    explanation = explain(model, sample := mug(125, True), model.classify(sample)[0])
    assert [each.label for each in explanation.rivals] == ["mug", "cup"]
    assert np.mean(explanation.telling.real > 90) > 0.8
