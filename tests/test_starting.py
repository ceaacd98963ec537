"""Starting on computers that are not like ours."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from numba.core import caching

import run
from dashcore.base.compiled import compiled
from dashcore.ui import visits


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("ERROR: No matching distribution found for numba>=0.62", "is not made for Python"),
        ("Retrying after NewConnectionError\nERROR: No matching distribution found for numba", "internet connection"),
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("OSError: [Errno 13] Permission denied: '.venv'", "may not be written to"),
        ("ERROR: something new", "The reason is above"),
    ],
)
def test_a_failed_installation_is_given_its_true_cause(complaint, advice):
    assert advice in run.cause_of(complaint)


def test_a_window_that_was_opened_by_a_double_click_waits(monkeypatch, capsys):
    class Keyboard:
        is_read = False

        def isatty(self):
            return True

        def readline(self):
            self.is_read = True

    monkeypatch.setattr("sys.stdin", keyboard := Keyboard())
    monkeypatch.setattr("sys.argv", ["run.py"])
    with pytest.raises(SystemExit, match="1"):
        run.leave(run.Failure("It failed."))
    assert (keyboard.is_read, capsys.readouterr().err) == (True, "It failed.\nPress Enter to close this window.\n")


def test_kernels_run_where_no_folder_can_keep_them(monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)

    @compiled()
    def doubled(value):
        return 2 * value

    assert (doubled(21), doubled.stats.cache_path) == (42, None)


def test_a_visitor_loses_nothing_if_streamlit_changes(monkeypatch, caplog):
    visit, ended = visits.Visit(), []
    visit.on_leaving.callback(ended.append, visit)
    monkeypatch.setattr(visits, "_by_session", {"present": visit})
    monkeypatch.setattr(visits, "_LOOK_EVERY_SECONDS", 0)
    monkeypatch.setattr(visits.Runtime, "instance", object)
    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, visits.see_visitors_out()).result()
    assert (ended, visits._by_session, "freed late" in caplog.text) == ([], {"present": visit}, True)
