"""One match out of those of several samples."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import geometric_mean

from dashcore.writers.verdict import UNDECIDED, Match


def weakest(matches: Sequence[Match]) -> Match:
    """Genuine signatures must never carry a forged one through with them."""
    worst = max(matches, key=lambda match: match.score)
    note = f"Each of the {len(matches)} signatures has to pass. This is the least alike of them."
    return worst if len(matches) == 1 else replace(worst, notes=[note, *worst.notes])


def averaged(matches: Sequence[Match]) -> Match:
    """Each letter says little, and their evidence adds up. The most typical one is shown."""
    score = geometric_mean([match.score + 1e-12 for match in matches])
    return replace(min(matches, key=lambda match: abs(match.score - score)), score=score)


def unvouched(match: Match, why: str) -> Match:
    return replace(match, score=unsure(match.score), notes=[why, *match.notes])


def unsure(score: float) -> float:
    """Never a match, and slower to rule a writer out. Scores keep their order."""
    return max(score**0.5, UNDECIDED + score / 100)
