from dataclasses import replace

import pytest

from dashcore.generated.catalogue import geometric_set, silhouette_set, vowel_set
from dashcore.papers import pfc, ring_wedge, two_stage, vowels
from dashcore.pfc.formula import NAMED_FORMS
from dashcore.pfc.functions import ModellingFunction


def test_paper_1_beats_its_published_error_once_shapes_are_straightened():
    errors = ring_wedge.rerun(geometric_set()).errors.set_index(["Classifier", "Source"])["Test error %"]
    assert errors["RBF network", "Straightened first"] <= 1.9 < errors["RBF network", "Published"]


@pytest.mark.parametrize("has_subclasses", [True, False])
def test_paper_2_says_where_its_subclasses_come_from(has_subclasses):
    result = two_stage.rerun([each if has_subclasses else replace(each, subclass=None) for each in silhouette_set(8)])
    _, plain, pooled = result.classes["Test accuracy %"]
    assert result.clustered != has_subclasses
    assert pooled >= max(plain, 91.6)
    assert (result.subclasses[["The paper's protocol %", "Given the class %"]] > 45).all(axis=None)


def test_paper_3_converges_and_is_tested_on_other_writers():
    result = vowels.rerun(vowel_set())
    assert result.by_writer
    assert len(result.cases) == 125
    assert result.summary["Cases converged %"][1] >= 95
    assert all(curve[-1] < curve[0] / 10 for curve in result.curves)


def test_paper_4_examples():
    greys = pfc.two_corner_greys(*NAMED_FORMS["bi-cubic"])
    assert (greys[0, 0], greys[8, 8], greys[4, 4], greys[0, 8]) == (2, 10, 9, 6)
    nodes, truth = pfc.EXAMPLES["2ˣ from seven nodes"]
    assert pfc.sweep(nodes, ModellingFunction("arcsin"), "zero", 0.5, truth).cut_short
    straight, bent = (pfc.sweep(nodes, ModellingFunction("log", s), "zero", 0, truth).largest_error for s in (2, 1))
    assert bent < 0.2 * straight
