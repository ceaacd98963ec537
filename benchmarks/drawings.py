"""Real drawings: those that the built-in vocabularies should name, and those that are taught by pen."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedShuffleSplit

import dashcore
from benchmarks import Figures, percent, timed
from dashcore.generated.catalogue import silhouette_set
from dashcore.recognition.model import Model
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample

Named = list[tuple[Sample, Collection[str]]]
"""Samples, each with the answers that are right."""
_THE_SAME = ({"circle", "ellipse"}, {"square", "rectangle"}, {"0", "o"}, {"1", "i", "l"})
"""People who are asked for a circle draw ellipses, and only context tells an O from a 0."""
_OUR_NAMES = {"smiley face": "smiley", "check": "tick"}


def _right(label: str) -> set[str]:
    return next((each for each in _THE_SAME if label in each), {_OUR_NAMES.get(label, label)})


def _quick_draw(folder: Path) -> list[tuple[Ink, str]]:
    return [(ink, path.stem) for path in sorted(folder.iterdir()) for ink in dashcore.read_ink(path)]


def _gestures(data: Path) -> dict[tuple[str, str], list[Ink]]:
    inks = defaultdict(list)
    for (writer, label, _), rows in pd.read_csv(data / "gestures.csv").groupby(["writer", "label", "sample"]):
        inks[writer, label].append(ink := Ink(rows.x, rows.y, t=rows.t / 1000))
        ink.writer = writer
    return inks


def _pictures(paths: Sequence[Path]) -> Named:
    return [(dashcore.read_shape(path), _right(path.parent.name)) for path in paths]


def real_figures(data: Path) -> dict[str, Named]:
    figures = ("arrow", "check", "circle", "rectangle", "star", "triangle")
    return {
        "Quick Draw": [(ink, _right(label)) for ink, label in _quick_draw(data / "figures")],
        "single strokes": [
            (ink, _right(g)) for (_, g), inks in _gestures(data).items() if g in figures for ink in inks
        ],
        "outlines": _pictures(sorted(data.glob("hand-drawn/[ert]*/*"))),
    }


def real_characters(data: Path) -> dict[str, Named]:
    pen: Named = [(ink, _right(ink.label)) for ink in dashcore.read_ink(data / "letters.csv")]
    return {"pictures of characters": _pictures(sorted(data.glob("characters/*/*"))), "pen letters": pen}


def real_others(data: Path) -> dict[str, Named]:
    return {
        "other things": [(ink, ()) for ink, label in _quick_draw(data / "doodles") if label not in ("octagon", "face")]
    }


def _accuracy(taught: Sequence[tuple[Ink, str]], asked: Sequence[tuple[Ink, str]]) -> float:
    answers = dashcore.train([ink for ink, _ in taught], [label for _, label in taught]).classify(
        [ink for ink, _ in asked]
    )
    return percent([answer.label == label for answer, (_, label) in zip(answers, asked, strict=True)])


def taught_by_pen(data: Path) -> Figures:
    doodles = _quick_draw(data / "doodles")
    splits = StratifiedShuffleSplit(5, test_size=0.5, random_state=1).split(doodles, [label for _, label in doodles])
    yield "doodles", float(np.mean([_accuracy(*([doodles[n] for n in some] for some in split)) for split in splits]))

    forwards = _gestures(data)
    backwards = {
        (w, f"{g} backwards"): [Ink(i.x[::-1], i.y[::-1], t=-np.flip(i.channels["t"])) for i in inks]
        for (w, g), inks in forwards.items()
    }
    for title, gestures in (("gestures", forwards), ("gestures, in both directions", forwards | backwards)):
        people = [
            {label: inks for (w, label), inks in gestures.items() if w == one} for one in {w for w, _ in gestures}
        ]
        pairs = (
            (
                [(inks[n], g) for g, inks in own.items()],
                [(i, g) for g, inks in own.items() for i in inks if i is not inks[n]],
            )
            for own in people
            for n in (0, 4, 8)
        )
        yield title, float(np.mean([_accuracy(*pair) for pair in pairs]))


def model_file(_: Path) -> Figures:
    """Of 5,000 generated samples."""
    seconds, model = timed(lambda: Model(silhouette_set(50, 100)))
    yield "seconds to generate and train", seconds
    with TemporaryDirectory() as folder:
        model.save(path := Path(folder) / "large.model")
        yield "MB", path.stat().st_size / 1e6
        yield "seconds to open", timed(lambda: dashcore.load_model(path))[0]
