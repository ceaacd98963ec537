"""The scores of signatures, with each data set in turn left out of the fit."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dashcore.base.arrays import Floats
from dashcore.writers.evaluation import equal_error_rate
from dashcore.writers.matchers import pen, scans
from dashcore.writers.verdict import ACCEPT
from tools.fit_decisions.attempts import PEN_CONDITIONS, PEN_SETS, SCAN_CONDITIONS, SCAN_SETS, attempts
from tools.fit_decisions.fitting import QUANTILES, Attempt, Policy, described, fit_situation, usual_distance
from tools.writing import reported, write_fitted

_MOVEMENT = ("best_half", "composite", "composite_best_half", "steadiest_parts", "form", "aspect")
_RHYTHM = (*_MOVEMENT, "speed", "liveliness", "push_across", "push_down")
_TIMED = (*_RHYTHM, "writing_time", "lifted_time")
PEN_SITUATIONS = {
    "pen signatures with pressure and tilt": (*_TIMED, "pressure_change", "force", "tilt", "grip"),
    "pen signatures with pressure": (*_TIMED, "pressure_change", "force"),
    "pen signatures with pressure, from two devices": (*_TIMED, "pressure_change"),
    "signatures with no pressure, as by finger or mouse": _TIMED,
    "pen signatures with no clock": _RHYTHM,
}
_FORM = ("form", "details", "composite", "steadiest_parts", "turns", "slant")
_LINE = (*_FORM, "ink_density", "surroundings", "line_pressure", "line_width")
SCAN_SITUATIONS = {
    "scanned signatures of known size": (*_LINE, "size"),
    "scanned signatures": _LINE,
    "signatures compared by form alone": _FORM,
}
_POLICY = Policy(steepness=20, cost=2, stress=1, ridge=0.005)
"""A forgery costs more, as a genuine writer can sign again."""


def fit_family(found: Sequence[Attempt], situations: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    usual = {term: usual_distance(found, term) for term in found[0].evidence.distances}
    return {"usual": usual, "situations": {title: _fit(title, found, terms) for title, terms in situations.items()}}


def error_rates(title: str, genuine: Floats, forged: Floats) -> dict[str, float]:
    return reported(
        title,
        {
            "equal error rate": equal_error_rate(genuine, forged),
            "genuine refused": 100 * float(np.mean(genuine > ACCEPT)),
            "forgeries accepted": 100 * float(np.mean(forged <= ACCEPT)),
        },
    )


def _fit(title: str, found: Sequence[Attempt], terms: Sequence[str]) -> dict[str, Any]:
    """The fit to all sets, and what each set scores with five references when it is left out of the fit."""
    usable = [each for each in found if not any(math.isnan(each.evidence.distances[term]) for term in terms)]
    figures: dict[str, dict[str, float]] = {}
    pooled: dict[bool, list[float]] = {False: [], True: []}
    for name in dict.fromkeys(each.data_set for each in usable):
        situation = fit_situation([each for each in usable if each.data_set != name], terms, _POLICY)
        left_out = [each for each in usable if each.data_set == name and each.weight == 1]
        for condition in dict.fromkeys(each.condition for each in left_out):
            sides = ([t for t in left_out if t.condition == condition and t.is_forged == side] for side in pooled)
            genuine, forged = (np.array([situation.score(each.evidence) for each in some]) for some in sides)
            figures[f"{name}, {condition}"] = error_rates(f"{title}: {name}, {condition}", genuine, forged)
            for side, scores in zip(pooled, (genuine, forged), strict=True):
                pooled[side].extend(np.quantile(scores, QUANTILES))
    genuine, forged = map(np.array, pooled.values())
    return described(fit_situation(usable, terms, _POLICY), figures, genuine, forged, "skilled forgeries")


def fit_signatures(data: Path) -> None:
    write_fitted(pen.FAMILY, fit_family(attempts(data, PEN_SETS, PEN_CONDITIONS), PEN_SITUATIONS))
    write_fitted(scans.FAMILY, fit_family(attempts(data, SCAN_SETS, SCAN_CONDITIONS), SCAN_SITUATIONS))
