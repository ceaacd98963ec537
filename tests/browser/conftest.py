import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driving import ANOTHER_MACHINE, KEYS, Visitor, browser_path, chromium, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if browser_path() is None:
        advice = "No browser on PATH. Install Chromium, for example with: apt-get install chromium"
        pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home")) as address:
        yield address


@pytest.fixture
def visit(browser):
    """Opens a page as a new visitor. No test may leave an exception on it, or try to reach another host."""
    visitors, foreign = [], []

    def note_foreign(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", ANOTHER_MACHINE, None):
            foreign.append(request.url)

    def open_page(address, path="", is_the_owner=True, **options):
        context = browser.new_context(
            base_url=address, viewport={"width": 1300, "height": 1400}, permissions=["camera"], **options
        )
        stack.callback(context.close)
        context.on("request", note_foreign)
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("console", lambda message: "Content Security Policy" in message.text and foreign.append(message.text))
        visitors.append(Visitor(page, KEYS.get(address, "") * is_the_owner))
        return visitors[-1].open(path)

    with ExitStack() as stack:
        yield open_page
        assert not foreign
        assert not any(each.page.get_by_test_id("stException").count() for each in visitors)
