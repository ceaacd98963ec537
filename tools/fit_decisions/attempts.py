"""Genuine and forged signatures from public sets, questioned in the ways that people really bring them."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from joblib import Parallel, delayed
from numpy.random import Generator
from PIL import Image

import dashcore
from dashcore.finding.paper import paper_of
from dashcore.finding.rules import without_rules
from dashcore.imaging.objects import without_specks
from dashcore.samples.ink import Ink
from dashcore.samples.origin import Origin
from dashcore.samples.shape import Sample, Shape
from dashcore.writers.matchers import pen_distances, scan_distances
from tools.fit_decisions.fitting import Attempt

_COUNTS = {5: 1.0, 1: 0.125, 2: 0.125, 3: 0.175, 10: 0.325}
"""Numbers of references, with their weights in the fit."""
Reader = Callable[[Path, Generator], Sample]


class Condition(NamedTuple):
    title: str
    enrolled: Reader
    questioned: Reader


def writers_in(data: Path, name: str) -> Iterator[tuple[list[Path], list[Path]]]:
    """Each one's genuine signatures, in the order of their signing, and the forgeries."""
    if not name.startswith("svc"):
        yield from (
            (sorted(each.glob("genuine*")), sorted(each.glob("forged*"))) for each in sorted((data / name).iterdir())
        )
    for first in sorted((data / name).glob("U*S1.TXT")):
        paths = [first.with_name(first.name.replace("S1.", f"S{number}.")) for number in range(1, 41)]
        yield paths[:20], paths[20:]


def _recorded(path: Path, _: Generator) -> Ink:
    return dashcore.read_ink(path)[0]


def _by_finger(path: Path, rng: Generator) -> Ink:
    """Whole pixels, at a screen's rate, with no pressure."""
    ink = _recorded(path, rng)
    kept = (np.arange(len(ink)) % 2 == 0) | (np.diff(ink.stroke, prepend=-1) > 0)
    x, y = np.round(ink.points[kept] * rng.uniform(250, 550) / ink.diagonal).T
    return Ink(x, y, ink.stroke[kept], None if ink.t is None else ink.t[kept])


def _without(*channels: str) -> Reader:
    def read(path: Path, rng: Generator) -> Ink:
        ink = _recorded(path, rng)
        return Ink.from_channels(
            {name: each for name, each in ink.channels.items() if name not in channels}, ink.stroke
        )

    return read


_DPI = {"cedar": 300, "dutch-scans": 600}


def _cut_out(picture: Image.Image, dpi: float | None) -> Shape:
    """Without the finder, which was fitted on these same signatures."""
    grey, ink = paper_of(np.array(picture))
    origin = replace(Origin(ink.shape), mm_per_pixel=dpi and 25.4 / dpi)
    return Shape(without_specks(without_rules(ink, ink)), grey=grey, origin=origin, kind="signature")


def scanned(path: Path, _: Generator) -> Shape:
    return _cut_out(Image.open(path).convert("L"), _DPI[path.parents[1].name])


def _untagged(path: Path, _: Generator) -> Shape:
    return _cut_out(Image.open(path).convert("L"), None)


def _rescanned(tagged: bool) -> Reader:
    """At 150 to 600 dpi, turned a little, lighter or darker, as JPEG."""

    def read(path: Path, rng: Generator) -> Shape:
        dpi, own = float(rng.choice([150, 200, 200, 300, 400, 600])), _DPI[path.parents[1].name]
        picture = Image.open(path).convert("L").rotate(rng.normal(0, 2), Image.Resampling.BILINEAR, True, fillcolor=255)
        soft = cv2.GaussianBlur(np.array(picture), (0, 0), own / 400) / 255
        picture = Image.fromarray((40 + 190 * soft ** np.exp(rng.normal(0, 0.25))).astype(np.uint8))
        file, size = io.BytesIO(), (round(picture.width * dpi / own), round(picture.height * dpi / own))
        picture.resize(size, Image.Resampling.LANCZOS).save(file, "JPEG", quality=80)
        return _cut_out(Image.open(file), dpi if tagged else None)

    return read


_PLAIN = _without("pressure", "azimuth", "altitude")
PEN_SETS = ("svc2004-task2", "svc2004-task1", "mcyt")
PEN_CONDITIONS = (
    Condition("pen", _recorded, _recorded),
    Condition("no pressure", _PLAIN, _PLAIN),
    Condition("finger", _by_finger, _by_finger),
)
SCAN_SETS = tuple(_DPI)
SCAN_CONDITIONS = (
    Condition("same scanner", scanned, scanned),
    Condition("other scanner", scanned, _rescanned(tagged=True)),
    Condition("same scanner, no scale", _untagged, _untagged),
    Condition("other scanner, no scale", _untagged, _rescanned(tagged=False)),
)


def attempts(data: Path, sets: Sequence[str], conditions: Sequence[Condition]) -> list[Attempt]:
    writers = [(name, *paths) for name in sets for paths in writers_in(data, name)]
    found = Parallel(-1)(delayed(_of_writer)(number, *each, conditions) for number, each in enumerate(writers))
    return [attempt for some in found for attempt in some]


def _of_writer(
    number: int, name: str, genuine: list[Path], forged: list[Path], conditions: Sequence[Condition]
) -> list[Attempt]:
    """The first signatures are the references. SVC2004's last ten were signed on a later day."""
    rng, found = np.random.default_rng(number), []
    for title, enrolled, questioned in conditions:
        known = [enrolled(path, rng) for path in genuine]
        asked = [questioned(path, rng) for path in [*genuine, *forged]]
        draws = [
            ("" if count == 5 else f", {count} references", list(range(count)), 10 if name.startswith("svc") else count)
            for count in _COUNTS
        ]
        draws += [(", references from any day", sorted(rng.permutation(len(genuine))[:5]), 0)]
        for when, places, first in draws:
            references = [known[place] for place in places]
            profile = (pen_distances if isinstance(known[0], Ink) else scan_distances).Profile(references)
            found += [
                Attempt(
                    name, title + when, place >= len(genuine), profile.evidence(asked[place])[0], _COUNTS[len(places)]
                )
                for place in range(first, len(asked))
                if place not in places
            ]
    return found
