from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from dashcore.base.errors import InputError
from dashcore.generated.catalogue import geometric_set, silhouette_set, vowel_set
from dashcore.recognition.comparison import compare
from dashcore.recognition.folds import make_folds
from dashcore.recognition.recipes import METHODS, Recipe, combinations
from dashcore.recognition.robustness import robustness
from dashcore.recognition.statistics import chance_of_lead, class_measures, error_interval
from dashcore.reports.comparison import comparison_report
from dashcore.samples.labelled import Example, Measured
from dashcore.samples.shape import Shape

EXAMPLES = silhouette_set(3, 10)


def test_every_classifier_learns_on_the_same_stratified_folds():
    result = compare(EXAMPLES, combinations(["ndh-pooled"], list(METHODS)))
    assert len(result.trials) == len(METHODS)
    assert max(trial.test_error for trial in result.trials) < 0.25
    assert (pd.crosstab(result.folds.fold, result.folds.labels) == 2).all(axis=None)


def test_nothing_is_learnt_from_the_samples_that_are_tested():
    labels = np.random.default_rng(0).permutation([each.label for each in geometric_set(25)])
    shuffled = [Example(each.shape, label) for each, label in zip(geometric_set(25), labels, strict=True)]
    for trial in compare(shuffled, combinations(["ndh"], ["auto", "knn", "rbf"])).trials:
        assert trial.test_error > 0.6


def test_neither_names_nor_order_change_a_result():
    examples, recipes = geometric_set(15), combinations(["ring-wedge"], ["rbf", "mlp", "tree"])
    renamed = [Example(Shape(each.shape.mask, f"{-place}"), each.label) for place, each in enumerate(examples)][::-1]
    first, second = (compare(each, recipes).summary.drop(columns="Seconds") for each in (examples, renamed))
    pd.testing.assert_frame_equal(first, second)


def test_copies_are_pointed_out_and_never_straddle_a_split():
    moved = [replace(each, sample=Shape(np.pad(each.shape.mask, 9), each.name)) for each in EXAMPLES[:6]]
    enlarged = [
        replace(each, sample=Shape(np.kron(each.shape.mask, np.ones((2, 2))), each.name)) for each in EXAMPLES[6:12]
    ]
    folds = make_folds([*EXAMPLES, *moved, *enlarged])
    assert pd.Series(folds.fold).groupby(np.array(folds.names)).nunique().max() == 1
    assert folds.notes[0].startswith("12 samples repeat")


def test_writers_stay_in_one_fold():
    folds = make_folds(vowel_set(10), by_writer=True)
    assert pd.Series(folds.fold).groupby(np.array([each.writer for each in folds.examples])).nunique().max() == 1
    assert folds.count == 5


def test_small_classes_are_pointed_out():
    result = compare([*EXAMPLES[:10], *EXAMPLES[10:12], EXAMPLES[20]], combinations(["dgm"], list(METHODS)))
    left_out, rough = result.folds.notes
    assert (left_out[:8], left_out[-10:], rough[-10:]) == ("Left out", "family 03.", "family 02.")
    with pytest.raises(InputError, match="two classes"):
        make_folds(EXAMPLES[:11])


def test_a_lead_is_called_real_only_where_it_is():
    examples = geometric_set(25)
    assert (
        "more than noise" in compare(examples, combinations(["ring-wedge-straightened", "quadrants"], ["pnn"])).verdict
    )
    assert "more than noise" not in compare(examples, combinations(["ring-wedge-straightened"], ["pnn", "knn"])).verdict


def test_statistics_against_independent_values():
    wrong, singles = np.arange(80) < 6, np.arange(80)
    assert error_interval(wrong, singles) == pytest.approx(binomtest(6, 80).proportion_ci(method="wilson"), abs=1e-6)
    assert np.ptp(error_interval(wrong, singles // 8)) > 1.5 * np.ptp(error_interval(wrong, singles))
    assert chance_of_lead(wrong, (singles >= 4) & (singles < 18), singles) == pytest.approx(binomtest(4, 16).pvalue)
    measures = class_measures(pd.DataFrame([[8, 2], [5, 15]], list("ab"), list("ab")))
    assert measures.iloc[0, 2:].tolist() == pytest.approx([80, 75, 800 / 13, 1500 / 17])


def test_robustness_shows_what_a_descriptor_cannot_stand():
    table = robustness(compare(vowel_set(10), combinations(["grid-4", "ndh-pooled"], ["pnn"])))
    upside_down = table[table["Level"] == 180].set_index("Method")["Error %"]
    assert upside_down["PNN (Densities, 4×4 grid)"] > 20 + upside_down["PNN (Distances from every point)"]


def test_ready_features_can_be_compared_and_reported():
    rng = np.random.default_rng(0)
    rows = [Measured(str(n), "ab"[n % 2], None, rng.normal(8 * (n % 2), 1, 3), ("u", "v", "w")) for n in range(30)]
    result = compare(rows, combinations(["ndh"], ["auto", "tree"]))
    assert [trial.test_error for trial in result.trials] == [0, 0]
    assert "Robustness" not in comparison_report(result, robustness(result))[-200_000:]


def test_a_comparison_can_be_stopped():
    def stop(share, doing):
        if share > 0.3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        compare(EXAMPLES, [Recipe("ndh", "pnn")], progress=stop)


def test_five_writers_can_show_a_lead_and_three_are_called_too_few():
    writers, rng = np.arange(300) // 60, np.random.default_rng(0)
    assert chance_of_lead(rng.random(300) < 0.007, rng.random(300) < 0.38, writers) < 0.005
    assert chance_of_lead(np.zeros(300, bool), writers == 0, writers) > 0.3
    assert (
        "3 writers are too few"
        in compare(vowel_set(3), combinations(["dgm", "grid-4"], ["pnn"]), by_writer=True).verdict
    )


def test_a_stray_name_does_not_turn_the_writers_off():
    first, *rest = vowel_set(6)
    folds = make_folds([replace(first, writer=None), *rest], by_writer=True)
    assert (folds.by_writer, len(set(folds.group)), "Nothing tells the writer" in folds.notes[0]) == (True, 7, True)
