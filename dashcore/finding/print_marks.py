"""Which ink is print. It comes in words and rules, so a stray doubt takes nothing out of a signature."""

import cv2
import numpy as np

from dashcore.base.arrays import Array, Floats, Mask

_SURE = -2.5
"""Log-odds of handwriting."""
_LEAST_PRINT = 25
"""In pixels of ink, about one letter."""
_LETTER = 22
"""The greatest height of a printed letter, in pixels."""
_LINE = np.ones((1, _LETTER - 1), np.uint8)


def printed_ink(ink: Array, handwritten: Floats) -> Mask:
    """For a working copy, and the log-odds of its pixels."""
    places = np.flatnonzero(inked := ink > 0)
    amount, odds = ink.ravel()[places] / 255, handwritten[inked]
    doubted = (inked & (handwritten < 0)).view(np.uint8)
    words = cv2.connectedComponents(cv2.dilate(doubted, np.ones((3, 9), np.uint8)))[1].ravel()[places]
    sure = np.bincount(words, amount * (odds < _SURE))
    is_print = (odds < 0) & (sure > _LEAST_PRINT)[words]
    # A straight flourish looks like a rule. With no other print about, it is given the benefit of the doubt.
    straight = sum(cv2.morphologyEx(inked.view(np.uint8), cv2.MORPH_OPEN, line) for line in (_LINE, _LINE.T))
    is_lettering = is_print & (cv2.dilate(straight, np.ones((3, 3), np.uint8)).ravel()[places] == 0)
    if amount[is_lettering].sum() < _LEAST_PRINT and amount[is_print].sum() < 0.4 * amount.sum():
        return np.zeros(ink.shape, bool)

    # A letter that is partly taken for print is wholly print.
    count, parts = cv2.connectedComponents(inked.view(np.uint8))
    part, row = parts.ravel()[places], places // ink.shape[1]
    tops, bottoms = np.full(count, len(ink)), np.zeros(count, int)
    np.minimum.at(tops, part, row)
    np.maximum.at(bottoms, part, row + 1)
    share = np.bincount(part, amount * is_print)[part] / np.bincount(part, amount)[part]
    is_print |= (share > 0.4) & ((bottoms - tops)[part] < _LETTER) & (odds < 2)
    printed = np.zeros(ink.shape, bool)
    printed.ravel()[places] = is_print
    return printed
