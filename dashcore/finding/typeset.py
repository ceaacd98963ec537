"""Print among lines of handwriting. The network leans to print for a neat hand too, so whole lines are judged."""

import cv2
import numpy as np

from dashcore.base.arrays import Floats, Ints, Mask

_SURE = -4.5
"""The mean log-odds of handwriting, below which a line is print."""
_GRAIN = 4


def typeset(boxes: Ints, odds: Floats) -> Mask:
    """For pieces of ink, by their left, top, width and height, and their log-odds of handwriting."""
    left, top, width, height = boxes.T
    letters = (odds < 0) & (height > 4)
    if not letters.any():
        return letters
    middles = (top + height // 2) // _GRAIN, (left + width // 2) // _GRAIN
    cores = np.zeros((middles[0].max() + 1, middles[1].max() + 1), np.uint8)
    for x, y, across, down in boxes[letters].tolist():
        corners = np.array([[x - down, y + 0.35 * down], [x + across + down, y + 0.65 * down]]) // _GRAIN
        cv2.rectangle(cores, *corners.astype(int).tolist(), 1, cv2.FILLED)
    count, lines = cv2.connectedComponents(cores)
    line_of, sizes = lines[middles][letters], np.clip(width / height, 1, 8)[letters]
    # A word too short to tell goes with the rest of what looks like print.
    sums, lengths = np.bincount(line_of, sizes * odds[letters], count), np.bincount(line_of, sizes, count)
    with_the_rest = (sums + 4 * np.average(odds[letters], weights=sizes)) / (lengths + 4)
    is_print = (with_the_rest < _SURE) & (sums < 0.7 * _SURE * lengths)
    reach = 2 * int(0.7 * np.median(height[letters]) / _GRAIN) + 1
    return (odds < 0.5) & cv2.dilate(is_print.view(np.uint8)[lines], np.ones((reach, reach), np.uint8)).view(bool)[
        middles
    ]
