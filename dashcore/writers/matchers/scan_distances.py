"""Distances between scanned signatures: each small piece of one's strokes is matched to the other's most alike."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Floats, Ints, squared_distances
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.scan_patterns import Pattern, pattern
from dashcore.writers.matchers.scoring import Evidence, nearest_few, own_variation, steadiness

_MATCHED_IN_FULL = 10
_FINE_LINE = 5
"""In pixels."""


class Distances(NamedTuple):
    """NaN where one side lacks what a term needs. What is added to a total is the difference that counts as none."""

    form: float
    """Of the strokes' directions, as they lie."""
    details: float
    """The same after bending."""
    ink_density: float
    surroundings: float
    line_pressure: float
    """How unlike the two are in where their ink gathers, and in where their line thickens."""
    turns: float
    slant: float
    line_width: float
    size: float
    steadiest_parts: float = math.nan
    composite: float = math.nan
    """Each part of the sample against whichever reference is nearest there."""


TITLES = {
    **dict.fromkeys(("form", "composite"), "Form"),
    **dict.fromkeys(("details", "turns", "surroundings"), "Details and loops"),
    **dict.fromkeys(("ink_density", "line_pressure"), "Where the pen pressed"),
    "steadiest_parts": "The writer's steadiest parts",
    "slant": "Slant",
    "line_width": "Width of the line",
    "size": "Size",
}


class Comparison(NamedTuple):
    partners: Ints
    """For each questioned point, its match among the reference's."""
    distances: Distances
    along_questioned: Floats
    along_reference: Floats
    """The cost at each point."""


class Profile:
    """A writer's references, how much they vary, and where they vary least."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        patterns = self._patterns = [pattern(sample) for sample in samples]
        self._layouts = np.array([each.layout for each in patterns])
        others = [self._compared(each, but=place) for place, each in enumerate(patterns)]
        self._steadiness = [
            steadiness(
                np.array([row[place].along_reference for row in others if place in row]).reshape(-1, len(each.points))
            )
            for place, each in enumerate(patterns)
        ]
        self.between = np.array([self._table(row) for row in others])
        self._variation = dict(zip(Distances._fields, own_variation(self.between).tolist(), strict=True))

    def evidence(self, sample: Sample) -> tuple[Evidence, Ints]:
        """And the places of the references, the nearest first."""
        questioned = pattern(sample)
        table = self._table(self._compared(questioned))
        distances = dict(zip(Distances._fields, nearest_few(table).tolist(), strict=True))
        coarseness = abs(_coarseness(questioned) - float(np.median([*map(_coarseness, self._patterns)])))
        found = Evidence(distances, self._variation, len(table), {"coarseness": coarseness})
        return found, np.argsort(table[:, 0], kind="stable")

    def _compared(self, questioned: Pattern, but: int | None = None) -> dict[int, Comparison]:
        """Only the references that look nearest are matched in full."""
        places = [place for place in np.argsort(-self._layouts @ questioned.layout, kind="stable") if place != but]
        return {place: compare(questioned, self._patterns[place]) for place in places[:_MATCHED_IN_FULL]}

    def _table(self, comparisons: dict[int, Comparison]) -> Floats:
        """(references, terms), with NaN for those that were not compared."""
        table = np.full((len(self._patterns), len(Distances._fields)), np.nan)
        if comparisons:
            composite = np.min([each.along_questioned for each in comparisons.values()], axis=0).mean()
        for place, (_, distances, _, along_reference) in comparisons.items():
            table[place] = distances._replace(
                steadiest_parts=float(along_reference @ self._steadiness[place]), composite=composite
            )
        return table


def _coarseness(scan: Pattern) -> float:
    """A line of few pixels shows less of its form, and so differs more from a finer scan's."""
    return 0.0 if scan.is_drawn else max(math.log(_FINE_LINE) - scan.line_width, 0)


def compare(questioned: Pattern, reference: Pattern) -> Comparison:
    near, far = np.sqrt(np.maximum(2 - 2 * questioned.patches @ reference.patches.swapaxes(1, 2), 0))
    unlike = (near + far) / 2
    rigid = unlike + 0.25 * np.sqrt(squared_distances(questioned.points, reference.points))
    ours, theirs = rigid.min(axis=1), rigid.min(axis=0)
    bent = _bent(questioned.points, reference.points, rigid, np.concatenate([ours, theirs]))
    elastic = unlike + 0.8 * np.sqrt(squared_distances(bent, reference.points))
    partners, partnered = elastic.argmin(axis=1), elastic.argmin(axis=0)
    along_questioned, along_reference = elastic.min(axis=1), elastic.min(axis=0)
    are_scans = not (questioned.is_drawn or reference.is_drawn)

    def disagreement(first: Floats, second: Floats) -> float:
        x, y = np.concatenate([first, first[partnered]]), np.concatenate([second[partners], second])
        x, y = x - x.mean(), y - y.mean()
        return float(1.05 - x @ y / math.sqrt((x @ x) * (y @ y) + 1e-12)) if are_scans else math.nan

    distances = Distances(
        form=(ours.mean() + theirs.mean()) / 2,
        details=(along_questioned.mean() + along_reference.mean()) / 2,
        ink_density=disagreement(questioned.density, reference.density),
        surroundings=disagreement(questioned.surroundings, reference.surroundings),
        line_pressure=disagreement(questioned.widths, reference.widths),
        turns=float(np.linalg.norm(questioned.turns - reference.turns)),
        slant=float(np.linalg.norm(questioned.slant - reference.slant)),
        line_width=_width_difference(questioned, reference) + 0.1 if are_scans else math.nan,
        size=abs(questioned.size + questioned.scale - reference.size - reference.scale) + 0.08,
    )
    return Comparison(partners, distances, along_questioned, along_reference)


def _bent(ours: Floats, theirs: Floats, costs: Floats, least_costs: Floats) -> Floats:
    """Our points, moved smoothly towards their matches. A good match pulls harder."""
    starts = np.concatenate([ours, ours[costs.argmin(axis=0)]])
    moves = np.concatenate([theirs[costs.argmin(axis=1)], theirs]) - starts
    # The bound keeps clear of subnormal numbers, which are slow.
    pull = np.exp(np.maximum(-squared_distances(ours, starts) / 0.3 - 8 * least_costs, -50))
    return ours + pull @ moves / pull.sum(axis=1, keepdims=True)


def _width_difference(questioned: Pattern, reference: Pattern) -> float:
    """In millimetres where both scales are known. Otherwise a larger signature's line may be wider to match."""
    wider, rescaled = questioned.line_width - reference.line_width, questioned.scale - reference.scale
    if not math.isnan(rescaled):
        return abs(wider + rescaled)
    larger = questioned.size - reference.size
    return min(abs(wider), max(abs(wider - larger) - 0.05, 0) + 0.03)
