"""Putting a question to the matchers that suit it, and pooling their answers."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from dashcore.base.errors import InputError, NothingFound
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Entry
from dashcore.writers.kinds import (
    KINDS,
    are_different_words,
    could_be_letters,
    could_be_words,
    is_handwriting,
    usable,
    writing_in,
)
from dashcore.writers.matchers import APPROACHES, MATCHERS, Approach
from dashcore.writers.matchers.hand_form import recall_form
from dashcore.writers.matchers.matcher import Matcher
from dashcore.writers.matchers.pooling import weakest
from dashcore.writers.verdict import NOUNS, Match, Writing

Question: TypeAlias = Sequence[Sequence[Sample]]
"""Pieces of writing that are all said to be by one hand. Each is one sample, or all that a document holds."""
Readings: TypeAlias = Sequence[Sequence[Sample]]
"""What a piece may be: each of a document's signatures, or all the letters or handwriting taken together."""

_SHORTLIST = {"signature": (3, 12), "handwriting": (40, 40)}
_NEARLY_AS_CLOSE = 1.25
"""The shortlist's least and greatest length. Between them, it has all who look this nearly as close as the first."""
_NOT_BY_THE_PAPER = (
    "The paper's method compares a signature or a letter with the same one, and free handwriting has other words. "
    "Choose the other method."
)


