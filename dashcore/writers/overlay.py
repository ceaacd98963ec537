"""Two samples laid over each other, as the method that compared them saw them."""

from dashcore.base.arrays import Floats, lifted
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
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
        return ours, theirs, differences, (lifted(ours, questioned.stroke), lifted(theirs, questioned.stroke))
    whole = lifted(questioned.points, questioned.stroke), lifted(reference.points, reference.stroke)
    return *pen.aligned(questioned, reference), whole
