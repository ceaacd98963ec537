"""A scanned signature as points along its strokes, each with a description of its surroundings.

It is first brought to a standard size, so that the scanner's resolution has no say.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter

from dashcore.base.arrays import Array, Floats, Mask, levelling
from dashcore.base.memo import remembered
from dashcore.imaging.gradients import by_direction
from dashcore.imaging.masks import resized
from dashcore.imaging.thinning import thin
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.shape import Sample, Shape

_RADIUS = 110
"""The ink's root mean square distance from its centre, in pixels of the standard size."""
_CANVAS = np.array([288, 160])
_SPREAD = np.array([56, 26])
_APART = 0.35
"""Width and height vary apart from each other, so each is brought this far to a standard of its own."""
_DIRECTIONS = 8
_CELL, _MOST_POINTS = 6, 400
_PATCH_STEPS = (4, 10)
_UNIT = 40
_TURN_BINS = 24


@dataclass(frozen=True)
class Pattern:
    points: Floats
    """Spread along the thinned strokes, in standard size and place."""
    places: Floats
    """The same points in the signature's box, from 0 to 1."""
    patches: Floats
    """(2, points, features): the directions of the strokes near each point, and farther round it."""
    density: Floats
    surroundings: Floats
    widths: Floats
    """At each point: logarithms of how much ink lies near it and farther round it, and of the line's width."""
    layout: Floats
    """The directions of the strokes on a coarse grid."""
    turns: Floats
    slant: Floats
    line_width: float
    size: float
    """Logarithms, in the scan's own pixels."""
    scale: float
    """The logarithm of its millimetres for a pixel, or NaN."""
    is_drawn: bool


def strokes_of(sample: Sample) -> Mask:
    """Pen data is drawn."""
    return draw_ink(sample, 450, 3) if isinstance(sample, Ink) else sample.box()


