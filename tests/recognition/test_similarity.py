import numpy as np
import pytest

import dashcore
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.distortions import transformed
from dashcore.recognition.similarity import ShapeIndex, correspondence
from dashcore.samples.shape import Shape

EXAMPLES = silhouette_set(5, 6)
SHAPES, LABELS = [each.shape for each in EXAMPLES], np.array([each.label for each in EXAMPLES])


@pytest.mark.parametrize("rerank", [False, True])
def test_distances_gather_each_class_whatever_the_order(rerank):
    distances = dashcore.shape_distances(SHAPES, rerank)
    assert np.array_equal(distances, distances.T)
    assert not np.diag(distances).any()
    assert np.mean(LABELS[np.argsort(distances)[:, :6]] == LABELS[:, None]) > (0.95 if rerank else 0.9)
    assert np.array_equal(dashcore.shape_distances(SHAPES[::-1], rerank), distances[::-1, ::-1])


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_tiny_sets(count):
    assert np.isfinite(dashcore.shape_distances(SHAPES[:count], rerank=True)).sum() == count**2


def test_a_turned_mirror_image_is_found_and_laid_on_its_original():
    query = transformed(Shape(SHAPES[7].mask[::-1]), 70, 1.5)
    assert ShapeIndex(SHAPES).distances_to(query).argmin() == 7
    ours, theirs, match = correspondence(query, SHAPES[7])
    assert match.mirrored
    assert np.linalg.norm(ours - theirs[match.partners], axis=1).mean() < 0.08
