"""Descriptors: a shape in, a vector out. One line in `DESCRIPTORS` brings a new one to every page and command."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_chunks
from dashcore.features import aspects, densities, dgm, elliptic, ndh, ring_wedge, sizes, strokes
from dashcore.reading.sources import Source, read_sample, require_ink
from dashcore.samples.shape import Sample, Shape, as_shape


@dataclass(frozen=True)
class Descriptor:
    title: str
    about: str
    names: tuple[str, ...]
    measure: Callable[[Sequence[Sample]], Floats]
    """A row for each of a few samples."""
    mixed_units: bool = True
    """Whether the features must be brought to one scale before distances between them mean anything."""
    unit: str = ""
    readable: bool = True
    """Whether the features are few and plain enough to offer one by one on a page."""
    ignores: str = ""
    """The changes to a shape that leave them as they are, to follow "It ignores"."""

    def table(self, samples: Sequence[Sample], progress: Progress = silent) -> Floats:
        chunks = list(map_chunks(self.measure, samples, progress, f"Measuring: {self.title}"))
        return np.concatenate(chunks) if chunks else np.empty((0, len(self.names)))

    def read_and_measure(self, sources: Sequence[Source]) -> tuple[list[str], Floats]:
        """The names and the rows of a few sources, whose samples are not kept."""
        samples = [read_sample(source) for source in sources]
        return [sample.name for sample in samples], self.measure(samples)


def _one_by_one(function: Callable[[Shape], Floats]) -> Callable[[Sequence[Sample]], Floats]:
    return lambda samples: np.array([function(as_shape(sample)) for sample in samples])


def _aspects(samples: Sequence[Sample]) -> Floats:
    return aspects.measure([as_shape(sample) for sample in samples])


def _aspects_and_strokes(samples: Sequence[Sample]) -> Floats:
    return np.hstack([_aspects(samples), strokes.measure([require_ink(sample) for sample in samples])])


def _aspects_and_size(samples: Sequence[Sample]) -> Floats:
    return np.hstack([_aspects(samples), _one_by_one(sizes.real_size)(samples)], dtype=np.float32)


DESCRIPTORS = {
    "ring-wedge": Descriptor(
        "Ring-wedge energies",
        "How the shape's spectrum divides among 8 rings (coarse to fine) and 8 wedges (directions).",
        ring_wedge.NAMES,
        _one_by_one(ring_wedge.ring_wedge),
        unit="Share of the energy, log₁₀",
        ignores="position, size and quarter turns",
    ),
    "ring-wedge-straightened": Descriptor(
        "Ring-wedge, straightened",
        "Ring-wedge energies after any stretch, slant or turn of the shape has been undone.",
        ring_wedge.NAMES,
        _one_by_one(ring_wedge.straightened_ring_wedge),
        unit="Share of the energy, log₁₀",
        ignores="position, size, turning, mirroring, stretch and slant",
    ),
    "ndh": Descriptor(
        "Distance profile (NDH)",
        "The distance from one point of the outline to all the others, in order.",
        ndh.PROFILE_NAMES,
        _one_by_one(ndh.profile),
        unit="Distance over the largest",
        mixed_units=False,
        ignores="position, size and turning",
    ),
    "ndh-histogram": Descriptor(
        "Distance histogram (NDH)",
        "How often each distance from the reference point occurs, whatever its place on the outline.",
        ndh.HISTOGRAM_NAMES,
        _one_by_one(ndh.histogram),
        unit="Share of the outline",
        mixed_units=False,
        ignores="position, size, turning and mirroring",
    ),
    "ndh-pooled": Descriptor(
        "Distances from every point",
        "Distance profiles from all points at once, so that neither the starting point nor mirroring matters.",
        ndh.POOLED_NAMES,
        _one_by_one(ndh.pooled),
        unit="Strength",
        mixed_units=False,
        ignores="position, size, turning and mirroring",
    ),
    "dgm": Descriptor(
        "Geometric ratios (DGM)",
        "Six ratios of perimeter s, area a, and the longest and shortest reach D and d from the centre.",
        dgm.NAMES,
        _one_by_one(dgm.ratios),
        unit="Ratio",
        ignores="position, size, turning and mirroring",
    ),
    "elliptic-fourier": Descriptor(
        "Elliptic Fourier",
        "The outline as a sum of 12 ellipses, each finer than the last.",
        elliptic.NAMES,
        _one_by_one(elliptic.coefficients),
        unit="Coefficient",
        mixed_units=False,
        ignores="position and size, and turning if the shape is clearly longer than wide",
    ),
    "quadrants": Descriptor(
        "Quadrant densities",
        "The share of ink in each quarter of a letter.",
        densities.names(2),
        _one_by_one(densities.densities),
        unit="Share of ink",
        ignores="position, size, and stretch across or down",
    ),
    "quadrants-centres": Descriptor(
        "Quadrants with centres",
        "The share of ink in each quarter, and where that ink's centre of gravity lies.",
        densities.names(2, with_centres=True),
        _one_by_one(densities.densities_and_centres),
        ignores="position, size, and stretch across or down",
    ),
    "grid-4": Descriptor(
        "Densities, 4×4 grid",
        "The share of ink in each of 16 cells.",
        densities.names(4),
        _one_by_one(partial(densities.densities, grid=4)),
        unit="Share of ink",
        mixed_units=False,
        ignores="position, size, and stretch across or down",
    ),
    "grid-8": Descriptor(
        "Densities, 8×8 grid",
        "The share of ink in each of 64 cells.",
        densities.names(8),
        _one_by_one(partial(densities.densities, grid=8)),
        unit="Share of ink",
        mixed_units=False,
        ignores="position, size, and stretch across or down",
    ),
    "aspects": Descriptor(
        "All aspects",
        "Thirteen views of the outline, the inside and the strokes, among which the automatic recipe chooses.",
        aspects.NAMES,
        _aspects,
        mixed_units=False,
        readable=False,
    ),
    "aspects-and-strokes": Descriptor(
        "All aspects, and the strokes",
        "The same, and the order, direction and pace of the strokes, which only a pen recording has.",
        aspects.NAMES + strokes.NAMES,
        _aspects_and_strokes,
        mixed_units=False,
        readable=False,
    ),
    "aspects-and-size": Descriptor(
        "All aspects, and the size",
        "All aspects, and the length, width and area in millimetres, which need a scale.",
        aspects.NAMES + sizes.NAMES,
        _aspects_and_size,
        mixed_units=False,
        readable=False,
    ),
}


def descriptor(key: str) -> Descriptor:
    if key not in DESCRIPTORS:
        raise InputError(f"There are no features called “{key}”. Choose from {', '.join(DESCRIPTORS)}.")
    return DESCRIPTORS[key]
