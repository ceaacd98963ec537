"""Long work: spread over the cores, reporting as it goes."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from joblib import Parallel, delayed

Item = TypeVar("Item")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[float, str], None]
"""Called with the share done and what is being done. It may raise, which stops the work."""


def silent(share: float, doing: str) -> None:
    """The progress report of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Let one step of a longer job report from 0 to 1."""
    return lambda share, doing: progress(start + share * (end - start), doing)


def map_parallel(
    function: Callable[[Item], Result],
    items: Sequence[Item],
    progress: Progress = silent,
    doing: str = "",
    chunk: int = 32,
) -> list[Result]:
    """`function` of each item, in order. Threads suffice: the heavy calls release the interpreter lock."""
    progress(0.0, doing)
    if len(items) <= chunk:
        return _map(function, items)
    tasks = (delayed(_map)(function, items[start : start + chunk]) for start in range(0, len(items), chunk))
    results: list[Result] = []
    for finished in Parallel(n_jobs=-1, prefer="threads", return_as="generator", batch_size=1)(tasks):
        results += finished
        progress(len(results) / len(items), doing)
    return results


def _map(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [function(item) for item in items]
