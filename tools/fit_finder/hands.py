"""Real handwriting to put on generated pages, with the third of each data set's writers that it belongs to."""

import gzip
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image
from scipy.interpolate import PchipInterpolator

import dashcore
from dashcore.base.arrays import Array, Mask
from dashcore.imaging.drawing import draw_lines
from dashcore.imaging.masks import crop, resized
from dashcore.imaging.objects import without_specks
from dashcore.samples.ink import Ink
from dashcore.samples.origin import Bounds

FOLDS = 3


class Hands(NamedTuple):
    signatures: list[list[Path]]
    """By data set."""
    words: list[Ink]
    digits: list[Path]
    paragraphs: list[Path]
    from_letters: Sequence[Mask] = ()
    """Signatures from real pages, whose boxes hold no print."""

    def signature(self, rng: Generator, length: float, pen: float) -> Array:
        ink = self._level_signature(rng, length, pen)
        if rng.random() < 0.08:
            risen = np.array(Image.fromarray(ink).rotate(rng.uniform(8, 35), Image.Resampling.BILINEAR, expand=True))
            return risen[Bounds(*cv2.boundingRect(risen)).window]
        return ink

    def _level_signature(self, rng: Generator, length: float, pen: float) -> Array:
        if (choice := rng.random()) < 0.17:
            # Some people sign in their ordinary hand, and then only its place tells a signature.
            name = self._written(rng, 60, 3)
            return resized(name, min(length / name.shape[1], 0.3 * length / len(name)))
        if self.from_letters and choice < 0.47:
            return _scaled(self.from_letters[int(rng.integers(len(self.from_letters)))], 0.85 * length)
        paths = self.signatures[rng.integers(len(self.signatures))]
        path = paths[rng.integers(len(paths))]
        return _scanned(path, length) if path.suffix == ".png" else _drawn(dashcore.read_ink(path)[0], length, pen)

    def entry(self, rng: Generator, height: float, pen: float) -> Array:
        """What is filled in on a form: a date or a number, or some words."""
        if rng.random() < 0.45:
            return self._written(rng, height, pen)
        paths = [self.digits[place] for place in rng.integers(len(self.digits), size=rng.integers(3, 9))]
        pieces = [np.pad(_scanned(path, height * rng.uniform(0.8, 1.3)), rng.integers(1, 6)) for path in paths]
        if rng.random() < 0.6:
            for place in range(len(pieces) - 2, 0, -2):
                pieces.insert(place, _drawn(Ink([rng.uniform(0.2, 0.6), 0], [0, 1]), 1.4 * height, pen))
        return _in_a_row(pieces)

    def _written(self, rng: Generator, height: float, pen: float) -> Array:
        if rng.random() < 0.65:
            return _words_of(rng, self.paragraphs[rng.integers(len(self.paragraphs))], 1.3 * height)
        inks = [self.words[place] for place in rng.integers(len(self.words), size=rng.integers(1, 3))]
        return _in_a_row([np.pad(_drawn(ink, height * ink.diagonal / np.ptp(ink.y), pen), 6) for ink in inks])


def _in_a_row(pieces: Sequence[Array]) -> Array:
    tallest = max(map(len, pieces))
    return np.hstack([np.pad(piece, ((tallest - len(piece), 0), (0, 0))) for piece in pieces])


def hands_of(data: Path, fold: int) -> Hands:
    def third(writers: Sequence[str]) -> set[str]:
        return set(np.array_split(sorted(set(writers)), FOLDS)[fold])

    signatures = []
    for name in ("cedar", "cedar", "dutch-scans", "mcyt"):
        own = third([folder.name for folder in (data / name).iterdir()])
        signatures.append(sorted(path for path in (data / name).glob("*/*") if path.parent.name in own))
    by_writer = defaultdict(list)
    for path in sorted(data.glob("svc2004-task*/*")):
        by_writer[f"{path.name.split('S')[0]} {path.parent.name}"].append(path)
    signatures.append([path for writer in sorted(third(list(by_writer))) for path in by_writer[writer]])

    words = dashcore.read_ink(gzip.decompress((data / "words.csv.gz").read_bytes()))
    digits = sorted(data.glob("characters/[0-9]/*"))
    writing, counting = third([ink.writer for ink in words]), third([path.name[:3] for path in digits])
    noting = third([folder.name for folder in (data / "handwriting").iterdir()])
    return Hands(
        signatures,
        [ink for ink in words if ink.writer in writing],
        [path for path in digits if path.name[:3] in counting],
        sorted(path for path in data.glob("handwriting/*/*") if path.parent.name in noting),
    )


def _words_of(rng: Generator, paragraph: Path, height: float) -> Array:
    """Part of one line."""
    ink = np.array(Image.open(paragraph).convert("L")) < 128
    _, parts, measures, centres = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    x, y = centres[1 + rng.choice(len(centres) - 1, p=measures[1:, 4] / measures[1:, 4].sum())]
    chosen = (np.abs(centres[:, 1] - y) < 55) & (np.abs(centres[:, 0] - x) < rng.uniform(200, 500))
    box, _ = crop(chosen[parts] & ink, margin=2)
    return _scaled(box, np.hypot(*box.shape) * height / max(len(box), 100))


def _scanned(path: Path, length: float) -> Array:
    box, _ = crop(without_specks(np.array(Image.open(path).convert("L")) < 128), margin=2)
    return _scaled(box, length)


def _scaled(box: Mask, length: float) -> Array:
    return resized(box * np.uint8(255), length / np.hypot(*box.shape))


def _drawn(ink: Ink, length: float, pen: float) -> Array:
    points = (ink.points - ink.points.min(axis=0)) * (2 * length / ink.diagonal) + 4 * pen
    lines = [
        PchipInterpolator(np.arange(len(line)), line)(np.arange(0, len(line) - 1, 0.25)) if len(line) > 2 else line
        for line in (points[stroke] for stroke in ink.strokes)
    ]
    columns, rows = (points.max(axis=0) + 4 * pen).astype(int)
    drawn = draw_lines(lines, (rows, columns), max(1, round(2 * pen) - 1))
    return cv2.resize(drawn * np.uint8(255), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
