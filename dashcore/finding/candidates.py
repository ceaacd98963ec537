"""Groups of handwritten ink that may each be one signature."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from scipy.special import expit

from dashcore.base.arrays import Array, Floats, Ints
from dashcore.finding.network import Logits

CELL = 2
"""The side of a cell, in pixels of the working copy."""
_INKED = 60
_GAPS = ((0, 0), (3, 1), (7, 1), (11, 3), (17, 3), (25, 5), (37, 11), (61, 25))
"""In cells, across and down. Pieces of ink with less between them are grouped, once for each pair."""
_LEAST_INK = 40
_MOST_CANDIDATES = 600


class Writing(NamedTuple):
    """A page's ink on a grid of cells, and a list of the cells that hold handwriting."""

    hand: Floats
    printed: Floats
    """The amounts of each kind of ink, (rows, columns)."""
    rows: Ints
    columns: Ints
    pieces: Ints
    """The connected piece that each listed cell is part of."""
    sums: Floats
    """(listed cells, 4): its ink; and that ink times its chance of being handwritten, of being signed, and itself."""


class Candidate(NamedTuple):
    cells: Ints
    """Places in the list of cells."""
    first_gap: int
    last_gap: int
    """It is a group at these of the gaps, and at those between."""
    is_cut: bool
    """Whether it was parted from writing above or below."""


def writing_in(ink: Array, logits: Logits) -> Writing:
    y, x = np.divmod(np.flatnonzero(ink >= _INKED), ink.shape[1])
    amount, handwritten, grid = ink[y, x] / 255, expit(logits.handwritten[y, x]), logits.signed.shape
    cell_of, is_hand = y // CELL * grid[1] + x // CELL, handwritten > 0.5
    printed, hand = (
        np.bincount(cell_of, amount * each, logits.signed.size).reshape(grid) for each in (~is_hand, is_hand)
    )
    cells, place = np.unique(cell_of[is_hand], return_inverse=True)
    amount, signed = amount[is_hand], expit(logits.signed.ravel()[cell_of[is_hand]])
    sums = np.stack([np.bincount(place, amount * each) for each in (1, handwritten[is_hand], signed, amount)], axis=1)
    pieces = cv2.connectedComponents((hand > 0).view(np.uint8))[1].ravel()[cells]
    # Crumbs, and what is only just handwriting, would chain groups together.
    inks, sure = np.bincount(pieces, sums[:, 0]), np.bincount(pieces, sums[:, 1])
    kept = ((inks > 3) & (sure > 0.62 * inks))[pieces]
    rows, columns = np.divmod(cells[kept], grid[1])
    return Writing(np.asarray(hand), np.asarray(printed), rows, columns, pieces[kept], sums[kept])


def candidates_in(writing: Writing) -> list[Candidate]:
    """Each distinct group, at gaps from none to wide, and each line of writing within one. The largest come first."""
    if not len(writing.rows):
        return []
    rows, columns, ink = writing.rows - writing.rows.min(), writing.columns - writing.columns.min(), writing.sums[:, 0]
    solid = np.zeros((rows.max() + 1, columns.max() + 1), np.uint8)
    solid[rows, columns] = 1
    found: dict[bytes, Candidate] = {}
    for gap, (across, down) in enumerate(_GAPS):
        group_of = cv2.connectedComponents(cv2.dilate(solid, np.ones((down + 1, across + 1))))[1][rows, columns]
        for group in np.flatnonzero(np.bincount(group_of, ink) >= _LEAST_INK):
            whole = np.flatnonzero(group_of == group)
            for cells in [whole] if whole.tobytes() in found else _with_its_lines(writing, whole):
                before = found.get(cells.tobytes(), Candidate(cells, gap, gap, cells is not whole))
                found[cells.tobytes()] = before._replace(last_gap=gap)
    return sorted(found.values(), key=lambda each: -ink[each.cells].sum())[:_MOST_CANDIDATES]


def _with_its_lines(writing: Writing, cells: Ints) -> Iterator[Ints]:
    """Signatures one above the other often touch. A piece that lies mostly on one side goes there whole."""
    yield cells
    rows, ink, pieces = writing.rows[cells], writing.sums[cells, 0], writing.pieces[cells]
    row, depth = valley(rows, ink)
    if depth > 0.4:
        share_above = np.bincount(pieces, ink * (rows < row))[pieces] / np.bincount(pieces, ink)[pieces]
        above = np.where(np.abs(share_above - 0.5) > 0.3, share_above > 0.5, rows < row)
        if min(ink[above].sum(), ink[~above].sum()) >= _LEAST_INK:
            yield from _with_its_lines(writing, cells[above])
            yield from _with_its_lines(writing, cells[~above])


def valley(places: Ints, ink: Floats) -> tuple[int, float]:
    """Where ink thins out most between two masses of it, and by what share of the lesser one's peak."""
    profile = np.convolve(np.bincount(places - places.min(), ink), [1, 2, 3, 2, 1])[2:-2]
    before = np.cumsum(profile) / profile.sum()
    peaks = np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])
    depths = (1 - profile / peaks) * (np.abs(before - 0.5) < 0.35)
    return int(places.min() + depths.argmax()), float(depths.max())


def box_of(writing: Writing, cells: Ints) -> tuple[int, int, int, int]:
    """Left, top, right and bottom, in cells."""
    rows, columns = writing.rows[cells], writing.columns[cells]
    return int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1
