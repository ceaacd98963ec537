"""What a visitor holds on the server, and giving it back once they have left.

Streamlit does neither as we need it. It empties a session's caches at the briefest loss of the connection, and
drops the session's state and uploads only when some later visitor leaves.
"""

import asyncio
import ctypes
import gc
import os
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

_LOOK_EVERY_SECONDS = 1
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Visit:
    def __init__(self) -> None:
        self.on_leaving = ExitStack()
        self.last_seen = time.monotonic()

    @cached_property
    def folder(self) -> Path:
        """This visitor's alone."""
        directory = tempfile.TemporaryDirectory(prefix="shape-and-stroke-", ignore_cleanup_errors=True)
        return Path(self.on_leaving.enter_context(directory))


_by_session: dict[str, Visit] = {}


def are_guests() -> bool:
    """Where others can reach the server, no visitor may see what is stored, or what another visitor brings."""
    return bool(os.environ.get("DASHCORE_DEMO")) or st.get_option("server.address") not in _LOOPBACK


def current() -> Visit:
    context = get_script_run_ctx()
    assert context is not None
    return _by_session.setdefault(context.session_id, Visit())


def note_page(title: str) -> None:
    before, turns = st.session_state.get("page turns", ("", 0))
    st.session_state["page turns"] = title, turns + (title != before)


def page_turns() -> int:
    """How often the visitor has gone to another page."""
    return st.session_state["page turns"][1]


async def see_visitors_out() -> None:
    """For as long as the server runs, on its event loop."""
    runtime = Runtime.instance()
    # Streamlit no longer finds a session whose time is up, so it is closed just before.
    patience = max(st.get_option("server.disconnectedSessionTTL") - 3 * _LOOK_EVERY_SECONDS, _LOOK_EVERY_SECONDS)
    try:
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            if gone := [session for session in list(_by_session) if _seconds_away(runtime, session) > patience]:
                for session in gone:
                    _by_session.pop(session).on_leaving.close()
                    _close(runtime, session)
                # Their jobs need a moment to stop.
                asyncio.get_running_loop().call_later(5, return_memory)
    finally:
        for visit in list(_by_session.values()):
            visit.on_leaving.close()


def _seconds_away(runtime: Runtime, session: str) -> float:
    if runtime.is_active_session(session):
        _by_session[session].last_seen = time.monotonic()
    return time.monotonic() - _by_session[session].last_seen


def _close(runtime: Runtime, session: str) -> None:
    # Streamlit's loop holds on to the session that it served last, so that one must be emptied as well.
    # `clear` would keep the widgets' callbacks, and the samples that they refer to.
    if info := runtime._session_mgr.get_session_info(session):
        SessionState.__init__(info.session.session_state)
    runtime.close_session(session)


def return_memory() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    # glibc keeps freed memory for later use unless it is asked for it.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
