"""The matchers of free handwriting. They compare habits, and never the words."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import ClassVar, cast

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.memo import remembered_together
from dashcore.base.work import map_parallel
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers import hand_form, hand_movement
from dashcore.writers.matchers.habits import Habits, Hands, added, letters_in, mean_of
from dashcore.writers.matchers.hand_movement import known_moves, movement_of, novelty, questioned_moves, strangeness
from dashcore.writers.matchers.likeness import likeness
from dashcore.writers.matchers.matcher import Review
from dashcore.writers.matchers.pooling import unvouched
from dashcore.writers.matchers.quality import check_handwriting
from dashcore.writers.matchers.scoring import Evidence, weigh
from dashcore.writers.verdict import Likeness, Match

STEEPNESS = 40
"""The odds of another writer grow as this power of the score."""
USUAL_GALLERY = 30
"""Among more writers, a stranger has more chances to resemble one, and the limit tightens to match."""
LETTERS_A_WORD = 5
_TITLES = {
    **dict.fromkeys(("letter_forms", "long_strokes"), "Forms of the letters"),
    **dict.fromkeys(("small_turns", "turning"), "Turns and loops"),
    **dict.fromkeys(("moves", "swings"), "Movement of the pen"),
    **dict.fromkeys(("room", "narrowness"), "Width of the letters"),
    "zones": "Proportions",
    "slant": "Slant",
    "pace": "Rhythm",
    "landings": "Starts and ends of strokes",
}
_NO_DIFFERENCE = 0.1


class ScannedHandwriting:
    """It also serves pen data, drawn, where one side is a scan."""

    family = "scanned-handwriting"
    amounts: ClassVar[Mapping[str, float]] = {
        "pages of handwriting": 110,
        "lines of handwriting": 25,
        "a few written words": 0,
    }
    """Its situations, with the letters that both sides need for each. The last is too little for a match."""
    histograms: Sequence[str] = tuple(hand_form.HISTOGRAMS)
    means: Sequence[str] = ("slant", "narrowness")
    unit = "word", LETTERS_A_WORD

    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        self._references, self.writers = references, {writer: place for place, writer in enumerate(references)}

    @staticmethod
    def takes(sample: Sample) -> bool:
        return True

    @staticmethod
    def check(sample: Sample) -> None:
        check_handwriting(sample)

    @staticmethod
    def habits_of(sample: Sample) -> Habits:
        return hand_form.form_of(sample)

    @classmethod
    def review(cls, references: Sequence[Sample]) -> Review:
        letters, advised = sum(letters_in(cls.habits_of(each)) for each in references), max(cls.amounts.values())
        hints = [f"About {cls._more(advised - letters)} would make verdicts surer."] if letters < advised else []
        return Review(np.empty(0), hints, letters / advised)

    def remoteness(self, samples: Sequence[Sample]) -> Mapping[str, float]:
        distances = self._distances(self._pooled(samples))
        return dict(zip(self.writers, np.exp(np.log([*distances.values()]).mean(axis=0)).tolist(), strict=True))

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        """One long sample that is unlike a writer is not carried through by the others."""
        together = self._matches(samples, writers)
        accepted = [match.writer for match in together if match.accepted and len(samples) > 1]
        long = [each for each in samples if accepted and letters_in(self.habits_of(each)) >= self._enough]
        odd = {
            match.writer: match
            for each in long
            for match in self._matches([each], accepted)
            if match.verdict == "no match"
        }
        why = f"Of the {len(samples)} samples, this one is not in that hand."
        return [replace(odd[each.writer], notes=[why]) if each.writer in odd else each for each in together]

    @staticmethod
    def explain(questioned: Sequence[Sample], references: Sequence[Sample]) -> Likeness:
        return likeness(questioned, references)

    def evidence(self, samples: Sequence[Sample], writers: Collection[str]) -> list[tuple[str, Evidence]]:
        """For each writer, with the situation that it is weighed in."""
        habits, found = self._pooled(samples), []
        distances, chance = self._distances(habits), self._hands.chance(habits)
        for place in map(self.writers.__getitem__, writers):
            letters = letters_in(habits), float(self._hands.letters[place])
            situation = next(title for title, least in self.amounts.items() if min(letters) >= least)
            ours = {name: float(each[place]) for name, each in distances.items()}
            words, amounts = 2 + int(letters[1] / LETTERS_A_WORD), {"chance": math.log(chance[place])}
            found.append((situation, Evidence(ours, dict.fromkeys(ours, math.nan), words, amounts)))
        return found

    @property
    def _enough(self) -> float:
        return sorted(self.amounts.values())[1]

    @cached_property
    def _hands(self) -> Hands:
        return Hands(
            map_parallel(self._pooled, list(self._references.values()), shared=True), self.histograms, self.means
        )

    def _pooled(self, samples: Sequence[Sample]) -> Habits:
        return added([self.habits_of(each) for each in samples])

    def _distances(self, habits: Habits) -> dict[str, Floats]:
        differences = {name: each + _NO_DIFFERENCE for name, each in self._hands.differences(habits).items()}
        return self._hands.distances(habits) | differences

    def _matches(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        crowding, matches = max(len(self.writers) / USUAL_GALLERY, 1) ** (1 / STEEPNESS), []
        amounts = [letters_in(self.habits_of(each)) for each in samples]
        for writer, (situation, evidence) in zip(writers, self.evidence(samples, writers), strict=True):
            (score, reasons, yardstick), own = (
                weigh(self.family, _TITLES, evidence, situation),
                self._references[writer],
            )
            explanation, longest = cache(partial(self.explain, samples, own)), samples[int(np.argmax(amounts))]
            match = Match(writer, score * crowding, longest, own, explanation, reasons, (), yardstick)
            matches.append(self._for_its_amount(match, sum(amounts), float(self._hands.letters[self.writers[writer]])))
        return matches

    def _for_its_amount(self, match: Match, questioned: float, known: float) -> Match:
        if questioned < self._enough:
            more = self._more(self._enough - questioned)
            return unvouched(match, f"This is too little writing for a sure match. About {more} would allow one.")
        if known < self._enough:
            more = self._more(self._enough - known)
            return unvouched(match, f"Too little of this writer's hand is enrolled for a sure match. Add about {more}.")
        if match.verdict == "doubtful" and (lacking := max(self.amounts.values()) - min(questioned, known)) > 0:
            side = "here" if questioned < known else "in the gallery"
            return replace(match, notes=[f"About {self._more(lacking)} {side} would make the verdict surer."])
        return match

    @classmethod
    def _more(cls, letters: float) -> str:
        unit, size = cls.unit
        count = math.ceil(letters / size)
        return f"one more {unit}" if count == 1 else f"{count} more {unit}s"


@remembered_together
def _repertoire(inks: Sequence[Ink]) -> tuple[Floats, float]:
    """A writer's moves, and how new each is among the others."""
    moves = known_moves([movement_of(ink) for ink in inks])
    return moves, math.exp(novelty(moves))


