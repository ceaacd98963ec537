"""Leaving out whatever a scan repeats from a reference. Print repeats exactly, and no hand does.

So print that the finder missed, a logo or a stamp can never add to a match.
"""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from dashcore.base.memo import remembered
from dashcore.imaging.twins import Pieces, repeated
from dashcore.samples.shape import Sample, Shape

COPY = "It is an exact copy of a reference, or print that both share. Nobody signs twice alike, so that is not counted."
PARTLY = "Part of it repeats a reference exactly, as print does, and was left out."


class Fresh(NamedTuple):
    sample: Sample
    references: list[Sample]
    """Those of which it is no copy. If there are none, there is nothing to judge by."""
    notes: list[str]


def without_repeats(sample: Sample, references: Sequence[Sample]) -> Fresh:
    if not isinstance(sample, Shape) or any(_is_the_same(sample, each) for each in references):
        return Fresh(sample, list(references), [])
    ours = _pieces(sample)
    none = np.zeros(len(ours.lengths), bool)
    twins = np.array([repeated(ours, _pieces(each)) if isinstance(each, Shape) else none for each in references])
    others = [reference for reference, is_copy in zip(references, twins[:, 0], strict=True) if not is_copy]
    notes, printed = [COPY] if twins[:, 0].any() else [], twins[~twins[:, 0]].sum(axis=0) > 0
    if not printed.any():
        return Fresh(sample, others, notes)
    box = sample.box()
    rest = box & ~printed[cv2.connectedComponents(box.view(np.uint8))[1]]
    if rest.sum() < 0.3 * box.sum():
        return Fresh(sample, [], [COPY])
    return Fresh(
        Shape(rest, sample.name, grey=sample.grey, origin=sample.origin, kind=sample.kind), others, [*notes, PARTLY]
    )


def _is_the_same(sample: Shape, reference: Sample) -> bool:
    """The very page that was enrolled is the writer's own."""
    return (
        isinstance(reference, Shape)
        and sample.digest == reference.digest
        and sample.origin.page_digest == reference.origin.page_digest
    )


@remembered
def _pieces(shape: Shape) -> Pieces:
    return Pieces(shape.box())
