"""Several methods' results for one picture (rows, columns, channels), of any depth."""

from functools import reduce
from typing import NamedTuple

import cv2
import numpy as np
import pandas as pd

from dashcore.base.arrays import Array, Mask
from dashcore.pfc.contest import Contest

PSNR = "PSNR, dB"


class Attempts(NamedTuple):
    given: Array
    """What the methods had to go by."""
    rebuilt: dict[str, Array]
    truth: Array | None = None
    """Only a test has one."""
    hidden: Mask | None = None
    """The pixels of the truth that the methods did not see. By default, all."""

    @property
    def scores(self) -> pd.DataFrame:
        """A method that made no error at all has no PSNR."""
        assert self.truth is not None
        rows = [(name, psnr(self.truth, each, self.hidden)) for name, each in self.rebuilt.items()]
        table = pd.DataFrame(rows, columns=["Method", PSNR])
        return table.assign(Exact=np.isinf(table[PSNR])).replace(np.inf, np.nan)

    @property
    def contest(self) -> Contest:
        return Contest.of(self.scores.set_index("Method")[PSNR].fillna(np.inf), higher_wins=True)

    def difference(self, name: str, gain: int = 4) -> Array:
        assert self.truth is not None
        largest = reduce(cv2.max, cv2.split(cv2.absdiff(self.rebuilt[name], self.truth)))
        return cv2.convertScaleAbs(largest, alpha=gain * 255 / white_of(self.truth))


def psnr(truth: Array, rebuilt: Array, where: Mask | None = None) -> float:
    where = np.ones(truth.shape[:2], bool) if where is None else where
    total = cv2.norm(truth, rebuilt, cv2.NORM_L2SQR, where.view(np.uint8))
    squared = total / (np.count_nonzero(where) * truth.shape[2])
    return 10 * np.log10(white_of(truth) ** 2 / squared) if squared else np.inf


def white_of(picture: Array) -> float:
    return float(np.iinfo(picture.dtype).max) if picture.dtype.kind == "u" else float(np.abs(picture).max()) or 1.0


def at_depth_of(picture: Array, values: Array) -> Array:
    if picture.dtype.kind in "ui":
        values = np.clip(np.round(values), np.iinfo(picture.dtype).min, np.iinfo(picture.dtype).max)
    return values.astype(picture.dtype, order="C")
