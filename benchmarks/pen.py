"""Accuracy and speed on signatures and letters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import dashcore
from benchmarks import Figures, percent, timed
from dashcore.base.arrays import Floats
from dashcore.pfc.baselines import against_baselines
from dashcore.pfc.repair import repair_trial
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.storage.entries import Entry
from dashcore.writers.evaluation import equal_error_rate
from dashcore.writers.matchers import Approach
from dashcore.writers.panel import Panel

ByWriter = Mapping[str, Sequence[Sample]]


def svc_paths(data: Path, numbers: Iterable[int]) -> dict[str, list[Path]]:
    return {f"U{u}": [data / "svc2004-task2" / f"U{u}S{s}.TXT" for s in numbers] for u in range(1, 41)}


def svc_inks(data: Path, numbers: Sequence[int], without: Sequence[str] = ()) -> dict[str, list[Ink]]:
    def read(path: Path) -> Ink:
        [ink] = dashcore.read_ink(path)
        return Ink.from_channels({name: each for name, each in ink.channels.items() if name not in without}, ink.stroke)

    return {writer: [read(path) for path in paths] for writer, paths in svc_paths(data, numbers).items()}


def _panel(references: ByWriter) -> Panel:
    return Panel(
        [Entry(writer, "", sample, "signature") for writer, samples in references.items() for sample in samples]
    )


def _verification(
    title: str, references: ByWriter, genuine: ByWriter, forged: ByWriter, method: Approach = "elastic"
) -> Figures:
    panel = _panel(references)
    good, bad = (
        np.array(
            [
                [panel.rank([[sample]], 1, method, only=writer)[0].score for sample in each[writer]]
                for writer in references
            ]
        )
        for each in (genuine, forged)
    )
    yield f"{title}, EER", equal_error_rate(good.ravel(), bad.ravel())
    yield f"{title}, EER per writer", float(np.mean([equal_error_rate(*pair) for pair in zip(good, bad, strict=True)]))
    yield f"{title}, genuine refused", percent(good > 1)
    yield f"{title}, forgeries accepted", percent(bad <= 1)


def _identification(references: ByWriter, genuine: ByWriter) -> Figures:
    strangers = list(references)[3::4]
    panel = _panel({writer: each for writer, each in references.items() if writer not in strangers})
    best = [(writer, panel.rank([[sample]], 3)[0]) for writer, samples in genuine.items() for sample in samples]
    yield "right writer first", percent([match.writer == writer for writer, match in best if writer not in strangers])
    yield "strangers accepted", percent([match.accepted for writer, match in best if writer in strangers])


def pfc(data: Path) -> Figures:
    inks = [ink for [ink] in svc_inks(data, [1]).values()]
    table = pd.concat([against_baselines(ink, np.array([round(0.15 * len(ink))])) for ink in inks])
    for method, row in table.groupby("Method").mean().iterrows():
        yield f"{method}, equal nodes", row["At equal nodes %"]
        yield f"{method}, equal numbers", row["At equal numbers %"]
    yield "ms a signature", 1000 * timed(lambda: [dashcore.reconstruct(ink).ink for ink in inks])[0] / len(inks)
    repairs = pd.concat([repair_trial(ink, "gaps", 5).errors for ink in inks])
    for method, error in repairs.groupby("Method")["RMS error %"].mean().items():
        yield f"{method}, gaps of 5", error


def svc(data: Path) -> Figures:
    first, later, forged = range(1, 6), range(11, 21), range(21, 41)
    spread, rest = range(1, 21, 4), [number for number in range(1, 21) if number % 4 != 1]
    pen_only = ("pressure", "azimuth", "altitude")
    for title, references, genuine, without in (
        ("both days", spread, rest, ()),
        ("later day", first, later, ()),
        ("later day, no pressure or tilt", first, later, pen_only),
        ("later day, one reference", [1], later, ()),
    ):
        enrolled, questioned, forgeries = (svc_inks(data, each, without) for each in (references, genuine, forged))
        yield from _verification(title, enrolled, questioned, forgeries)
    enrolled, questioned, forgeries = (svc_inks(data, numbers) for numbers in (first, later, forged))
    yield from _verification("later day, paper's method", enrolled, questioned, forgeries, "paper")
    yield from _identification(enrolled, questioned)


def cedar(data: Path) -> Figures:
    def read(pattern: str, part: slice) -> ByWriter:
        return {
            w.name: [dashcore.find_signatures(p)[0] for p in sorted(w.glob(pattern))[part]]
            for w in sorted((data / "cedar").iterdir())
        }

    references, genuine = read("genuine-*", slice(10)), read("genuine-*", slice(10, None))
    yield from _verification("ten references", references, genuine, read("forged-*", slice(None)))
    yield from _identification(references, genuine)


def scan_speed(data: Path) -> Figures:
    """From a file's bytes to the verdict, against ten references that were enrolled before."""
    folders = sorted((data / "cedar").iterdir())
    questioned = [(folder.name, path.read_bytes()) for folder in folders for path in sorted(folder.glob("forged-*"))]
    with TemporaryDirectory() as scratch:
        gallery = dashcore.Gallery(Path(scratch) / "gallery.db")
        for folder in folders:
            gallery.enrol(folder.name, sorted(folder.glob("genuine-*"))[:10])
        yield "ms a scan", 1000 * timed(lambda: [gallery.verify(*each) for each in questioned])[0] / len(questioned)


