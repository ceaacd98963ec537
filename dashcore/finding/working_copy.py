"""The small copy of a page's ink that the signature finder looks at. Its scale follows from the ink alone."""

import numpy as np

from dashcore.base.arrays import Array, Mask
from dashcore.imaging.masks import resized

LINE_WIDTH = 1.5
"""In the copy's pixels. That is about 100 dpi for a typed letter."""
_LEAST_SIDE, _LONGEST_SIDE = 160, 1500
_MOST_PIXELS = 1_400_000
_LINES_LOOKED_AT = 160


def line_width(ink: Mask) -> float:
    """The usual width of the lines, from the runs of ink along some rows and columns. Bars and blots do not count."""
    runs = []
    for lines in (ink, ink.T):
        edges = np.flatnonzero(np.diff(lines[:: 1 + len(lines) // _LINES_LOOKED_AT], prepend=False, append=False))
        runs.append(edges[1::2] - edges[::2])
    lengths = np.concatenate(runs)
    if not len(lengths):
        return 1.0
    # A run crosses its line at a slant, and so is longer than the line is wide.
    return float(lengths[lengths <= 2 * np.median(lengths) + 1].mean()) / 1.2


def working_copy(ink: Mask, zoom: float = 1.0) -> Array:
    """Bytes from 0 for paper to 255 for ink."""
    wanted = max(LINE_WIDTH / line_width(ink), _LEAST_SIDE / max(ink.shape))
    scale = zoom * min(wanted, _LONGEST_SIDE / max(ink.shape), (_MOST_PIXELS / ink.size) ** 0.5)
    return resized(ink.view(np.uint8) * np.uint8(255), scale)
