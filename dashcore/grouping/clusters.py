"""The tree of a pile's samples, and where to cut it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from statistics import median
from typing import Literal, TypeAlias

import numpy as np
from scipy.cluster.hierarchy import ClusterNode, cut_tree, linkage, to_tree
from scipy.optimize import isotonic_regression
from scipy.spatial.distance import squareform
from sklearn.metrics import silhouette_score

from dashcore.base import limits
from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, part, silent
from dashcore.base.work import map_parallel
from dashcore.recognition.similarity import shape_distances
from dashcore.samples.shape import Sample
from dashcore.writers.matchers import matcher_for
from dashcore.writers.matchers.matcher import Matcher
from dashcore.writers.verdict import DOUBT

PileKind: TypeAlias = Literal["handwriting", "signature", "shape"]
_NEAREST, _FARTHER, _REFERENCES, _QUESTIONED = 14, 8, 5, 3
_ONE_HAND = {"handwriting": (1 + DOUBT) / 2, "signature": DOUBT**1.5}
"""The score up to which two branches are one writer's. A pile holds other people more often than forgers."""
_MOST_CUTS = 60
_FAINTEST_GROUPS = 0.25
"""The silhouette below which a pile is taken to be all of one kind (Kaufman and Rousseeuw 1990)."""


@dataclass(frozen=True)
class Grouping:
    """A pile's samples, in a tree that can be cut into any number of groups."""

    kind: PileKind
    samples: Sequence[Sample] = field(repr=False)
    found: int
    """The number of groups that the pile itself suggests."""
    skipped: Sequence[InputError]
    """Why each file, page or sample that is in no group was left out."""
    _tree: Floats = field(repr=False)

    def groups(self, count: int | None = None) -> list[list[Sample]]:
        """`count` groups, or as many as were `found`. The largest comes first."""
        if not 1 <= (count := self.found if count is None else count) <= len(self.samples):
            raise InputError(f"{len(self.samples):,} samples cannot form {count:,} groups. Choose another number.")
        labels = cut_tree(self._tree, count)[:, 0]
        groups = [[self.samples[place] for place in np.flatnonzero(labels == label).tolist()] for label in range(count)]
        return sorted(groups, key=len, reverse=True)


def grouping_of(
    samples: Sequence[Sample], kind: PileKind, skipped: Sequence[InputError] = (), progress: Progress = silent
) -> Grouping:
    """The samples are taken in the order of their content."""
    limits.check(len(samples), limits.GROUPED, "samples", "Group a part of them at a time.")
    if len(samples) < 2:
        raise InputError(" ".join(["Grouping needs at least two samples of one kind.", *map(str, skipped[:1])]))
    ordered = sorted(samples, key=lambda sample: sample.digest)
    if kind == "shape":
        distances = shape_distances(ordered, rerank=True, progress=progress)
        tree = _tree_of(distances, "ward")
        return Grouping(kind, ordered, _clearest_count(tree, distances), skipped, tree)
    matcher = matcher_for(ordered, kind)
    everyone = matcher({str(place): [sample] for place, sample in enumerate(ordered)})
    everyone.remoteness(ordered[:1])  # The first question fits the matcher, which the others then share.
    rows = map_parallel(partial(_scores_from, everyone), ordered, part(progress, 0, 0.5), "Comparing", True)
    tree = _tree_of(np.array(rows), "average")
    joins = to_tree(tree, rd=True)[1][len(ordered) :]
    scores = map_parallel(lambda join: _score(matcher, join, ordered), joins, part(progress, 0.5, 1), "Grouping", True)
    # The cut that agrees with most verdicts: joins below it are one hand, and those above it are not.
    agreement = np.cumsum([0, *np.where(np.array(scores) <= _ONE_HAND[kind], 1, -1)])
    return Grouping(kind, ordered, len(ordered) - int(agreement.argmax()), skipped, tree)


def _tree_of(distances: Floats, method: str) -> Floats:
    return linkage(squareform(np.maximum(distances + distances.T, 0) / 2, checks=False), method)


def _scores_from(everyone: Matcher, sample: Sample) -> Floats:
    """Against each sample. The nearest and a few farther ones are scored, and the rest are read off by remoteness."""
    remoteness = np.array([*everyone.remoteness([sample]).values()])
    order, last = np.argsort(remoteness, kind="stable"), len(remoteness) - 1
    farther = np.geomspace(min(_NEAREST, last), last, _FARTHER).round().astype(int)
    scored = order[np.union1d(np.arange(min(_NEAREST, last)), farther)]
    scores = [match.score for match in everyone.score([sample], [str(place) for place in scored])]
    row = np.interp(remoteness, remoteness[scored], isotonic_regression(scores).x)
    row[scored] = scores
    return row


def _score(matcher: type[Matcher], join: ClusterNode, samples: Sequence[Sample]) -> float:
    """Of some of the smaller branch, against some of the larger."""
    asked, known = sorted((sorted(branch.pre_order()) for branch in (join.left, join.right)), key=len)
    one_writer = matcher({"": [samples[place] for place in known[:_REFERENCES]]})
    return median(one_writer.score([samples[place]], [""])[0].score for place in asked[:_QUESTIONED])


def _clearest_count(tree: Floats, distances: Floats) -> int:
    if len(distances) < 3:
        return len(distances)
    counts = np.unique(np.geomspace(2, len(distances) - 1, _MOST_CUTS).round().astype(int))
    apart = distances * (1 - np.eye(len(distances)))
    clarity = [silhouette_score(apart, labels, metric="precomputed") for labels in cut_tree(tree, counts).T]
    return int(counts[np.argmax(clarity)]) if max(clarity) > _FAINTEST_GROUPS else 1