def letters(data: Path) -> Figures:
    """The first half of each writer's samples of each letter is enrolled."""
    groups, entries = defaultdict(list), []
    questioned: dict[str, list[Ink]] = defaultdict(list)
    for ink in dashcore.read_ink(data / "letters.csv"):
        groups[ink.writer, ink.label].append(ink)
    for (writer, letter), inks in groups.items():
        entries += [Entry(writer, letter, ink, "letter") for ink in inks[: (len(inks) + 1) // 2]]
        questioned[writer] += inks[(len(inks) + 1) // 2 :]
    panel, rng = Panel(entries), np.random.default_rng(0)
    for count in (1, 5):
        draws = [(w, rng.permutation(len(inks))[:count]) for w, inks in questioned.items() for _ in range(40)]
        yield (
            f"from {count}",
            percent([panel.rank([[questioned[w][i]] for i in some], 1)[0].writer == w for w, some in draws]),
        )


def speed(data: Path) -> Figures:
    """One file against 400 signatures, beside a dtaidistance scan on every core."""
    from dtaidistance import dtw_ndim

    def series(path: Path) -> Floats:
        position = np.loadtxt(path, skiprows=1, usecols=(0, 1))
        velocity = np.gradient(position, axis=0)
        columns = np.hstack([position, velocity, np.gradient(velocity, axis=0)])
        return (columns - columns.mean(axis=0)) / columns.std(axis=0)

    references = svc_paths(data, range(1, 11))
    truth, queries = zip(*((w, path) for w, paths in svc_paths(data, [11, 12]).items() for path in paths), strict=True)
    owners, known = zip(*((w, series(path)) for w, paths in references.items() for path in paths), strict=True)
    block = ((0, len(known)), (len(known), len(known) + 1))

    def peer(path: Path) -> str:
        return owners[np.argmin(dtw_ndim.distance_matrix_fast([*known, series(path)], block=block, compact=True))]

    with TemporaryDirectory() as folder:
        gallery = dashcore.Gallery(Path(folder) / "gallery.db")
        for writer, paths in references.items():
            gallery.enrol(writer, paths)
        gallery.identify(references["U1"][0])
        ours = timed(lambda: [gallery.identify(path)[0].writer for path in queries])
    for title, (seconds, answers) in (("ours", ours), ("peer", timed(lambda: [peer(path) for path in queries]))):
        yield f"{title}, ms a query", 1000 * seconds / len(queries)
        yield f"{title}, right writer first", percent(np.array(answers) == truth)
