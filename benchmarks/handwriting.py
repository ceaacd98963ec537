"""Telling writers by free handwriting, and grouping what nobody has labelled."""

import io
import os
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
import pandas as pd
from PIL import Image
from sklearn.metrics import adjusted_rand_score

import dashcore
from benchmarks import Figures, megabytes, percent, timed
from dashcore.base.arrays import Array
from dashcore.formats.source import File
from dashcore.reading.sources import require_shape
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Shape
from dashcore.storage.entries import Entry


def pages_of(data: Path) -> dict[str, list[Path]]:
    return {folder.name: sorted(folder.iterdir()) for folder in sorted((data / "handwriting").iterdir())}


def pen_samples(table: Path) -> dict[str, list[Ink]]:
    inks, points = defaultdict(list), pd.read_csv(table)
    for (writer, *_), rows in points.groupby([name for name in ("writer", "letter", "sample") if name in points]):
        inks[writer].append(Ink(rows.x, rows.y, rows.stroke))
    return inks


def office_copy(grey: Array) -> bytes:
    """As from another scanner: at half the resolution, on grey paper, turned a little, as JPEG."""
    picture = Image.fromarray(grey).rotate(-2.5, Image.Resampling.BILINEAR, expand=True, fillcolor=255).reduce(2)
    file = io.BytesIO()
    Image.fromarray((45 + 0.72 * np.array(picture)).astype(np.uint8)).save(file, "JPEG", quality=70)
    return file.getvalue()


def grouping(data: Path) -> Figures:
    """With the kind and the number of groups left for it to find."""
    piles = {
        "handwriting": {path: writer for writer, paths in pages_of(data).items() for path in paths},
        "scanned signatures": {path: path.parent.name for path in sorted(data.glob("cedar/*/genuine-*"))[::2]},
        "pen signatures": {path: path.parent.name for path in sorted(data.glob("mcyt/*/genuine-*"))},
        "shapes": {path: path.stem.rpartition("-")[0] for path in sorted(data.glob("mpeg7/*"))[::2]},
    }
    for title, truth in piles.items():
        files = [File.of_path(path, str(path)) for path in truth]
        seconds, found = timed(partial(dashcore.group, files))
        labels = {sample.name.partition(", ")[0]: n for n, group in enumerate(found.groups()) for sample in group}
        told = [labels.get(file.name, -place) for place, file in enumerate(files, 1)]
        yield f"{title}, adjusted Rand index", adjusted_rand_score([*truth.values()], told)
        yield f"{title}, groups found among {len(set(truth.values()))}", found.found
        yield f"{title}, seconds for {len(files)}", seconds


def many_hands(data: Path) -> Figures:
    """A real page among 1,000 writers, in a process of its own. Beyond the real ones, they are slanted copies."""
    pages = pages_of(data)
    with TemporaryDirectory() as scratch:
        gallery = dashcore.Gallery(path := Path(scratch) / "gallery.db")
        for writer, (first, *_) in pages.items():
            gallery.enrol(writer, first)
        real = [require_shape(gallery.samples(writer)[0]) for writer in pages]
        copies = (_slanted(real[number % len(real)], number // len(real)) for number in range(len(real), 1000))
        gallery.enrol_all([Entry(f"copy {n}", "", each, "handwriting") for n, each in enumerate(copies)])
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            yield from process.submit(_questioned, path, [paths[1] for paths in pages.values()]).result().items()


def _slanted(page: Shape, number: int) -> Shape:
    box, lean = np.pad(page.box(), ((0, 0), (0, 4 * len(page.box()) // 5))), 0.3 + 0.025 * number
    slanted = cv2.warpAffine(box.view(np.uint8), np.array([[1, lean, 0], [0, 1, 0]]), box.shape[::-1])
    return Shape(slanted, kind="handwriting")


def _questioned(path: Path, pages: list[Path]) -> dict[str, float]:
    gallery = dashcore.Gallery(path)
    first, _ = timed(lambda: gallery.identify(pages[0]))
    seconds, answers = timed(lambda: [gallery.identify(page)[0].writer == page.parent.name for page in pages[1:]])
    return {
        "seconds for the first page": first,
        "seconds a page": seconds / len(answers),
        "right writer first": percent(answers),
        "MB": megabytes(os.getpid()),
    }
