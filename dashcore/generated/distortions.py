"""Deliberate damage to a sample, to see what a descriptor or a classifier withstands."""

import cv2
import numpy as np
from numpy.random import Generator

from dashcore.base.arrays import Array, Floats, circle, rotation
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Shape


def transformed(shape: Shape, degrees: float = 0, scale: float = 1, shear: float = 0) -> Shape:
    """Sheared along x, then turned clockwise and scaled, on a canvas that holds all of it."""
    if (degrees, scale, shear) == (0, 1, 0):
        return shape
    box = shape.box(margin=3)
    linear = scale * np.array([[1, 0], [-shear, 1]]) @ rotation(np.radians(degrees))
    right, bottom = box.shape[1] - 1, box.shape[0] - 1
    corners = np.array([[0, 0], [right, 0], [0, bottom], [right, bottom]]) @ linear
    size = np.ceil(np.ptp(corners, axis=0)).astype(int) + 1
    mapping = np.column_stack([linear.T, -corners.min(axis=0)])
    return _from_levels(cv2.warpAffine(box.astype(np.float32), mapping, size.tolist()), shape)


def roughened(shape: Shape, amount: float, rng: Generator) -> Shape:
    """With a ragged edge: pixels move at random by about `amount` times the shape's size."""
    if amount == 0:
        return shape
    reach = amount * max(shape.box().shape)
    box = shape.box(margin=int(3 * reach) + 2)
    rows, columns = box.shape
    grain = max(rows, columns) / 32
    coarse = rng.normal(0, reach, (int(rows / grain) + 2, int(columns / grain) + 2, 2)).astype(np.float32)
    places = cv2.resize(coarse, (columns, rows)) + np.indices((columns, rows), np.float32).T
    return _from_levels(cv2.remap(box.astype(np.float32), places[..., 0], places[..., 1], cv2.INTER_LINEAR), shape)


def occluded(shape: Shape, share: float, rng: Generator) -> Shape:
    """With `share` of its pixels hidden behind a straight edge that comes from a random side."""
    mask = shape.box()
    rows, columns = np.nonzero(mask)
    angle = rng.uniform(0, 2 * np.pi)
    depth = columns * np.cos(angle) + rows * np.sin(angle)
    hidden = depth < np.quantile(depth, share)
    mask[rows[hidden], columns[hidden]] = False
    return Shape(mask, shape.name)


def _from_levels(levels: Array, original: Shape) -> Shape:
    mask = levels > levels.max() / 2
    return Shape(mask, original.name) if mask.any() else original


def turned_ink(ink: Ink, degrees: float, _: Generator) -> Ink:
    return _moved(ink, ink.points @ rotation(np.radians(degrees)))


def shaken_ink(ink: Ink, percent: float, rng: Generator) -> Ink:
    return _moved(ink, ink.points + rng.normal(0, percent / 200 * ink.diagonal, ink.points.shape))


def cut_ink(ink: Ink, percent: float, rng: Generator) -> Ink:
    """With that share of its points hidden on one side."""
    depths = ink.points @ circle(rng.uniform(size=1))[0]
    kept = depths <= np.quantile(depths, 1 - percent / 100)
    if not np.ptp(ink.points[kept], axis=0).any():
        return ink
    return Ink.from_channels(
        {name: each[kept] for name, each in ink.channels.items()}, (ink.stroke + np.cumsum(~kept))[kept]
    )


def _moved(ink: Ink, points: Floats) -> Ink:
    return Ink.from_channels(ink.channels | {"x": points[:, 0], "y": points[:, 1]}, ink.stroke, ink.name)
