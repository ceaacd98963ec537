"""Getting the slow first steps done while the browser loads, and the visitor reads the home page."""

import asyncio
import gc
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from importlib import import_module

from dashcore.ui import visits
from dashcore.ui.welcome import welcome

_MODULES = (
    "ui.picker",
    "ui.questioning",
    "ui.set_picker",
    "reports.comparison",
    "recognition.similarity",
    "preparation",
)
_importing, _all_imported = threading.Lock(), threading.Event()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    warming_up = asyncio.create_task(asyncio.to_thread(_warm_up))
    doorman = asyncio.create_task(visits.see_visitors_out())
    welcome()
    yield
    doorman.cancel()
    visits.see_everyone_out()
    # Python can crash if it exits while another thread is compiling.
    await asyncio.wait([doorman, warming_up])


@contextmanager
def turn_to_import() -> Iterator[None]:
    """SciPy and scikit-learn cannot be imported from two threads at once. Until all is imported, pages take turns.

    So a first page that needs little does not wait for the rest.
    """
    if _all_imported.is_set():
        yield
        return
    with _importing:
        _import_the_basics()
        try:
            yield
        finally:
            # Streamlit collects garbage after every rerun. Going through the libraries' objects would take 0.2 s.
            gc.freeze()


@cache
def _import_the_basics() -> None:
    # Imports leave no garbage, and looking for it would take a fifth of their time.
    gc.disable()
    try:
        import_module("dashcore.ui.picker")
    finally:
        gc.enable()
    # Never undone, so that the limits which overlapping jobs set and restore cannot undo each other.
    import_module("dashcore.base.work").one_blas_thread()


def _warm_up() -> None:
    for module in _MODULES:
        with turn_to_import():
            import_module(f"dashcore.{module}")
        time.sleep(0.25)  # Locks are not fair, and a page may be waiting or about to.
    _all_imported.set()
    import_module("dashcore.preparation").prepare([])
    visits.return_memory()
