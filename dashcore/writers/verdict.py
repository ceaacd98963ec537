"""A verdict on who wrote something, with the samples that it is about and its explanation."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from dashcore.base.arrays import Array, Floats
from dashcore.samples.shape import Sample

Writing: TypeAlias = Literal["signature", "handwriting", "letter"]
NOUNS: dict[Writing, str] = {"signature": "a signature", "handwriting": "handwriting", "letter": "a letter"}

ACCEPT = 1.0
DOUBT = 1.12
"""Scores up to ACCEPT are a match. Those between it and DOUBT are called doubtful, and are not accepted."""
UNDECIDED = 1.01
"""The score where the evidence can neither vouch for a writer nor rule them out."""


NOT_PROOF = "This is not forensic proof."


class Reason(NamedTuple):
    """One respect in which a sample was compared."""

    title: str
    effect: float
    """What it multiplies the score by: above 1, it speaks against the writer."""


class Yardstick(NamedTuple):
    """The scores that genuine samples and impostors got, in public data left out of the fit."""

    title: str
    genuine: Floats
    forged: Floats
    """Each at evenly spaced quantiles."""
    impostors: str = "skilled forgeries"

    def place_of(self, score: float) -> str:
        worse, better = float(np.mean(self.genuine >= score)), float(np.mean(self.forged <= score))
        return (
            f"Among {self.title}, {_share(worse)} of genuine ones scored this badly or worse, "
            f"and {_share(better)} of {self.impostors} scored this well or better."
        )

    @property
    def error_rates(self) -> str:
        refused, accepted = float(np.mean(self.genuine > ACCEPT)), float(np.mean(self.forged <= ACCEPT))
        return (
            f"On public sets of {self.title} that it was not fitted to, this method did not accept "
            f"{_share(refused)} of genuine ones, and accepted {_share(accepted)} of {self.impostors}."
        )


def _share(share: float) -> str:
    return "under 1 %" if share < 0.01 else "over 99 %" if share > 0.99 else f"{100 * share:.0f} %"


class Overlay(NamedTuple):
    """A questioned sample laid over a reference, as the matcher saw them."""

    questioned: Floats
    reference: Floats
    """Matched points (pairs, 2)."""
    differences: Floats
    """Of each pair, where 1 is usual."""
    whole: tuple[Floats, Floats]
    """Both samples, for drawing. Pen strokes end in a row of NaN, and pictures are loose points."""
    places: Floats
    """Where each questioned point lies in its sample's bounding box, from 0 to 1."""
    series: Mapping[str, tuple[Floats, Floats]] = MappingProxyType({})
    """What else was compared at those points, by its title: the questioned values, and the reference's."""


class Trait(NamedTuple):
    title: str
    questioned: str
    known: str
    """In plain words, of the questioned writing and of the writer's own."""
    agrees: bool | None
    """None where it cannot be compared."""


class Likeness(NamedTuple):
    """Questioned handwriting beside a writer's own, in other words."""

    alike: list[tuple[Array, Array]]
    unlike: list[tuple[Array, Array]]
    """Pictures of its most telling pieces, each with the nearest piece of the writer's."""
    traits: list[Trait]


@dataclass(frozen=True)
class Match:
    """How like one writer a questioned sample is. Pages, reports and tables all render this."""

    writer: str
    score: float
    """Lower is closer, and up to 1 is accepted. Scores compare across writers."""
    questioned: Sample = field(repr=False, compare=False)
    """The sample that the score and the reasons are about: of a page's signatures, the nearest to this writer."""
    references: Sequence[Sample] = field(repr=False, compare=False)
    """The writer's samples that it was compared with, the nearest first."""
    explanation: Callable[[], Overlay | Likeness] = field(repr=False, compare=False)
    """Is worked out only when it is asked for."""
    reasons: Sequence[Reason] = field(default=(), repr=False, compare=False)
    """The most against the writer first."""
    notes: Sequence[str] = field(default=(), repr=False, compare=False)
    """What could not be compared, or was left out, and why."""
    yardstick: Yardstick | None = field(default=None, repr=False, compare=False)
    kind: Writing = "signature"
    """What the sample was taken for."""

    @property
    def accepted(self) -> bool:
        return self.score <= ACCEPT

    @property
    def verdict(self) -> Literal["match", "doubtful", "no match"]:
        return "match" if self.accepted else "doubtful" if self.score <= DOUBT else "no match"

    @property
    def main_reason(self) -> str:
        against = [reason.title.lower() for reason in self.reasons if reason.effect > 1.005][:2]
        if against:
            return f"What counts most against it: {', then '.join(against)}."
        return "Nothing differs more than is usual." if self.reasons else ""

    @property
    def note(self) -> str:
        return " ".join(self.notes)
