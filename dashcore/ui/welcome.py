"""Telling the person who started the dashboard where it is. Streamlit does not open a browser for an `st.App`."""

import threading
import webbrowser

import streamlit as st

_EVERY_INTERFACE = (None, "", "0.0.0.0", "::")


def welcome() -> None:
    """For when the server starts. Its port listens by then, so the browser's request is answered."""
    address = _address()
    print(f"Shape & Stroke is at {address} (press Ctrl+C here to stop it)", flush=True)
    if not st.get_option("server.headless"):
        # Some browsers' commands return only when their window is closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _address() -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = "localhost" if st.get_option("server.address") in _EVERY_INTERFACE else st.get_option("server.address")
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{path}"
