"""Samples with their classes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np

from dashcore.base.arrays import Floats, Ints, digest
from dashcore.samples.shape import Sample, Shape, as_shape

NO_CLASS = ""
"""The label of samples that show a model what to answer "unknown" to."""


@dataclass(frozen=True)
class Example:
    sample: Sample
    label: str
    subclass: str | None = None
    writer: str | None = None
    added: str = ""
    """The day on which it was first stored."""

    @property
    def shape(self) -> Shape:
        return as_shape(self.sample)

    @property
    def name(self) -> str:
        return self.sample.name

    @property
    def digest(self) -> str:
        return self.sample.digest


@dataclass(frozen=True, eq=False)
class Measured:
    """A sample of which only ready features are known."""

    name: str
    label: str
    writer: str | None
    values: Floats
    feature_names: tuple[str, ...]

    @property
    def digest(self) -> str:
        return digest(self.values)


Labelled: TypeAlias = Example | Measured
Item = TypeVar("Item", bound=Labelled)


def identity(example: Labelled) -> tuple[str, str]:
    """Equal for the same content under the same class, whatever its name."""
    return example.digest, example.label


def in_content_order(examples: Iterable[Item]) -> list[Item]:
    """The order that all fitting and splitting starts from, so that no result depends on file names or order."""
    return sorted(examples, key=identity)


def classes_of(examples: Iterable[Labelled]) -> list[str]:
    return sorted({example.label for example in examples})


def rank_in_class(codes: Ints) -> Ints:
    """How many samples of its class come before each sample."""
    order = np.argsort(codes, kind="stable")
    ranks = np.empty(len(codes), int)
    ranks[order] = np.arange(len(codes)) - np.searchsorted(codes[order], codes[order])
    return ranks


def evenly_by_class(codes: Ints, most: int) -> Ints:
    """The first samples of each class in turn, up to `most`."""
    return np.sort(np.argsort(rank_in_class(codes), kind="stable")[:most])
