"""Fitting one situation's weights and limits, by logistic regression with weights that cannot be negative."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from dashcore.base.arrays import Floats
from dashcore.writers.matchers.scoring import (
    DISTANCE_BOUNDS,
    VARIATION_BOUNDS,
    Allowance,
    Situation,
    Term,
    all_circumstances,
    bounded_log,
    trust_in,
)
from tools.fit_decisions.attempts import COUNTS, Attempt

_RIDGE = 0.005
_COST_OF_A_FORGERY = 2.0
"""Times that of refusing a genuine signature, whose writer can sign again."""
_STEEPNESS = 20
"""The odds of a forgery grow as this power of the score, so that a score means the same in every situation."""


def usual_distance(attempts: Sequence[Attempt], term: str) -> float:
    genuine = (each.evidence for each in attempts if not each.is_forged)
    return float(np.nanmedian([evidence.distances[term] for evidence in genuine if evidence.references == 5]))


def fit_situation(attempts: Sequence[Attempt], terms: Sequence[str]) -> Situation:
    usual = [usual_distance(attempts, term) for term in terms]

    def logs(values: list[list[float]], bounds: tuple[float, float]) -> Floats:
        return np.vectorize(bounded_log, excluded={1})(np.divide(values, usual), bounds)

    plain = logs([[each.evidence.distances[term] for term in terms] for each in attempts], DISTANCE_BOUNDS)
    own = logs([[each.evidence.variation[term] for term in terms] for each in attempts], VARIATION_BOUNDS)
    own *= np.array([[trust_in(each.evidence.references)] for each in attempts])
    names = list(all_circumstances(attempts[0].evidence))
    circumstances = np.array([list(all_circumstances(each.evidence).values()) for each in attempts])
    is_forged, weights = np.array([each.is_forged for each in attempts]), _weights(attempts)
    centres = weights @ circumstances

    # Each term enters twice, as it is and beside the writer's own variation. Their shares give its leniency.
    count, spread = len(terms), np.tile((plain - own).std(axis=0), 2)
    features = np.column_stack(
        [np.hstack([plain, plain - own]) / spread, circumstances - centres, np.ones(len(attempts))]
    )

    def loss(slopes: Floats) -> tuple[float, Floats]:
        odds, both = features @ slopes, slopes[:count] + slopes[count : 2 * count]
        gradient = features.T @ (weights * (expit(odds) - is_forged))
        gradient[: 2 * count] += _RIDGE * np.tile(both, 2)
        return weights @ (np.logaddexp(0, odds) - is_forged * odds) + _RIDGE * (both @ both) / 2, gradient

    bounds = [(0, None)] * (2 * count) + [(None, None)] * (len(names) + 1)
    slopes = minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x
    strict, lenient = (slopes[: 2 * count] / spread).reshape(2, -1)
    shares, leniency = (strict + lenient) / _STEEPNESS, lenient / np.maximum(strict + lenient, 1e-12)

    # Every term's limit lies equally far along the way from genuine signatures to forgeries.
    genuine, forged = (np.average(plain - leniency * own, 0, weights * side) for side in (~is_forged, is_forged))
    threshold = -(slopes[-1] + np.log(_COST_OF_A_FORGERY)) / _STEEPNESS
    limits = np.exp(genuine + (forged - genuine) * (threshold - shares @ genuine) / (shares @ (forged - genuine)))
    fitted = zip(terms, shares, usual, limits, leniency, strict=True)
    return Situation(
        {name: Term(*map(float, numbers)) for name, *numbers in fitted if numbers[0] > 0.002},
        {
            name: Allowance(slope / _STEEPNESS, centre)
            for name, slope, centre in zip(names, slopes[2 * count : -1], centres, strict=True)
        },
    )


def _weights(attempts: Sequence[Attempt]) -> Floats:
    """Every data set counts the same, and so do its genuine signatures and its forgeries in each condition."""
    groups = [(each.data_set, each.condition, each.evidence.references, each.is_forged) for each in attempts]
    sizes = Counter(groups)
    weights = np.array([COUNTS[group[2]] / sizes[group] for group in groups])
    sets = np.unique([each.data_set for each in attempts], return_inverse=True)[1]
    weights /= np.bincount(sets, weights)[sets]
    return weights / weights.sum()
