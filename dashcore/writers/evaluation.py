"""How well identification and verification work on a user's own set."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dashcore.base.arrays import Floats, Ints
from dashcore.base.errors import InputError
from dashcore.base.progress import Progress, silent
from dashcore.reading.batch import sift
from dashcore.storage.store import Entry
from dashcore.writers.matcher import Kind, Matcher, Method
from dashcore.writers.naming import Named
from dashcore.writers.quality import check_sample

RANKS = 5
GENUINE, FORGED, OTHER = "Genuine", "Forgery", "Another writer"


@dataclass(frozen=True, eq=False)
class Evaluation:
    trials: pd.DataFrame
    """A row for each comparison: File, Claimed writer, Truth and Score."""
    ranks: Ints
    """For each genuine questioned sample, its writer's place from 1; `RANKS` + 1 if beyond."""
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


def _rates(genuine: Floats, impostors: Floats, thresholds: Floats | float) -> tuple[Floats, Floats]:
    kept, accepted = (np.searchsorted(np.sort(each), thresholds, "right") / len(each) for each in (genuine, impostors))
    return 100 * (1 - kept), 100 * accepted


def equal_error_rate(genuine: Floats, impostors: Floats) -> float:
    refused, accepted = _rates(genuine, impostors, np.union1d(genuine, impostors))
    nearest = np.abs(refused - accepted).argmin()
    return float(refused[nearest] + accepted[nearest]) / 2


def evaluate(
    named: Sequence[Named], references: int = 5, method: Method = "elastic", progress: Progress = silent
) -> Evaluation:
    """Enrol up to `references` genuine samples of each writer and symbol, and question all the rest."""
    usable, skipped = sift(_checked, named)
    # Which samples are enrolled follows from their content, which is as good as a draw. Copies count once.
    distinct = {
        each.sample.digest: each
        for each in sorted(usable, key=lambda each: (each.sample.digest, each.forged, each.writer))
    }
    groups = defaultdict(list)
    for each in distinct.values():
        if not each.forged:
            groups[each.writer, each.symbol].append(each)
    enrolled = [each for group in groups.values() for each in group[: max(1, min(references, len(group) - 1))]]
    writers, known = {each.writer for each in enrolled}, {each.sample.digest for each in enrolled}
    questioned = [each for digest, each in distinct.items() if digest not in known and each.writer in writers]
    if all(each.forged for each in questioned) or (len(writers) < 2 and not any(each.forged for each in questioned)):
        raise InputError("It needs at least two writers, or one and forgeries, with two genuine samples or more each.")

    matcher = Matcher([Entry(each.writer, each.symbol, each.sample) for each in enrolled])
    rows, ranks = [], []
    for number, (sample, writer, symbol, forged) in enumerate(questioned):
        progress(number / len(questioned), "Questioning each sample")
        kind: Kind = "letter" if symbol else "signature"
        ranking = [] if forged else matcher.rank([sample], RANKS, method, kind)
        order = [match.writer for match in ranking]
        own = (
            ranking[order.index(writer)] if writer in order else matcher.rank([sample], 1, method, kind, only=writer)[0]
        )
        rows.append((sample.name, writer, FORGED if forged else GENUINE, own.score))
        rows += [(sample.name, match.writer, OTHER, match.score) for match in ranking if match.writer != writer][:1]
        if not forged:
            ranks.append(order.index(writer) + 1 if writer in order else RANKS + 1)
    description = (
        f"{len(writers):,} writers, with up to {references} references each. The other {len(ranks):,} genuine samples "
        f"and {len(questioned) - len(ranks):,} forgeries were questioned. “{OTHER}” is a sample's nearest wrong writer."
    )
    return Evaluation(
        pd.DataFrame(rows, columns=["File", "Claimed writer", "Truth", "Score"]), np.array(ranks), description, skipped
    )


def _checked(named: Named) -> Named:
    check_sample(named.sample, bool(named.symbol))
    return named
