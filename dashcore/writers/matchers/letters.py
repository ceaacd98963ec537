"""The matchers of single letters."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar, cast

import numpy as np

from dashcore.base.work import one_blas_thread
from dashcore.reading.batch import sift
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.handwriting import PenHandwriting
from dashcore.writers.matchers.letter_hands import LetterHands
from dashcore.writers.matchers.paper import PaperMethod
from dashcore.writers.matchers.pen import PenSignatures
from dashcore.writers.matchers.pooling import averaged, unsure, unvouched
from dashcore.writers.matchers.quality import check_letter
from dashcore.writers.matchers.scans import ScannedSignatures
from dashcore.writers.verdict import DOUBT, UNDECIDED, Match

_GAP = 0.3
"""How steeply the score rises as a writer's evidence falls behind the first one's."""
_RANKING_ONLY = "These letters give a ranking, but never a sure match."
_NOT_FIRST = "Another writer's letters are nearer."


class LetterHabits(PenHandwriting):
    """Says whether some letters are in a writer's hand at all, which a ranking among writers cannot."""

    family = "pen-letters"
    amounts: ClassVar[Mapping[str, float]] = {"several pen letters": 8, "single pen letters": 0}
    unit = "letter", 1

    @classmethod
    def usable(cls, inks: Sequence[Ink]) -> list[Ink]:
        """A dash shows no habits."""
        return [ink for ink in inks if sift(cls.check, [ink])[0]]


class PenLetters(PenSignatures):
    @staticmethod
    def check(sample: Sample) -> None:
        check_letter(sample)

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        hands, inks = self._hands, cast(Sequence[Ink], samples)
        each_evidence, nearest = map(np.array, zip(*map(hands.evidence, inks), strict=True))
        evidence, matches = each_evidence.mean(axis=0), []
        first, vouching = int(evidence.argmax()), self._vouching(inks, str(hands.writers[evidence.argmax()]))
        best = vouching.score if vouching else unsure(DOUBT)
        for place, writer in enumerate(hands.writers.tolist()):
            if writer in writers:
                typical = np.abs(each_evidence[:, place] - evidence[place]).argmin()
                ink, reference = inks[typical], hands.inks[nearest[typical, place]]
                behind = float(np.exp(_GAP * (evidence[first] - evidence[place])))
                score = best if place == first else max(best, UNDECIDED) * behind
                match = Match(writer, score, ink, [reference], partial(self.explain, [ink], [reference]))
                if vouching is None or place != first:
                    matches.append(replace(match, notes=[_NOT_FIRST if vouching else _RANKING_ONLY]))
                else:
                    matches.append(
                        replace(match, reasons=vouching.reasons, notes=vouching.notes, yardstick=vouching.yardstick)
                    )
        return matches

    def _vouching(self, inks: Sequence[Ink], writer: str) -> Match | None:
        usable = LetterHabits.usable(inks)
        return self._habits.score(usable, [writer])[0] if usable and writer in self._habits.writers else None

    @cached_property
    def _habits(self) -> LetterHabits:
        return LetterHabits(
            {writer: some for writer, own in self._references.items() if (some := LetterHabits.usable(own))}
        )

    @cached_property
    def _hands(self) -> LetterHands:
        owned = sorted(((ink, writer) for writer, own in self._references.items() for ink in own), key=_by_content)
        with one_blas_thread():
            return LetterHands([ink for ink, _ in owned], [writer for _, writer in owned])


def _by_content(owned: tuple[Ink, str]) -> str:
    return owned[0].digest


class ScannedLetters(ScannedSignatures):
    @staticmethod
    def check(sample: Sample) -> None:
        check_letter(sample)

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        return [_ranked([self._match(sample, writer) for sample in samples]) for writer in writers]


class PaperLetters(PaperMethod):
    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        return [_ranked([self._match(sample, writer) for sample in samples]) for writer in writers]


def _ranked(matches: Sequence[Match]) -> Match:
    """They were compared as signatures are, whose limits and error rates do not hold for letters."""
    return unvouched(replace(averaged(matches), yardstick=None), _RANKING_ONLY)
