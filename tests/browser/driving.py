"""Starting the real server, and using its pages as a person would."""

import asyncio
import mimetypes
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from playwright import async_api
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
ANOTHER_MACHINE = "laptop.test"
BUSY = '[data-test-script-state="running"], [data-test-script-state="initial"], [class*="st-key-cancel"]'
NOTE_THE_SOCKET = """
window.WebSocket = class extends WebSocket {
  constructor(...settings) {
    super(...settings);
    window.lastSocket = this;
    this.addEventListener("message", () => { this.askedAt = null; });
  }
  send(message) { this.askedAt ??= Date.now(); super.send(message); }
};
"""
IS_BUSY = "(busy) => !!document.querySelector(busy) || Date.now() - (window.lastSocket?.askedAt ?? 0) < 5000"
"""A server that is short of processor time may be slow even to say that it has begun."""
KEYS = {}
"""For each server's address, the query that it printed for its owner."""


def browser_path():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--use-fake-device-for-media-stream"]
    # Under this name, the browser treats our own server as it would one on another machine.
    flags.append(f"--host-resolver-rules=MAP {ANOTHER_MACHINE} 127.0.0.1")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path(), args=flags)


@contextmanager
def serving(home, *options, **settings):
    with server_process(home, *options, **settings) as (address, _):
        yield address


