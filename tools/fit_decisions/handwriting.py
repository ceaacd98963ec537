"""The scores of handwriting. Each third of the writers is questioned under a fit that saw nothing of theirs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import cv2
import numpy as np
from PIL import Image

from benchmarks.handwriting import office_copy, pages_of, pen_samples
from dashcore.base.arrays import Array, Floats
from dashcore.base.work import map_parallel
from dashcore.finding.handwriting import HANDWRITING
from dashcore.reading.batch import sift
from dashcore.reading.sources import Source, read_samples
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.handwriting import STEEPNESS, PenHandwriting, ScannedHandwriting
from dashcore.writers.matchers.letters import LetterHabits
from dashcore.writers.matchers.pooling import unsure
from dashcore.writers.matchers.scoring import Evidence, Situation
from dashcore.writers.verdict import ACCEPT, DOUBT
from tools.fit_decisions.fitting import Attempt, Policy, described, fit_situation
from tools.writing import reported, write_fitted

_FOLDS = 3
_POLICY = Policy(STEEPNESS, cost=120, stress=10, ridge=0.004)
"""In a usual gallery a stranger has thirty chances, and should still be accepted in only a few cases of a hundred."""
Questions = list[tuple[str, int, Sequence[Sample]]]
"""Each with its condition and its writer."""


class Asked(NamedTuple):
    condition: str
    writer: int
    evidence: list[tuple[str, Evidence]]
    """Against each writer."""


def _asked(matcher: type[ScannedHandwriting], known: Sequence[Sequence[Sample]], questions: Questions) -> list[Asked]:
    fitted = matcher(references := {str(number): own for number, own in enumerate(known)})
    return [Asked(condition, writer, fitted.evidence(samples, references)) for condition, writer, samples in questions]


def _fit(asked: Sequence[Asked], without: int | None) -> dict[str, Situation]:
    attempts = defaultdict(list)
    for _, writer, against in asked:
        for other, (title, evidence) in enumerate(against):
            if without not in (writer % _FOLDS, other % _FOLDS):
                attempts[title].append(Attempt("", "", writer != other, evidence))
    return {title: fit_situation(some, [*some[0].evidence.distances], _POLICY) for title, some in attempts.items()}


def _figures(scores: Floats, writers: Array) -> dict[str, float]:
    """A stranger is the same sample with its writer taken out of the gallery."""
    is_own = writers[:, None] == np.arange(scores.shape[1])
    own, best_other = scores[is_own], np.where(is_own, np.inf, scores).min(axis=1)
    shares = {
        "right writer first": own < best_other,
        "right writer accepted": (own < best_other) & (own <= ACCEPT),
        "right writer refused": own > DOUBT,
        "strangers accepted": best_other <= ACCEPT,
    }
    return {title: 100 * float(flags.mean()) for title, flags in shares.items()}


def _write(matcher: type[ScannedHandwriting], asked: Sequence[Asked]) -> None:
    fits, scored = [_fit(asked, fold) for fold in range(_FOLDS)], defaultdict(list)
    sides = defaultdict(list)
    for condition, writer, against in asked:
        scores = np.array([fits[writer % _FOLDS][title].score(evidence) for title, evidence in against])
        is_too_little = np.array([matcher.amounts[title] == 0 for title, _ in against])
        scores = np.where(is_too_little, [*map(unsure, scores)], scores)
        scored[condition].append((scores, writer))
        for other, (title, _) in enumerate(against):
            sides[title, other == writer].append(scores[other])
    figures = {
        condition: reported(condition, _figures(*map(np.array, zip(*rows, strict=True))))
        for condition, rows in scored.items()
    }
    situations = {
        title: described(
            each, {}, np.array(sides[title, True]), np.array(sides[title, False]), "other people's writing"
        )
        for title, each in _fit(asked, None).items()
    }
    write_fitted(matcher.family, {"left out": figures, "situations": situations})


def _copies(path: Path) -> Mapping[str, Source]:
    grey = np.array(Image.open(path).convert("L"))
    return {
        "a page": grey,
        "a page, another scanner": office_copy(grey),
        "a page, a broader pen": cv2.erode(grey, np.ones((3, 3), np.uint8)),
        "two lines": grey[:330],
        "two lines, another scanner": office_copy(grey[-330:]),
        "one line": grey[:170],
        "two or three words": grey[:170, :900],
    }


def _read(path: Path) -> dict[str, Sequence[Sample]]:
    def read(copy: tuple[str, Source]) -> tuple[str, Sequence[Sample]]:
        ScannedHandwriting.check((samples := read_samples(copy[1], HANDWRITING))[0])
        return copy[0], samples

    found, refusals = sift(read, _copies(path).items())
    if refusals:
        click.echo(f"{path}: {len(refusals)} of its parts hold no handwriting, and are left out.")
    return dict(found)


def fit_pages(data: Path) -> None:
    writers, asked = [map_parallel(_read, paths, shared=True) for paths in pages_of(data).values()], []
    for number, known, suffix in ((0, "a page", ""), (1, "a page", ""), (0, "two lines", ", against two lines")):
        questions: Questions = [
            (condition + suffix, writer, samples)
            for writer, pages in enumerate(writers)
            for page in pages[:number] + pages[number + 1 :]
            for condition, samples in page.items()
            if not suffix or condition in ("a page", "two lines")
        ]
        asked += _asked(ScannedHandwriting, [pages[number][known] for pages in writers], questions)
    _write(ScannedHandwriting, asked)


def _runs(inks: Sequence[Ink], length: int, step: int) -> Iterator[Sequence[Ink]]:
    return (inks[start : start + length] for start in range(0, len(inks) - length + 1, step))


def _as_a_line(words: Sequence[Ink]) -> list[Ink]:
    """As on the pad: one recording, with whole pixels and a screen's rate."""
    strokes, left = [], 0.0
    for ink in words:
        points = ink.points - [ink.x.min() - left, np.median(ink.y)]
        strokes += [np.vstack([points[each][:-1:2], points[each][-1:]]) for each in ink.strokes]
        left += float(np.ptp(ink.x)) + 200
    line = Ink.from_strokes([np.round(each / 6) for each in strokes])
    return [Ink(line.x, line.y, line.stroke, np.arange(len(line)) / 50)]


