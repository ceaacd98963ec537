"""Telling signatures from notes, dates, logos and parts of signatures, by their form and their surroundings."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np
from scipy.special import expit

from dashcore.base.arrays import Floats, Ints, Mask
from dashcore.finding.candidates import Candidate, Writing, box_of, valley

_LEAST_RATING = 0.38
_LEAST_IF_LIKELY = 0.06
"""For nearly all the handwriting of a page, and for what is like three or more signatures on it, as on a card."""


def measures_of(writing: Writing, candidates: Sequence[Candidate]) -> Floats:
    """A row for each of one or more candidates."""
    boxes = np.array([box_of(writing, each.cells) for each in candidates])
    ink, handwritten, signed, dense = np.array([writing.sums[each.cells].sum(axis=0) for each in candidates]).T
    return np.column_stack(
        [
            np.log([ink, *(boxes[:, 2:] - boxes[:, :2]).T, 1.01 - handwritten / ink, 1.02 - signed / ink]).T,
            *(signed / ink, dense / ink, signed / (signed.max() + 1e-9), ink / writing.hand.sum()),
            [each[1:] for each in candidates],
            [_form(writing, each.cells, box) for each, box in zip(candidates, boxes, strict=True)],
            *_surroundings(writing, boxes, ink),
            *_layout(writing, boxes),
        ]
    )


def _form(writing: Writing, cells: Ints, box: Ints) -> list[float]:
    rows, columns, ink = writing.rows[cells] - box[1], writing.columns[cells] - box[0], writing.sums[cells, 0]
    picture = np.zeros((box[3] - box[1] + 2, box[2] - box[0] + 2), np.float32)
    picture[rows + 1, columns + 1] = ink
    moments, inked = cv2.moments(picture), picture > 0
    across, down, together = (moments[name] / moments["m00"] for name in ("mu20", "mu02", "mu11"))
    long, short = (across + down) / 2 + np.hypot((across - down) / 2, together) * np.array([1, -1]) + 0.5
    by_piece = np.bincount(writing.pieces[cells], ink) / ink.sum()
    crossings = [np.count_nonzero(each[1:] > each[:-1]) / each.shape[1] for each in (inked, inked.T)]
    return [
        *np.log([long, short, down + 0.5, *crossings, np.count_nonzero(by_piece), by_piece @ by_piece]),
        together / (long * short) ** 0.5 / (1 + abs(together) / (long * short) ** 0.5),
        float(np.mean(ink > 3.9)),
        float(ink.mean()),
        valley(rows, ink)[1],
        float(np.mean(~inked.any(axis=0))),
    ]


def _surroundings(writing: Writing, boxes: Ints, own: Floats) -> list[Floats]:
    """What other handwriting and what print lie in and beside each box, and where on the page it is."""
    (left, top, right, bottom), (rows, columns) = boxes.T, writing.hand.shape
    hand, printed = cv2.integral(writing.hand), cv2.integral(writing.printed)

    def total(sums: Floats, x0: Ints, y0: Ints, x1: Ints, y1: Ints) -> Floats:
        x0, x1, y0, y1 = x0.clip(0, columns), x1.clip(0, columns), y0.clip(0, rows), y1.clip(0, rows)
        return np.maximum(sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0], 0)

    middle, start, end = (top + bottom) // 2, 0 * left, 0 * left + max(rows, columns)
    beside = [(left - 30, top, left, bottom), (right, top, right + 30, bottom)]
    near = [*beside, (left, top - 15, right, top), (left, bottom, right, bottom + 15)]
    far = [(left, top - 60, right, top - 15), (left, bottom + 15, right, bottom + 60)]
    return [
        np.sqrt(np.maximum(total(hand, *boxes.T) / own - 1, 0)),
        *(np.log1p(3 * total(hand, *box) / own) for box in near),
        *(np.log1p(total(printed, *box) / 30) for box in [(left, top, right, bottom), *near, *far]),
        *(total(printed, start, a, end, b) / (printed[-1, -1] + 300) for a, b in ((start, middle), (middle, end))),
        np.full(len(own), np.log1p(printed[-1, -1] / 100)),
        (right - left) / columns,
        (bottom - top) / rows,
        np.log1p(top / 20),
    ]


def _layout(writing: Writing, boxes: Ints) -> list[Floats]:
    """How each box lies among the words and rules of the print, in heights of a printed letter."""
    stats = cv2.connectedComponentsWithStats((writing.printed > 0).view(np.uint8))[2][1:]
    x, y, width, height = stats[:, :4].T
    is_word = (height >= 3) & (height <= 16) & (stats[:, 4] > 0.3 * width * height) & (width < 15 * height)
    letter = float(np.mean([*height[is_word], *[6] * 5]))
    left, top, right, bottom = (boxes.T[..., None] / letter).astype(np.float32)
    is_rule = (width > 6 * letter) & (stats[:, 4] < 3 * width)
    (x0, y0, x1, y1), rules = (np.array([x, y, x + width, y + height])[:, each] / letter for each in (is_word, is_rule))
    middle, lengths = (top + bottom) / 2, x1 - x0
    in_its_columns = (x1 > left - 2) & (x0 < right + 2)
    above = np.where(in_its_columns & (y1 < middle), top - y1, 20).min(axis=1, initial=20)[:, None]
    below = np.where(in_its_columns & (y0 > middle), y0 - bottom, 20).min(axis=1, initial=20)[:, None]
    line_above, line_below = np.abs(top - y1 - above) < 0.8, np.abs(y0 - bottom - below) < 0.8
    on_a_rule = (rules[2] > left) & (rules[0] < right) & (rules[3] > middle) & (rules[1] < bottom + 2)
    total = lengths.sum() + 30
    return [
        *np.log([right - left, bottom - top])[..., 0],
        *np.log(np.maximum([above, below], -1) + 2)[..., 0],
        *(np.log1p(line @ lengths / 3) for line in (line_above, line_below, (y1 > top) & (y0 < bottom))),
        *(np.log1p((line & in_its_columns) @ lengths / 3) for line in (line_above, line_below)),
        np.log1p((y0 > bottom) @ lengths / 10),
        np.log1p((y1 < top) @ lengths / 10),
        (y1 < top) @ lengths / total,
        on_a_rule.any(axis=1),
    ]


def ratings(measures: Floats, weights: Mapping[str, Floats]) -> Floats:
    """From 0 to 1, how well each candidate is expected to cover one signature and nothing else."""
    hidden = np.tanh(measures @ weights["hidden"][:, :-1].T + weights["hidden"][:, -1])
    return expit(hidden @ weights["rating"][0, :-1] + weights["rating"][0, -1])


def signatures_among(writing: Writing, candidates: Sequence[Candidate], rated: Floats) -> list[Candidate]:
    """The best candidates that share no ink, and of which none lies mostly within another."""
    boxes = np.array([box_of(writing, each.cells) for each in candidates])
    ink, sides = np.array([writing.sums[each.cells, 0].sum() for each in candidates]), boxes[:, 2:] - boxes[:, :2]
    areas, sizes = sides.prod(axis=1), np.log(np.column_stack([ink, sides]))
    chosen: list[int] = []
    taken = np.zeros(len(writing.rows), bool)

    def choose(eligible: Mask) -> None:
        # Where a whole and its part are rated about alike, the whole is the safer guess.
        for place in sorted(np.flatnonzero(eligible).tolist(), key=lambda place: -rated[place] * ink[place] ** 0.3):
            shared = np.minimum(boxes[chosen, 2:], boxes[place, 2:]) - np.maximum(boxes[chosen, :2], boxes[place, :2])
            is_nested = shared.clip(0).prod(axis=1) > 0.6 * np.minimum(areas[chosen], areas[place])
            if not (is_nested.any() or taken[candidates[place].cells].any()):
                chosen.append(place)
                taken[candidates[place].cells] = True

    choose(rated >= _LEAST_RATING)
    if not chosen:
        choose((rated >= _LEAST_IF_LIKELY) & (ink > 0.75 * writing.hand.sum()))
    elif len(chosen) >= 3:
        stands_apart = np.array([each.last_gap >= 5 and not each.is_cut for each in candidates])
        is_alike = np.abs(sizes - np.median(sizes[chosen], axis=0)).max(axis=1) < 0.6
        choose((rated >= _LEAST_IF_LIKELY) & stands_apart & is_alike)
    return [candidates[place] for place in chosen]
