"""What an eraser leaves of the strokes before it."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.spatial import KDTree

from dashcore.base.arrays import Floats, arc_length, interpolate

_MOST_DABS = 20_000


def after_erasing(lines: Sequence[Floats], erasers: Mapping[int, float]) -> Iterator[tuple[int, slice]]:
    """Each run of points that is left, and the place of its line. `erasers` has the radius of those that erase."""
    dabs = {place: KDTree(_densely(lines[place], radius)) for place, radius in erasers.items()}
    for place, line in enumerate(lines):
        is_left = np.full(len(line), place not in erasers)
        for later in (each for each in erasers if each > place):
            is_left &= dabs[later].query(line)[0] > erasers[later]
        edges = np.flatnonzero(np.diff(is_left, prepend=False, append=False)).reshape(-1, 2)
        yield from ((place, slice(start, stop)) for start, stop in edges.tolist())


def _densely(line: Floats, radius: float) -> Floats:
    along = arc_length(line)
    return interpolate(
        np.linspace(0, along[-1], 2 + int(min(3 * along[-1] / max(radius, 1e-9), _MOST_DABS))), along, line
    )
