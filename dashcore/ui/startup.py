"""Getting the slow first steps done while the browser loads, and the visitor reads the home page."""

import asyncio
import gc
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module

from dashcore.ui import visits
from dashcore.ui.welcome import welcome

_MODULES = (
    "ui.picker",
    "ui.set_picker",
    "ui.workspace",
    "ui.questioning",
    "reports.comparison",
    "recognition.similarity",
    "preparation",
)
_importing = threading.Lock()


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


def import_libraries() -> None:
    """Under a lock, as SciPy and scikit-learn cannot be imported from two threads at once."""
    with _importing:
        _import_once()


@cache
def _import_once() -> None:
    for module in _MODULES:
        import_module(f"dashcore.{module}")
    # Never undone, so that the limits which overlapping jobs set and restore cannot undo each other.
    import_module("dashcore.base.work").one_blas_thread()
    # Streamlit collects garbage after every rerun. Going through the libraries' objects would take 0.2 s each time.
    gc.freeze()


def _warm_up() -> None:
    import_libraries()
    import_module("dashcore.preparation").prepare([])
    visits.return_memory()
