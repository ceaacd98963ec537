"""The paper's method (Jakóbczak 2017): PFC patterns, compared point by point at the same range."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, cast

import numpy as np

from dashcore.base.arrays import Array, Floats, in_unit_range, lifted
from dashcore.base.fitted import fitted
from dashcore.base.memo import remembered
from dashcore.imaging.thinning import thin
from dashcore.pfc.fitting import reconstruct, signals
from dashcore.samples.ink import Ink
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.matcher import Review, Roster, nearest_other
from dashcore.writers.matchers.pooling import weakest
from dashcore.writers.matchers.quality import check_signature
from dashcore.writers.matchers.repeats import without_repeats
from dashcore.writers.matchers.scan_patterns import strokes_of
from dashcore.writers.verdict import UNDECIDED, Match, Overlay, Reason

FAMILY = "paper-method"
TITLES = {"height": "Form", "position": "Form", "pressure": "Pressure", "speed": "Speed", "angle": "Angle of the pen"}
_COLUMNS = 128
_ROUGH_POINTS = 64
_FINER = 4


class Comparison(NamedTuple):
    questioned: Mapping[str, Array]
    reference: Mapping[str, Array]
    """Each feature that both have, at the questioned points. Places and the pen's lean are x + iy."""

    @property
    def gaps(self) -> dict[str, Floats]:
        differences = {name: self.questioned[name] - theirs for name, theirs in self.reference.items()}
        return {name: np.abs(each.real) + np.abs(each.imag) for name, each in differences.items()}

    @property
    def shares(self) -> dict[str, Floats]:
        """Each feature's gaps over its limit, which depends on what else is compared."""
        limits = fitted(FAMILY)["limits"][", ".join(self.reference)]
        return {name: gaps / limits[name] for name, gaps in self.gaps.items()}

    @property
    def score(self) -> float:
        return float(np.mean([*self.shares.values()]))


@remembered
def _pen_points(ink: Ink) -> Ink:
    """A recording with no clock counts as evenly timed."""
    places = dict(zip("xy", in_unit_range(ink.points).T, strict=True))
    return Ink.from_channels({"t": np.arange(len(ink), dtype=float)} | ink.channels | places, ink.stroke)


@remembered
def _picture_points(sample: Sample) -> Ink:
    """A picture has no order of writing, so it becomes a function y(x): the mean height of its thinned strokes."""
    mask = strokes_of(sample)
    skeleton = thin(mask)
    y, x = in_unit_range(np.argwhere(skeleton if skeleton.any() else mask).astype(float)).T
    column = np.round(x * (_COLUMNS - 1)).astype(int)
    counts = np.bincount(column)
    used = np.flatnonzero(counts)
    return Ink(
        np.linspace(0, 1, _COLUMNS), np.interp(np.arange(_COLUMNS), used, np.bincount(column, y)[used] / counts[used])
    )


def _features(channels: Mapping[str, Floats]) -> dict[str, Array]:
    """Pressure and speed are over their own means, so that the device's units have no say."""
    features = {"position" if "t" in channels else "height": channels["x"] + 1j * channels["y"]}
    for name in ("pressure", "speed"):
        if name in channels and np.ptp(channels[name]):
            features[name] = channels[name] / np.abs(channels[name]).mean()
    if "azimuth" in channels and "altitude" in channels:
        features["angle"] = np.cos(np.radians(channels["altitude"])) * np.exp(1j * np.radians(channels["azimuth"]))
    return features


@remembered
def _recorded(points: Ink) -> dict[str, Array]:
    return _features(signals(points))


@remembered
def _pattern(points: Ink) -> dict[str, Array]:
    """The PFC model, at so many places that any other can be read off between them."""
    curve, places = reconstruct(points), np.arange(_FINER * (len(points) - 1) + 1) / _FINER
    return _features({name: curve.evaluate(name, places) for name in curve.channels})


def _points(sample: Sample, by_pen: bool) -> Ink:
    return _pen_points(cast(Ink, sample)) if by_pen else _picture_points(sample)


def _read_off(features: Mapping[str, Array], count: int) -> dict[str, Array]:
    return {
        name: np.interp(np.linspace(0, len(each) - 1, count), np.arange(len(each)), each)
        for name, each in features.items()
    }


