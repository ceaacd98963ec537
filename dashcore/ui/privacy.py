"""The dashboard talks to no other site: none may connect to it, and its pages load nothing from one."""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dashcore.ui.access import key_into_a_cookie

POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'; frame-ancestors 'self'"


def _own_pages_only(app: ASGIApp) -> ASGIApp:
    """Streamlit would ask a service on the internet whether a foreign origin is this computer's public address."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_own_origin(Headers(scope=scope)):
            await app(scope, receive, send)
        else:
            refusal = WebSocketClose() if scope["type"] == "websocket" else PlainTextResponse("Forbidden", 403)
            await refusal(scope, receive, send)

    return guarded


def _is_own_origin(headers: Headers) -> bool:
    if len(origins := headers.getlist("origin")) != 1:
        return not origins
    try:
        return urlsplit(origins[0]).netloc == headers.get("host") or origins[0] in st.get_option(
            "server.corsAllowedOrigins"
        )
    except ValueError:
        return False


def _this_host_only(app: ASGIApp) -> ASGIApp:
    async def with_policy(scope: Scope, receive: Receive, send: Send) -> None:
        async def add_header(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Content-Security-Policy", POLICY)
            await send(message)

        await app(scope, receive, add_header)

    return with_policy


MIDDLEWARE = [Middleware(_own_pages_only), Middleware(_this_host_only), Middleware(key_into_a_cookie)]
