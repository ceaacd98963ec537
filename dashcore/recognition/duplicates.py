"""Finding the same picture twice in a set."""

from collections.abc import Sequence

import cv2
import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import radius_neighbors_graph

from dashcore.base.arrays import Ints
from dashcore.base.work import map_parallel
from dashcore.imaging.masks import thumbnail
from dashcore.samples.shape import Shape

_COARSE, _FINE = 16, 48


def duplicate_groups(shapes: Sequence[Shape]) -> Ints:
    """A number for each shape, shared by its copies: the same pixels, even if moved, resized or saved again."""
    fine = np.stack(map_parallel(lambda shape: thumbnail(shape.box(), _FINE), shapes, shared=True))
    coarse = np.stack([cv2.resize(each, (_COARSE, _COARSE), interpolation=cv2.INTER_AREA).ravel() for each in fine])
    first, second = radius_neighbors_graph(coarse, 0.5).nonzero()
    sizes = np.array([max(shape.box_size) for shape in shapes])
    # In a small picture one pixel is a real difference; in a large one it is what resizing leaves.
    same = [
        np.abs(fine[a] - fine[b]).max() < (0.5 if max(sizes[a], sizes[b]) > 2 * _FINE else 0.2)
        for a, b in zip(first, second, strict=True)
    ]
    return linked_groups(len(shapes), first[same], second[same])


def linked_groups(count: int, first: Ints, second: Ints) -> Ints:
    """Number the groups that arise from linking each of `first` to its partner in `second`."""
    links = coo_array((np.ones(len(first)), (first, second)), shape=(count, count))
    return connected_components(links, directed=False)[1]
