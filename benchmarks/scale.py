"""Time and memory on large generated inputs. Run `large-gallery` alone, as it reports the process's memory."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

import dashcore
from benchmarks import Figures, percent, timed
from dashcore.files.export import INK_EXPORTS, png
from dashcore.files.store import Entry
from dashcore.samples.catalogue import geometric_set
from dashcore.samples.signatures import signature


def large_gallery(_: Path) -> Figures:
    """10,000 signatures of 2,000 generated writers."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "gallery.db"
        dashcore.Gallery(path).enrol_all([Entry(str(n // 5), "", signature(n // 5, n % 5)) for n in range(10_000)])
        gallery, queries = dashcore.Gallery(path), [signature(writer, 9) for writer in range(50)]
        yield "seconds for the first query", timed(lambda: gallery.identify(signature(99, 9)))[0]
        seconds, answers = timed(lambda: [gallery.identify(query)[0].writer for query in queries])
    yield "ms a later query", 1000 * seconds / len(queries)
    yield "right writer first", percent([answer == str(writer) for writer, answer in enumerate(answers)])
    yield "MB in use", psutil.Process().memory_info().rss / 1e6


def _page(points: int) -> dashcore.Ink:
    turn = np.arange(points) / 5
    return dashcore.Ink(turn / 2 + 5 * np.sin(turn), 5 * np.cos(0.8 * turn), turn // 60, turn / 20)


def growth(_: Path) -> Figures:
    """Each job at a usual size and at ten times that."""
    model = dashcore.builtin_model("geometric")
    jobs: dict[str, Callable[[int], Callable[[], object]]] = {
        "reading 10,000 rows of CSV": lambda times: partial(
            dashcore.read_ink, INK_EXPORTS["csv"](_page(10_000 * times))
        ),
        "fitting 10,000 points": lambda times: partial(dashcore.reconstruct, _page(10_000 * times)),
        "classifying 800 pictures": lambda times: partial(
            model.classify, [png(e.shape.mask) for e in geometric_set()] * times
        ),
    }
    for title, make in jobs.items():
        make(1)()
        for times in (1, 10):
            job = make(times)
            yield f"{title} ×{times}, seconds", timed(job)[0]
            tracemalloc.start()
            job()
            yield f"{title} ×{times}, peak MB", tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
