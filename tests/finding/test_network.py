import numpy as np
from scipy.ndimage import correlate, zoom

from dashcore.base.fitted import fitted_tables
from dashcore.finding.network import BLOCKS_DOWN, WEIGHTS, logits


def plain_network(ink, weights):
    def mixed(planes, table):
        return np.einsum("no,oyx->nyx", table[:, :-1], planes) + table[:, -1, None, None]

    def block(planes, table):
        filtered = [
            correlate(each, row[:9].reshape(3, 3), mode="constant") for each, row in zip(planes, table, strict=True)
        ]
        return planes + mixed(np.array(filtered), table[:, 9:]).clip(0)

    windows = np.lib.stride_tricks.sliding_window_view(np.pad(ink, 1), (4, 4))[::2, ::2]
    planes, levels = mixed(np.moveaxis(windows.reshape(*windows.shape[:2], 16), 2, 0), weights["stem"]).clip(0), []
    for level, blocks in enumerate(BLOCKS_DOWN):
        if level:
            planes = np.max([planes[:, y::2, x::2] for y, x in np.ndindex(2, 2)], axis=0)
        planes = mixed(planes, weights["widen"]) if level == 1 else planes
        for number in range(blocks):
            planes = block(planes, weights[f"down {level} {number}"])
        levels.append(planes)
    for level in (3, 2, 1, 0):
        coarse = planes if level else mixed(planes, weights["narrow"])
        context = zoom(coarse, (1, 2, 2), order=1, mode="nearest", grid_mode=True)
        planes = block(levels[level] + context, weights[f"up {level}"])
    return mixed(planes, weights["head"])


def test_the_kernels_agree_with_a_plain_network():
    ink, weights = np.random.default_rng(0).integers(0, 256, (64, 96), np.uint8), fitted_tables(WEIGHTS)
    handwritten, signed = logits(ink, weights)
    answers = [*(handwritten[y::2, x::2] for y, x in np.ndindex(2, 2)), signed]
    assert np.allclose(answers, plain_network(ink, weights), atol=1e-3)
