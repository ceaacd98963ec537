"""Laying one drawing over another. Points are x + iy."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.imaging.masks import mask_within
from dashcore.imaging.outline import line_width_of
from dashcore.imaging.thinning import thin

Freedom: TypeAlias = Literal["size", "stretch", "any"]
"""Beside moving and turning: one size; a width and a height; or any affine map."""
_SIDE = 160
_ROUGH, _FINE, _STARTS, _ROUNDS = 40, 110, 6, 12


class Laid(NamedTuple):
    model: int
    mapping: Floats
    """(3, 2): from the model's x, y and 1 to the target's x and y."""
    misfit: float
    """The mean distance between the two, over the target's size."""

    def applied(self, points: Array) -> Array:
        return _mapped(points, self.mapping)


def lines_of(box: Mask, is_drawn: bool = False) -> Array:
    """The middle of a drawn line, or the edge of a solid, in the box's own pixels."""
    small = np.pad(mask_within(box, _SIDE), 1)
    pixels = small.view(np.uint8)
    lines = small > cv2.erode(pixels, None) if not is_drawn and line_width_of(pixels) is None else thin(small)
    return (
        (np.argwhere(lines if lines.any() else small) - 0.5) @ [1j, 1] * max(box.shape) / (max(small.shape) - 2)
        - 0.5
        - 0.5j
    )


def distances_to(points: Array, others: Array) -> Floats:
    """From each point to the nearest of the others."""
    return np.abs(points[:, None] - others).min(axis=1)


def laid_over(models: Sequence[Array], target: Array, turns: Sequence[float], mirrored: bool, freedom: Freedom) -> Laid:
    """The model that fits best, by iterated closest points from the best few starts. Of equals, the first turn wins."""
    theirs, poses = _some(target, _ROUGH), [(turn, flip) for flip in (1, -1)[: 1 + mirrored] for turn in turns]
    starts = [
        Laid(number, mapping, _misfit(_mapped(ours, mapping), theirs) * (1 + 0.002 * place))
        for number, ours in enumerate(_some(model, _ROUGH) for model in models)
        for place, mapping in enumerate(_start(ours, theirs, *pose, freedom) for pose in poses)
    ]
    best = sorted(starts, key=lambda start: start.misfit)[:_STARTS]
    fits = (_refined(_some(models[start.model], _FINE), _some(target, _FINE), start, freedom) for start in best)
    return min(fits, key=lambda laid: laid.misfit)


def _some(points: Array, most: int) -> Array:
    return points[np.linspace(0, len(points) - 1, min(most, len(points))).astype(int)]


def _rows(points: Array) -> Floats:
    return np.column_stack([points.real, points.imag, np.ones(len(points))])


def _mapped(points: Array, mapping: Floats) -> Array:
    return _rows(points) @ mapping @ [1, 1j]


def _mapping(across: complex, down: complex, ours: Array, theirs: Array) -> Floats:
    """With where one step across and one step down go. It brings the centres together."""
    shift = theirs.mean() - across * ours.real.mean() - down * ours.imag.mean()
    return np.array([across, down, shift])[:, None].view(float)


def _start(ours: Array, theirs: Array, turn: float, flip: int, freedom: Freedom) -> Floats:
    facing = np.exp(1j * turn)
    seen, floor = theirs / facing, 0.03 * ours.std() + 1e-9
    width, height = seen.real.std() / (ours.real.std() + floor), seen.imag.std() / (ours.imag.std() + floor)
    if freedom == "size":
        width = height = theirs.std() / (ours.std() + 1e-9)
    return _mapping(flip * width * facing, 1j * height * facing, ours, theirs)


def _misfit(ours: Array, theirs: Array) -> float:
    apart = np.abs(ours[:, None] - theirs)
    return float(apart.min(axis=0).mean() + apart.min(axis=1).mean()) / 2 / (3 * float(theirs.std()) + 1e-9)


def _refined(ours: Array, theirs: Array, start: Laid, freedom: Freedom) -> Laid:
    mapping = start.mapping
    for number in range(_ROUNDS):
        apart = np.abs(_mapped(ours, mapping)[:, None] - theirs)
        starts, ends = np.append(ours, ours[apart.argmin(axis=0)]), np.append(theirs[apart.argmin(axis=1)], theirs)
        if number >= _ROUNDS // 3:  # A tail or a handle must not pull the rest aside.
            gaps = np.append(apart.min(axis=1), apart.min(axis=0))
            starts, ends = (each[gaps <= np.quantile(gaps, 0.8)] for each in (starts, ends))
        across, down, _ = np.linalg.lstsq(_rows(starts), ends)[0]
        if freedom != "any":
            flip = -1 if np.linalg.det(mapping[:2]) < 0 else 1
            facing = np.exp(1j * np.angle(flip * across * starts.real.var() - 1j * down * starts.imag.var()))
            width, height = flip * (across / facing).real, (down / facing).imag
            if freedom == "size":
                width = height = np.average([width, height], weights=[starts.real.var() + 1e-9, starts.imag.var()])
            across, down = flip * width * facing, 1j * height * facing
        mapping = _mapping(across, down, starts, ends)
    return Laid(start.model, mapping, _misfit(_mapped(ours, mapping), theirs))
