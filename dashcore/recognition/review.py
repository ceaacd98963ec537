"""An honest score for a teaching set, and the labels in it that look wrong."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dashcore.base.progress import Progress, part, silent
from dashcore.recognition.comparison import Trial, cross_validate
from dashcore.recognition.folds import make_folds
from dashcore.recognition.model import Model
from dashcore.recognition.statistics import error_interval
from dashcore.samples.labelled import Example, identity

_SURE = 0.9


class Suspect(NamedTuple):
    example: Example
    likely: str
    confidence: float


@dataclass(frozen=True)
class Review:
    trial: Trial

    @property
    def verdict(self) -> str:
        wrong = self.trial.wrong
        low, high = error_interval(wrong, self.trial.folds.group)
        return (
            f"{1 - wrong.mean():.1%} right on held-out samples ({np.sum(~wrong):,} of {len(wrong):,}). "
            f"On new ones like them, expect {1 - high:.0%} to {1 - low:.0%}."
        )

    @property
    def suspects(self) -> list[Suspect]:
        """Samples that a model which never saw them firmly puts in another class, the firmest first."""
        trial, found = self.trial, []
        for place in np.flatnonzero(trial.wrong):
            model = trial.models[trial.folds.fold[place]]
            confidence = float(model.predict_proba(trial.table[place : place + 1]).max())
            if confidence >= _SURE and isinstance(example := trial.folds.examples[place], Example):
                found.append(Suspect(example, str(trial.answers[place]), confidence))
        return sorted(found, key=lambda suspect: -suspect.confidence)


def review(model: Model, progress: Progress = silent) -> Review:
    """The model's recipe, cross-validated on its own examples."""
    progress(0, "Looking for duplicates")
    folds = make_folds(model.examples)
    places = {identity(example): place for place, example in enumerate(model.examples)}
    table = model.table(part(progress, 0, 0.1))[[places[identity(example)] for example in folds.examples]]
    return Review(*cross_validate({model.recipe: table}, folds, part(progress, 0.1, 1), on_training=False))
