"""The matcher of scanned signatures. It also serves pen data, drawn, where one side is a scan."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.memo import remembered_together
from dashcore.base.work import map_parallel
from dashcore.samples.shape import Sample, Shape
from dashcore.writers.matchers.matcher import MOST_REFERENCES, Review, Roster, nearest_other
from dashcore.writers.matchers.pooling import weakest
from dashcore.writers.matchers.quality import check_signature
from dashcore.writers.matchers.repeats import without_repeats
from dashcore.writers.matchers.scan_distances import TITLES, Profile, compare
from dashcore.writers.matchers.scan_patterns import pattern
from dashcore.writers.matchers.scoring import usual_distance, weigh
from dashcore.writers.verdict import UNDECIDED, Match, Overlay

FAMILY = "scanned-signatures"
_DRAWN = "One side is a picture, so the pen recording was drawn, and only the form was compared."
_COARSE = 200
_profile = remembered_together(Profile)


class ScannedSignatures:
    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        self._references = {writer: _scans_first(own) for writer, own in references.items()}
        self._roster = Roster(self._references)

    @staticmethod
    def takes(sample: Sample) -> bool:
        return True

    @staticmethod
    def check(sample: Sample) -> None:
        check_signature(sample)

    @staticmethod
    def review(references: Sequence[Sample]) -> Review:
        profile = _profile(references[:MOST_REFERENCES])
        is_coarse = any(isinstance(each, Shape) and max(each.box_size) < _COARSE for each in references)
        hints = ["Scan at 300 dpi: some of these are too small to show their details."] if is_coarse else []
        return Review(nearest_other(profile.between[..., 0]) / usual_distance(FAMILY, "form"), hints)

    def remoteness(self, samples: Sequence[Sample]) -> Mapping[str, float]:
        return self._roster.nearest([1 - self._layouts @ pattern(sample).layout for sample in samples])

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        return [weakest([self._match(sample, writer) for sample in samples]) for writer in writers]

    @staticmethod
    def explain(questioned: Sequence[Sample], references: Sequence[Sample]) -> Overlay:
        ours, theirs = pattern(questioned[0]), pattern(references[0])
        partners, _, costs, _ = compare(ours, theirs)
        differences = costs / usual_distance(FAMILY, "details")
        return Overlay(ours.points, theirs.points[partners], differences, (ours.points, theirs.points), ours.places)

    @cached_property
    def _layouts(self) -> Floats:
        return np.stack([each.layout for each in map_parallel(pattern, self._roster.samples, shared=True)])

    def _match(self, given: Sample, writer: str) -> Match:
        sample, references, notes = without_repeats(given, own := self._references[writer])
        if not references:
            return Match(writer, UNDECIDED, sample, own, partial(self.explain, [sample], own), (), notes)
        evidence, order = _profile(references).evidence(sample)
        (score, reasons, yardstick), nearest = weigh(FAMILY, TITLES, evidence), [references[place] for place in order]
        notes += [_DRAWN] if type(sample) is not type(nearest[0]) else []
        overlay = partial(self.explain, [sample], nearest)
        return Match(writer, score, sample, nearest, overlay, reasons, notes, yardstick)


def _scans_first(references: Sequence[Sample]) -> Sequence[Sample]:
    """A writer's pen data is drawn only where they have no scan."""
    return ([each for each in references if isinstance(each, Shape)] or references)[:MOST_REFERENCES]
