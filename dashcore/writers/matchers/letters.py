"""The matchers of single letters."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property, partial
from typing import cast

import numpy as np

from dashcore.base.work import one_blas_thread
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.letter_hands import LetterHands
from dashcore.writers.matchers.pen import PenSignatures
from dashcore.writers.matchers.quality import check_letter
from dashcore.writers.matchers.scans import ScannedSignatures
from dashcore.writers.verdict import DOUBT, Match

_LIKELY = 0.3
"""The evidence from which a writer is "doubtful" and not "no match"."""


class PenLetters(PenSignatures):
    @staticmethod
    def check(sample: Sample) -> None:
        check_letter(sample)

    def score(self, sample: Sample, writers: Collection[str]) -> list[Match]:
        hands = self._hands
        evidence, nearest = hands.evidence(cast(Ink, sample))
        # The geometric mean of such scores is the score of the mean evidence.
        scores = DOUBT * np.exp(0.15 * (_LIKELY - evidence))
        return [
            Match(writer, score, sample, [hands.inks[place]], partial(self.explain, sample, hands.inks[place]))
            for writer, score, place in zip(hands.writers.tolist(), scores.tolist(), nearest, strict=True)
            if writer in writers
        ]

    @cached_property
    def _hands(self) -> LetterHands:
        owned = sorted(((ink, writer) for writer, own in self._references.items() for ink in own), key=_by_content)
        with one_blas_thread():
            return LetterHands([ink for ink, _ in owned], [writer for _, writer in owned])


def _by_content(owned: tuple[Ink, str]) -> str:
    return owned[0].digest


class ScannedLetters(ScannedSignatures):
    """Compared as signatures are, whose error rates do not hold for them."""

    def score(self, sample: Sample, writers: Collection[str]) -> list[Match]:
        return [replace(match, yardstick=None) for match in super().score(sample, writers)]

    @staticmethod
    def check(sample: Sample) -> None:
        check_letter(sample)
