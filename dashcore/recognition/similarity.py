"""How unlike shapes are, with no labels."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Array, Floats, Ints, resample_loops, squared_distances
from dashcore.base.progress import Progress, part, silent
from dashcore.base.work import map_chunks, map_parallel
from dashcore.features import aspects, contour, strokes
from dashcore.imaging.views import without_cuts
from dashcore.reading.sources import Source, read_each, read_sample
from dashcore.recognition import elastic
from dashcore.recognition.diffusion import diffuse
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample, Shape, as_shape


class _Measure(NamedTuple):
    weight: float
    usual: float
    """The distance between two unrelated shapes."""


_ELASTIC = {"outline": _Measure(3, 2.3), "outline without cuts": _Measure(2.5, 1.65)}
_STROKES = {"direction by place": _Measure(3, 1.1), "direction in order": _Measure(2, 1.1), "parts": _Measure(2, 0.4)}
_MEASURES = (
    _ELASTIC
    | _STROKES
    | {
        "upright or mirrored": _Measure(1.5, 1.2),
        "limbs": _Measure(0.7, 0.9),
        "rings": _Measure(0.7, 1.2),
        "fine edge": _Measure(0.5, 0.75),
        "hull": _Measure(0.3, 0.85),
        "layout": _Measure(0.3, 20),
    }
)
_VIEWPOINTS: tuple[dict[str, float], ...] = (
    {"outline": 5},
    {"outline without cuts": 5},
    {"upright or mirrored": 3, "rings": 2},
    {"limbs": 3, "fine edge": 2},
)
"""Re-ranking trusts the neighbours on which these different weightings agree."""


class ShapeIndex:
    """A set, measured once so that queries are quick."""

    def __init__(self, samples: Sequence[Sample], progress: Progress = silent) -> None:
        self.samples = list(samples)
        chunks = list(map_chunks(_describe, samples, progress, "Measuring the set"))
        shared = [name for name in _MEASURES if all(name in chunk for chunk in chunks)]
        self._described = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in shared}

    def distances_to(self, query: Sample) -> Floats:
        """0 for the same shape, and about 1 for an unrelated one. Strokes count where all have them."""
        asked, known = _describe([query]), self._described
        return _fuse({name: _between(name, asked[name], known[name])[0] for name in known if name in asked})

    def ranking(self, query: Sample) -> tuple[Ints, Floats]:
        """The places of the set's shapes, the most alike first, and their distances. Content settles a tie."""
        distances = self.distances_to(query)
        order = np.lexsort((np.array([each.digest for each in self.samples]), distances))
        return order, distances[order]

    def all_pairs(self, rerank: bool = False, progress: Progress = silent) -> Floats:
        parts = {}
        for number, (name, known) in enumerate(self._described.items()):
            upper = np.zeros((len(known), len(known)), np.float32)
            if name in _ELASTIC:
                report = part(progress, number / len(_ELASTIC), (number + 1) / len(_ELASTIC))
                match = partial(_to_later, known)
                rows = map_parallel(match, range(len(known)), report, "Matching outlines", shared=True)
                for row, values in enumerate(rows):
                    upper[row, row + 1 :] = values
            else:
                upper[:] = np.triu(_between(name, known, known), 1)
            parts[name] = upper + upper.T
        return diffuse([_fuse(parts, emphasis) for emphasis in _VIEWPOINTS]) if rerank else _fuse(parts)


def shape_distances(sources: Iterable[Source], rerank: bool = False, progress: Progress = silent) -> Floats:
    """Measure how unlike each shape is to every other.

    Parameters
    ----------
    sources : iterable of sources
        Each holds one sample. If all are pen samples, their strokes count too.
    rerank : bool
        Whether shapes that share neighbours in the set are drawn together.
    progress : callable, optional
        As for `train`.

    Returns
    -------
    array, (sources, sources)
        Smaller is more alike.

    Raises
    ------
    InputError
        If a source cannot be read, or is blank.

    Examples
    --------
    >>> distances = shape_distances([np.tri(40) > 0, np.tri(60) > 0, np.ones((40, 40), bool)])
    >>> bool(distances[0, 1] < distances[0, 2])
    True
    """
    shapes = read_each(read_sample, sources, part(progress, 0, 0.05))
    if not shapes:
        return np.zeros((0, 0))
    # Outlines are matched in one direction only, so their content, not their order, decides which.
    _, first, places = np.unique([shape.digest for shape in shapes], return_index=True, return_inverse=True)
    index = ShapeIndex([shapes[place] for place in first], part(progress, 0.05, 0.1))
    return index.all_pairs(rerank, part(progress, 0.1, 1))[np.ix_(places, places)]


def correspondence(first: Shape, second: Shape) -> tuple[Floats, Floats, elastic.Correspondence]:
    """Both outlines' matched points (n, 2), with the second turned and if need be mirrored to face like the first."""
    loops = contour.loops([first.contour, second.contour])
    described = elastic.describe(loops)
    match = elastic.correspond(described[0], described[1])
    ours, theirs = loops[0, ::2], np.conj(loops[1, 1::2]) if match.mirrored else loops[1, ::2]
    theirs = theirs * np.exp(1j * np.angle(np.vdot(theirs[match.partners], ours)))
    return np.stack([ours.real, ours.imag], axis=1), np.stack([theirs.real, theirs.imag], axis=1), match


def _describe(samples: Sequence[Sample]) -> dict[str, Array]:
    shapes, inks = [as_shape(each) for each in samples], [each for each in samples if isinstance(each, Ink)]
    by_pen = strokes.measure_some(inks, list(_STROKES)) if len(inks) == len(samples) else {}
    outlines = resample_loops([shape.contour for shape in shapes], 2 * contour.POINTS)
    return (
        by_pen
        | aspects.measure_some(shapes, [name for name in _MEASURES if name in aspects.ASPECTS])
        | {
            "outline": elastic.describe(contour.loops(outlines)),
            "outline without cuts": elastic.describe(contour.loops([without_cuts(outline) for outline in outlines])),
        }
    )


def _between(name: str, first: Array, second: Array) -> Floats:
    if name in _ELASTIC:
        return np.array([elastic.distances(one, second) for one in first])
    return np.sqrt(squared_distances(first.astype(float), second.astype(float)))


def _to_later(described: Array, row: int) -> Floats:
    return elastic.distances(described[row], described[row + 1 :])


def _fuse(parts: Mapping[str, Floats], emphasis: Mapping[str, float] | None = None) -> Floats:
    """A weighted geometric mean, in which one measure's close match counts for more than another's poor one."""
    usual = {name: _MEASURES[name].weight for name in parts}
    weights = {name: emphasis.get(name, 0.4 * weight) if emphasis else weight for name, weight in usual.items()}
    logs = sum(weight * np.log1p(10 * parts[name] / _MEASURES[name].usual) for name, weight in weights.items())
    return np.expm1(logs / sum(weights.values())) / 10
