"""Signature, handwriting or letter: finding each kind, and telling which a sample is."""

from collections.abc import Collection, Sequence
from typing import get_args

import numpy as np

from dashcore.base.errors import InputError
from dashcore.finding.finder import Finder
from dashcore.finding.handwriting import HANDWRITING
from dashcore.finding.objects import OBJECTS
from dashcore.finding.signatures import SIGNATURES
from dashcore.finding.writing import (
    LONGEST_SIGNATURE,
    WRITING,
    WRITING_OR_LETTER,
    handwriting_in,
    is_running_text,
    signatures_in,
)
from dashcore.imaging.script import Loops
from dashcore.reading.batch import sift
from dashcore.samples.ink import Ink
from dashcore.samples.motion import letters_written, writing_height
from dashcore.samples.shape import Sample
from dashcore.writers.matchers import checked
from dashcore.writers.matchers.pen import PenSignatures
from dashcore.writers.verdict import Writing

KINDS: tuple[Writing, ...] = get_args(Writing)
_FINDERS: dict[Writing, Finder] = {"signature": SIGNATURES, "handwriting": HANDWRITING, "letter": OBJECTS}
_WIDEST_SIGNATURE = 19
"""In heights of a small letter."""
_LONGEST_BY_PEN, _LONGEST_LETTER = 21, 2.5
"""In letters."""
_UNLIKE = 1.6
"""Times the usual distance between two signatures of one person."""
_MOST_TRIED = 8


def known_kind(kind: str | None) -> Writing | None:
    if kind is not None and kind not in KINDS:
        raise InputError(f"There is no kind “{kind}”. Choose from {', '.join(KINDS)}.")
    return next((each for each in KINDS if each == kind), None)


def finder_for(kind: Writing | None, expected: Collection[Writing] = ()) -> Finder:
    """With no `kind`, one that tells it from the page. Letters are sought only where they are `expected`."""
    if kind:
        return _FINDERS[kind]
    return WRITING if "letter" not in expected else WRITING_OR_LETTER if len(expected) > 1 else OBJECTS


def writing_in(sample: Sample, kind: Writing) -> Sequence[Sample]:
    return (
        signatures_in(sample) if kind == "signature" else handwriting_in(sample) if kind == "handwriting" else [sample]
    )


def usable(piece: Sequence[Sample], kind: Writing) -> list[Sample]:
    """Those of a document's samples that can be compared. If none can, the first one's reason is raised."""
    kept, refusals = sift(lambda sample: checked(sample, kind), [each for s in piece for each in writing_in(s, kind)])
    if not kept:
        raise refusals[0]
    return kept


def is_handwriting(sample: Sample) -> bool:
    """Whether it is more writing than any signature. A word or two cannot be told from one."""
    if not isinstance(sample, Ink):
        return is_running_text(sample)
    is_wide = len(sample.strokes) > 3 and np.ptp(sample.x) > _WIDEST_SIGNATURE * writing_height(sample)
    return bool(is_wide and letters_written(sample) > _LONGEST_BY_PEN)


def could_be_words(sample: Sample) -> bool:
    """Where nothing but handwriting is enrolled. What was cut from a form as its signature stays one."""
    return isinstance(sample, Ink) or sample.kind != "signature" or _letters(sample) > LONGEST_SIGNATURE / 2


def could_be_letters(samples: Sequence[Sample]) -> bool:
    return bool(np.median([_letters(sample) for sample in samples]) < _LONGEST_LETTER)


def are_different_words(samples: Sequence[Sample], least: int) -> bool:
    """Whether at least so many pen samples are each unlike all the others, as one person's signatures are not."""
    inks = sorted((each for each in samples if isinstance(each, Ink)), key=lambda ink: ink.digest)
    if len(inks) < least:
        return False
    tried, _ = sift(lambda ink: checked(ink, "signature"), inks[:_MOST_TRIED])
    return len(tried) > 1 and bool(np.quantile(PenSignatures.review(tried).apartness, 0.25) > _UNLIKE)


def _letters(sample: Sample) -> float:
    return letters_written(sample) if isinstance(sample, Ink) else Loops.round(sample.box()).letters
