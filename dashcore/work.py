"""Long work: spread over the cores, reporting as it goes."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache, partial, wraps
from typing import TypeAlias, TypeVar
from weakref import WeakKeyDictionary

from joblib import Parallel, delayed
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[float, str], None]
"""Called with the share done and what is being done. It may raise, which stops the work."""


def silent(share: float, doing: str) -> None:
    """The progress report of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Let one step of a longer job report from 0 to 1."""
    return lambda share, doing: progress(start + share * (end - start), doing)


def map_chunks(
    function: Callable[[Sequence[Item]], Result],
    items: Sequence[Item],
    progress: Progress = silent,
    doing: str = "",
    chunk: int = 32,
) -> list[Result]:
    """`function` of each run of items, in order. Threads suffice: the heavy calls release the interpreter lock."""
    progress(0.0, doing)
    chunks = [items[start : start + chunk] for start in range(0, len(items), chunk)]
    if len(chunks) <= 1:
        return [function(run) for run in chunks]
    results = []
    with one_blas_thread():
        for result in Parallel(n_jobs=-1, prefer="threads", return_as="generator")(map(delayed(function), chunks)):
            results.append(result)
            progress(len(results) / len(chunks), doing)
    return results


def map_parallel(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress = silent,
    doing: str = "",
    chunk: int = 32,
) -> list[Result]:
    """`function` of each item, in order."""
    return [result for run in map_chunks(partial(_each, function), items, progress, doing, chunk) for result in run]


def _each(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [function(item) for item in items]


def remembered(function: Callable[[Item], Result]) -> Callable[[Item], Result]:
    """Keep each result for as long as its argument lives, and no longer: a deleted sample leaves nothing behind."""
    results: WeakKeyDictionary[Item, Result] = WeakKeyDictionary()

    @wraps(function)
    def recall(item: Item) -> Result:
        if item not in results:
            results[item] = function(item)
        return results[item]

    return recall


def one_blas_thread() -> AbstractContextManager[object]:
    """On small matrices, or beside other busy threads, BLAS threads that wait for each other are ten times slower."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  # SciPy has a BLAS of its own, which must be loaded to be found.

    return ThreadpoolController()
