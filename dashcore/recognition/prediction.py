"""What a model says of a sample."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from dashcore.base.progress import Progress, silent
from dashcore.reading.sources import Source
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, Shape


class Neighbour(NamedTuple):
    example: Example
    likeness: float


@dataclass(frozen=True)
class Prediction:
    label: str
    """The best guess, even where the sample is not `known`."""
    confidence: float
    """The chance that `label`, or one that it could `also` be, is right, if the sample is of one of the classes."""
    known: bool
    """False where the sample resembles no class."""
    name: str
    probabilities: dict[str, float] = field(repr=False)
    nearest: Sequence[Neighbour] = field(default=(), repr=False, compare=False)
    """The most alike training samples."""
    also: tuple[str, ...] = ()
    """What else it truly is, as a circle is the letter O."""

    @property
    def answer(self) -> str:
        return self.label if self.known else "unknown"


class Namer(Hashable, Protocol):
    """A trained model, or a built-in vocabulary."""

    @property
    def classes(self) -> Sequence[str]: ...

    @property
    def description(self) -> str: ...

    def classify(self, sources: Source | Iterable[Source], progress: Progress = silent) -> list[Prediction]:
        """One prediction a source, in order."""

    def in_words(self, prediction: Prediction) -> str:
        """What it is, to follow "It is"."""

    @property
    def knows_things_in_parts(self) -> bool: ...

    def takes_whole(self, picture: Sample, parts: Sequence[Shape]) -> bool:
        """Whether the separate parts of a picture form one thing."""
