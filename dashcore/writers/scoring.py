"""Turning a sample's distances from a writer's references into one score, and a score into a decision."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.samples.shape import Sample

ACCEPT = 1.0
DOUBT = 1.12
"""Scores up to ACCEPT are a match. Those between it and DOUBT are called doubtful, and are not accepted."""
_NEAREST = 3


class Term(NamedTuple):
    """One respect in which samples are compared."""

    title: str
    weight: float
    usual: float
    """A genuine sample's distance from references of the same sitting."""
    limit: float
    """The distance, as a multiple of the usual one, at which this term speaks neither for nor against."""
    leniency: float = 0.0
    """From 0 to 1: how far the writer's own variation takes the place of the usual one."""
    floor: float = 0.0
    """Distances well below this all count as none."""
    least: float = 0.05
    most: float = np.inf
    """Bounds on the ratio: for what anyone with the same pen shares, and what a change of pen or device upsets."""
    veto: float = 0.0
    """The score is at least this share of the term's ratio, whatever the other terms say."""
    caution: float = 1.0
    """What the score is multiplied by where this term is missing, since forgeries then pass more easily."""


@dataclass(frozen=True)
class Match:
    writer: str
    score: float
    """Lower is closer, and up to 1 is accepted. Scores compare across writers."""
    reference: Sample | None = field(default=None, repr=False, compare=False)
    """The writer's nearest sample."""
    evidence: dict[str, float] = field(default_factory=dict, repr=False, compare=False)
    """What was compared, each on the same scale as the score."""
    note: str = field(default="", repr=False, compare=False)
    """What could not be compared, and why."""

    @property
    def accepted(self) -> bool:
        return self.score <= ACCEPT

    @property
    def verdict(self) -> Literal["match", "doubtful", "no match"]:
        return "match" if self.accepted else "doubtful" if self.score <= DOUBT else "no match"


def nearest_few(distances: Floats) -> Floats:
    """The mean of the three least distances (references, terms) for each term. NaN marks what is not comparable."""
    least = np.sort(distances, axis=0)[:_NEAREST]
    known = np.isfinite(least)
    return least.sum(axis=0, where=known) / np.where(known[0], known.sum(axis=0), np.nan)


def own_variation(between: Floats) -> Floats:
    """Each term's typical distance of one reference from the others, given all of them (references, references, terms).

    The median lets one slip of the pen, or one sample enrolled by mistake, widen nothing.
    """
    if len(between) < 2:
        return np.full(between.shape[2], np.nan)
    each = np.sort([nearest_few(np.delete(row, place, axis=0)) for place, row in enumerate(between)], axis=0)
    counts, terms = np.isfinite(each).sum(axis=0), np.arange(each.shape[1])
    return (each[(counts - 1) // 2, terms] + each[counts // 2, terms]) / 2


def weigh(terms: Sequence[Term], distances: Floats, variation: Floats) -> tuple[float, dict[str, float]]:
    """The score for distances (references, terms): the weighted geometric mean of the terms' ratios. And the ratios."""
    references = len(distances)
    # Two references say little about how much a writer varies, and ten say much.
    trust = (references - 1) / (references - 0.5)
    # The more references there are, the nearer some of them lie to a forgery too.
    caution = (max(references, 2) / 5) ** 0.055
    ratios, total, weights = {}, 0.0, 0.0
    for term, distance, own in zip(terms, nearest_few(distances).tolist(), variation.tolist(), strict=True):
        if math.isnan(distance):
            caution *= term.caution
            continue
        usual = term.usual + term.floor
        habit = 1.0 if math.isnan(own) else min(max((own + term.floor) / usual, 0.5), 1.7)
        ratio = min((distance + term.floor) / (usual * term.limit * habit ** (term.leniency * trust)), term.most)
        ratios[term.title] = ratio
        total, weights = total + term.weight * math.log(max(ratio, term.least)), weights + term.weight
    vetoes = (term.veto * ratios.get(term.title, 0) for term in terms)
    return max(caution * math.exp(total / weights), *vetoes), ratios
