"""A trained classifier of shapes."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dashcore.base import limits
from dashcore.base.arrays import Floats
from dashcore.base.errors import InputError, naming
from dashcore.base.names import one_spelling
from dashcore.base.progress import Progress, part, silent
from dashcore.base.work import map_chunks, one_blas_thread
from dashcore.finding.objects import split_shape
from dashcore.formats.source import FileSource, as_file
from dashcore.reading.sources import Source, as_sources, read_each, read_sample
from dashcore.recognition.learnt import Learnt
from dashcore.recognition.prediction import Neighbour, Prediction
from dashcore.recognition.recipes import AUTO, WITH_STROKES, Recipe
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import NO_CLASS, Example, identity, in_content_order
from dashcore.samples.shape import Sample, Shape
from dashcore.storage.model_file import DAMAGED, MODEL_FILE, StoredModel, decode_model, encode_model
from dashcore.storage.writing import write_private

_NEIGHBOURS = 4


class Rivals(NamedTuple):
    """For one sample, the nearest example of its class and of the runner-up's."""

    winner: Example
    runner_up: Example
    decided_by: str
    """The kind of aspect that speaks most for the one over the other. Empty for a recipe that has no aspects."""


class Model:
    """Fitting is repeatable, and starts from the samples' content alone."""

    def __init__(
        self, examples: Iterable[Example] | StoredModel, recipe: Recipe = AUTO, progress: Progress = silent
    ) -> None:
        if isinstance(examples, StoredModel):
            self.examples: Sequence[Example] = examples
            self._labels = np.array(examples.labels)
        else:
            self.examples = in_content_order({identity(example): example for example in examples}.values())
            self._labels = np.array([example.label for example in self.examples])
        self.classes = sorted(set(self._labels.tolist()) - {NO_CLASS})
        if len(self.classes) < 2:
            raise InputError("At least two classes are needed to train a model. Add samples of another class.")
        self._tables: dict[Recipe, Floats] = {}
        stored = self._restored(examples, recipe) if isinstance(examples, StoredModel) else None
        self._learnt = stored or self._fit(recipe.suited_to([each.sample for each in self.examples]), progress)
        self.recipe = self._learnt.recipe

    @property
    def description(self) -> str:
        """What the model looks at, in a sentence."""
        if not self.recipe.is_automatic:
            return f"It uses: {self.recipe.title}."
        shares = _by_kind(self.recipe, self._learnt.pipeline[-1].weights_)
        first, second, third = (f"{kind} ({share:.0%})" for kind, share in shares.most_common(3))
        return f"It chose to go mainly by {first}, then by {second} and {third}."

    @property
    def knows_things_in_parts(self) -> bool:
        return bool(self._most_parts)

    def classify(self, sources: Source | Iterable[Source], progress: Progress = silent) -> list[Prediction]:
        """Name each source's one sample. Pictures are read a few at a time, so memory does not grow with them.

        Parameters
        ----------
        sources : source or iterable of sources
        progress : callable, optional
            As for `train`, which has an example.

        Returns
        -------
        list of Prediction
            In order, each with its `label`, its `confidence`, and whether it is `known` at all.

        Raises
        ------
        InputError
            If a source cannot be read, or is blank.
        """
        if not self.recipe.is_extended:
            return self._classified(self._learnt, as_sources(sources), progress)
        samples = read_each(read_sample, sources)
        suited, others = ([each for each in samples if self.recipe.suits(each) == kind] for kind in (True, False))
        full = iter(self._classified(self._learnt, suited, progress))
        plain = iter(self._classified(self._by_form_alone, others, progress) if others else [])
        return [next(full if self.recipe.suits(each) else plain) for each in samples]

    def in_words(self, prediction: Prediction) -> str:
        return prediction.label

    def takes_whole(self, picture: Sample, parts: Sequence[Shape]) -> bool:
        if isinstance(picture, Ink) and self.recipe == WITH_STROKES:
            return True
        if len(parts) > max(self._most_parts.values(), default=0):
            return False
        [whole] = self.classify([picture])
        return whole.known and len(parts) <= self._most_parts.get(whole.label, 0)

    def rivals(self, sample: Sample) -> Rivals:
        learnt = self._learnt if self.recipe.suits(sample) else self._by_form_alone
        table = learnt.recipe.descriptor.measure([sample])
        [chances], _, [likeness] = learnt.opinion(table)
        places, held = np.argsort(-chances, kind="stable")[:2], learnt.judge.kept_
        nearest = (held[np.argmax(likeness - 2 * (self._labels[held] != self.classes[place]))] for place in places)
        winner, runner_up = (self.examples[place] for place in nearest)
        if not self.recipe.is_automatic:
            return Rivals(winner, runner_up, "")
        leads = learnt.pipeline[-1].scores_by_block(table)[:, 0, places] @ [1, -1]
        return Rivals(winner, runner_up, _by_kind(learnt.recipe, leads).most_common(1)[0][0])

    def table(self, progress: Progress = silent) -> Floats:
        """The features of each of `examples`. Those that it was trained on are not measured again."""
        return self._measured(self.recipe, progress)

    def to_bytes(self) -> bytes:
        """Return the content of a model file."""
        return encode_model(str(self.recipe), self.examples, self._learnt.arrays())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model file. Raises `InputError` if another kind of file is there, or if it cannot be written."""
        write_private(Path(path), self.to_bytes(), MODEL_FILE)

    @cached_property
    def _by_form_alone(self) -> Learnt:
        """For a sample that lacks the strokes or the scale that the model goes by."""
        return self._fit(AUTO, silent)

    @cached_property
    def _most_parts(self) -> dict[str, int]:
        """For each class whose samples often have separate parts, as = or a domino has."""
        found = {}
        for label in self.classes:
            places = np.flatnonzero(self._labels == label)
            counts = [len(split_shape(self.examples[each].shape)) for each in places[:: 1 + len(places) // 10]]
            if np.mean(np.greater(counts, 1)) > 0.15:
                found[label] = max(counts)
        return found

    def _measured(self, recipe: Recipe, progress: Progress) -> Floats:
        if recipe not in self._tables:
            self._tables[recipe] = recipe.descriptor.table([example.sample for example in self.examples], progress)
        return self._tables[recipe]

    def _fit(self, recipe: Recipe, progress: Progress) -> Learnt:
        table = self._measured(recipe, part(progress, 0, 0.8))
        progress(0.8, "Learning")
        return Learnt.fit(recipe, table, self._labels)

    def _restored(self, stored: StoredModel, recipe: Recipe) -> Learnt | None:
        """None for a file of format 1, or if this version measures samples in another way than the file's."""
        if not stored.arrays:
            return None
        try:
            table, first = stored.arrays["table"], stored[0].sample
            recipe = WITH_STROKES if recipe == AUTO and table.shape[1] == len(WITH_STROKES.descriptor.names) else recipe
            measured = recipe.descriptor.measure([first])
            if measured.shape[1] != table.shape[1] or np.abs(measured - table[:1]).mean() > 1e-3 * measured.std():
                return None
            learnt = Learnt.from_arrays(recipe, stored.arrays, self._labels)
            self._predictions(learnt, [""], measured)
        except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
            raise InputError(DAMAGED) from error
        return learnt

    def _classified(self, learnt: Learnt, sources: Sequence[Source], progress: Progress) -> list[Prediction]:
        with one_blas_thread():
            chunks = map_chunks(learnt.recipe.descriptor.read_and_measure, sources, progress, "Classifying")
            return [prediction for names, table in chunks for prediction in self._predictions(learnt, names, table)]

    def _predictions(self, learnt: Learnt, names: Sequence[str], table: Floats) -> list[Prediction]:
        def prediction(name: str, chances: Floats, is_known: bool, likeness: Floats) -> Prediction:
            places = np.argsort(-likeness, kind="stable")[:_NEIGHBOURS]
            nearest = [Neighbour(self.examples[learnt.judge.kept_[each]], float(likeness[each])) for each in places]
            probabilities = dict(zip(self.classes, chances.tolist(), strict=True))
            return Prediction(
                self.classes[chances.argmax()], float(chances.max()), bool(is_known), name, probabilities, nearest
            )

        return [prediction(*each) for each in zip(names, *learnt.opinion(table), strict=True)]


