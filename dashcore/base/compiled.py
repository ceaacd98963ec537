"""Compiling the few loops that NumPy cannot express."""

from collections.abc import Callable
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Never `parallel`, which aborts when two threads call it on macOS. Threads run kernels side by side instead."""

    def decorate(function: Function) -> Function:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # With a read-only install and no home folder, there is nowhere to keep the result.
            return njit(nogil=True, **options)(function)

    return decorate
