"""Refusing what is not writing: it would match too much, or make a reference that anyone could copy."""

import cv2
import numpy as np

from dashcore.base.arrays import Array
from dashcore.base.errors import InputError
from dashcore.imaging.masks import mask_within
from dashcore.imaging.thinning import thin
from dashcore.samples.ink import Ink, draw_ink
from dashcore.samples.motion import letters_written
from dashcore.samples.shape import Sample, Shape
from dashcore.writers.matchers.habits import letters_in
from dashcore.writers.matchers.hand_form import NO_WRITING, form_of

_DOT = "This is only a dot or a short line, which anyone could copy. Give a whole signature."
_SCRIBBLE = "This looks like a scribble or a blot, not a signature. Give a signature as it is usually written."
_SHORTEST, _LONG, _LONGEST = 1.25, 12, 40
"""The length of the line over the diagonal. Those of the public sets' real signatures run from 1.5 to 10.3."""
_LEAST_FRESH_INK = 0.35
"""The share of the line that covers no earlier part of it. Real flourishes go down to 0.63."""
_MOST_MONOTONY = 0.85
_LEAST_LETTERS = 0.5


def check_letter(sample: Sample) -> None:
    if (sample.diagonal == 0 or len(sample) < 2) if isinstance(sample, Ink) else max(sample.box_size) < 8:
        raise InputError("This is only a dot. Write a whole letter.")


def check_handwriting(sample: Sample) -> None:
    letters = letters_written(sample) if isinstance(sample, Ink) else letters_in(form_of(sample))
    if letters < _LEAST_LETTERS:
        raise InputError(NO_WRITING)


def check_signature(sample: Sample) -> None:
    _check_pen(sample) if isinstance(sample, Ink) else _check_scan(sample)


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
    goes_round_and_round = length > _LONG * ink.diagonal and _monotony(moves) > _MOST_MONOTONY
    if length > _LONGEST * ink.diagonal or is_jitter or fresh_ink < _LEAST_FRESH_INK or goes_round_and_round:
        raise InputError(_SCRIBBLE)


def _monotony(moves: Array) -> float:
    """The greatest share of the line's swings that have about the same length."""
    along, places = (np.concatenate([[0], np.cumsum(each)]) for each in (np.abs(moves), moves))
    power = np.abs(np.fft.fft(np.diff(np.interp(np.linspace(0, along[-1], 257), along, places)))) ** 2
    shares, swings = np.cumsum(power[1:128] + power[:128:-1]) / power[1:].sum(), np.arange(4, 60)
    return float((shares[(1.2 * swings).astype(int)] - shares[(0.8 * swings).astype(int) - 2]).max())


def _check_scan(shape: Shape) -> None:
    if max(shape.box_size) < 24:
        raise InputError(_DOT)
    box = mask_within(shape.box(margin=1), 400)
    hull = cv2.contourArea(cv2.convexHull(cv2.findNonZero(box.view(np.uint8))))
    length = np.count_nonzero(thin(box)) / np.hypot(*box.shape)
    if length < 0.85 * _SHORTEST:
        raise InputError(_DOT)
    if length > _LONGEST or np.count_nonzero(box) > 0.6 * hull:
        raise InputError(_SCRIBBLE)
