"""How soon the pages answer, beside an empty Streamlit app in the same run."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser

from benchmarks import Figures
from benchmarks.browser import arrive, waited
from dashcore.base.arrays import Floats
from dashcore.generated.signatures import signature
from tests.browser.driving import Visitor, chromium, serving

_EMPTY_APP = """
import streamlit as st
st.title("Empty")
st.write(st.slider("Value", 0, 100))
"""
_REPEATS = 7
Action = Callable[[Visitor], object]


def _slide(name: str) -> Action:
    return lambda visitor: visitor.page.get_by_role("slider", name=name).first.press("ArrowRight")


def _draw_afresh(points: Floats, steps: int) -> Action:
    def draw(visitor: Visitor) -> None:
        if visitor.page.locator("polyline").count():
            visitor.press("Clear")
        visitor.draw(points, steps=steps)

    return draw


_SIGNATURE = signature(0, 9).points[::6]
_sign = _draw_afresh(_SIGNATURE - _SIGNATURE.min(axis=0) + 50, steps=1)
_sketch = _draw_afresh(np.array([(120, 320), (300, 60), (480, 320), (145, 328)]), steps=8)


_ACTIONS: dict[str, tuple[str, Action]] = {
    "Classify, a stroke": ("classify", _sketch),
    "Present, a stroke": ("present", _sketch),
    "Find similar, a stroke": ("find_similar", _sketch),
    "Features, a slider": ("features", _slide("Rotate")),
    "Reconstruct, a slider": ("reconstruct", _slide("Nodes")),
    "Reconstruct, a stroke": ("reconstruct", _sign),
    "Repair, a slider": ("repair", _slide("Points in a gap")),
    "Rebuild pictures, a slider": ("rebuild_pictures", _slide("Look closely: left to right")),
    "Playground, a slider": ("playground", _slide("Exponent s")),
    "Identify, a stroke": ("identify", _sign),
    "Verify, a stroke": ("verify", _sign),
    "Evaluate, a slider": ("evaluate", _slide("Threshold")),
}


def _usual_wait(visitor: Visitor, act: Action) -> float:
    seconds = median(waited(visitor, act) for _ in range(_REPEATS))
    visitor.page.close()
    return seconds


def reruns(_: Path) -> Figures:
    with TemporaryDirectory() as home, chromium() as browser:
        with serving(home, script=_empty_app(home)) as address:
            empty = _usual_wait(arrive(browser, address), _slide("Value"))
        yield "an empty page, ms", 1000 * empty
        with serving(home) as address:
            for title, (path, act) in _ACTIONS.items():
                visitor = arrive(browser, address, path)
                seconds = _usual_wait(
                    visitor.pick("Draw") if act in (_sign, _sketch) and path != "present" else visitor, act
                )
                yield f"{title}, ms", 1000 * seconds
                yield f"{title}, times the empty page", seconds / empty


def start(_: Path) -> Figures:
    """From the command to a finished first page, with the browser already open."""
    with TemporaryDirectory() as home, chromium() as browser:
        empty = median(_cold_start(browser, home, "", _empty_app(home)) for _ in range(3))
        yield "an empty app, seconds", empty
        for path in ("", "classify", "reconstruct", "identify"):
            seconds = median(_cold_start(browser, home, path) for _ in range(3))
            yield f"{path or 'home'}, seconds", seconds
            yield f"{path or 'home'}, times the empty app", seconds / empty


def _cold_start(browser: Browser, home: str, path: str, script: Path | None = None) -> float:
    began = time.time()
    with serving(home, script=script) as address, arrive(browser, address, path).page as page:
        return page.evaluate("performance.timeOrigin + lastChange") / 1000 - began


def _empty_app(folder: str) -> Path:
    script = Path(folder) / "empty.py"
    script.write_text(_EMPTY_APP)
    return script