class Panel:
    """The matchers of a fixed set of references. What they work out is kept, so later questions are quick."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        # Where a writer has more than a matcher uses, the newest count.
        self._entries = sorted(entries, key=lambda entry: entry.added, reverse=True)
        self._enrolled = {kind: {entry.owner for entry in entries if entry.kind == kind} for kind in KINDS}
        for entry in entries:
            recall_form(entry.sample, entry.measures)
        self._fitted: dict[tuple[type[Matcher], Writing], tuple[Matcher, Collection[str]]] = {}

    def kinds(self, writer: str | None = None) -> list[Writing]:
        """What is enrolled, of one writer or of any."""
        return [kind for kind, writers in self._enrolled.items() if (writers if writer is None else writer in writers)]

    def rank(
        self,
        question: Question,
        count: int,
        approach: Approach = "elastic",
        kind: Writing | None = None,
        only: str | None = None,
    ) -> list[Match]:
        """The `count` nearest writers, the nearest first; or `only` one writer's match."""
        if approach not in APPROACHES:
            raise InputError(f"There is no method “{approach}”. Choose from {', '.join(APPROACHES)}.")
        if not question:
            raise InputError("No sample was given. Give at least one.")
        distinct = [piece for _, piece in sorted({tuple(each.digest for each in p): p for p in question}.items())]
        chosen = kind or self._kind_of([sample for piece in distinct for sample in piece], only)
        if chosen not in self.kinds(only):
            taken = "" if kind else f"This was taken for {NOUNS[chosen]}. "
            whose = "" if only is None else f" for “{only}”"
            raise InputError(f"{taken}No {chosen} is enrolled{whose}. Enrol some first, or choose another kind.")
        if (approach, chosen) not in MATCHERS:
            raise InputError(_NOT_BY_THE_PAPER)
        if chosen == "signature":
            pieces = [[[sample] for sample in usable(piece, chosen)] for piece in distinct]
        else:
            pieces = [[[sample for piece in distinct for sample in usable(piece, chosen)]]]

        def matches(writers: Collection[str]) -> list[Match]:
            found = [self._best_of(readings, writers, approach, chosen) for readings in pieces]
            return sorted((weakest([each[writer] for each in found]) for writer in found[0]), key=_score)

        if only is not None:
            ranked = matches([only])
        elif chosen not in _SHORTLIST:
            ranked = matches(self._enrolled[chosen])
        else:
            # The winner comes from a shortlist that `count` has no say in.
            shortlist, others = self._shortlist([each for readings in pieces for each in readings], approach, chosen)
            ranked = matches(shortlist)
            if count > len(ranked):
                ranked[1:] = sorted(ranked[1:] + matches(others[: count - len(ranked)]), key=_score)
        if not ranked:
            raise InputError(f"No {chosen} is found in the enrolled pictures. Delete them, and enrol others.")
        return [replace(match, kind=chosen) for match in ranked[:count]]

    def _best_of(
        self, readings: Readings, writers: Collection[str], approach: Approach, kind: Writing
    ) -> dict[str, Match]:
        matches = [
            match
            for samples in readings
            for matcher, served in self._serving(samples, writers, approach, kind)
            for match in matcher.score(samples, served)
        ]
        return {match.writer: match for match in sorted(matches, key=_score, reverse=True)}

    def _shortlist(self, readings: Readings, approach: Approach, kind: Writing) -> tuple[list[str], list[str]]:
        """The writers who are worth a full comparison, and the rest, the nearest first."""
        relative: dict[str, float] = {}
        for samples in readings:
            for matcher, served in self._serving(samples, self._enrolled[kind], approach, kind):
                remoteness = matcher.remoteness(samples)
                least = min(remoteness[writer] for writer in served) + 1e-6
                relative |= {each: min(remoteness[each] / least, relative.get(each, 1e9)) for each in served}
        order, (shortest, longest) = sorted(relative, key=relative.__getitem__), _SHORTLIST[kind]
        close = sum(relative[writer] < _NEARLY_AS_CLOSE for writer in order[:longest])
        length = max(shortest, close, sum(each <= 1 for each in relative.values()))
        return order[:length], order[length:]

    def _serving(
        self, samples: Sequence[Sample], writers: Collection[str], approach: Approach, kind: Writing
    ) -> list[tuple[Matcher, list[str]]]:
        """Each matcher that has a part in this question, with the writers whom it serves."""
        serving, waiting = [], set(writers)
        for matcher_type in MATCHERS[approach, kind]:
            if waiting and all(map(matcher_type.takes, samples)):
                matcher, known = self._matcher(matcher_type, kind)
                if served := [writer for writer in known if writer in waiting]:
                    serving.append((matcher, served))
                    waiting.difference_update(served)
        return serving

    def _matcher(self, matcher_type: type[Matcher], kind: Writing) -> tuple[Matcher, Collection[str]]:
        if (matcher_type, kind) not in self._fitted:
            references: dict[str, list[Sample]] = {}
            for entry in self._entries:
                # A gallery of format 1 holds whole pictures, which may be forms, signed or not.
                with suppress(NothingFound):
                    if entry.kind == kind and matcher_type.takes(entry.sample):
                        found = writing_in(entry.sample, kind)
                        references.setdefault(entry.owner, []).extend(found)
            self._fitted[matcher_type, kind] = matcher_type(references), references.keys()
        return self._fitted[matcher_type, kind]

    def _kind_of(self, samples: Sequence[Sample], only: str | None) -> Writing:
        """What the samples show, if they do. A word or two could be any kind, and goes by what is enrolled."""
        if any(map(is_handwriting, samples)):
            return "handwriting"
        others = [kind for kind in self.kinds(only) if kind != "handwriting"]
        is_spelt_out = "letter" in others and could_be_letters(samples)
        if "handwriting" in self.kinds(only) and not is_spelt_out:
            if are_different_words(samples, 3) if "signature" in others else all(map(could_be_words, samples)):
                return "handwriting"
            return "signature"
        return self._nearer_kind(samples, others) if len(others) > 1 else next(iter(others), "signature")

    def _nearer_kind(self, samples: Sequence[Sample], kinds: Sequence[Writing]) -> Writing:
        def remoteness(sample: Sample, kind: Writing, rank: int) -> float | None:
            matcher_type = MATCHERS["elastic", kind][rank]
            matcher, known = self._matcher(matcher_type, kind)
            is_complete = rank or len(known) == len(self._enrolled[kind])
            return (
                min(matcher.remoteness([sample]).values()) if known and is_complete and matcher.takes(sample) else None
            )

        totals = dict.fromkeys(kinds, 0.0)
        for sample in samples:
            # Distances compare only between matchers that look at samples in the same way.
            for rank in range(2):
                found = [distance for kind in kinds if (distance := remoteness(sample, kind, rank)) is not None]
                if len(found) == len(kinds):
                    totals = {kind: totals[kind] + distance for kind, distance in zip(kinds, found, strict=True)}
                    break
        return min(kinds, key=totals.__getitem__)


def _score(match: Match) -> float:
    return match.score
