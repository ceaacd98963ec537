"""Finding the nearest writers among a fixed set of references."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from dashcore.base.errors import InputError
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.storage.store import Entry
from dashcore.writers.quality import check_sample
from dashcore.writers.references import References
from dashcore.writers.scoring import ACCEPT, Match

Method = Literal["elastic", "paper"]
Kind = Literal["signature", "letter"]
METHODS: dict[Method, str] = {"elastic": "Elastic alignment", "paper": "The paper's PFC patterns"}

_UNDECIDED = 1.01 * ACCEPT


class Matcher:
    """What it works out about the references is kept, so later questions are quick."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._signatures = References([entry for entry in entries if not entry.tag])
        self._letters = References([entry for entry in entries if entry.tag])

    def rank(
        self,
        samples: Sequence[Sample],
        count: int,
        method: Method = "elastic",
        kind: Kind | None = None,
        only: str | None = None,
    ) -> list[Match]:
        """The `count` nearest writers to samples of one hand, the nearest first; or `only` one writer's match."""
        if method not in METHODS:
            raise InputError(f"There is no method “{method}”. Choose from {', '.join(METHODS)}.")
        if not samples:
            raise InputError("No sample was given. Give at least one.")
        kind = kind or self._kind_of(samples, only)
        hands = self._letters if kind == "letter" else self._signatures
        if not hands.by_writer or (only is not None and only not in hands.by_writer):
            raise InputError(f"No {kind} is enrolled{'' if only is None else f' for “{only}”'}. Enrol some first.")
        distinct = [sample for _, sample in sorted({sample.digest: sample for sample in samples}.items())]
        for sample in distinct:
            check_sample(sample, kind == "letter")
        writers = [only] if only is not None else list(hands.by_writer)

        if method == "paper":
            matches = [_pooled([hands.by_the_paper(writer, sample) for sample in distinct]) for writer in writers]
        elif kind == "letter" and hands.all_ink and all(isinstance(sample, Ink) for sample in distinct):
            matches = [match for match in hands.by_letters(distinct) if match.writer in writers]
        else:
            candidates = writers if len(writers) <= count else hands.shortlist(distinct, count)
            matches = [_pooled([hands.by_alignment(writer, sample) for sample in distinct]) for writer in candidates]
        matches = sorted(matches, key=lambda match: match.score)[:count]
        return _unvouched(matches) if kind == "letter" else matches

    def _kind_of(self, samples: Sequence[Sample], only: str | None) -> Kind:
        """Letters, where the samples are nearer to the enrolled letters than to the enrolled signatures."""
        signs, spells = (
            only in hands.by_writer if only else bool(hands.by_writer) for hands in (self._signatures, self._letters)
        )
        if not (signs and spells):
            return "letter" if spells else "signature"
        as_ink = self._letters.all_ink and self._signatures.all_ink
        to_letters, to_signatures = (
            sum(hands.rough_distances(sample, as_ink).min() for sample in samples)
            for hands in (self._letters, self._signatures)
        )
        return "letter" if to_letters < to_signatures else "signature"


def _pooled(matches: list[Match]) -> Match:
    """Several samples of one hand score their geometric mean. The nearest one is shown."""
    if len(matches) == 1:
        return matches[0]
    best = min(matches, key=lambda match: match.score)
    return replace(best, score=float(np.exp(np.mean(np.log([match.score + 1e-12 for match in matches])))))


def _unvouched(matches: list[Match]) -> list[Match]:
    """The same ranking, at best doubtful: in a few letters, some strangers' hands cannot be told from a writer's."""
    lift = max(_UNDECIDED - matches[0].score, 0)
    return [
        replace(match, score=match.score + lift, note="Letters give a ranking, but never a sure match.")
        for match in matches
    ]
