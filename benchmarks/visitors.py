"""Ten visitors at once on a demo server, each with samples and names of their own."""

import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from benchmarks import Figures, megabytes
from benchmarks.browser import arrive
from dashcore.formats.export import INK_EXPORTS, png
from dashcore.generated.signatures import signature
from dashcore.generated.silhouettes import silhouette
from tests.browser.driving import Visitor, chromium, server_process
from tests.making import zipped

_VISITORS, _MINUTES = 10, 8
_PATIENCE_SECONDS = 20
"""How long the server waits for a visitor to come back."""


def ten_at_once(_: Path) -> Figures:
    """Any error, wrong verdict or sight of another visitor's names stops the run."""
    with TemporaryDirectory() as home:
        settings = {"TMPDIR": home, "STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(_PATIENCE_SECONDS)}
        with server_process(home, "--demo", **settings) as (address, server):
            psutil.Process().nice(10)  # Real visitors' browsers would not take the server's cores.
            _visit(address, _VISITORS, until=0)
            time.sleep(2 * _PATIENCE_SECONDS)
            yield "MB after one visitor has left", megabytes(server.pid)
            until = time.monotonic() + 60 * _MINUTES
            with ThreadPoolExecutor(_VISITORS) as threads:
                visits = [threads.submit(_visit, address, number, until) for number in range(_VISITORS)]
                for minute in count(1):
                    if not wait(visits, 60).not_done:
                        break
                    yield f"MB in minute {minute}", megabytes(server.pid)
            yield "rounds without a fault", sum(visit.result() for visit in visits)
            time.sleep(2 * _PATIENCE_SECONDS)
            yield "MB after all have left", megabytes(server.pid)
            yield "databases on disk", len(list(Path(home).rglob("*.db")))


def _visit(address: str, number: int, until: float) -> int:
    with chromium() as browser:
        visitor = arrive(browser, address, "teach")
        _settle_in(visitor, number)
        for rounds in count(1):
            _ask(visitor, number, rounds)
            if time.monotonic() > until:
                break
    return rounds


def _picture(number: int, kind: int, attempt: int) -> bytes:
    return png(~silhouette(np.random.default_rng([number, kind, attempt]), 2 * number + kind, 0).mask)


def _settle_in(visitor: Visitor, number: int) -> None:
    files = {f"guest{number}x{kind}/{n}.png": _picture(number, kind, n) for kind in (0, 1) for n in range(15)}
    visitor.upload({"set.zip": zipped(files)}).press("Add to the set").press("Train").press("Try it")
    visitor.go("Writers", "Gallery").pick("Many writers")
    files = {f"guest{number}/{n}.csv": INK_EXPORTS["csv"](signature(number, n)) for n in range(5)}
    _expect(visitor.upload({"own.zip": zipped(files)}).press("Enrol them all"), number, "1 writer, 5 samples")


def _ask(visitor: Visitor, number: int, turn: int) -> None:
    visitor.go("Shapes", "Classify").upload({f"{turn}.png": _picture(number, turn % 2, 100 + turn)})
    _expect(visitor, number, f"guest{number}x{turn % 2}", "It is |best guess is ")
    visitor.go("Writers", "Identify").upload({f"{turn}.csv": INK_EXPORTS["csv"](signature(number, 100 + turn))})
    _expect(visitor, number, f"guest{number}", "Written by |most like ")
    _expect(visitor.go("Rebuilding", "Reconstruct"), number, f"of {len(signature(number, 100 + turn)):,} points")
    _expect(visitor.go("Shapes", "Compare"), number, "cross-validation")


def _expect(visitor: Visitor, number: int, words: str, after: str = "") -> None:
    visitor.page.get_by_text(re.compile(f"({after}){words}")).first.wait_for()
    errors = visitor.page.locator("[data-testid=stException], [data-testid=stAlertContentError]").count()
    if errors or set(re.findall(r"guest(\d+)", visitor.text)) - {str(number)}:
        raise RuntimeError(f"Visitor {number} saw: {visitor.text}")
