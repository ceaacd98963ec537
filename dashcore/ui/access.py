"""Who may see what is stored: only the person who started the dashboard, who alone was told its key.

The key comes in the address, and is then kept in a cookie, so that bookmarks and restarts work.
"""

import os
import secrets
from contextlib import suppress
from functools import cache
from hashlib import sha256

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from dashcore.base.errors import InputError
from dashcore.base.places import data_folder
from dashcore.storage.writing import write_private

_A_YEAR = 365 * 24 * 3600
_tickets: set[str] = set()


@cache
def owners_key() -> str | None:
    """None where everyone is a guest: in a demonstration, and where nothing can be stored."""
    if os.environ.get("DASHCORE_DEMO"):
        return None
    with suppress(OSError, InputError, RuntimeError, UnicodeError):
        (path := data_folder() / "dashboard.key").parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not path.exists() or path.stat().st_size < 32:
            path.unlink(missing_ok=True)
            write_private(path, secrets.token_urlsafe(24).encode())
        return path.read_text("ascii").strip()
    return None


def ticket() -> str:
    """A key that works once. It is for the browser's command line, which other accounts on the computer can read."""
    _tickets.add(issued := secrets.token_urlsafe(24))
    return issued


def is_the_owner() -> bool:
    return _is_the_key(st.context.cookies.get(_cookie()))


def about_guests() -> str:
    advice = " If you started the dashboard, open the address that it printed." * (owners_key() is not None)
    return f"You are a guest: what you add is yours alone, and is lost when you leave or reload.{advice}"


def greet_a_guest() -> None:
    """Once, and over the page, where it moves nothing."""
    if not (is_the_owner() or st.session_state.get("is greeted")):
        st.session_state["is greeted"] = True
        st.toast(about_guests(), icon=":material/person:", duration="long")


def key_into_a_cookie(app: ASGIApp) -> ASGIApp:
    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or (given := (request := HTTPConnection(scope)).query_params.get("key")) is None:
            return await app(scope, receive, send)
        rest = request.url.remove_query_params("key")
        answer = RedirectResponse(f"/{rest.path.lstrip('/')}{'?' * bool(rest.query)}{rest.query}", 303)
        if (key := owners_key()) and (_is_the_key(given) or given in _tickets):
            _tickets.discard(given)
            answer.set_cookie(_cookie(), key, _A_YEAR, httponly=True, secure=request.url.scheme == "https")
        return await answer(scope, receive, send)

    return admit


def _is_the_key(given: object) -> bool:
    key = owners_key()
    return key is not None and isinstance(given, str) and secrets.compare_digest(given.encode(), key.encode())


def _cookie() -> str:
    """A browser keeps one set of cookies for all ports, so each key has a name of its own."""
    return f"shape-and-stroke-{sha256(str(owners_key()).encode()).hexdigest()[:8]}"
