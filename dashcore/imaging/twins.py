"""Finding the parts of one mask that another repeats exactly, at any scale and slight turn."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np
from scipy.spatial import KDTree

from dashcore.base.arrays import Floats, Ints, Mask

_GRID = 16
_MOST_PIECES = 80
_LIKENESS = 0.94
"""The correlation of two pieces' small pictures, from which they are worth laying over each other."""
_LEAST_TWINS = 3
_LEAST_INTRICACY = 14
"""The length of the edge over the spread, from which a repeat is no accident. A printed letter has about 8."""
_COVERED = 0.94


class Pieces:
    """A mask's connected pieces. Number 0 stands for the whole."""

    def __init__(self, mask: Mask) -> None:
        count, parts = cv2.connectedComponents(mask.view(np.uint8))
        contours, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        x, y = np.concatenate(contours).reshape(-1, 2).T
        self.points, self.piece_of = x + 1j * y, parts[y, x]
        self.lengths = np.bincount(self.piece_of, minlength=count)
        self.lengths[0] = len(x)
        longest = np.argsort(-self.lengths, kind="stable")[:_MOST_PIECES]
        self.numbers = longest[(self.lengths[longest] > 24) | (longest == 0)]
        self.centres, self.spreads, self.tilts, self.pictures = map(
            np.array, zip(*(_measured(self.points_of([number])) for number in self.numbers), strict=True)
        )

    def points_of(self, numbers: Ints | list[int]) -> Floats:
        return self.points if 0 in numbers else self.points[np.isin(self.piece_of, numbers)]

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.points[:, None].view(float))


def _measured(points: Floats) -> tuple[complex, float, float, Floats]:
    """The centre, spread and tilt of some points x + iy, and a small picture that none of those changes."""
    offsets = points - points.mean()
    x, y, spread = offsets.real, offsets.imag, offsets.std() + 0.1
    tilt = float(x @ y / (len(x) * spread**2))
    y = y - tilt * x
    cells = [
        (each / (each.std() + 0.1 * spread) * _GRID / 5 + _GRID / 2).clip(0, _GRID - 1).astype(int) for each in (x, y)
    ]
    counts = np.bincount(cells[1] * _GRID + cells[0], minlength=_GRID**2).reshape(_GRID, _GRID)
    picture = np.sqrt(cv2.GaussianBlur(counts.astype(np.float32), (0, 0), 0.6)).ravel()
    return points.mean(), spread, tilt, (picture - picture.mean()) / (picture.std() * _GRID + 1e-9)


def repeated(ours: Pieces, theirs: Pieces) -> Mask:
    """By number, which of our pieces lie on theirs. Number 0 is True where all of ours do."""
    found = np.zeros(len(ours.lengths), bool)
    for seeds, scale, shift in _guesses(ours, theirs):
        if found[0] or found[seeds].all():
            continue
        points = ours.points_of(seeds)
        if len(points) < _LEAST_INTRICACY * min(points.std(), ours.spreads[np.isin(ours.numbers, seeds)].mean()):
            continue
        points = points[:: 1 + len(points) // 200]
        for _ in range(8):
            nearest = theirs.points[theirs.tree.query((scale * points + shift)[:, None].view(float))[1]]
            offsets = points - points.mean()
            scale = np.vdot(offsets, nearest) / np.vdot(offsets, offsets)
            shift = nearest.mean() - scale * points.mean()
        # The coarser scan's pixel, and what a darker copy adds to a line.
        reach = 1.5 * max(1, abs(scale), min(abs(scale), 1) * points.std() / 250)
        if np.mean(np.abs(scale * points + shift - nearest) < reach) > _COVERED:
            close = theirs.tree.query((scale * ours.points + shift)[:, None].view(float))[0] < reach
            covered = np.bincount(ours.piece_of, close, len(found))
            covered[0] = close.sum()
            found |= covered > _COVERED * ours.lengths
    return found


def _guesses(ours: Pieces, theirs: Pieces) -> Iterator[tuple[Ints, complex, complex]]:
    """Some of our pieces, and the map z → scale·z + shift that may lay them on their twins."""
    likeness = ours.pictures @ theirs.pictures.T
    best = np.argsort(-likeness, axis=None, kind="stable")[: min(np.count_nonzero(likeness > _LIKENESS), 300)]
    first, second = np.unravel_index(best, likeness.shape)
    if not len(best):
        return
    here, there, scales = ours.centres[first], theirs.centres[second], theirs.spreads[second] / ours.spreads[first]
    astray = np.abs((there - there[:, None]) / scales[:, None] - (here - here[:, None]))
    agree = astray < 0.5 * ours.spreads[first] + 0.1 * np.abs(here - here[:, None])
    agree &= (np.abs(np.log(scales / scales[:, None])) < 0.15) & (first > 0)
    group = agree[agree.sum(axis=1).argmax()]
    if len(set(first[group])) >= _LEAST_TWINS:
        offsets = here[group] - here[group].mean()
        scale = np.vdot(offsets, there[group]) / np.vdot(offsets, offsets)
        yield ours.numbers[first[group]], scale, there[group].mean() - scale * here[group].mean()
    for pair in np.argsort(first, kind="stable")[:4]:
        scale = scales[pair] * np.exp(1j * (theirs.tilts[second[pair]] - ours.tilts[first[pair]]))
        yield ours.numbers[first[pair : pair + 1]], scale, there[pair] - scale * here[pair]
