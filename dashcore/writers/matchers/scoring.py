"""Turning a sample's distances from a writer's references into one score.

The score is the product of the distances, each over its limit and to the power of its weight. `tools/fit_decisions`
fits the weights and limits, for each situation: that is, each set of things that can be compared.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Self

import cv2
import numpy as np

from dashcore.base.arrays import Floats
from dashcore.base.fitted import fitted
from dashcore.writers.verdict import Reason, Yardstick

NEAREST = 3
DISTANCE_BOUNDS = (0.3, 4.0)
"""On a distance over the usual one, so that no single term decides alone."""
VARIATION_BOUNDS = (0.4, 2.0)
"""The same for a writer's own variation, so that references which disagree do not let everyone in."""


class Evidence(NamedTuple):
    """How one sample stands to one writer's references. NaN marks what could not be compared."""

    distances: Mapping[str, float]
    """For each term, the mean distance to the nearest few references."""
    variation: Mapping[str, float]
    """The same for a typical reference, from the others."""
    references: int
    circumstances: Mapping[str, float]
    """What makes all distances larger or smaller, whoever wrote the sample."""


class Term(NamedTuple):
    weight: float
    usual: float
    """A genuine sample's distance."""
    limit: float
    """The multiple of the usual distance at which this term speaks neither for nor against."""
    leniency: float
    """From 0 to 1: how far the writer's own variation takes the place of the usual one."""


class Allowance(NamedTuple):
    """The score is multiplied by exp(slope · (circumstance − usual))."""

    slope: float
    usual: float


@dataclass(frozen=True)
class Situation:
    terms: Mapping[str, Term]
    allowances: Mapping[str, Allowance]
    yardstick: Yardstick | None = None

    @classmethod
    def from_json(cls, title: str, content: Mapping[str, Any]) -> Self:
        return cls(
            {name: Term(**each) for name, each in content["terms"].items()},
            {name: Allowance(**each) for name, each in content["allowances"].items()},
            Yardstick(title, np.array(content["genuine"]), np.array(content["forged"]), content["impostors"]),
        )

    def effects(self, evidence: Evidence) -> tuple[dict[str, float], float]:
        """The logarithm of what each term multiplies the score by, and that of the allowances."""
        trust, effects = trust_in(evidence.references), {}
        for name, term in self.terms.items():
            own = term.leniency * trust * bounded_log(evidence.variation[name] / term.usual, VARIATION_BOUNDS)
            distance = bounded_log(evidence.distances[name] / term.usual, DISTANCE_BOUNDS)
            effects[name] = term.weight * (distance - own - math.log(term.limit))
        known = all_circumstances(evidence)
        return effects, sum(each.slope * (known[name] - each.usual) for name, each in self.allowances.items())

    def score(self, evidence: Evidence) -> float:
        effects, allowance = self.effects(evidence)
        return math.exp(sum(effects.values()) + allowance)


def trust_in(references: int) -> float:
    """Two references say little about how much a writer varies, and ten say much."""
    return (references - 1) / (references - 0.5)


def bounded_log(ratio: float, bounds: tuple[float, float]) -> float:
    return 0.0 if math.isnan(ratio) else math.log(min(max(ratio, bounds[0]), bounds[1]))


def all_circumstances(evidence: Evidence) -> dict[str, float]:
    """The more references there are, the nearer some of them lie to any sample."""
    return {"references": math.log(min(evidence.references, 12)), **evidence.circumstances}


@cache
def situations(family: str) -> dict[str, Situation]:
    """The one that compares most comes first."""
    return {title: Situation.from_json(title, content) for title, content in fitted(family)["situations"].items()}


def usual_distance(family: str, term: str) -> float:
    return float(fitted(family)["usual"][term])


def weigh(
    family: str, titles: Mapping[str, str], evidence: Evidence, situation_title: str | None = None
) -> tuple[float, list[Reason], Yardstick | None]:
    """The score, its reasons under their `titles`, and the scores of others in the same situation.

    Unless it is named, the situation is the first for which everything could be compared.
    """
    known = situations(family)
    possible = (each for each in known.values() if not any(math.isnan(evidence.distances[name]) for name in each.terms))
    situation = known[situation_title] if situation_title else next(possible)
    effects, allowance = situation.effects(evidence)
    by_title: dict[str, float] = {}
    for name, effect in effects.items():
        by_title[titles[name]] = by_title.get(titles[name], 0) + effect
    reasons = [Reason(title, math.exp(by_title[title])) for title in sorted(by_title, key=lambda each: -by_title[each])]
    return math.exp(sum(effects.values()) + allowance), reasons, situation.yardstick


def nearest_few(distances: Floats) -> Floats:
    """The mean of the least few distances (..., references, terms) for each term. NaN is what is not comparable."""
    least = np.sort(distances, axis=-2)[..., :NEAREST, :]
    known = np.isfinite(least)
    return least.sum(axis=-2, where=known) / np.where(known[..., 0, :], known.sum(axis=-2), np.nan)


def own_variation(between: Floats) -> Floats:
    """Each term's typical distance of one reference from the others, given all of them (references, references, terms).

    The median lets one slip of the pen, or one sample enrolled by mistake, widen nothing.
    """
    each = np.sort(nearest_few(np.where(np.eye(len(between), dtype=bool)[..., None], np.nan, between)), axis=0)
    counts, terms = np.isfinite(each).sum(axis=0), np.arange(each.shape[1])
    return (each[(counts - 1) // 2, terms] + each[counts // 2, terms]) / 2


def steadiness(costs: Floats, reach: int = 0) -> Floats:
    """Weights that sum to 1, for a reference's points, from the costs (others, points) of other ones there."""
    trouble = costs.mean(axis=0) if len(costs) else np.ones(costs.shape[1])
    if reach:
        trouble = cv2.GaussianBlur(trouble[None], (0, 0), reach)[0]
    weights = 1 / (trouble + 0.1 * trouble.mean() + 1e-9) ** 2
    return weights / weights.sum()
