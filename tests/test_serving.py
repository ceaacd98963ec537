"""The real server, without a browser."""

import http.client
import sys
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.browser.driving import KEYS, server_process
from tests.making import write_files

LAX_SETTINGS = b"""
[server]
address = "0.0.0.0"
enableCORS = false
enableXsrfProtection = false
allowedHosts = ["*"]
corsAllowedOrigins = ["http://elsewhere.example"]
headless = true
"""
STAND_IN_FOR_THE_LOOK_UPS = b"""
import pathlib
from streamlit import net_util
net_util.get_external_ip = net_util.get_internal_ip = lambda: pathlib.Path("looked up").touch()
"""
STAND_IN_FOR_A_BROWSER = b"""
import http.client, pathlib, sys, urllib.parse
connection = http.client.HTTPConnection(urllib.parse.urlsplit(sys.argv[1]).netloc)
connection.request("GET", "/?" + urllib.parse.urlsplit(sys.argv[1]).query)
pathlib.Path("draft").write_text(f"{sys.argv[1]} {connection.getresponse().getheader('Set-Cookie')}")
pathlib.Path("draft").rename("opened")
"""


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """By someone whose own Streamlit settings let anyone in."""
    files = {
        ".streamlit/config.toml": LAX_SETTINGS,
        "site/sitecustomize.py": STAND_IN_FOR_THE_LOOK_UPS,
        "browser.py": STAND_IN_FOR_A_BROWSER,
    }
    home = write_files(tmp_path_factory.mktemp("home"), files)
    settings = {"PYTHONPATH": str(home / "site"), "BROWSER": f"'{sys.executable}' browser.py %s"}
    with server_process(home, opening=True, **settings) as running:
        yield home, *running


def handshake(address, **headers):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", "/_stcore/stream", headers=upgrade | {"Sec-WebSocket-Key": "A" * 22 + "=="} | headers)
        return connection.getresponse().status


def cookie_for(address, query):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", f"/{query}")
        return connection.getresponse().getheader("Set-Cookie")


def test_the_address_is_printed_and_opened_in_a_browser(started):
    home, address, process = started
    assert process.greeting.startswith(f"Shape & Stroke is at {address}/?key=")
    for _ in range(600):
        if (home / "opened").exists():
            break
        time.sleep(0.1)
    opened, cookie = (home / "opened").read_text().split(" ", 1)
    assert (cookie_for(address, KEYS[address]), "HttpOnly" in cookie) == (cookie, True)
    assert cookie_for(address, opened.removeprefix(f"{address}/")) is cookie_for(address, "?key=guess") is None


def test_no_other_site_may_connect_and_nothing_is_looked_up(started):
    home, address, _ = started
    assert handshake(address, Origin=address) == 101
    for origin in ("http://elsewhere.example", "http://unlisted.example", "http://127.0.0.1:1", "null", "http://["):
        assert handshake(address, Origin=origin) == 403
    assert handshake(address, Origin="http://rebound.example", Host="rebound.example") == 403
    assert not (home / "looked up").exists()