@remembered
def pattern(sample: Sample) -> Pattern:
    mask = strokes_of(sample)
    moments = cv2.moments(np.pad(mask, 2).view(np.uint8))
    radius = math.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"]) + 0.5
    zoom = min(_RADIUS / radius, 1200 / max(mask.shape))
    soft = cv2.GaussianBlur(np.pad(resized(_darkness(sample, mask), zoom), 4), (0, 0), 0.6)
    ink = soft > np.maximum(cv2.dilate(soft, np.ones((5, 5), np.uint8)) // 2, soft.max() // 8)
    skeleton = thin(ink)
    skeleton = skeleton if skeleton.any() else ink
    pixels = cv2.findNonZero(skeleton.view(np.uint8)).reshape(-1, 2)

    centre, level = pixels.mean(axis=0), levelling(pixels, 0.6)
    stretch = _SPREAD / (((pixels - centre) @ level).std(axis=0) + 0.5)
    linear = level * stretch**_APART * np.sqrt(stretch.prod()) ** (1 - _APART)
    planes = _direction_planes(skeleton, centre, linear)
    placed = (pixels - centre) @ linear + _CANVAS / 2
    chosen = np.unique((placed // _CELL).astype(int) @ [1, 1000], return_index=True)[1]
    chosen = chosen[:: math.ceil(len(chosen) / _MOST_POINTS)]

    x, y = pixels[chosen].T
    near, on_the_line = (cv2.GaussianBlur(each.astype(np.float32), (0, 0), 2.3)[y, x] for each in (soft, skeleton))
    widths = np.log(near / 255 / on_the_line + 0.05)
    coarse = cv2.resize(_blurred(planes, 8), (_CANVAS // 16).tolist(), interpolation=cv2.INTER_NEAREST_EXACT)
    return Pattern(
        ((placed[chosen] - _CANVAS / 2) / _UNIT).astype(np.float32),
        (pixels[chosen] - 4) / (np.array(soft.shape[::-1]) - 8),
        np.stack([_patches(planes, placed[chosen], step) for step in _PATCH_STEPS]),
        np.log(near / 255 + 0.02),
        np.log(cv2.GaussianBlur(soft, (0, 0), 4.5)[y, x] / 255 + 0.02),
        widths,
        _root_shares(coarse.ravel()),
        *_edge_directions(ink),
        float(np.median(widths)) - math.log(zoom),
        math.log(radius),
        math.nan if isinstance(sample, Ink) or not sample.mm_per_pixel else math.log(sample.mm_per_pixel),
        isinstance(sample, Ink),
    )


def _darkness(sample: Sample, mask: Mask) -> Array:
    """Grey levels tell a line's width to less than a pixel. The darkest ink is 255, whatever the pen."""
    darkness = ~sample.grey if isinstance(sample, Shape) and sample.kind == "signature" else mask * np.uint8(255)
    return cv2.convertScaleAbs(darkness, alpha=255 / max(np.quantile(darkness[mask], 0.95), 1))


def _root_shares(amounts: Floats) -> Floats:
    """Of unit length along the last axis, so that no common value drowns the rare ones."""
    return np.sqrt(np.maximum(amounts, 0) / (amounts.sum(axis=-1, keepdims=True) + 1e-9), dtype=np.float32)


def _direction_planes(skeleton: Mask, centre: Floats, linear: Floats) -> Floats:
    """(rows, columns, directions) at half the canvas's size: the strokes, sorted by the way that they run."""
    mapping = 2 * np.column_stack([linear.T, _CANVAS / 2 - centre @ linear])
    soft = cv2.GaussianBlur(skeleton.astype(np.float32), (0, 0), max(0.8, 0.3 / np.abs(np.diag(linear)).min()))
    large = cv2.warpAffine(soft, mapping, (2 * _CANVAS).tolist())
    picture = cv2.GaussianBlur(cv2.resize(large, _CANVAS.tolist(), interpolation=cv2.INTER_AREA), (0, 0), 0.9)
    planes = by_direction(cv2.Sobel(picture, -1, 1, 0), cv2.Sobel(picture, -1, 0, 1), _DIRECTIONS, np.pi)
    return cv2.resize(planes, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _blurred(planes: Floats, sigma: float) -> Floats:
    return cv2.GaussianBlur(planes, (0, 0), sigma / 2)


def _patches(planes: Floats, points: Floats, step: int) -> Floats:
    around = points[:, None] + step * (np.indices((3, 3)).reshape(2, -1).T - 1)
    places = ((around - 0.5) / 2).astype(np.float32)
    values = cv2.remap(_blurred(planes, 0.55 * step), places[..., 0], places[..., 1], cv2.INTER_LINEAR)
    return _root_shares(values.reshape(len(points), -1))


def _edge_directions(ink: Mask) -> tuple[Floats, Floats]:
    """How often each pair of directions meets along the edge (Bulacu and Schomaker's hinge), and each one."""
    contours = cv2.findContours(ink.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    edges = [each for each in contours if len(each) > 20] or contours
    points, lengths = np.concatenate(edges).reshape(-1, 2) @ np.array([1, 1j]), np.array([len(edge) for edge in edges])
    length, start = np.repeat(lengths, lengths), np.repeat(np.cumsum(lengths) - lengths, lengths)
    along = np.arange(len(points)) - start

    def shifted(values: Array, steps: int) -> Array:
        return values[start + (along + steps) % length]

    def bins(legs: Array, turn: float) -> Array:
        return (np.angle(legs) / turn * _TURN_BINS // 1).astype(int) % _TURN_BINS

    smooth = np.array([1, 2, 3, 2, 1]) @ np.array([shifted(points, steps) for steps in range(-2, 3)])
    pairs = bins(shifted(smooth, 14) - smooth, 2 * np.pi) * _TURN_BINS + bins(smooth - shifted(smooth, -14), 2 * np.pi)
    hinge = np.bincount(pairs, minlength=_TURN_BINS**2).reshape(_TURN_BINS, -1)
    slant = np.bincount(bins(shifted(smooth, 7) - smooth, np.pi), minlength=_TURN_BINS)
    turns, slant = (gaussian_filter(each.astype(float), 0.65, mode="wrap").ravel() for each in (hinge, slant))
    return _root_shares(turns), _root_shares(slant)
