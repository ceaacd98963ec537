"""Writing among objects: printed or handwritten words, bare or on a card."""

from collections.abc import Sequence

import cv2
import numpy as np

from dashcore.base.arrays import Array
from dashcore.finding.rulers import upright
from dashcore.imaging.blobs import Blob, blobs_of, linked, neighbours, typical
from dashcore.imaging.masks import reaching_the_border

_MOST_CARDS = 40


def cards_among(blobs: Sequence[Blob], grey: Array) -> list[list[Blob]]:
    """Rectangles, cut or drawn, that hold writing. Where they are most of the parts, they are the specimens."""
    boxes = [blob for blob in blobs[:_MOST_CARDS] if blob.sides[1] > 20 and blob.is_rectangular]
    cards = [[blob] for blob in boxes if _holds_writing(upright(blob, grey, -2 - round(0.06 * blob.sides[1])))]
    return cards if 2 * len(cards) <= len(blobs) else []


def writing_among(blobs: Sequence[Blob]) -> list[list[Blob]]:
    """The marks of each label, which are small or fine beside the objects."""
    letters, seeds = [*filter(_could_be_a_letter, blobs)], [*filter(_is_a_seed, blobs)]
    are_seeds = len(seeds) > max(10, len(letters))
    usual = typical(seeds if are_seeds else blobs)
    close = ((a, b) for a, b in neighbours(letters, letters, 0.7) if _follow_on(a, b))
    words = [
        _with_its_line(word, blobs, usual)
        for word in linked(letters, close)
        if (_is_a_caption(word, blobs) if usual.is_line else _is_a_word(word, usual, are_seeds))
        and not _is_broken_off(word, blobs)
    ]
    marks = list(dict.fromkeys(mark for word in words for mark in word))
    return linked(marks, ((word[0], mark) for word in words for mark in word))


def _could_be_a_letter(blob: Blob) -> bool:
    if blob.size <= 5 or blob.is_plump:
        return False
    return blob.is_line or (blob.thickness < 0.4 * blob.size and blob.solidity < 0.8)


def _is_a_seed(blob: Blob) -> bool:
    return blob.size > 5 and blob.is_plump


def _follow_on(*pair: Blob) -> bool:
    lower, higher = sorted(min(blob.size, 2 * blob.sides[1] + 0.5 * blob.size) for blob in pair)
    return pair[0].is_within(0.5 * lower, pair[1]) and higher < 4 * lower


def _is_a_caption(marks: Sequence[Blob], blobs: Sequence[Blob]) -> bool:
    """Among drawn lines, writing may be what is sought. So it must be far smaller than a figure, or than several."""
    heights = sorted((blob.sides[1] for blob in blobs[:10] for _ in range(3 if blob.is_closed else 1)), reverse=True)
    return len(marks) >= 3 and max(mark.size for mark in marks) < 0.35 * heights[2] and _run_in_a_row(marks)


def _is_a_word(marks: Sequence[Blob], usual: Blob, among_seeds: bool) -> bool:
    stroke = 2 * sum(mark.area for mark in marks) / sum(mark.edge for mark in marks)
    is_small, is_many = max(mark.size for mark in marks) < 0.45 * usual.size, len(marks) >= 3
    is_low = among_seeds or max(mark.sides[1] for mark in marks) < 0.6 * usual.size
    is_joined_up = any(mark.edge > 4.5 * mark.size for mark in marks)
    is_fine = stroke < (0.6 if among_seeds else 0.2) * usual.thickness and max(m.thickness for m in marks) < 4 * stroke
    is_a_numeral = marks[0].is_line and marks[0].size < 0.3 * usual.size
    is_a_row = is_low and (is_many or (is_joined_up and marks[0].is_line)) and _run_in_a_row(marks)
    return (is_small and is_many) or (is_fine and (is_a_numeral or is_a_row))


def _run_in_a_row(marks: Sequence[Blob]) -> bool:
    shorter, longer = sorted(cv2.minAreaRect(np.concatenate([mark.contour for mark in marks]))[1])
    return longer > 1.5 * shorter


def _is_broken_off(marks: Sequence[Blob], blobs: Sequence[Blob]) -> bool:
    """A loose stalk or feeler lies right at its object."""
    hosts = (blob for blob in blobs if blob.size > 2 * marks[0].size and blob not in marks)
    return any(host.is_within(0.04 * host.size, marks[0]) for host in hosts)


def _with_its_line(word: list[Blob], blobs: Sequence[Blob], usual: Blob) -> list[Blob]:
    """With its full stop, an l, the dot of an i, and the words that follow."""
    left, top, width, height = cv2.boundingRect(np.concatenate([mark.contour for mark in word]))
    thickest, right, line = max(mark.thickness for mark in word), left + width, list(word)
    level = [blob for blob in blobs if top - 0.45 * height <= blob.top <= top + 1.45 * height - blob.height]
    for blob in sorted(level, key=lambda blob: abs(blob.left - left)):
        is_near = left - height - blob.width < blob.left < right + height
        if is_near and blob.thickness < 1.5 * thickest and not (blob.is_plump and blob.size > 0.6 * usual.size):
            left, right = min(left, blob.left), max(right, blob.left + blob.width)
            line.append(blob)
    return line


def _holds_writing(inside: Array) -> bool:
    level, dark = cv2.threshold(inside, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    if not 0.02 < dark.mean() < 0.4 or np.median(inside) - level < 30:
        return False
    free = dark.view(bool) & ~reaching_the_border(dark.view(bool))
    marks = [blob for blob in blobs_of(free) if blob.size > 0.12 * len(inside)]
    return sum(map(_could_be_a_letter, marks)) >= max(3, 0.7 * len(marks))
