"""Ways to compare writing. A new one is a file with a `Matcher`, and a line in `MATCHERS`."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from dashcore.base.errors import naming
from dashcore.samples.shape import Sample
from dashcore.writers.matchers.handwriting import PenHandwriting, ScannedHandwriting
from dashcore.writers.matchers.letters import PaperLetters, PenLetters, ScannedLetters
from dashcore.writers.matchers.matcher import Matcher
from dashcore.writers.matchers.paper import PaperMethod
from dashcore.writers.matchers.pen import PenSignatures
from dashcore.writers.matchers.scans import ScannedSignatures
from dashcore.writers.verdict import Writing

Approach: TypeAlias = Literal["elastic", "paper"]

APPROACHES: dict[Approach, str] = {"elastic": "Elastic alignment", "paper": "The published method"}
MATCHERS: dict[tuple[Approach, Writing], tuple[type[Matcher], ...]] = {
    ("elastic", "signature"): (PenSignatures, ScannedSignatures),
    ("elastic", "handwriting"): (PenHandwriting, ScannedHandwriting),
    ("elastic", "letter"): (PenLetters, ScannedLetters),
    ("paper", "signature"): (PaperMethod,),
    ("paper", "letter"): (PaperLetters,),
}
"""A writer is served by the first matcher that takes both the questioned samples and some of the writer's own."""


def matcher_for(samples: Sequence[Sample], kind: Writing) -> type[Matcher]:
    return next(matcher for matcher in MATCHERS["elastic", kind] if all(map(matcher.takes, samples)))


def checked(sample: Sample, kind: Writing) -> Sample:
    with naming(sample.name):
        matcher_for([sample], kind).check(sample)
    return sample
