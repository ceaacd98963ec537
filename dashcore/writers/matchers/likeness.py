"""Questioned handwriting beside a writer's own: its most telling pieces, and its traits in plain words."""

import math
from bisect import bisect
from collections.abc import Callable, Sequence
from statistics import median
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.base.memo import remembered
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.habits import added, mean_of
from dashcore.writers.matchers.hand_form import HEIGHT, form_of, standard
from dashcore.writers.verdict import Likeness, Trait

_ALIKE, _UNLIKE = 4, 2
_CELL = HEIGHT // 6
_PIECE = np.array([17, 23])
"""Rows and columns of cells: two or three letters."""
_MARGIN = int(_PIECE.max()) * _CELL
_MOST_SAMPLES, _MOST_QUESTIONED, _MOST_KNOWN = 30, 400, 20_000


class _Sheet(NamedTuple):
    grey: Array
    windows: Floats
    """(rows, columns, *piece) of the blurred centre lines."""
    places: Ints
    """The row and column of each window that has a line through its middle."""
    height: float


def likeness(questioned: Sequence[Sample], references: Sequence[Sample]) -> Likeness:
    ours, theirs = _Pieces(questioned, _MOST_QUESTIONED), _Pieces(references, _MOST_KNOWN)
    similarity = ours.vectors @ theirs.vectors.T
    partners, best = similarity.argmax(axis=1), similarity.max(axis=1)
    # A lone stroke has its like in every hand, so a piece tells only by what it has beyond its intricacy's usual.
    terms = np.column_stack([ours.intricacy, np.ones(len(best))])
    surprise = (best - terms @ np.linalg.lstsq(terms, best)[0]) * ours.intricacy
    alike = ours.apart(np.argsort(-surprise, kind="stable"), _ALIKE)
    unlike = ours.apart(np.array([*alike, *np.argsort(surprise, kind="stable")]), len(alike) + _UNLIKE)[len(alike) :]
    pairs = ([(ours.picture(each), theirs.picture(partners[each])) for each in some] for some in (alike, unlike))
    return Likeness(next(pairs), next(pairs), _traits(questioned, references))


class _Pieces:
    def __init__(self, samples: Sequence[Sample], most: int) -> None:
        self._sheets = [_sheet(sample) for sample in samples[:_MOST_SAMPLES]]
        step = 1 + sum(len(sheet.places) for sheet in self._sheets) // most
        some = [sheet.places[::step] for sheet in self._sheets]
        self._places = np.vstack([np.insert(places, 0, number, axis=1) for number, places in enumerate(some)])
        windows = np.vstack([sheet.windows[*places.T] for sheet, places in zip(self._sheets, some, strict=True)])
        focus = np.outer(*(np.hanning(side + 6)[3:-3] for side in _PIECE)).astype(np.float32)
        vectors = ((windows - windows.mean(axis=(1, 2), keepdims=True)) * focus).reshape(len(windows), -1)
        self.vectors = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
        self.intricacy = (windows * focus).sum(axis=(1, 2))

    def apart(self, order: Ints, count: int) -> list[int]:
        """The first few that hardly overlap."""
        chosen: list[int] = []
        for place in order.tolist():
            offsets = np.abs(self._places[chosen] - self._places[place])
            if len(chosen) < count and not (offsets < [1, *(0.7 * _PIECE)]).all(axis=1).any():
                chosen.append(place)
        return chosen

    def picture(self, place: int) -> Array:
        number, row, column = self._places[place]
        (top, left), (rows, columns) = _CELL * np.array([[row, column], _PIECE])
        return self._sheets[number].grey[top : top + rows, left : left + columns]


@remembered
def _sheet(sample: Sample) -> _Sheet:
    grey, centre_lines, height = standard(sample)
    lines = np.pad(centre_lines, _MARGIN).astype(np.float32)
    cells = cv2.resize(lines, None, fx=1 / _CELL, fy=1 / _CELL, interpolation=cv2.INTER_AREA)
    places = np.argwhere(cells > 0) - _PIECE // 2
    windows = sliding_window_view(cv2.GaussianBlur(cells, (0, 0), 0.7), tuple(_PIECE))
    return _Sheet(np.pad(grey, _MARGIN, constant_values=255), windows, places, height)


def _graded(limits: Sequence[float], *words: str) -> Callable[[float], str]:
    return lambda value: words[bisect(limits, value)]


def _slant(lean: float) -> str:
    degrees = round(math.degrees(math.atan(lean)))
    return "upright" if abs(degrees) < 4 else f"leans {abs(degrees)}° to the {'right' if degrees > 0 else 'left'}"


_size = _graded((2.0, 3.2), "small", "of medium size", "large")
_WORDS: dict[str, tuple[str, Callable[[float], str], float]] = {
    "slant": ("Slant", _slant, 0.14),
    "size": ("Size", lambda millimetres: f"{_size(millimetres)}, {millimetres:.1f} mm", 0.5),
    "roundness": ("Roundness", _graded((0.49, 0.58), "angular", "fairly round", "very round"), 0.05),
    "narrowness": ("Letters", _graded((0.0, 0.35), "wide", "of medium width", "narrow"), 0.17),
    "spacing": ("Spacing", _graded((1.6, 2.3), "words close together", "words evenly apart", "words far apart"), 0.55),
}
"""With the difference from which two samples disagree in it."""


def _traits(questioned: Sequence[Sample], references: Sequence[Sample]) -> list[Trait]:
    sides = [added([form_of(sample) for sample in some]) for some in (questioned, references)]
    traits = []
    for name, (title, in_words, tolerance) in _WORDS.items():
        ours, theirs = values = [float(mean_of(side[name])) for side in sides]
        first, second = ("not known" if math.isnan(value) else in_words(value) for value in values)
        traits.append(
            Trait(title, first, second, None if math.isnan(ours + theirs) else abs(ours - theirs) < tolerance)
        )
    return [
        _relative_size(questioned, references) or each if each.title == "Size" and each.agrees is None else each
        for each in traits
    ]


def _relative_size(questioned: Sequence[Sample], references: Sequence[Sample]) -> Trait | None:
    """Where no scale is known, but both sides may be from one device."""
    if len({type(sample) for sample in (*questioned, *references)}) > 1:
        return None
    ours, theirs = (median(_sheet(each).height for each in some[:_MOST_SAMPLES]) for some in (questioned, references))
    words = _graded((0.8, 1.25), "smaller", "about as large", "larger")(ours / theirs)
    return Trait("Size", f"{words}, if from the same device", "", None)