class PenHandwriting(ScannedHandwriting):
    family = "pen-handwriting"
    amounts: ClassVar[Mapping[str, float]] = {"pen paragraphs": 90, "pen sentences": 16, "single pen words": 0}
    histograms: Sequence[str] = hand_movement.HISTOGRAMS
    means: Sequence[str] = ()

    @staticmethod
    def takes(sample: Sample) -> bool:
        return isinstance(sample, Ink)

    @staticmethod
    def habits_of(sample: Sample) -> Habits:
        return movement_of(cast(Ink, sample)).habits

    def evidence(self, samples: Sequence[Sample], writers: Collection[str]) -> list[tuple[str, Evidence]]:
        ours, found = questioned_moves([movement_of(cast(Ink, ink)) for ink in samples]), []
        own_novelty = {"novelty": float(mean_of(self._pooled(samples)["novelty"]))}
        for writer, (situation, habits) in zip(writers, super().evidence(samples, writers), strict=True):
            theirs, variation = _repertoire(cast(Sequence[Ink], self._references[writer]))
            distances = {**habits.distances, "moves": math.exp(strangeness(ours, theirs))}
            variations, circumstances = (
                {**habits.variation, "moves": variation},
                {**habits.circumstances, **own_novelty},
            )
            found.append((situation, Evidence(distances, variations, habits.references, circumstances)))
        return found
