"""Re-ranking by diffusion over mutual nearest neighbours (after Donoser and Bischof 2013)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from dashcore.base.arrays import Floats

_NEIGHBOURS = 10
_CARRIED = 0.9
_STEPS = 15


def diffuse(views: Sequence[Floats]) -> Floats:
    """One distance matrix, from 0 to 1, out of several (n, n) that see the same set in different ways."""
    count = len(views[0])
    if count < 4:
        return views[0] / (1 + views[0])
    graphs = [_graph(distances, min(_NEIGHBOURS, max(2, count // 4))) for distances in views]
    links, direct = (np.mean(each, axis=0) for each in zip(*graphs, strict=True))
    scale = (links.sum(axis=1) + 1e-12) ** -0.5
    step = csr_array(scale[:, None] * links * scale)
    likeness = direct
    for _ in range(_STEPS):
        likeness = _CARRIED * (step @ (step @ likeness).T) + (1 - _CARRIED) * direct
    own = np.sqrt(np.diag(likeness))
    likeness = (likeness + likeness.T) / (2 * np.outer(own, own))
    # A logarithm keeps apart the faint likenesses that 1 − likeness would round to the same number.
    distances = np.maximum(-np.log(likeness + 1e-30), 1e-6) * (1 - np.eye(count))
    return distances / (1 + distances)


def _graph(distances: Floats, neighbours: int) -> tuple[Floats, Floats]:
    """The links to diffuse along, and the likeness of every pair, each on the scale of its own neighbourhood."""
    reach = np.sort(distances, axis=1)[:, 1 : neighbours + 1].mean(axis=1) + 1e-9
    relative = distances / np.sqrt(np.outer(reach, reach))
    near = relative <= np.partition(relative, neighbours, axis=1)[:, neighbours, None]
    likeness = np.exp(-2 * relative**2)
    links = likeness * ((near & near.T) + 0.1 * (near | near.T))
    np.fill_diagonal(links, 0)
    return links, likeness
