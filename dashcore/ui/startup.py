"""Getting the slow first steps done while the visitor reads the home page."""

import threading
from functools import cache
from importlib import import_module

_MODULES = (
    "dashcore.ui.picker",
    "dashcore.recognition.builtin",
    "dashcore.charts.report",
    "dashcore.ui.workspace",
    "dashcore.recognition.similarity",
    "dashcore.ui.writers",
)
_importing = threading.Lock()


@cache
def warm_up() -> None:
    threading.Thread(target=_prepare, daemon=True).start()


def import_libraries() -> None:
    """Under a lock, as SciPy and scikit-learn cannot be imported from two threads at once."""
    with _importing:
        _import_once()


@cache
def _import_once() -> None:
    for module in _MODULES:
        import_module(module)
    # Never undone, so that the limits which overlapping jobs set and restore cannot undo each other.
    import_module("dashcore.work").one_blas_thread()


def _prepare() -> None:
    """Train the first model, and have Numba compile or load its kernels."""
    import_libraries()
    import dashcore
    from dashcore.samples.signatures import signature
    from dashcore.writers.matcher import profile_of

    dashcore.builtin_model("geometric")
    first, second = signature(0, 0), signature(0, 1)
    dashcore.reconstruct(first)
    profile_of([first, second]).distances(first)
    dashcore.shape_distances([first, second])
