"""A trained classifier of shapes."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Floats, Mask
from dashcore.base.errors import InputError, naming
from dashcore.base.progress import Progress, part, silent
from dashcore.base.work import map_chunks, map_parallel, one_blas_thread
from dashcore.classifiers.kernel_blend import KernelBlend, Opinion
from dashcore.features.aspects import ASPECTS
from dashcore.formats.source import FileSource, as_file
from dashcore.reading.sources import Source, as_sources, read_each, read_sample
from dashcore.recognition.recipes import AUTO, Recipe
from dashcore.samples.labelled import NO_CLASS, Example, classes_of, identity, in_content_order
from dashcore.storage.model_file import MODEL_FILE, decode_model, encode_model
from dashcore.storage.writing import write_private

_NEIGHBOURS = 4
_LEAST_FAMILIARITY = 0.45


class Neighbour(NamedTuple):
    example: Example
    likeness: float


@dataclass(frozen=True)
class Prediction:
    label: str
    """The best guess, even where the sample is not `known`."""
    confidence: float
    """The chance that `label` is right, if the sample belongs to one of the classes."""
    known: bool
    """False where the sample resembles no class."""
    name: str
    probabilities: dict[str, float] = field(repr=False)
    nearest: list[Neighbour] = field(repr=False, compare=False)
    """The most alike training samples."""

    @property
    def answer(self) -> str:
        return self.label if self.known else "unknown"


class Model:
    """Fitting is repeatable, and starts from the samples' content alone. So a model's file need hold only those."""

    def __init__(self, examples: Iterable[Example], recipe: Recipe = AUTO, progress: Progress = silent) -> None:
        self.recipe = recipe
        self.examples = in_content_order({identity(example): example for example in examples}.values())
        self.classes = [label for label in classes_of(self.examples) if label != NO_CLASS]
        if len(self.classes) < 2:
            raise InputError("At least two classes are needed to train a model. Add samples of another class.")
        labels = np.array([example.label for example in self.examples])
        table = recipe.descriptor.table([example.shape for example in self.examples], part(progress, 0, 0.8))
        progress(0.8, "Learning")
        real = labels != NO_CLASS
        # The judge says whether a sample is known. The papers' classifiers cannot, and samples of no class
        # would only blur the borders between the real ones, so in those cases it is a model of its own.
        if recipe == AUTO:
            parts = [real] if real.all() else [real, np.ones_like(real)]
            fits = map_parallel(lambda rows: AUTO.fit(table[rows], labels[rows]), parts, shared=True)
            self._pipeline, judge = fits[0], fits[-1]
        else:
            self._pipeline = recipe.fit(table[real], labels[real])
            judge = AUTO.fit(self._scaled(table), labels)
        self._judge: KernelBlend = judge[-1]

    @property
    def description(self) -> str:
        """What the model looks at, in a sentence."""
        if self.recipe != AUTO:
            return f"It uses: {self.recipe.title}."
        shares: Counter[str] = Counter()
        for aspect, weight in zip(ASPECTS.values(), self._pipeline[-1].weights_, strict=True):
            shares[aspect.kind] += weight
        first, second, third = (f"{kind} ({share:.0%})" for kind, share in shares.most_common(3))
        return f"It chose to go mainly by {first}, then by {second} and {third}."

    def classify(self, sources: Source | Iterable[Source], progress: Progress = silent) -> list[Prediction]:
        """One prediction a source, in order. Sources are read a few at a time, so memory does not grow with them."""
        with one_blas_thread():
            chunks = map_chunks(self.recipe.descriptor.read_and_measure, as_sources(sources), progress, "Classifying")
            return [prediction for names, table in chunks for prediction in self._predictions(names, table)]

    def to_bytes(self) -> bytes:
        return encode_model(str(self.recipe), self.examples)

    def save(self, path: str | os.PathLike[str]) -> None:
        write_private(Path(path), self.to_bytes(), MODEL_FILE)

    def _scaled(self, table: Floats) -> Floats:
        scaler = self._pipeline["scale"]
        return table if scaler is None else scaler.transform(table)

    def _predictions(self, names: Sequence[str], table: Floats) -> list[Prediction]:
        opinion = self._judge.judge(self._scaled(table))
        chances = opinion.probabilities if self._judge is self._pipeline[-1] else self._pipeline.predict_proba(table)
        return [
            Prediction(
                self.classes[row.argmax()],
                float(row.max()),
                bool(is_known),
                name,
                dict(zip(self.classes, row.tolist(), strict=True)),
                self._nearest(likeness),
            )
            for name, row, is_known, likeness in zip(
                names, chances, self._known(opinion), opinion.likeness, strict=True
            )
        ]

    def _known(self, opinion: Opinion) -> Mask:
        if self._judge.classes_[0] != NO_CLASS:
            return opinion.familiarity >= _LEAST_FAMILIARITY
        # Having seen samples of no class, it needs familiarity only for what is unlike even those.
        return (opinion.probabilities[:, 0] < 0.6) & (opinion.familiarity >= _LEAST_FAMILIARITY / 2)

    def _nearest(self, likeness: Floats) -> list[Neighbour]:
        places = np.argsort(-likeness, kind="stable")[:_NEIGHBOURS]
        return [Neighbour(self.examples[self._judge.kept_[place]], float(likeness[place])) for place in places]


def train(
    sources: Iterable[Source], labels: Iterable[object], recipe: str = "auto", progress: Progress = silent
) -> Model:
    """Learn the classes of some pictures or pen samples.

    Parameters
    ----------
    sources : iterable of sources
        Each holds one sample.
    labels : iterable
        The class of each. They are kept as text.
    recipe : str
        "auto", or features and a classifier, such as "ndh+pnn".
    progress : callable, optional
        Is given the share that is done, and what is being done.

    Returns
    -------
    Model

    Raises
    ------
    InputError
        If a source cannot be read, a label is missing, or there are fewer than two classes.

    Examples
    --------
    >>> wedges, lines = ([make(side) > 0 for side in (30, 40, 50)] for make in (np.tri, np.eye))
    >>> model = train(wedges + lines, ["triangle"] * 3 + ["line"] * 3)
    >>> load_model(model.to_bytes()).classify(np.tri(60) > 0)[0].label
    'triangle'
    """
    chosen, items, names = Recipe.parse(recipe), as_sources(sources), [str(label) for label in labels]
    if len(items) != len(names):
        raise InputError(f"There are {len(items)} samples and {len(names)} labels. Give one label for each sample.")
    if NO_CLASS in names:
        raise InputError(f"The label of sample {names.index(NO_CLASS) + 1} is empty. Give every sample a class.")
    samples = read_each(read_sample, items, part(progress, 0, 0.3))
    return Model(map(Example, samples, names), chosen, part(progress, 0.3, 1))


def load_model(source: FileSource, progress: Progress = silent) -> Model:
    """Open a model file, which runs no code from it. `train` has an example.

    Parameters
    ----------
    source : path, bytes or upload
    progress : callable, optional
        As for `train`.

    Returns
    -------
    Model

    Raises
    ------
    InputError
        If it is no model file, is damaged, or is of a newer format.
    """
    file = as_file(source)
    with naming(file.name):
        recipe, examples = decode_model(file.read(limits.ARCHIVE_BYTES))
        return Model(examples, Recipe.parse(recipe), progress)
