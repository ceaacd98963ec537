"""Spreading work over the cores, or over whichever cluster `joblib.parallel_config` names."""

import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cache, partial
from typing import TypeVar

from joblib import Parallel, cpu_count, delayed
from threadpoolctl import ThreadpoolController

from dashcore.base.progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")

MANY = 2000
"""From this many items on, processes repay the second that they take to start."""
_MOST_PROCESSES = 4
"""Each holds its own copy of the libraries."""
_IDLE_SECONDS = 10
_CORES = cpu_count()

# Stopping a job kills joblib's one pool of processes, so only one job at a time may use it.
_pool = threading.Lock()
warnings.filterwarnings("ignore", r"\d+ tasks .* adjusting the input task iterator", module="joblib")
# A process that retires just as work arrives is replaced, and nothing is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs were given", module="joblib")


def map_chunks(
    function: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    progress: Progress = silent,
    doing: str = "",
    chunk: int = 32,
    shared: bool = False,
) -> Iterator[Result]:
    """`function` of each run of items, in order.

    Both may be pickled and sent elsewhere, unless the work is `shared`: it then stays on this process's threads.
    """
    progress(0.0, doing)
    chunks = [items[start : start + chunk] for start in range(0, len(items), chunk)]
    if len(chunks) <= 1:
        yield from map(function, chunks)
        return
    with (
        one_blas_thread(),
        closing(_Awaited(function)) as awaited,
        _workers(len(items), shared) as parallel,
        closing(parallel(map(delayed(awaited), chunks))) as results,
    ):
        for done, result in enumerate(results, 1):
            yield result
            progress(done / len(chunks), doing)


def map_parallel(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress = silent,
    doing: str = "",
    shared: bool = False,
) -> list[Result]:
    """`function` of each item, in order. The chunks are small enough for a few slow items to fill the cores."""
    chunk = min(1 + len(items) // (8 * _CORES), 8)
    runs = map_chunks(partial(_each, function), items, progress, doing, chunk, shared)
    return [result for run in runs for result in run]


class _Awaited:
    """joblib abandons its threads when work is stopped. One that is inside OpenCV as Python exits aborts it."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._function, self._running, self._is_closed = function, 0, False
        self._change = threading.Condition()

    def __call__(self, items: object) -> object:
        with self._change:
            if self._is_closed:
                return None
            self._running += 1
        try:
            return self._function(items)
        finally:
            with self._change:
                self._running -= 1
                self._change.notify_all()

    def __reduce__(self) -> tuple[object, ...]:
        return partial, (self._function,)

    def close(self) -> None:
        with self._change:
            self._is_closed = True
            self._change.wait_for(lambda: not self._running)


def _each(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [function(item) for item in items]


@contextmanager
def _workers(items: int, shared: bool) -> Iterator[Parallel]:
    in_order = partial(Parallel, return_as="generator", batch_size=1)
    if shared:
        yield in_order(-1, require="sharedmem")
    elif items >= MANY and _pool.acquire(blocking=False):
        try:
            # Without max_nbytes, joblib would pass large arrays, and so users' samples, through temporary files.
            yield in_order(min(_CORES, _MOST_PROCESSES), max_nbytes=None, idle_worker_timeout=_IDLE_SECONDS)
        finally:
            _pool.release()
    else:
        yield in_order(-1, prefer="threads")


def one_blas_thread() -> AbstractContextManager[object]:
    """On small matrices, or beside other busy threads, BLAS threads that wait for each other are ten times slower."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  # SciPy has a BLAS of its own, which must be loaded to be found.

    return ThreadpoolController()
