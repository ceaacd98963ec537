"""Samples with their classes."""

from collections.abc import Iterable
from dataclasses import dataclass

from dashcore.shape import Shape

NO_CLASS = ""
"""The label of samples that show a model what to answer "unknown" to."""


@dataclass(frozen=True)
class Example:
    shape: Shape
    label: str
    subclass: str | None = None
    writer: str | None = None


def in_content_order(examples: Iterable[Example]) -> list[Example]:
    """The order that all fitting and splitting starts from, so that no result depends on file names or order."""
    return sorted(examples, key=lambda example: (example.shape.digest, example.label))


def classes_of(examples: Iterable[Example]) -> list[str]:
    return sorted({example.label for example in examples})
