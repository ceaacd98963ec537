"""The matcher of pen signatures."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from typing import cast

from dashcore.base.arrays import in_unit_range, lifted
from dashcore.base.memo import remembered_together
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.alignment import SeriesBank
from dashcore.writers.matchers.matcher import MOST_REFERENCES, Review, Roster, nearest_other
from dashcore.writers.matchers.pen_distances import TITLES, Profile, compare
from dashcore.writers.matchers.pen_patterns import coarse_series, pattern
from dashcore.writers.matchers.pooling import weakest
from dashcore.writers.matchers.quality import check_signature
from dashcore.writers.matchers.scoring import usual_distance, weigh
from dashcore.writers.verdict import Match, Overlay

FAMILY = "pen-signatures"
_NO_PRESSURE = "A pen that senses pressure would make forgeries easier to tell."
_LOCAL_SLACK = 1.4
"""Any one place varies more than the steadiest do."""
_profile = remembered_together(Profile)


class PenSignatures:
    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        self._references, self._roster = cast(Mapping[str, Sequence[Ink]], references), Roster(references)

    @staticmethod
    def takes(sample: Sample) -> bool:
        return isinstance(sample, Ink)

    @staticmethod
    def check(sample: Sample) -> None:
        check_signature(sample)

    @staticmethod
    def review(references: Sequence[Sample]) -> Review:
        profile = _profile(inks := cast(Sequence[Ink], references[:MOST_REFERENCES]))
        hints = [] if any(pattern(ink).has_pressure for ink in inks) else [_NO_PRESSURE]
        return Review(nearest_other(profile.between[..., 0]) / usual_distance(FAMILY, "movement"), hints)

    def remoteness(self, samples: Sequence[Sample]) -> Mapping[str, float]:
        return self._roster.nearest([self._bank.distances(coarse_series(cast(Ink, ink))) for ink in samples])

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        return [weakest([self._match(cast(Ink, ink), writer) for ink in samples]) for writer in writers]

    @staticmethod
    def explain(questioned: Sequence[Sample], references: Sequence[Sample]) -> Overlay:
        ours, theirs = cast(Ink, questioned[0]), cast(Ink, references[0])
        path, _, costs, _ = compare(pattern(ours), pattern(theirs))
        points, partners = pattern(ours).positions[path[:, 0]], pattern(theirs).positions[path[:, 1]]
        differences = costs[path[:, 0]] / usual_distance(FAMILY, "steadiest_parts") / _LOCAL_SLACK
        whole = lifted(ours.points, ours.stroke), lifted(theirs.points, theirs.stroke)
        return Overlay(points, partners, differences, whole, in_unit_range(points))

    @cached_property
    def _bank(self) -> SeriesBank:
        return SeriesBank([coarse_series(cast(Ink, ink)) for ink in self._roster.samples])

    def _match(self, ink: Ink, writer: str) -> Match:
        references = self._references[writer][:MOST_REFERENCES]
        evidence, order = _profile(references).evidence(ink)
        (score, reasons, yardstick), nearest = weigh(FAMILY, TITLES, evidence), [references[place] for place in order]
        overlay = partial(self.explain, [ink], nearest)
        return Match(writer, score, ink, nearest, overlay, reasons, _unshared_channels(ink, nearest[0]), yardstick)


def _unshared_channels(questioned: Ink, reference: Ink) -> list[str]:
    ours, theirs = pattern(questioned), pattern(reference)
    channels = {"time": "has_time", "pressure": "has_pressure", "pen tilt": "has_tilt"}
    lacking = " and ".join(name for name, has in channels.items() if getattr(ours, has) != getattr(theirs, has))
    return [f"Only one side records {lacking}, so the channels that both have were compared."] if lacking else []
