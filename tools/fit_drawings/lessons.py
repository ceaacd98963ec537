"""Generated drawings as the network sees them, with their classes."""

import cv2
import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.features.glance import glance
from dashcore.generated.figures import characters, drawn_figure, figures, written_character
from dashcore.generated.geometric import sketch
from dashcore.imaging.drawing import draw_lines, fill_polygon
from dashcore.imaging.masks import crop
from dashcore.recognition.vocabulary import classes
from dashcore.samples.labelled import NO_CLASS
from tools.fit_drawings.others import SPECIES, other_drawing, variant

_SIDE = 112
_FREQUENCIES = np.array([each.frequency for each in figures().values()])


def lessons(seed: int, count: int) -> tuple[Array, Array]:
    """Labels beyond the classes are made-up species. Telling those apart teaches parts that suit any drawing."""
    rng, places = np.random.default_rng(seed), {name: place for place, name in enumerate(classes())}
    glances, labels = [], []
    for _ in range(count):
        if rng.uniform() < 0.12:
            species = int(rng.integers(SPECIES))
            mask, label = _picture(variant(rng, species), rng.uniform(0.01, 0.03), False), len(places) + species
        else:
            mask, name = _lesson(rng)
            label = places[name]
        glances.append(glance(crop(mask)[0]))
        labels.append(label)
    return np.stack(glances), np.array(labels)


def _lesson(rng: Generator) -> tuple[Mask, str]:
    kind, is_solid = rng.uniform(), rng.uniform() < 0.2
    if kind < 0.44:
        name = str(rng.choice([*characters()]))
        name = name.lower() if rng.uniform() < 0.5 else name
        pen = rng.uniform(0.01, 0.04) if rng.uniform() < 0.5 else rng.uniform(0.04, 0.27)
        strokes = written_character(rng, name, rng.uniform(0.2, 1.7))
        stray_dot = [rng.uniform(-1.5, 1.5, (1, 2))] if rng.uniform() < 0.015 else []
        return _picture(strokes + stray_dot, pen, False), name.lower()
    pen = rng.uniform(0.01, 0.03) if rng.uniform() < 0.7 else rng.uniform(0.03, 0.08)
    if kind < 0.8:
        name, is_exact = (
            str(rng.choice([*figures()], p=_FREQUENCIES / _FREQUENCIES.sum())),
            rng.uniform() < (0.6 if is_solid else 0.08),
        )
        strokes = drawn_figure(rng, name, 0 if is_exact else rng.uniform(0.2, 0.8 if is_solid else 1.6))
        if name in ("ellipse", "triangle") and not is_solid and rng.uniform() < 0.25:
            ink = sketch(rng, name, most_stretch=10, haste=rng.uniform(0.2, 1.3))
            is_round = name == "ellipse" and np.divide(*np.linalg.eigvalsh(np.cov(ink.points.T))) > 0.6
            name, strokes = "circle" if is_round else name, [ink.points[each] for each in ink.strokes]
        if rng.uniform() < 0.03:
            strokes = [each[start : start + 4] for each in strokes for start in range(0, len(each), 6)]
        return _picture(strokes, pen, is_solid and name != "smiley"), name
    strokes = other_drawing(rng)
    # Filled in, a box with things inside it would be a rectangle.
    if is_solid and _solidity(mask := _picture(strokes, pen, True)) < 0.8:
        return mask, NO_CLASS
    return _picture(strokes, pen, False), NO_CLASS


def _solidity(mask: Mask) -> float:
    return mask.sum() / (cv2.contourArea(cv2.convexHull(cv2.findNonZero(mask.view(np.uint8)))) + 1)


def _picture(strokes: list[Floats], pen: float, is_solid: bool) -> Mask:
    """What is closed can be solid, as in a photograph."""
    points, width = np.concatenate(strokes), max(1, round(pen * _SIDE))
    corner, scale = points.min(axis=0), (_SIDE - width) / np.ptp(points, axis=0).max()
    placed = [(stroke - corner) * scale + width / 2 + 2 for stroke in strokes]
    loops = [each for each in placed if is_solid and np.hypot(*(each[0] - each[-1])) < 0.12 * _SIDE]
    mask = draw_lines(placed, (_SIDE + 4, _SIDE + 4), 1 if loops else width)
    for loop in loops:
        mask |= fill_polygon(loop, _SIDE + 4)
    if loops:
        outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        cv2.drawContours(mask.view(np.uint8), outlines, -1, 1, cv2.FILLED)
    return mask
