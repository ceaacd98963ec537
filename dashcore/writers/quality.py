"""Refusing what is not a signature: it would match too much, or make a reference that anyone could copy."""

import cv2
import numpy as np

from dashcore.base.errors import InputError, naming
from dashcore.imaging.masks import crop
from dashcore.imaging.thinning import thin
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.shape import Sample, Shape
from dashcore.writers.scans import strokes_of

_DOT = "This is only a dot or a short line, which anyone could copy. Give a whole signature."
_SCRIBBLE = "This looks like a scribble or a blot, not a signature. Give a signature as it is usually written."
_SHORTEST, _LONGEST = 1.25, 25
"""The length of the line over the diagonal."""


def check_sample(sample: Sample, is_letter: bool) -> None:
    with naming(sample.name):
        if not is_letter:
            _check_pen(sample) if isinstance(sample, Ink) else _check_scan(sample)
        elif (
            (sample.diagonal == 0 or len(sample) < 2)
            if isinstance(sample, Ink)
            else max(crop(strokes_of(sample))[0].shape) < 8
        ):
            raise InputError("This is only a dot. Write a whole letter.")


def _check_pen(ink: Ink) -> None:
    moves = (np.diff(ink.points, axis=0) @ [1, 1j])[np.diff(ink.stroke) == 0]
    length = np.abs(moves).sum()
    if len(ink) < 8 or length <= _SHORTEST * ink.diagonal:
        raise InputError(_DOT)
    if length < 4 * ink.diagonal:
        return
    onward = (moves[1:] * np.conj(moves[:-1])).real.sum() / (np.abs(moves[1:] * moves[:-1]).sum() + 1e-300)
    is_jitter = len(ink) > 60 and onward < 0.2
    fresh_ink = np.count_nonzero(draw_ink(ink, 200, 3)) / (4 * 188 * length / np.ptp(ink.points, axis=0).max())
    if length > _LONGEST * ink.diagonal or is_jitter or fresh_ink < 0.7:
        raise InputError(_SCRIBBLE)


def _check_scan(shape: Shape) -> None:
    box, _ = crop(strokes_of(shape), margin=1)
    if max(box.shape) < 24:
        raise InputError(_DOT)
    hull = cv2.contourArea(cv2.convexHull(cv2.findNonZero(box.view(np.uint8))))
    length = np.count_nonzero(thin(box)) / np.hypot(*box.shape)
    if length < 0.85 * _SHORTEST:
        raise InputError(_DOT)
    if length > _LONGEST or np.count_nonzero(box) > 0.6 * hull:
        raise InputError(_SCRIBBLE)
