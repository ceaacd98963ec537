"""What real drawings set: a small correction to the network's answers, and each vocabulary's confidence.

The correction has one number for each class and each of 48 directions that were found in generated drawings.
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor

from benchmarks.drawings import Named, real_characters, real_figures, real_others
from dashcore.base.arrays import Floats
from dashcore.base.work import map_chunks
from dashcore.features.glance import impressions
from dashcore.recognition.vocabulary import (
    CALIBRATION,
    Calibration,
    Vocabulary,
    character_names,
    classes,
    seen,
    vocabularies,
)
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import NO_CLASS
from tools.fit_drawings.lessons import lessons
from tools.writing import reported, write_fitted

_OTHERS_UNKNOWN = 0.85
_RIDGE = 0.003
_GENERATED = 3
"""The weight of generated drawings beside a large real set. They keep the classes that no real set has."""
_LARGE_SET = 500
_WRONG_LABELS = 0.02


class Seen(NamedTuple):
    data_set: str
    logits: Floats
    directions: Floats
    right: Collection[str]
    """Empty for a drawing of something else."""
    half: int


def _seen(data_set: str, named: Named) -> list[Seen]:
    """Each person's drawings are in one half. Quick Draw names nobody."""
    samples = [sample for sample, _ in named]
    people = [(each.writer or each.digest) if isinstance(each, Ink) else each.name.split("-")[0] for each in samples]
    _, *chunks = zip(*map_chunks(seen, samples), strict=True)
    rows = zip(*map(np.vstack, chunks), named, np.unique(people, return_inverse=True)[1] % 2, strict=True)
    return [Seen(data_set, logits, directions, right, half) for logits, directions, (_, right), half in rows]


def _correction(drawings: Sequence[Seen]) -> Floats:
    """A character competes only with characters, and a figure with figures and with being nothing known."""
    glances, labels = lessons(1000, 12_000)
    known, is_a_character = labels < len(classes()), np.isin(classes(), character_names())
    parts = [impressions(list(some)) for some in np.array_split(glances[known], 40)]
    everything = np.eye(len(classes()), dtype=bool)
    terms = [
        (
            float(_GENERATED),
            *map(np.vstack, zip(*parts, strict=True)),
            everything[labels[known]],
            everything.any(axis=0),
        )
    ]
    for name in dict.fromkeys(each.data_set for each in drawings):
        some = [each for each in drawings if each.data_set == name]
        right = np.array([np.isin(classes(), [*each.right] or [NO_CLASS]) for each in some])
        rivals = is_a_character == right[:, is_a_character].any()
        terms.append(
            (
                min(1, (len(some) / _LARGE_SET) ** 0.5),
                np.array([each.logits for each in some]),
                np.array([each.directions for each in some]),
                right,
                rivals,
            )
        )
    tensors: list[tuple[Any, ...]] = [(weight, *map(torch.tensor, arrays)) for weight, *arrays in terms]
    correction = torch.zeros(len(drawings[0].directions), len(classes()), dtype=torch.float64, requires_grad=True)
    optimiser = torch.optim.LBFGS([correction], max_iter=40, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        total = _RIDGE * (correction**2).sum()
        for weight, logits, directions, right, rivals in tensors:
            chances = torch.softmax((logits + directions @ correction).masked_fill(~rivals, -1e4), dim=1)
            total = total - weight * torch.log((chances * right).sum(dim=1) + _WRONG_LABELS).mean()
        total.backward()
        return total

    optimiser.step(loss)
    return correction.detach().numpy()


def _fit(vocabulary: Vocabulary, drawings: Sequence[Seen]) -> Calibration:
    named = [each for each in drawings if each.right][::3]

    def loss(numbers: Floats) -> float:
        said = [vocabulary.prediction("", each.logits, Calibration(numbers[0], numbers[1], 0)) for each in named]
        chances = np.array(
            [
                min(sum(p.probabilities.get(name, 0) for name in each.right), 1)
                for p, each in zip(said, named, strict=True)
            ]
        )
        return -float(np.log(numbers[1] * chances + (1 - numbers[1]) / len(vocabulary.classes) + 1e-9).mean())

    temperature, ceiling = minimize(loss, [1, 0.98], bounds=[(0.5, 3), (0.8, 0.995)], options={"maxiter": 12}).x
    others = [each for each in drawings if not each.right]
    for wariness in np.geomspace(0.02, 5, 50):
        calibration = Calibration(temperature, ceiling, wariness)
        if (
            np.mean([not vocabulary.prediction("", each.logits, calibration).known for each in others])
            >= _OTHERS_UNKNOWN
        ):
            break
    return calibration


def _figures(vocabulary: Vocabulary, drawings: Sequence[Seen]) -> dict[str, dict[str, float]]:
    """Each half of the drawings, under a fit to the other."""
    fits = [_fit(vocabulary, [each for each in drawings if each.half != half]) for half in range(2)]
    figures = {}
    for name in dict.fromkeys(each.data_set for each in drawings):
        some = [each for each in drawings if each.data_set == name]
        said = [vocabulary.prediction("", each.logits, fits[each.half]) for each in some]
        known, confidence = np.array([p.known for p in said]), np.array([p.confidence for p in said])
        right = np.array([not {p.label, *p.also}.isdisjoint(each.right) for p, each in zip(said, some, strict=True)])
        shares = {"unknown": np.mean(~known)}
        if some[0].right:
            shares |= {
                "named": np.mean(right & known),
                "right where named": right[known].mean(),
                "confidence": confidence[known].mean(),
            }
        figures[name] = reported(
            f"{vocabulary.name}: {name}", {title: 100 * float(each) for title, each in shares.items()}
        )
    return figures


def fit_adjustment(data: Path) -> None:
    sets = {"figures": real_figures(data), "characters": real_characters(data), "others": real_others(data)}
    drawings = {kind: [each for named in some.items() for each in _seen(*named)] for kind, some in sets.items()}
    everything = [each for some in drawings.values() for each in some]
    without = [_correction([each for each in everything if each.half != half]) for half in range(2)]
    left_out = {
        kind: [each._replace(logits=each.logits + each.directions @ without[each.half]) for each in some]
        for kind, some in drawings.items()
    }
    left_out["drawings"] = left_out["figures"] + left_out["characters"]
    found = {name: (each, left_out[name] + left_out["others"]) for name, each in vocabularies().items()}
    content = {
        "calibrations": {name: _fit(*each)._asdict() for name, each in found.items()},
        "left out": {name: _figures(*each) for name, each in found.items()},
        "weights": {"correction": _correction(everything).round(4).tolist()},
    }
    write_fitted(CALIBRATION, content)