def fit_words(data: Path) -> None:
    writers, asked = list(pen_samples(data / "words.csv.gz").values()), []
    for turn in (1, -1):
        known, others = ([inks[::turn][part] for inks in writers] for part in (slice(20), slice(20, None)))
        lengths = (("a word", 1, 1), ("five words", 5, 2), ("fifteen words", 15, 5))
        questions: Questions = [
            (title, writer, run)
            for title, *size in lengths
            for writer, inks in enumerate(others)
            for run in _runs(inks, *size)
        ]
        asked += _asked(PenHandwriting, known, questions)
        title = "a line on the pad, against a line"
        questions = [
            (title, writer, _as_a_line(run)) for writer, inks in enumerate(others) for run in _runs(inks, 6, 4)
        ]
        asked += _asked(PenHandwriting, [_as_a_line(inks[:8]) for inks in known], questions)
    _write(PenHandwriting, asked)


def fit_letters(data: Path) -> None:
    rng = np.random.default_rng(0)
    writers = [
        [inks[place] for place in rng.permutation(len(inks))] for inks in pen_samples(data / "letters.csv").values()
    ]
    writers, asked = [LetterHabits.usable(inks) for inks in writers], []
    for turn in (1, -1):
        questions: Questions = [
            (title, writer, run)
            for title, *size in (("a letter", 1, 4), ("five letters", 5, 5), ("fifteen letters", 15, 3))
            for writer, inks in enumerate(writers)
            for run in _runs(inks[::turn][len(inks) // 2 :][:30], *size)
        ]
        asked += _asked(LetterHabits, [inks[::turn][: len(inks) // 2] for inks in writers], questions)
    _write(LetterHabits, asked)
