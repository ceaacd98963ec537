"""Telling the person who started the dashboard where it is. Streamlit does not open a browser for an `st.App`."""

import threading
import webbrowser

import streamlit as st

from dashcore.ui import access
from dashcore.ui.network import network_address

_EVERY_INTERFACE = (None, "", "0.0.0.0", "::")


def welcome() -> None:
    """For when the server starts. Its port listens by then, so the browser's request is answered."""
    address, key = _address(), access.owners_key()
    query = f"?key={key}" if key else ""
    print(f"Shape & Stroke is at {address}{query} (press Ctrl+C here to stop it)", flush=True)
    if others := network_address():
        guests = address.replace("localhost", others, 1)
        owners = f", or {guests}{query} for your own gallery" * bool(key)
        print(f"On a tablet, open {guests} as a guest{owners}. Accept its certificate once.", flush=True)
    if not st.get_option("server.headless"):
        # Some browsers' commands return only when their window is closed.
        opened = f"{address}?key={access.ticket()}" if key else address
        threading.Thread(target=webbrowser.open, args=(opened,), daemon=True).start()


def _address() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = "localhost" if st.get_option("server.address") in _EVERY_INTERFACE else st.get_option("server.address")
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{path}"
