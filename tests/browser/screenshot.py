"""Renews docs/classify.png."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.driving import Visitor, serving

if __name__ == "__main__":
    with TemporaryDirectory() as home, serving(home) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=address, viewport={"width": 1280, "height": 680})
        Visitor(page).open("classify").pick("Draw").draw(
            [(130, 320), (215, 180), (310, 60), (400, 200), (470, 330), (300, 318), (150, 332)]
        )
        page.screenshot(path=Path(__file__).parents[2] / "docs" / "classify.png")