def _by_kind(recipe: Recipe, values: Floats) -> Counter[str]:
    """Sums over the automatic recipe's aspects."""
    sums: Counter[str] = Counter()
    for kind, value in zip(recipe.aspect_kinds, values, strict=True):
        sums[kind] += value
    return sums


def train(
    sources: Iterable[Source], labels: Iterable[object], recipe: str = "auto", progress: Progress = silent
) -> Model:
    """Learn the classes of some pictures or pen samples.

    Parameters
    ----------
    sources : iterable of sources
        Each holds one sample. If all are pen samples, the order, direction and pace of their strokes count too.
    labels : iterable
        The class of each. They are kept as text. Those that differ only in letter case or spaces are one.
    recipe : str
        "auto"; "auto-with-size", if every sample has a scale; or features and a classifier, such as "ndh+pnn".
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
    chosen, items, names = Recipe.parse(recipe), as_sources(sources), one_spelling([str(label) for label in labels])
    if len(items) != len(names):
        raise InputError(f"There are {len(items)} samples and {len(names)} labels. Give one label for each sample.")
    if NO_CLASS in names:
        raise InputError(f"The label of sample {names.index(NO_CLASS) + 1} is empty. Give every sample a class.")
    samples = read_each(read_sample, items, part(progress, 0, 0.3))
    return Model(map(Example, samples, names), chosen, part(progress, 0.3, 1))


def load_model(source: FileSource, progress: Progress = silent) -> Model:
    """Open a model file, which runs no code from it.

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

    Examples
    --------
    >>> train([np.tri(40) > 0, np.eye(40) > 0], ["triangle", "line"]).save(path := getfixture("tmp_path") / "a.model")
    >>> load_model(path).classes
    ['line', 'triangle']
    """
    file = as_file(source)
    with naming(file.name):
        stored = decode_model(file.read(limits.ARCHIVE_BYTES))
        return Model(stored, Recipe.parse(stored.recipe), progress)
