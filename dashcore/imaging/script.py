"""The size, tilt and amount of handwriting, told from its own lines in any script and at any resolution."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, Ints, Mask
from dashcore.imaging.masks import framed

LINE_A_LETTER = 3.0
"""The length of an average letter's line, in heights. It only makes amounts easy to picture."""
_SMOOTHING = np.array([1, 6, 15, 20, 15, 6, 1]) / 64
_TILTS = np.radians(np.arange(-8, 8.1, 0.25))


@dataclass(frozen=True)
class Loops:
    """Closed curves, one after another, as x + iy."""

    points: Array
    counts: Ints

    @classmethod
    def round(cls, mask: Mask) -> Self:
        """The smoothed edges of a mask's ink, less those of specks."""
        contours, _ = cv2.findContours(framed(mask, 1).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        kept = [each for each in contours if len(each) > 8]
        corners = np.concatenate([np.empty((0, 1, 2)), *kept]).reshape(-1, 2) - 1
        rough = cls(corners.view(complex)[:, 0], np.array([len(each) for each in kept], int))
        return cls(_SMOOTHING @ np.array([rough.ahead(step) for step in range(-3, 4)]), rough.counts)

    def ahead(self, steps: int) -> Array:
        """For each point, the one that many steps farther round its loop."""
        starts, counts = self._starts_and_counts
        return self.points[starts + (np.arange(len(starts)) + steps - starts) % counts]

    @cached_property
    def height(self) -> float:
        """Of a usual stroke up or down, which is about that of a small letter. It is 0 where there is none."""
        y = self.points.imag
        turns = (self.ahead(1).imag > y) != (y > self.ahead(-1).imag)
        ends = Loops(y[turns], np.bincount(self._loop_of[turns], minlength=len(self.counts)))
        return usual_swing(np.abs(ends.ahead(1) - ends.points))

    @property
    def letters(self) -> float:
        """About how many there are, where the loops run down one side of each line and back up the other."""
        return letters_along(self.ahead(1) - self.points, self.height) / 2

    def moved_to(self, points: Array) -> "Loops":
        return Loops(points, self.counts)

    def evenly(self, spacing: float) -> "Loops":
        """With points at equal distances. A loop that is too short for four is left out."""
        chain = np.insert(self.points, np.cumsum(self.counts), self.points[np.cumsum(self.counts) - self.counts])
        along, ends = np.concatenate([[0], np.cumsum(np.abs(np.diff(chain)))]), np.cumsum(self.counts + 1) - 1
        starts, lengths = along[ends - self.counts], along[ends] - along[ends - self.counts]
        counts = np.round(lengths / spacing).astype(int)
        counts[counts < 4] = 0
        loop = np.repeat(np.arange(len(counts)), counts)
        shares = (np.arange(len(loop)) - (np.cumsum(counts) - counts)[loop]) / counts[loop]
        return Loops(np.interp(starts[loop] + shares * lengths[loop], along, chain), counts)

    @cached_property
    def _loop_of(self) -> Ints:
        return np.repeat(np.arange(len(self.counts)), self.counts)

    @cached_property
    def _starts_and_counts(self) -> tuple[Ints, Ints]:
        return (np.cumsum(self.counts) - self.counts)[self._loop_of], self.counts[self._loop_of]


def usual_swing(swings: Floats) -> float:
    """Each counts by its own size, so that tremor and dots have no say."""
    return float(np.sum(swings**2) / swings.sum()) if swings.any() else 0.0


def letters_along(steps: Array, height: float) -> float:
    """From a line's steps, as x + iy. One that hardly rises or falls has none, however it trembles."""
    length = float(np.abs(steps).sum())
    return length / height / LINE_A_LETTER if height and np.abs(steps.imag).sum() > 0.2 * length else 0.0


def tilt_of(points: Array, grain: float) -> float:
    """The angle at which points, as x + iy, line up best in rows of about that `grain`. Of equals, the most level."""
    some = points[:: 1 + len(points) // 5000]
    rows = (some * np.exp(-1j * _TILTS[:, None])).imag / grain
    rows = (rows - rows.min(axis=1, keepdims=True)).astype(int)
    profiles = np.array([np.bincount(each, minlength=rows.max() + 1) for each in rows], np.float32)
    sharpness = np.sum(cv2.GaussianBlur(profiles, (9, 1), 1.5, borderType=cv2.BORDER_CONSTANT) ** 2, axis=1)
    return float(_TILTS[np.argmax(sharpness * (1 - _TILTS**2))])
