"""Keeping what was worked out about a sample."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary, ref

Item = TypeVar("Item")
Result = TypeVar("Result")


def remembered(function: Callable[[Item], Result]) -> Callable[[Item], Result]:
    """Keep each result for as long as its argument lives, and no longer: a deleted sample leaves nothing behind."""
    results: WeakKeyDictionary[Item, Result] = WeakKeyDictionary()

    @wraps(function)
    def recall(item: Item) -> Result:
        if item not in results:
            results[item] = function(item)
        return results[item]

    return recall


def remembered_together(function: Callable[[Sequence[Item]], Result]) -> Callable[[Sequence[Item]], Result]:
    """The same for a function of several items. Its result goes as soon as any of them does."""
    results: dict[tuple[int, ...], tuple[Result, list[ref[Item]]]] = {}

    @wraps(function)
    def recall(items: Sequence[Item]) -> Result:
        key = tuple(map(id, items))
        if (kept := results.get(key)) is None:
            kept = results[key] = function(items), [ref(item, lambda _: results.pop(key, None)) for item in items]
        return kept[0]

    return recall