@contextmanager
def server_process(home, *options, script=None, opening=False, **environment):
    """The dashboard, or another Streamlit `script` under the same settings for privacy."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "dashcore", "serve", "--port", str(port), *options]
    command += [] if opening else ["--no-browser"]
    if script:
        settings = ["server.headless=true", "server.address=127.0.0.1", "browser.gatherUsageStats=false"]
        command[2:] = ["streamlit", "run", script, f"--server.port={port}", *(f"--{each}" for each in settings)]
    variables = os.environ | {"DASHCORE_HOME": str(home)} | environment
    process = subprocess.Popen(command, cwd=home, env=variables, stdout=subprocess.PIPE, text=True)
    try:
        address = f"http://127.0.0.1:{port}"
        for _ in range(3000 if script else 0):
            with socket.socket() as probe:
                if process.poll() is not None or probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.02)
        process.greeting = "" if script else process.stdout.readline()
        KEYS[address] = "".join(re.findall(r"\?key=\S+", process.greeting))
        yield address, process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(20)
        process.kill()
        process.stdout.close()


class Visitor:
    def __init__(self, page, key=""):
        self.page, self._key = page, key
        page.add_init_script(NOTE_THE_SOCKET)

    def lose_the_connection(self):
        """For a moment, as when a tablet sleeps."""
        with self.page.expect_websocket():
            self.page.evaluate("lastSocket.close()")
        return self.settle()

    def settle(self):
        """Until nothing has been running for a moment."""
        self.page.get_by_role("heading", level=1).wait_for()
        quiet = 0
        for _ in range(1500):
            self.page.wait_for_timeout(80)
            quiet = 0 if self.page.evaluate(IS_BUSY, BUSY) else quiet + 1
            if quiet == 5:
                return self
        raise TimeoutError("The page stayed busy.")

    def open(self, path):
        self.page.goto(f"/{path}{self._key}")
        return self.settle()

    def go(self, section, title, wait=True):
        """Through the menu, which keeps the visitor's state."""
        self.page.get_by_role("banner").get_by_text(section, exact=True).click()
        self.page.locator("a:visible").get_by_text(title, exact=True).first.click()
        self.page.get_by_role("heading", level=1, name=title).wait_for()
        return self.settle() if wait else self

    def press(self, name, role="button", number=0):
        self.page.get_by_role(role, name=name).nth(number).click()
        return self.settle()

    def pick(self, name):
        self.page.get_by_role("radio", name=name, exact=True).first.click()
        return self.settle()

    def click_text(self, text):
        self.page.get_by_text(text).first.click()
        return self.settle()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.click()
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option).first.click()
        return self.settle()

    def fill(self, label, text):
        self.page.get_by_role("textbox", name=label).first.fill(text)
        self.page.keyboard.press("Tab")
        return self.settle()

    def upload(self, files, number=0):
        payloads = [
            {
                "name": name,
                "mimeType": mimetypes.guess_type(name)[0] or "application/octet-stream",
                "buffer": data.encode() if isinstance(data, str) else data,
            }
            for name, data in files.items()
        ]
        self.page.locator("input[type=file]").nth(number).set_input_files(payloads)
        self.page.wait_for_timeout(300)
        return self.settle()

    def download(self, name):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=name).first.click()
        return started.value.path().read_bytes()

    def on_pad(self, points):
        """From the pad's own units, in which it is 400 high, to the screen."""
        box = self.page.get_by_role("img", name="Drawing pad").bounding_box()
        return [(box["x"] + x * box["height"] / 400, box["y"] + y * box["height"] / 400) for x, y in points]

    def draw(self, *strokes, steps=8):
        for stroke in strokes:
            first, *rest = self.on_pad(stroke)
            self.page.mouse.move(*first)
            self.page.mouse.down()
            for point in rest:
                self.page.mouse.move(*point, steps=steps)
            self.page.mouse.up()
        return self.settle()

    def sign(self, ink, every=4, width=500):
        """In the recording's own rhythm, which a busy machine would otherwise upset."""
        device, start = self.page.context.new_cdp_session(self.page), time.time()
        places = self.on_pad((ink.points - ink.points.min(axis=0)) * width / (ink.x.max() - ink.x.min()) + 50)
        for stroke in ink.strokes:
            numbers = range(len(ink))[stroke][::every]
            for number in numbers:
                kind = {numbers[0]: "mousePressed", numbers[-1]: "mouseReleased"}.get(number, "mouseMoved")
                x, y = places[number]
                button = {"button": "left", "buttons": int(kind != "mouseReleased"), "clickCount": 1}
                event = {"type": kind, "x": x, "y": y, "timestamp": start + ink.t[number], **button}
                device.send("Input.dispatchMouseEvent", event)
        return self.settle()

    def dash(self, points):
        """A stroke whose points all come within a frame or two, as a quick pen's do."""
        device, places = self.page.context.new_cdp_session(self.page), self.on_pad(points)
        kinds = ["mousePressed", *["mouseMoved"] * (len(places) - 2), "mouseReleased"]
        pen = {"button": "left", "buttons": 1, "clickCount": 1, "pointerType": "pen"}
        events = [{"type": kind, "x": x, "y": y, **pen} for kind, (x, y) in zip(kinds, places, strict=True)]

        # Playwright's own calls each wait for a frame.
        async def all_at_once():
            session = async_api.CDPSession(device._impl_obj)
            await asyncio.gather(*(session.send("Input.dispatchMouseEvent", each) for each in events))

        device._sync(all_at_once())
        return self.settle()

    def drag_on_the_page(self, start, end, by_touch=False):
        """Between two places of the page under review, as shares of its width and height."""
        (picture := self.page.get_by_role("img", name="Your page")).scroll_into_view_if_needed()
        box = picture.bounding_box()
        first, last = ({"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in (start, end))
        if by_touch:
            device = self.page.context.new_cdp_session(self.page)
            for kind, points in (("touchStart", [first]), ("touchMove", [last]), ("touchEnd", [])):
                device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            self.page.mouse.move(**first)
            self.page.mouse.down()
            self.page.mouse.move(**last, steps=4)
            self.page.mouse.up()
        return self.settle()

    def click_cell(self, x, row, row_height, clicks=1):
        """Tables are painted on a canvas. `x` is in pixels from the first one's left edge."""
        place = {"x": x, "y": 36 + row_height * (row + 0.5)}
        self.page.locator(".dvn-scroller").first.click(position=place, click_count=clicks, delay=30)
        return self.settle()

    def click_point(self, chart, number=0):
        (point := self.page.locator(f'[class*="st-key-{chart}"] .scatterlayer .point').nth(number)).evaluate(
            "(point) => point.scrollIntoView({block: 'center'})"
        )
        box = point.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.mouse.move(x, y, steps=3)
        self.page.wait_for_timeout(200)
        self.page.mouse.click(x, y)
        return self.settle()

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()
        return self

    @property
    def text(self):
        return self.page.locator("body").inner_text().replace("\u2060", "")
