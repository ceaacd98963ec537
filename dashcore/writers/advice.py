"""How good a writer's references are, and what would improve them."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np

from dashcore.samples.shape import Sample
from dashcore.writers.matchers import matcher_for

ADVISED = 5
_MOST_REVIEWED = 20
_ODD, _UNSTEADY = 1.35, 1.3
"""Times the others' apartness, and times the usual."""


class Advice(NamedTuple):
    grade: Literal["good", "fair", "weak"]
    hints: list[str]
    odd: list[Sample]
    """Those that differ from the rest far more than the rest do from each other."""
    share: float
    """Of the advised amount."""


def advise(signatures: Sequence[Sample], days: Collection[str] = ()) -> Advice:
    """`days` are those on which they were added, where they are stored already."""
    reviewed = sorted(signatures, key=lambda sample: sample.digest)[:_MOST_REVIEWED]
    apartness, about_the_device, _ = matcher_for(reviewed, "signature").review(reviewed)
    typical = float(np.median(apartness)) if len(apartness) else 1.0
    odd = [reviewed[place] for place in np.flatnonzero(apartness > _ODD * max(typical, 1))] if len(reviewed) > 2 else []
    faults = []
    if (lacking := ADVISED - len(signatures)) > 0:
        faults.append(f"Add {lacking} more: {ADVISED} show how much a signature varies.")
    if odd:
        faults.append("Check the ones that differ from the rest.")
    if typical > _UNSTEADY:
        faults.append(
            "These differ from each other more than is usual. Ask for the usual signature, at its usual pace."
        )
    another_day = ["Add some on another day, as a signature changes from day to day."] if len(set(days)) < 2 else []
    is_weak = len(signatures) < 3 or len(faults) > 1
    return Advice(
        "weak" if is_weak else "fair" if faults else "good",
        [*faults, *another_day, *about_the_device],
        odd,
        len(signatures) / ADVISED,
    )


def advise_on_handwriting(samples: Sequence[Sample]) -> Advice:
    _, hints, share = matcher_for(samples, "handwriting").review(samples)
    return Advice("good" if share >= 1 else "fair" if share >= 0.3 else "weak", [*hints], [], share)
