import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from dashcore.writers.evaluation import equal_error_rate
from dashcore.writers.matchers import pen, scans
from dashcore.writers.verdict import ACCEPT
from tools.fit_decisions.attempts import PEN_CONDITIONS, PEN_SETS, SCAN_CONDITIONS, SCAN_SETS, Attempt, attempts
from tools.fit_decisions.fitting import fit_situation, usual_distance
from tools.writing import write_fitted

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
_QUANTILES = (np.arange(100) + 0.5) / 100


def fit_family(found: Sequence[Attempt], situations: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    usual = {term: usual_distance(found, term) for term in found[0].evidence.distances}
    return {"usual": usual, "situations": {title: _fit(title, found, terms) for title, terms in situations.items()}}


def _fit(title: str, found: Sequence[Attempt], terms: Sequence[str]) -> dict[str, Any]:
    """The fit to all sets, and what each set scores with five references when it is left out of the fit."""
    usable = [each for each in found if not any(math.isnan(each.evidence.distances[term]) for term in terms)]
    figures: dict[str, dict[str, float]] = {}
    pooled: dict[bool, list[float]] = {False: [], True: []}
    for name in dict.fromkeys(each.data_set for each in usable):
        situation = fit_situation([each for each in usable if each.data_set != name], terms)
        left_out = [each for each in usable if each.data_set == name and each.evidence.references == 5]
        for condition in dict.fromkeys(each.condition for each in left_out):
            sides = ([t for t in left_out if t.condition == condition and t.is_forged == side] for side in pooled)
            genuine, forged = (np.array([situation.score(each.evidence) for each in some]) for some in sides)
            figures[f"{name}, {condition}"] = {
                "equal error rate": equal_error_rate(genuine, forged),
                "genuine refused": 100 * float(np.mean(genuine > ACCEPT)),
                "forgeries accepted": 100 * float(np.mean(forged <= ACCEPT)),
            }
            click.echo(
                f"{title}: {name}, {condition}: "
                + ", ".join(f"{k} {v:.1f}" for k, v in figures[f"{name}, {condition}"].items())
            )
            for side, scores in zip(pooled, (genuine, forged), strict=True):
                pooled[side].extend(np.quantile(scores, _QUANTILES))
    situation = fit_situation(usable, terms)
    return {
        "terms": {name: term._asdict() for name, term in situation.terms.items()},
        "allowances": {name: each._asdict() for name, each in situation.allowances.items()},
        "left out": figures,
        "genuine": np.quantile(pooled[False], _QUANTILES).round(2).tolist(),
        "forged": np.quantile(pooled[True], _QUANTILES).round(2).tolist(),
    }


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Fit on the data sets in DATA, print each one's figures when it is left out, and rewrite dashcore/fitted."""
    write_fitted(pen.FAMILY, fit_family(attempts(data, PEN_SETS, PEN_CONDITIONS), PEN_SITUATIONS))
    write_fitted(scans.FAMILY, fit_family(attempts(data, SCAN_SETS, SCAN_CONDITIONS), SCAN_SITUATIONS))


if __name__ == "__main__":
    main()
