"""Finding signatures on real business pages, and telling whose they are."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PIL import Image

import dashcore
from benchmarks import Figures, megabytes, percent, timed
from dashcore.base.errors import NothingFound
from dashcore.finding.finder import Finder
from dashcore.finding.signatures import SIGNATURES
from dashcore.reading.batch import sift
from dashcore.reading.sources import Source, read_samples, require_shape
from dashcore.samples.origin import Bounds
from dashcore.samples.shape import Shape
from dashcore.writers.enrolment import entries_of

_REFERENCES = 3
TIMINGS = _A_PAGE, _RATIO = "ms a page", "times the decoding"


def _found(source: Source, finder: Finder) -> list[Shape]:
    try:
        return [require_shape(sample) for sample in read_samples(source, finder)]
    except NothingFound:
        return []


def _overlaps_by_half(first: Bounds, second: Bounds) -> bool:
    return 3 * first.shared_area(second) >= first.area + second.area


def documents(data: Path, finder_for: Callable[[Path], Finder] = lambda _: SIGNATURES) -> Figures:
    """The package's own weights were fitted on these pages. `tools.fit_finder` passes some that were not."""
    folder = data / "documents"
    table, paths = pd.read_csv(folder / "boxes.csv"), sorted(folder.glob("*.tif"))
    table["box"] = [Bounds(*row) for row in table[list(Bounds._fields)].to_numpy().tolist()]
    seconds, found = timed(lambda: {path.name: _found(path, finder_for(path)) for path in paths})
    hits = sum(any(_overlaps_by_half(each.bounds, row.box) for each in found[row.file]) for row in table.itertuples())
    yield "signatures found", 100 * hits / len(table)
    yield "finds that are signatures", 100 * hits / sum(map(len, found.values()))
    yield _A_PAGE, 1000 * seconds / len(paths)
    yield _RATIO, seconds / timed(lambda: [np.array(Image.open(p).convert("L")).size for p in paths])[0]

    alone = table.drop_duplicates("file", keep=False).dropna()
    signers = {signer: list(rows.itertuples()) for signer, rows in alone.groupby("signer") if len(rows) > _REFERENCES}
    with TemporaryDirectory() as scratch:
        gallery = dashcore.Gallery(Path(scratch) / "gallery.db")
        for signer, rows in signers.items():
            boxes = [
                (np.array(Image.open(folder / row.file).convert("L"))[row.box.window], row)
                for row in rows[:_REFERENCES]
            ]
            cut_out = [each for pixels, row in boxes for each in _found(pixels, finder_for(folder / row.file))]
            gallery.store.add(
                [entry for each in sift(partial(entries_of, signer), [[s] for s in cut_out])[0] for entry in each]
            )
        right = [
            [match.writer for [match] in sift(partial(gallery.panel.rank, count=1), [[found[row.file]]])[0]] == [signer]
            if found[row.file]
            else False
            for signer, rows in signers.items()
            for row in rows[_REFERENCES:]
        ]
    yield "right signer first", percent(right)


def long_pdf(data: Path) -> Figures:
    """A hundred real pages as a colour PDF at 300 dpi, checked by the command against one enrolled page."""
    paths = sorted((data / "documents").glob("*.tif"))[:100]
    with TemporaryDirectory() as scratch:
        pile, gallery = Path(scratch) / "pile.pdf", Path(scratch) / "gallery.db"
        for number, path in enumerate(paths):
            Image.open(path).convert("RGB").resize((2550, 3300)).save(pile, resolution=300, append=number > 0)
        dashcore.Gallery(gallery).enrol("Writer", next(filter(None, map(dashcore.find_signatures, paths))))
        command = [sys.executable, "-m", "dashcore", "verify", "Writer", str(pile), "--gallery", str(gallery)]
        start, peak = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max(peak, megabytes(process.pid))
                time.sleep(0.02)
    yield "seconds", time.perf_counter() - start
    yield "MB at most", peak
