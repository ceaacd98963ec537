"""Putting a question to the matchers that suit it, and pooling their answers."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import geometric_mean
from typing import TypeAlias, get_args

from dashcore.base.errors import InputError, NothingFound
from dashcore.finding.signatures import signatures_in
from dashcore.reading.batch import sift
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Entry
from dashcore.writers.matchers import APPROACHES, MATCHERS, Approach, Writing, checked
from dashcore.writers.matchers.matcher import Matcher
from dashcore.writers.verdict import UNDECIDED, Match

Question: TypeAlias = Sequence[Sequence[Sample]]
"""Pieces of writing that are all said to be by one hand. Each is one sample, or a document's signatures."""

_SHORTLIST = 3, 12
_NEARLY_AS_CLOSE = 1.25
"""The shortlist's least and greatest length. Between them, it has all who look this nearly as close as the first."""


class Panel:
    """The matchers of a fixed set of references. What they work out is kept, so later questions are quick."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        # Where a writer has more than a matcher uses, the newest count.
        self._entries = sorted(entries, key=lambda entry: entry.added, reverse=True)
        self._enrolled = {kind: {entry.owner for entry in entries if entry.kind == kind} for kind in get_args(Writing)}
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
        kind = kind or self._kind_of(question, only)
        if kind not in self.kinds(only):
            raise InputError(f"No {kind} is enrolled{'' if only is None else f' for “{only}”'}. Enrol some first.")
        distinct = {tuple(sample.digest for sample in piece): piece for piece in question}
        pieces = [usable(piece, kind) for _, piece in sorted(distinct.items())]

        def matches(writers: Collection[str]) -> list[Match]:
            found = [self._best_of(piece, writers, approach, kind) for piece in pieces]
            pooled = [_POOLING[kind]([each[writer] for each in found]) for writer in found[0]]
            return sorted(pooled, key=lambda match: match.score)

        if only is not None:
            ranked = matches([only])
        elif kind == "letter":
            ranked = matches(self._enrolled[kind])
        else:
            # The winner comes from a shortlist that `count` has no say in.
            shortlist, others = self._shortlist(pieces, approach, kind)
            ranked = matches(shortlist)
            if count > len(ranked):
                ranked[1:] = sorted(ranked[1:] + matches(others[: count - len(ranked)]), key=lambda match: match.score)
        if not ranked:
            raise InputError("No signature is found in the enrolled pictures. Delete them, and enrol signed ones.")
        return _unvouched(ranked[:count]) if kind == "letter" else ranked[:count]

    def _best_of(
        self, piece: Sequence[Sample], writers: Collection[str], approach: Approach, kind: Writing
    ) -> dict[str, Match]:
        matches = [
            match
            for sample in piece
            for matcher, served in self._serving(sample, writers, approach, kind)
            for match in matcher.score(sample, served)
        ]
        return {match.writer: match for match in sorted(matches, key=lambda match: -match.score)}

    def _shortlist(self, pieces: Question, approach: Approach, kind: Writing) -> tuple[list[str], list[str]]:
        """The writers who are worth a full comparison, and the rest, the nearest first."""
        relative: dict[str, float] = {}
        for sample in (sample for piece in pieces for sample in piece):
            for matcher, served in self._serving(sample, self._enrolled[kind], approach, kind):
                remoteness = matcher.remoteness(sample)
                least = min(remoteness[writer] for writer in served) + 1e-6
                relative |= {each: min(remoteness[each] / least, relative.get(each, 1e9)) for each in served}
        order = sorted(relative, key=relative.__getitem__)
        close = sum(relative[writer] < _NEARLY_AS_CLOSE for writer in order[: _SHORTLIST[1]])
        length = max(_SHORTLIST[0], close, sum(each <= 1 for each in relative.values()))
        return order[:length], order[length:]

    def _serving(
        self, sample: Sample, writers: Collection[str], approach: Approach, kind: Writing
    ) -> list[tuple[Matcher, list[str]]]:
        """Each matcher that has a part in this question, with the writers whom it serves."""
        serving, waiting = [], set(writers)
        for matcher_type in MATCHERS[approach, kind]:
            if waiting and matcher_type.takes(sample):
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
                        found = signatures_in(entry.sample) if kind == "signature" else [entry.sample]
                        references.setdefault(entry.owner, []).extend(found)
            self._fitted[matcher_type, kind] = matcher_type(references), references.keys()
        return self._fitted[matcher_type, kind]

    def _kind_of(self, question: Question, only: str | None) -> Writing:
        """Where both are enrolled, the kind to whose samples these are nearer."""
        if len(kinds := self.kinds(only)) < 2:
            return next(iter(kinds), "signature")

        def remoteness(sample: Sample, kind: Writing, rank: int) -> float | None:
            matcher_type = MATCHERS["elastic", kind][rank]
            matcher, known = self._matcher(matcher_type, kind)
            is_complete = rank or len(known) == len(self._enrolled[kind])
            return min(matcher.remoteness(sample).values()) if known and is_complete and matcher.takes(sample) else None

        totals = dict.fromkeys(kinds, 0.0)
        for sample in (sample for piece in question for sample in piece):
            # Distances compare only between matchers that look at samples in the same way.
            for rank in range(2):
                found = [distance for kind in kinds if (distance := remoteness(sample, kind, rank)) is not None]
                if len(found) == len(kinds):
                    totals = {kind: totals[kind] + distance for kind, distance in zip(kinds, found, strict=True)}
                    break
        return min(kinds, key=totals.__getitem__)


def usable(piece: Sequence[Sample], kind: Writing) -> list[Sample]:
    """Those of a document's samples that can be compared. If none can, the first one's reason is raised."""
    found = [each for sample in piece for each in (signatures_in(sample) if kind == "signature" else [sample])]
    kept, refusals = sift(lambda sample: checked(sample, kind), found)
    if not kept:
        raise refusals[0]
    return kept


def _weakest(matches: list[Match]) -> Match:
    """Genuine signatures must never carry a forged one through with them."""
    worst = max(matches, key=lambda match: match.score)
    note = f"Each of the {len(matches)} signatures has to pass. This is the least alike of them."
    return worst if len(matches) == 1 else replace(worst, notes=[note, *worst.notes])


def _averaged(matches: list[Match]) -> Match:
    """Each letter says little, and their evidence adds up. The most typical one is shown."""
    score = geometric_mean([match.score + 1e-12 for match in matches])
    return replace(min(matches, key=lambda match: abs(match.score - score)), score=score)


_POOLING: Mapping[Writing, Callable[[list[Match]], Match]] = {"signature": _weakest, "letter": _averaged}


def _unvouched(matches: list[Match]) -> list[Match]:
    """The same ranking, at best doubtful: in a few letters, some strangers' hands cannot be told from a writer's."""
    lift, note = max(UNDECIDED - matches[0].score, 0), "Letters give a ranking, but never a sure match."
    return [replace(match, score=match.score + lift, notes=[note]) for match in matches]
