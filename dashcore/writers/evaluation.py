"""How well identification and verification work on a user's own set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import cast

import numpy as np
import pandas as pd

from dashcore.base.arrays import Floats, Ints
from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, silent
from dashcore.reading.batch import sift
from dashcore.reading.naming import Named
from dashcore.storage.entries import Entry
from dashcore.writers.enrolment import row_entries
from dashcore.writers.gallery import Gallery
from dashcore.writers.matchers import MATCHERS, Approach
from dashcore.writers.panel import Panel
from dashcore.writers.verdict import ACCEPT, Writing

RANKS = 5
GENUINE, FORGED, OTHER = "Genuine", "Forgery", "Another writer"


@dataclass(frozen=True, eq=False)
class Evaluation:
    trials: pd.DataFrame
    """A row for each comparison: File, Claimed writer, Truth and Score."""
    ranks: Ints
    """For each genuine questioned sample, its writer's place from 1; `RANKS` + 1 if beyond."""
    references: Sequence[Entry]
    description: str
    skipped: list[InputError]

    def scores(self, truth: str) -> Floats:
        return np.sort(self.trials["Score"][self.trials["Truth"] == truth].to_numpy(float))

    @property
    def impostors(self) -> str:
        """The hardest kind that the set has."""
        return FORGED if len(self.scores(FORGED)) else OTHER

    @property
    def rank_curve(self) -> Floats:
        return np.array([100 * np.mean(self.ranks <= rank) for rank in range(1, RANKS + 1)])

    def rates(self, thresholds: Floats | float) -> tuple[Floats, Floats]:
        """The per cent of genuine samples refused, and of impostors accepted."""
        return _rates(self.scores(GENUINE), self.scores(self.impostors), thresholds)

    @property
    def det_curve(self) -> tuple[Floats, Floats]:
        return self.rates(np.unique(self.trials["Score"]))

    @property
    def equal_error_rate(self) -> float:
        return equal_error_rate(self.scores(GENUINE), self.scores(self.impostors))

    @property
    def reference_table(self) -> pd.DataFrame:
        rows = [(entry.owner, entry.sample.name, entry.added) for entry in self.references]
        return pd.DataFrame(sorted(rows), columns=["Writer", "File", "Added"])

    @property
    def summary(self) -> str:
        refused, accepted = self.rates(ACCEPT)
        impostors = "forgeries" if self.impostors == FORGED else "other writers' samples"
        sentences = []
        if len(self.ranks):
            sentences += [f"The right writer comes first in {self.rank_curve[0]:.1f}% of cases."]
            sentences += [f"{refused:.1f}% of genuine samples are refused."]
        if len(self.scores(self.impostors)):
            sentences += [f"{accepted:.1f}% of {impostors} are accepted."]
        return " ".join(sentences)

    @property
    def has_both_sides(self) -> bool:
        """Whether there are genuine samples and impostors, as an equal error rate needs."""
        return bool(len(self.ranks) and len(self.scores(self.impostors)))


def _rates(genuine: Floats, impostors: Floats, thresholds: Floats | float) -> tuple[Floats, Floats]:
    kept, accepted = (
        np.searchsorted(np.sort(each), thresholds, "right") / max(len(each), 1) for each in (genuine, impostors)
    )
    return 100 * (1 - kept), 100 * accepted


def equal_error_rate(genuine: Floats, impostors: Floats) -> float:
    refused, accepted = _rates(genuine, impostors, np.union1d(genuine, impostors))
    nearest = np.abs(refused - accepted).argmin()
    return float(refused[nearest] + accepted[nearest]) / 2


