"""Two photographs that scikit-learn ships, and generated damage for them."""

from functools import cache

import cv2
import numpy as np

from dashcore.base.arrays import Array, Mask
from dashcore.imaging.masks import window

PHOTOS = {"Flower": ("flower.jpg", "vultilion"), "Temple": ("china.jpg", "danielbuechele")}
"""With their photographers on Flickr, who published them under CC BY 2.0."""


@cache
def photo(name: str) -> Array:
    from sklearn.datasets import load_sample_image

    return load_sample_image(PHOTOS[name][0])


def scratches(size: tuple[int, ...], width: int) -> Mask:
    ends = np.random.default_rng(0).uniform(0.05, 0.95, (7, 2, 2)) * size[1::-1]
    return cv2.polylines(np.zeros(size[:2], np.uint8), list(ends.astype(np.int32)), False, 1, width).view(bool)


def box(size: tuple[int, ...], across: tuple[float, float], down: tuple[float, float]) -> Mask:
    mask = np.zeros(size[:2], bool)
    mask[window(size, across, down)] = True
    return mask
