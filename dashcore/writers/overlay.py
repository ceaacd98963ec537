"""Two samples laid over each other, as the method that compared them saw them."""

import numpy as np

from dashcore.arrays import Floats
from dashcore.ink import Ink
from dashcore.shape import Sample
from dashcore.writers import paper, pen, scans
from dashcore.writers.matcher import Method


def aligned(
    questioned: Sample, reference: Sample, method: Method
) -> tuple[Floats, Floats, Floats, tuple[Floats, Floats]]:
    """Matched points (pairs, 2) of both, how much each pair differs where 1 is usual, and both samples for drawing.

    In the last, pen strokes end in a row of NaN, and pictures are loose points.
    """
    if not (isinstance(questioned, Ink) and isinstance(reference, Ink)):
        ours, theirs, differences = (paper if method == "paper" else scans).aligned(questioned, reference)
        whole = (ours, theirs) if method == "paper" else (ours, scans.pattern(reference).points)
        return ours, theirs, differences, whole
    if method == "paper":
        ours, theirs, differences = paper.aligned(questioned, reference)
        return ours, theirs, differences, (_lifted(ours, questioned), _lifted(theirs, questioned))
    return *pen.aligned(questioned, reference), (
        _lifted(questioned.points, questioned),
        _lifted(reference.points, reference),
    )


def _lifted(points: Floats, ink: Ink) -> Floats:
    return np.insert(points, [stroke.stop for stroke in ink.strokes], np.nan, axis=0)
