"""Time and memory on large generated inputs. Run `large-gallery` alone, as it reports the process's memory."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

import dashcore
from benchmarks import Figures, megabytes, percent, timed
from benchmarks.inputs import write_pictures
from dashcore.generated.catalogue import silhouette_set
from dashcore.generated.signatures import signature
from dashcore.recognition.similarity import ShapeIndex
from dashcore.storage.entries import Entry


def large_gallery(_: Path) -> Figures:
    """10,000 signatures of 2,000 generated writers."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "gallery.db"
        dashcore.Gallery(path).enrol_all(
            [Entry(str(n // 5), "", signature(n // 5, n % 5), "signature") for n in range(10_000)]
        )
        gallery, queries = dashcore.Gallery(path), [signature(writer, 9) for writer in range(50)]
        yield "seconds for the first query", timed(lambda: gallery.identify(signature(99, 9)))[0]
        seconds, answers = timed(lambda: [gallery.identify(query)[0].writer for query in queries])
    yield "ms a later query", 1000 * seconds / len(queries)
    yield "right writer first", percent([answer == str(writer) for writer, answer in enumerate(answers)])
    yield "MB in use", megabytes()


def many_pictures(_: Path) -> Figures:
    """20,000 generated pictures through the command, counting the memory and the work of all its processes."""
    with TemporaryDirectory() as folder:
        write_pictures(Path(folder), 20_000)
        command = [sys.executable, "-m", "dashcore", "classify", folder]
        psutil.cpu_percent()  # The next call measures from here.
        start, peak = time.perf_counter(), 0.0
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, megabytes(process.pid))
                time.sleep(0.2)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        yield "seconds", time.perf_counter() - start
        yield "cores busy", psutil.cpu_percent() / 100 * psutil.cpu_count()
        yield "peak MB", peak


def all_pairs(_: Path) -> Figures:
    """Of 2,500 generated shapes."""
    index, start = ShapeIndex([example.shape for example in silhouette_set(50, 50)]), time.process_time()
    yield "seconds", timed(index.all_pairs)[0]
    yield "seconds of the processor", time.process_time() - start