def _compared(questioned: Mapping[str, Array], reference: Mapping[str, Array]) -> Comparison:
    return Comparison(questioned, {name: each for name, each in reference.items() if name in questioned})


def compare(questioned: Sample, reference: Sample) -> Comparison:
    by_pen = isinstance(questioned, Ink) and isinstance(reference, Ink)
    ours, theirs = _points(questioned, by_pen), _points(reference, by_pen)
    return _compared(_recorded(ours), _read_off(_pattern(theirs), len(ours)))


def _rough_features(sample: Sample, by_pen: bool) -> dict[str, Array]:
    """Enough for a shortlist, which then costs no PFC model."""
    return _read_off(_recorded(_points(sample, by_pen)), _ROUGH_POINTS)


class _Stack(NamedTuple):
    """References that have the same features, each with a row."""

    by_pen: bool
    places: list[int]
    features: dict[str, Array]


def _stacked(references: Sequence[Sample], for_a_pen: bool) -> list[_Stack]:
    groups: dict[tuple[bool, tuple[str, ...]], dict[int, dict[str, Array]]] = {}
    for place, reference in enumerate(references):
        by_pen = for_a_pen and isinstance(reference, Ink)
        row = _rough_features(reference, by_pen)
        groups.setdefault((by_pen, tuple(row)), {})[place] = row
    return [
        _Stack(by_pen, list(rows), {name: np.array([row[name] for row in rows.values()]) for name in names})
        for (by_pen, names), rows in groups.items()
    ]


class PaperMethod:
    def __init__(self, references: Mapping[str, Sequence[Sample]]) -> None:
        self._references, self._roster = references, Roster(references)
        self._stacks = cache(partial(_stacked, self._roster.samples))

    @staticmethod
    def takes(sample: Sample) -> bool:
        return True

    @staticmethod
    def check(sample: Sample) -> None:
        check_signature(sample)

    @staticmethod
    def review(references: Sequence[Sample]) -> Review:
        return Review(nearest_other(np.array([_scores(each, references) for each in references])))

    def remoteness(self, samples: Sequence[Sample]) -> Mapping[str, float]:
        return self._roster.nearest([self._rough_scores(sample) for sample in samples])

    def score(self, samples: Sequence[Sample], writers: Collection[str]) -> list[Match]:
        return [weakest([self._match(sample, writer) for sample in samples]) for writer in writers]

    @staticmethod
    def explain(questioned: Sequence[Sample], references: Sequence[Sample]) -> Overlay:
        found = compare(sample := questioned[0], references[0])
        form, *others = found.reference
        ours, theirs = (np.column_stack([side[form].real, side[form].imag]) for side in found)
        whole = ours, theirs
        if isinstance(sample, Ink) and form == "position":
            whole = lifted(ours, sample.stroke), lifted(theirs, sample.stroke)
        series = {TITLES[name]: (np.abs(found.questioned[name]), np.abs(found.reference[name])) for name in others}
        return Overlay(ours, theirs, np.mean([*found.shares.values()], axis=0), whole, ours, series)

    def _rough_scores(self, sample: Sample) -> Floats:
        """Against all references at once, at the same few points."""
        scores = np.empty(len(self._roster.samples))
        for by_pen, places, features in self._stacks(isinstance(sample, Ink)):
            found = _compared(_rough_features(sample, by_pen), features)
            scores[places] = np.mean([each.mean(axis=1) for each in found.shares.values()], axis=0)
        return scores

    def _match(self, given: Sample, writer: str) -> Match:
        sample, references, notes = without_repeats(given, own := self._references[writer])
        if not references:
            return Match(writer, UNDECIDED, sample, own, partial(self.explain, [sample], own), (), notes)
        nearest = [references[place] for place in np.argsort(_scores(sample, references), kind="stable")]
        found = compare(sample, nearest[0])
        shares = {TITLES[name]: float(each.mean()) for name, each in found.shares.items()}
        reasons = [Reason(title, 1 + (shares[title] - 1) / len(shares)) for title in shares]
        reasons.sort(key=lambda reason: -reason.effect)
        return Match(writer, found.score, sample, nearest, partial(self.explain, [sample], nearest), reasons, notes)


def _scores(questioned: Sample, references: Sequence[Sample]) -> list[float]:
    return [compare(questioned, reference).score for reference in references]
