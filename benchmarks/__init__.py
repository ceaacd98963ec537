"""The protocols behind docs/results.md. Run `python -m benchmarks DATA_FOLDER [NAME ...]`."""

import time
from collections.abc import Callable, Iterator
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

Figures: TypeAlias = Iterator[tuple[str, float]]
Result = TypeVar("Result")


def percent(flags: ArrayLike) -> float:
    return 100 * float(np.mean(np.asarray(flags)))


def timed(job: Callable[[], Result]) -> tuple[float, Result]:
    start = time.perf_counter()
    result = job()
    return time.perf_counter() - start, result
