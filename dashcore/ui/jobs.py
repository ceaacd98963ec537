"""Long work on a thread of its own, so that it survives clicks and page changes and can be cancelled."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, wait
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import streamlit as st

from dashcore.base.progress import Progress
from dashcore.ui import visits

Result = TypeVar("Result")

_QUICK_SECONDS = 0.5

_common: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_turns: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
_handing_out = threading.Lock()


class Job:
    def __init__(self, request: Hashable, work: Callable[[Progress], Any]) -> None:
        self.request = request
        self.future: Future[Any] = Future()
        self.share, self.doing = 0.0, "Starting"
        self.cancelled = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self.cancelled = True

    def _report(self, share: float, doing: str) -> None:
        if self.cancelled:
            raise CancelledError
        self.share, self.doing = share, doing

    def _run(self, work: Callable[[Progress], Any]) -> None:
        try:
            self.future.set_result(work(self._report))
        except Exception as error:
            self.future.set_exception(error)


def run(name: str, request: Hashable, work: Callable[[Progress], Result]) -> Result | None:
    """The result of `work`, or None while a progress bar stands in for it. A new `request` replaces the old job.

    `work` must not touch the visitor's state. Its errors are raised here, on the page.
    """
    job = _jobs().get(name)
    if job is None or job.request != request:
        forget(name)
        job = _jobs()[name] = Job(request, work)
        wait([job.future], _QUICK_SECONDS)
    if job.cancelled:
        st.info("Cancelled.")
        st.button("Start again", key=f"restart {name}", type="primary", on_click=forget, args=(name,))
    elif job.future.done():
        return job.future.result()
    else:
        _watch(name)
    return None


def in_common(request: Hashable, work: Callable[[Progress], Result]) -> Callable[[Progress], Result]:
    """For work on nobody's own samples: it is done once, and its result lives for as long as any visitor holds it."""

    def once(progress: Progress) -> Result:
        with _handing_out:
            turn = _turns.setdefault(request, threading.Lock())
        while not turn.acquire(timeout=_QUICK_SECONDS):
            progress(0, "Waiting for the same work, begun a moment ago")
        try:
            if (result := _common.get(request)) is None:
                result = _common[request] = work(progress)
            return result
        finally:
            turn.release()

    return once


def forget(name: str) -> None:
    if job := _jobs().pop(name, None):
        job.cancel()


def forget_all(starting_with: str = "") -> None:
    """Results can hold samples, which must not outlive their deletion."""
    for name in [name for name in _jobs() if name.startswith(starting_with)]:
        forget(name)


def _jobs() -> dict[str, Job]:
    if "jobs" not in st.session_state:
        visits.current().on_leaving.callback(_cancel_all, st.session_state.setdefault("jobs", {}))
    return st.session_state["jobs"]


def _cancel_all(jobs: dict[str, Job]) -> None:
    while jobs:
        jobs.popitem()[1].cancel()


@st.fragment(run_every=0.5)
def _watch(name: str) -> None:
    """Streamlit keeps arguments and callbacks for long after, so the job, which holds samples, is looked up by name."""
    job = _jobs().get(name)
    if job is None or job.future.done() or job.cancelled:
        st.rerun()
    st.progress(min(job.share, 1.0), job.doing)
    st.button("Cancel", key=f"cancel {name}", on_click=_cancel, args=(name,))


def _cancel(name: str) -> None:
    if job := _jobs().get(name):
        job.cancel()
