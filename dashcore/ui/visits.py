"""Giving back the memory that a visitor holds, once they have left.

Streamlit drops a session's state and uploads only when some later visitor leaves. Hurrying that takes parts of it that
are not a stable API. If they change, nobody present loses anything: the memory is just held for longer.
"""

import asyncio
import ctypes
import gc
import logging
import sys
import time
from contextlib import ExitStack

import streamlit as st
from streamlit.runtime import Runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

_LOOK_EVERY_SECONDS = 1


class Visit:
    def __init__(self) -> None:
        self.on_leaving = ExitStack()
        self.last_seen = time.monotonic()


_by_session: dict[str, Visit] = {}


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
    except Exception:
        logging.getLogger(__name__).exception("With this Streamlit, the memory of visitors who leave is freed late.")


def see_everyone_out() -> None:
    while _by_session:
        _by_session.popitem()[1].on_leaving.close()


def _seconds_away(runtime: Runtime, session: str) -> float:
    if runtime.is_active_session(session):
        _by_session[session].last_seen = time.monotonic()
    return time.monotonic() - _by_session[session].last_seen


def _close(runtime: Runtime, session: str) -> None:
    # Streamlit's loop holds on to the session that it served last, so that one must be emptied as well.
    # `clear` would keep the widgets' callbacks, and the samples that they refer to.
    if info := runtime._session_mgr.get_session_info(session):
        type(state := info.session.session_state).__init__(state)
    runtime.close_session(session)


def return_memory() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    # glibc keeps freed memory for later use unless it is asked for it.
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