def evaluate(
    named: Sequence[Named], references: int = 5, method: Approach = "elastic", progress: Progress = silent
) -> Evaluation:
    """A set on its own: enrol up to `references` genuine samples of each writer and letter, and question the rest."""
    usable, skipped = _usable(named)
    # Which samples are enrolled follows from their content, which is as good as a draw.
    groups = defaultdict(list)
    for entry, forged in usable:
        if not forged:
            groups[entry.owner, entry.tag, entry.kind].append(entry)
    enrolled = [entry for group in groups.values() for entry in group[: max(1, min(references, len(group) - 1))]]
    about = f"Up to {references} of each writer's genuine samples were drawn as references."
    result = _questioned(usable, enrolled, Panel(enrolled), method, progress, about, skipped, mention_enrolled=False)
    if not result.has_both_sides:
        raise InputError("It needs at least two writers, or one and forgeries, with two genuine samples or more each.")
    return result


def evaluate_gallery(
    gallery: Gallery, named: Sequence[Named], method: Approach = "elastic", progress: Progress = silent
) -> Evaluation:
    """Question a set against the gallery as it is. Each score is the one that `Gallery.verify` gives."""
    usable, skipped = _usable(named)
    about = "The references are your gallery's, as on Verify."
    result = _questioned(usable, gallery.store.entries(), gallery.panel, method, progress, about, skipped)
    if result.trials.empty:
        raise InputError("None of these is a new sample of an enrolled writer. Name their folders as in the gallery.")
    return result


def _usable(named: Sequence[Named]) -> tuple[list[tuple[Entry, bool]], list[InputError]]:
    """Each distinct sample and whether it is forged, in the order of their content."""

    def entries(row: Named) -> list[tuple[Entry, bool]]:
        return [(entry, row.forged) for entry in row_entries(row)]

    found, skipped = sift(entries, named)
    distinct: dict[str, tuple[Entry, bool]] = {}
    for entry, forged in sorted(chain(*found), key=lambda each: (each[0].sample.digest, not each[1], each[0].owner)):
        if (first := distinct.setdefault(entry.sample.digest, (entry, forged))[0]) is not entry:
            skipped.append(InputError(f"It is the same as {first.sample.name}, and counts once.", entry.sample.name))
    return list(distinct.values()), skipped


def _questioned(
    usable: Sequence[tuple[Entry, bool]],
    enrolled: Sequence[Entry],
    panel: Panel,
    method: Approach,
    progress: Progress,
    about: str,
    skipped: list[InputError],
    mention_enrolled: bool = True,
) -> Evaluation:
    known, rows, ranks, forgeries = {entry.sample.digest for entry in enrolled}, [], [], 0
    for number, (entry, forged) in enumerate(usable):
        progress(number / len(usable), "Questioning each sample")
        sample, writer, kind = entry.sample, entry.owner, cast(Writing, entry.kind)
        if sample.digest in known:
            skipped += [InputError("It is a reference, so it is not questioned.", sample.name)] * mention_enrolled
        elif kind not in panel.kinds(writer):
            skipped.append(InputError(f"No {kind} of “{writer}” is among the references.", sample.name))
        elif (method, kind) not in MATCHERS:
            skipped.append(InputError(f"This method does not compare {kind}.", sample.name))
        else:
            ranking = [] if forged else panel.rank([[sample]], RANKS, method, kind)
            order = [match.writer for match in ranking]
            own = (
                ranking[order.index(writer)] if writer in order else panel.rank([[sample]], 1, method, kind, writer)[0]
            )
            rows.append((sample.name, writer, FORGED if forged else GENUINE, own.score))
            rows += [(sample.name, match.writer, OTHER, match.score) for match in ranking if match.writer != writer][:1]
            forgeries += forged
            ranks += [] if forged else [order.index(writer) + 1 if writer in order else RANKS + 1]
    description = (
        f"{about} {len(ranks):,} other genuine samples and {forgeries:,} forgeries were questioned, among "
        f"{len({entry.owner for entry in enrolled}):,} writers. “{OTHER}” is a sample's nearest wrong writer."
    )
    trials = pd.DataFrame(rows, columns=["File", "Claimed writer", "Truth", "Score"])
    return Evaluation(trials, np.array(ranks, int), enrolled, description, skipped)
