"""Keeping what was worked out about a sample."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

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
