"""The limits of the paper's method, which states none. Each data set in turn is left out of their fit."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

import dashcore
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.paper import FAMILY, compare
from tools.fit_decisions.attempts import PEN_SETS, SCAN_SETS, scanned, writers_in
from tools.fit_decisions.signatures import error_rates
from tools.writing import write_fitted

_FORGERIES_ACCEPTED = 0.05
_UNSEEN = ("pressure", "speed", "angle")


class Gaps(NamedTuple):
    data_set: str
    is_forged: bool
    means: list[dict[str, float]]
    """Of each feature, against each of five references."""

    def score(self, limits: Mapping[str, float]) -> float:
        return min(float(np.mean([each[name] / limits[name] for name in limits])) for each in self.means)


def _gaps(data: Path, name: str) -> list[Gaps]:
    def read(path: Path) -> Sample:
        return dashcore.read_ink(path)[0] if name in PEN_SETS else scanned(path, np.random.default_rng(0))

    found = []
    for genuine, forged in writers_in(data, name):
        references = [*map(read, genuine[:5])]
        for path in [*genuine[10 if name.startswith("svc") else 5 :], *forged]:
            sample = read(path)
            gaps = [compare(sample, reference).gaps for reference in references]
            found.append(Gaps(name, path in forged, [{k: float(v.mean()) for k, v in each.items()} for each in gaps]))
    return found


def _limits(found: Sequence[Gaps], features: Sequence[str]) -> dict[str, float]:
    """In proportion to the gaps of the closest forgeries, and as wide as lets few of them pass."""
    forged = [each for each in found if each.is_forged and set(features) <= set(each.means[0])]

    def closest(limits: Mapping[str, float]) -> float:
        return float(np.quantile([each.score(limits) for each in forged], _FORGERIES_ACCEPTED))

    alone = {name: closest({name: 1}) for name in features}
    width = closest(alone)
    return {name: gap * width for name, gap in alone.items()}


def fit_paper(data: Path) -> None:
    found = [each for name in (*PEN_SETS, *SCAN_SETS) for each in _gaps(data, name)]
    figures = {}
    for name in (*PEN_SETS, *SCAN_SETS):
        own, others = ([each for each in found if (each.data_set == name) == side] for side in (True, False))
        for features in dict.fromkeys([tuple(own[0].means[0]), tuple(own[0].means[0])[:1]]):
            limits, title = _limits(others, features), f"{name}: {', '.join(features)}"
            sides = ([each.score(limits) for each in own if each.is_forged == side] for side in (False, True))
            figures[title] = error_rates(f"the paper's method, {title}", *map(np.array, sides))
    choices = [("height",), *(("position", *some) for count in range(4) for some in combinations(_UNSEEN, count))]
    write_fitted(FAMILY, {"limits": {", ".join(each): _limits(found, each) for each in choices}, "left out": figures})
