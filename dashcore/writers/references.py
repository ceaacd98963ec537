"""The enrolled samples of one kind, and the ways to compare a questioned sample with them."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.memo import remembered
from dashcore.base.work import map_parallel, one_blas_thread
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.storage.store import Entry
from dashcore.writers import letters, paper, pen, scans
from dashcore.writers.alignment import SeriesBank
from dashcore.writers.scoring import Match, weigh

Profile: TypeAlias = pen.Profile | scans.Profile

_MOST_REFERENCES = 40


class References:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.all_ink = all(isinstance(entry.sample, Ink) for entry in entries)
        self.by_writer: dict[str, list[Sample]] = {}
        for entry in entries:
            self.by_writer.setdefault(entry.owner, []).append(entry.sample)
        places = {writer: place for place, writer in enumerate(self.by_writer)}
        self._owners = np.array([places[entry.owner] for entry in entries])

    def rough_distances(self, sample: Sample, as_ink: bool = True) -> Floats:
        if as_ink and self.all_ink and isinstance(sample, Ink):
            return self._pen_sketches.distances(pen.sketch(sample))
        return 1 - self._picture_sketches @ scans.pattern(sample).sketch

    def shortlist(self, samples: Sequence[Sample], count: int) -> list[str]:
        total = np.zeros(len(self.by_writer))
        for sample in samples:
            nearest = np.full(len(total), np.inf)
            np.minimum.at(nearest, self._owners, self.rough_distances(sample).astype(float))
            total += nearest
        writers = list(self.by_writer)
        return [writers[place] for place in np.argsort(total, kind="stable")[:count]]

    def by_alignment(self, writer: str, sample: Sample) -> Match:
        references = _references_for(sample, self.by_writer[writer])
        profile = profile_of(references, isinstance(sample, Ink))
        distances = profile.distances(sample)  # type: ignore[arg-type]
        score, evidence = weigh(profile.terms, distances, profile.variation)
        reference = references[np.argsort(distances[:, 0], kind="stable")[0]]  # NaN sorts last.
        return Match(writer, score, reference, evidence, _shared_channels(sample, reference))

    def by_the_paper(self, writer: str, sample: Sample) -> Match:
        scores = paper.scores(sample, self.by_writer[writer])
        return Match(writer, float(scores.min()), self.by_writer[writer][int(scores.argmin())])

    def by_letters(self, samples: Sequence[Sample]) -> list[Match]:
        hands = self._letter_hands
        found = [hands.evidence(sample) for sample in samples if isinstance(sample, Ink)]
        evidence = np.mean([each for each, _ in found], axis=0)
        scores = 1 + 0.4 * np.exp(-4 * evidence)
        return [
            Match(str(writer), float(score), hands.inks[nearest])
            for writer, score, nearest in zip(hands.writers, scores, found[0][1], strict=True)
        ]

    @cached_property
    def _inks(self) -> list[Ink]:
        return [entry.sample for entry in self._entries if isinstance(entry.sample, Ink)]

    @cached_property
    def _pen_sketches(self) -> SeriesBank:
        return SeriesBank([pen.sketch(ink) for ink in self._inks])

    @cached_property
    def _picture_sketches(self) -> Floats:
        patterns = map_parallel(scans.pattern, [entry.sample for entry in self._entries], shared=True)
        return np.stack([each.sketch for each in patterns])

    @cached_property
    def _letter_hands(self) -> letters.LetterHands:
        with one_blas_thread():
            return letters.LetterHands(self._inks, [entry.owner for entry in self._entries])


def _references_for(questioned: Sample, samples: list[Sample]) -> list[Sample]:
    """Those of its own kind, pen data or picture, where the writer has any."""
    alike = [sample for sample in samples if isinstance(sample, Ink) == isinstance(questioned, Ink)]
    return (alike or samples)[:_MOST_REFERENCES]


def profile_of(references: Sequence[Sample], for_ink: bool = True) -> Profile:
    """Unless both sides are pen data, they are compared as pictures. A profile is kept while its first sample lives."""
    inks = [sample for sample in references if isinstance(sample, Ink)]
    by_pen, content = for_ink and len(inks) == len(references), [sample.digest for sample in references]
    known = _profiles(references[0])
    if by_pen not in known or known[by_pen][0] != content:
        known[by_pen] = content, pen.Profile(inks) if by_pen else scans.Profile(references)
    return known[by_pen][1]


@remembered
def _profiles(first: Sample) -> dict[bool, tuple[list[str], Profile]]:
    return {}


def _shared_channels(questioned: Sample, reference: Sample) -> str:
    if isinstance(questioned, Ink) != isinstance(reference, Ink):
        return "One side is a picture, so the pen recording was drawn, and only the form was compared."
    if not (isinstance(questioned, Ink) and isinstance(reference, Ink)):
        return ""
    ours, theirs = pen.pattern(questioned), pen.pattern(reference)
    lacking = [
        name
        for name, has in (("time", "has_time"), ("pressure", "has_pressure"), ("pen tilt", "has_tilt"))
        if getattr(ours, has) != getattr(theirs, has)
    ]
    return (
        f"Only one side records {' and '.join(lacking)}, so the channels that both have were compared."
        if lacking
        else ""
    )
