"""Naming everyday figures and characters, with a network that was trained on generated ones."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from scipy.special import softmax

from dashcore.base.arrays import Floats
from dashcore.base.fitted import fitted, fitted_tables
from dashcore.base.progress import Progress, silent
from dashcore.base.work import map_chunks, one_blas_thread
from dashcore.features.glance import SIDE, glance, impressions
from dashcore.generated.figures import characters, figures
from dashcore.imaging.blobs import Blob, blobs_of
from dashcore.reading.sources import Source, as_sources, read_shape
from dashcore.recognition.prediction import Prediction
from dashcore.samples.labelled import NO_CLASS
from dashcore.samples.shape import Sample, Shape

CALIBRATION = "drawings-adjustment"
_LEANS = (0, -0.07, 0.07)
_FOREIGN = 0.02
"""How much the classes of the other vocabulary count towards "unknown". Many a zigzag is also an M."""
_AS_LIKELY, _TWIN_AS_LIKELY = 0.4, 0.01
"""Beside the best class's probability: from these on, another class or a twin is named with it."""
_FIGURE_AS_LIKELY = 0.05
_SURELY_WHOLE, _MOST_STROKES = 0.7, 9


@cache
def classes() -> list[str]:
    """In the order of the network's answers."""
    return [NO_CLASS, *figures(), *character_names()]


def character_names() -> list[str]:
    return sorted({name.lower() for name in characters()})


class Calibration(NamedTuple):
    """`tools/fit_drawings` fits it on real drawings."""

    temperature: float
    ceiling: float
    """Some drawings are not what their makers meant, however clear they look."""
    wariness: float
    """What the probability of being nothing known is multiplied by."""


def seen(sources: Sequence[Source]) -> tuple[list[str], Floats, Floats]:
    """The names of a few sources, and the network's `impressions` as the mean of a few slight leans."""
    shapes = [read_shape(source) for source in sources]
    leans = [np.array([[1, lean, -lean * SIDE / 2], [0, 1, 0]], float) for lean in _LEANS]
    glances = [cv2.warpAffine(each, lean, (SIDE, SIDE)) for each in (glance(s.box()) for s in shapes) for lean in leans]
    logits, directions = (each.reshape(len(shapes), len(leans), -1).mean(axis=1) for each in impressions(glances))
    return [shape.name for shape in shapes], logits, directions


@dataclass(frozen=True, eq=False)
class Vocabulary:
    name: str
    classes: Sequence[str]
    description: str
    knows_things_in_parts = True

    def classify(self, sources: Source | Iterable[Source], progress: Progress = silent) -> list[Prediction]:
        calibration = Calibration(**fitted(CALIBRATION)["calibrations"][self.name])
        correction = fitted_tables(CALIBRATION)["correction"]
        with one_blas_thread():
            return [
                self.prediction(name, row, calibration)
                for names, logits, directions in map_chunks(seen, as_sources(sources), progress, "Classifying")
                for name, row in zip(names, logits + directions @ correction, strict=True)
            ]

    def prediction(self, name: str, logits: Floats, calibration: Calibration) -> Prediction:
        everything = dict(zip(classes(), softmax(logits.astype(float) / calibration.temperature).tolist(), strict=True))
        total = sum(everything[each] for each in self.classes) + 1e-300
        chances = {each: everything[each] / total for each in self.classes}
        best, *_ = ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        # People draw a circle more often than an O, so of twins the figure is named first.
        drawn = (each for each in ranked if each in figures() and each in _twins()[best] | {best})
        label = next((each for each in drawn if chances[each] >= _FIGURE_AS_LIKELY * chances[best]), best)
        twins, others = _twins()[label], [each for each in ranked if each != label]
        least = {each: chances[best] * (_TWIN_AS_LIKELY if each in twins else _AS_LIKELY) for each in others}
        also = tuple(each for each in others if self.name == "drawings" and chances[each] >= least[each])[:2]
        own = total + sum(everything[each] for each in twins if each not in chances and label in figures())
        is_known = own > calibration.wariness * everything[NO_CLASS] + _FOREIGN * (1 - own - everything[NO_CLASS])
        confidence = calibration.ceiling * sum(chances[each] for each in (label, *also))
        return Prediction(label, confidence, is_known, name, chances, also=also)

    def in_words(self, prediction: Prediction) -> str:
        first, *others = map(with_its_article, (prediction.label, *prediction.also))
        return ", or ".join([first, " or ".join(others)]) if others else first

    def takes_whole(self, picture: Sample, parts: Sequence[Shape]) -> bool:
        """A smiley has separate parts, and so has an i. But solids, or two closed figures, are never one."""
        if len(parts) > _MOST_STROKES or not _are_one_drawing([blobs_of(each.box())[0] for each in parts]):
            return False
        [whole] = self.classify([picture])
        return whole.known and whole.confidence > _SURELY_WHOLE


def _are_one_drawing(blobs: Sequence[Blob]) -> bool:
    main = max(blobs, key=lambda blob: blob.size)
    large = [blob for blob in blobs if blob.size > max(0.5 * main.size, 2 * main.thickness) or blob is main]
    closed = [blob for blob in large if blob.is_closed and blob.solidity < 0.5]
    return all(blob.is_line or blob.could_be_a_broad_stroke for blob in large) and len(closed) < 2


def with_its_article(label: str) -> str:
    if label in figures():
        return {"lightning": "a bolt of lightning"}.get(label, f"{'an' if label[0] in 'aeio' else 'a'} {label}")
    return f"the digit {label}" if label.isdigit() else f"the letter {label.upper()}"


@cache
def _twins() -> Mapping[str, set[str]]:
    """Characters that are a figure's twins are each other's too."""
    groups = [{name, *figure.twins} for name, figure in figures().items()]
    return {name: set().union(*(each for each in groups if name in each)) - {name} for name in classes()}


@cache
def vocabularies() -> Mapping[str, Vocabulary]:
    learnt = "It learnt them from generated drawings, and was adjusted on public sets of real ones."
    every = (
        Vocabulary(
            "drawings", classes()[1:], f"It knows {len(figures())} figures, the digits and the letters. {learnt}"
        ),
        Vocabulary("figures", [*figures()], f"It knows {len(figures())} everyday figures. {learnt}"),
        Vocabulary("characters", character_names(), f"It knows the digits, and the letters in both cases. {learnt}"),
    )
    return {each.name: each for each in every}
