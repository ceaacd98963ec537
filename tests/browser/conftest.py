import os
import shutil
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import Visitor, serving

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        advice = "No browser on PATH. Install Chromium, for example with: apt-get install chromium"
        pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)
    flags = ["--disable-background-networking", "--disable-component-update", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor. No test may leave an exception on it, or try to reach another host."""
    visitors, foreign = [], []

    def note_foreign(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            foreign.append(request.url)

    def open_page(address, path="", **options):
        context = browser.new_context(
            base_url=address, viewport={"width": 1300, "height": 1400}, permissions=["camera"], **options
        )
        stack.callback(context.close)
        context.on("request", note_foreign)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: "Content Security Policy" in message.text and foreign.append(message.text))
        visitors.append(Visitor(page))
        return visitors[-1].open(path)

    with ExitStack() as stack:
        yield open_page
        assert not foreign
        assert not any(each.page.get_by_test_id("stException").count() for each in visitors)
