"""A real browser on a real server, with a stopwatch inside the page."""

from collections.abc import Callable

from playwright.sync_api import Browser

from tests.browser.driving import KEYS, Visitor

_STOPWATCH = """
window.lastInput = window.lastChange = 0;
for (const kind of ["pointerup", "keyup", "change"])
  addEventListener(kind, () => (window.lastInput = performance.now()), true);
const note = (element) => element.closest?.("[data-testid=stMain]") && (window.lastChange = performance.now());
new MutationObserver((changes) => {
  // A table is painted on a canvas. Its text for screen readers, inside the canvas, follows on a timer.
  for (const { target } of changes) if (!target.parentElement?.closest("canvas")) note(target.parentElement ?? target);
}).observe(document, { subtree: true, childList: true, characterData: true });
document.addEventListener("load", ({ target }) => note(target), true);
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (...words) {
  note(this.canvas);
  return fillText.apply(this, words);
};
"""


def arrive(browser: Browser, address: str, path: str = "") -> Visitor:
    page = browser.new_page(base_url=address, viewport={"width": 1300, "height": 900})
    page.set_default_timeout(300_000)
    page.add_init_script(_STOPWATCH)
    return Visitor(page, KEYS[address]).open(path)


def waited(visitor: Visitor, act: Callable[[Visitor], object] | None = None) -> float:
    """Seconds from the last input, or from asking for the page, until the last text, chart or picture is drawn."""
    if act is not None:
        act(visitor)
    return visitor.settle().page.evaluate("lastChange - lastInput") / 1000
