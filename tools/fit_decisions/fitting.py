"""Fitting one situation's weights and limits, by logistic regression with weights that cannot be negative."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from dashcore.base.arrays import Floats
from dashcore.writers.matchers.scoring import (
    DISTANCE_BOUNDS,
    VARIATION_BOUNDS,
    Allowance,
    Evidence,
    Situation,
    Term,
    all_circumstances,
    trust_in,
)

QUANTILES = (np.arange(100) + 0.5) / 100


class Attempt(NamedTuple):
    data_set: str
    condition: str
    is_forged: bool
    """Or, for handwriting, by someone else."""
    evidence: Evidence
    weight: float = 1
    """Of its condition. The figures come from those of weight 1."""


class Policy(NamedTuple):
    steepness: float
    """The odds of an impostor grow as this power of the score, so that a score means the same in every situation."""
    cost: float
    """Of accepting an impostor, times that of refusing a genuine sample."""
    stress: float
    """How much of that cost already weighs in the fit, which then attends to the closest impostors."""
    ridge: float


def usual_distance(attempts: Sequence[Attempt], term: str) -> float:
    genuine = (each for each in attempts if not each.is_forged and each.weight == 1)
    return float(np.nanmedian([each.evidence.distances[term] for each in genuine]))


def fit_situation(attempts: Sequence[Attempt], terms: Sequence[str], policy: Policy) -> Situation:
    usual = [usual_distance(attempts, term) for term in terms]

    def logs(values: list[list[float]], bounds: tuple[float, float]) -> Floats:
        return np.nan_to_num(np.log(np.clip(np.divide(values, usual), *bounds)))

    plain = logs([[each.evidence.distances[term] for term in terms] for each in attempts], DISTANCE_BOUNDS)
    own = logs([[each.evidence.variation[term] for term in terms] for each in attempts], VARIATION_BOUNDS)
    own *= np.array([[trust_in(each.evidence.references)] for each in attempts])
    names = list(all_circumstances(attempts[0].evidence))
    circumstances = np.array([list(all_circumstances(each.evidence).values()) for each in attempts])
    is_forged, weights = np.array([each.is_forged for each in attempts]), _weights(attempts)
    centres = weights @ circumstances
    weights *= np.where(is_forged, policy.stress, 1)

    # Each term enters twice, as it is and beside the writer's own variation. Their shares give its leniency.
    count, spread = len(terms), np.tile((plain - own).std(axis=0), 2)
    features = np.column_stack(
        [np.hstack([plain, plain - own]) / spread, circumstances - centres, np.ones(len(attempts))]
    )

    def loss(slopes: Floats) -> tuple[float, Floats]:
        odds, both = features @ slopes, slopes[:count] + slopes[count : 2 * count]
        gradient = features.T @ (weights * (expit(odds) - is_forged))
        gradient[: 2 * count] += policy.ridge * np.tile(both, 2)
        return weights @ (np.logaddexp(0, odds) - is_forged * odds) + policy.ridge * (both @ both) / 2, gradient

    bounds = [(0, None)] * (2 * count) + [(None, None)] * (len(names) + 1)
    slopes = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    strict, lenient = (slopes[: 2 * count] / spread).reshape(2, -1)
    shares, leniency = (strict + lenient) / policy.steepness, lenient / np.maximum(strict + lenient, 1e-12)

    # Every term's limit lies equally far along the way from genuine signatures to forgeries.
    genuine, forged = (np.average(plain - leniency * own, 0, weights * side) for side in (~is_forged, is_forged))
    threshold = -(slopes[-1] + np.log(policy.cost / policy.stress)) / policy.steepness
    limits = np.exp(genuine + (forged - genuine) * (threshold - shares @ genuine) / (shares @ (forged - genuine)))
    fitted = zip(terms, shares, usual, limits, leniency, strict=True)
    return Situation(
        {name: Term(*map(float, numbers)) for name, *numbers in fitted if numbers[0] > 0.002},
        {
            name: Allowance(slope / policy.steepness, centre)
            for name, slope, centre in zip(names, slopes[2 * count : -1], centres, strict=True)
        },
    )


def _weights(attempts: Sequence[Attempt]) -> Floats:
    """Every data set counts the same, and so do its genuine signatures and its forgeries in each condition."""
    groups = [(each.data_set, each.condition, each.is_forged) for each in attempts]
    sizes = Counter(groups)
    weights = np.array([each.weight / sizes[group] for each, group in zip(attempts, groups, strict=True)])
    sets = np.unique([each.data_set for each in attempts], return_inverse=True)[1]
    weights /= np.bincount(sets, weights)[sets]
    return weights / weights.sum()


def described(
    situation: Situation, left_out: object, genuine: Floats, forged: Floats, impostors: str
) -> dict[str, Any]:
    """As the package reads it, with the figures and the scores of what was left out of other fits."""
    return {
        "terms": {name: term._asdict() for name, term in situation.terms.items()},
        "allowances": {name: each._asdict() for name, each in situation.allowances.items()},
        "left out": left_out,
        "impostors": impostors,
        "genuine": np.quantile(genuine, QUANTILES).round(2).tolist(),
        "forged": np.quantile(forged, QUANTILES).round(2).tolist(),
    }
