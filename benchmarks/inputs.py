"""Generated files for timing. Nothing was tuned to them."""

from pathlib import Path

import cv2
import numpy as np

from dashcore.formats.export import INK_EXPORTS, png
from dashcore.generated.signatures import signature
from dashcore.generated.silhouettes import silhouette
from dashcore.samples.ink import Ink

_CLASSES = 10


def write_pictures(folder: Path, count: int) -> None:
    """Silhouettes on 512×512 pixels, in a folder for each class."""
    rng = np.random.default_rng(2)
    for number in range(count):
        family = 300 + number % _CLASSES
        soft = cv2.resize(silhouette(rng, family, number % 3).mask * np.uint8(255), (512, 512))
        _write(folder / f"kind {family}" / f"{number}.png", png(soft < 128))


def write_signatures(folder: Path, writers: int, attempts: range) -> None:
    for writer in range(300, 300 + writers):
        for attempt in attempts:
            _write(folder / f"writer {writer}" / f"{attempt}.csv", INK_EXPORTS["csv"](signature(writer, attempt)))


def write_recording(path: Path, points: int) -> None:
    """A line of loops, with every tenth point lost."""
    turn = np.delete(np.arange(points * 10 // 9), np.s_[5::10]) / 5
    ink = Ink(turn / 2 + 5 * np.sin(turn), 5 * np.cos(0.8 * turn), turn // 60, turn / 20)
    _write(path, INK_EXPORTS["csv"](ink))


def write_photograph(path: Path, width: int) -> None:
    grain = np.random.default_rng(3).integers(0, 256, (30, 40, 3), np.uint8)
    cv2.imwrite(str(path), cv2.resize(grain, (width, 3 * width // 4), interpolation=cv2.INTER_CUBIC))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
