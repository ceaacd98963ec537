"""Fitting the small network that rates candidates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from dashcore.base.arrays import Floats
from dashcore.finding.candidates import CELL, box_of, candidates_in, writing_in
from dashcore.finding.judge import measures_of
from dashcore.finding.network import logits
from tools.fit_finder.pages import Lesson

_HIDDEN = 20
_WEIGHTS = {"real": 1.0, "real cut-out": 0.5, "altered": 0.3, "generated": 0.1, "generated cut-out": 0.5}


class Cases(NamedTuple):
    """A page's candidates."""

    measures: Floats
    fits: Floats
    """The overlap of each with the nearest true box."""
    weights: Floats


def overlaps(found: Floats, true: Floats) -> Floats:
    """(found, true): the shared area over the joint area, of boxes as left, top, width and height."""
    ends = np.minimum((found[:, :2] + found[:, 2:])[:, None], true[:, :2] + true[:, 2:])
    shared = (ends - np.maximum(found[:, None, :2], true[:, :2])).clip(0).prod(axis=2)
    return shared / (found[:, 2:].prod(axis=1)[:, None] + true[:, 2:].prod(axis=1) - shared)


def cases_of(lessons: Sequence[Lesson], weights: Mapping[str, Floats]) -> Iterator[Cases]:
    for lesson in (each for each in lessons if each.source in _WEIGHTS):
        writing = writing_in(lesson.ink, logits(lesson.ink, weights))
        if candidates := candidates_in(writing):
            boxes = CELL * np.array([box_of(writing, each.cells) for each in candidates])
            boxes[:, 2:] -= boxes[:, :2]
            fits = overlaps(boxes, lesson.boxes).max(axis=1, initial=0)
            yield Cases(measures_of(writing, candidates), fits, np.full(len(fits), _WEIGHTS[lesson.source]))


def fit_judge(cases: Iterable[Cases]) -> dict[str, Floats]:
    measures, fits, weight = map(np.concatenate, zip(*cases, strict=True))
    wanted = np.interp(fits, [0.3, 0.55, 0.9], [0, 0.6, 1])
    centre, spread = measures.mean(axis=0), measures.std(axis=0)
    x, y, w = (torch.tensor(each, dtype=torch.float32) for each in ((measures - centre) / spread, wanted, weight))

    torch.manual_seed(0)
    hidden, rating = nn.Linear(x.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 1)
    optimiser = torch.optim.Adam([*hidden.parameters(), *rating.parameters()])
    steps = 8000
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, total_steps=steps)
    for _ in range(steps):
        some = torch.randint(len(x), (1024,))
        # Noise on the measures keeps it from learning single pages.
        rated = rating(torch.tanh(hidden(x[some] + 0.05 * torch.randn_like(x[some]))))[:, 0]
        loss = nn.functional.binary_cross_entropy_with_logits(rated, y[some], w[some])
        optimiser.zero_grad()
        (loss + 4e-4 * (hidden.weight**2).sum()).backward()
        optimiser.step()
        schedule.step()
    first, first_bias, last, last_bias = (
        each.detach().numpy() for each in (hidden.weight, hidden.bias, rating.weight, rating.bias)
    )
    return {
        "hidden": np.column_stack([first / spread, first_bias - first @ (centre / spread)]).astype(np.float32),
        "rating": np.column_stack([last, last_bias]),
    }
