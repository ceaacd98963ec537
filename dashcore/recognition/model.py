"""A trained classifier of shapes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dashcore.files.reading import Source, read_shape
from dashcore.labelled import Example, in_content_order
from dashcore.recognition.recipes import Recipe
import numpy as np
from dashcore.work import map_parallel


@dataclass(frozen=True)
class Prediction:
    label: str
    confidence: float
    probabilities: dict[str, float]


class Model:
    def __init__(self, examples: Sequence[Example], recipe: Recipe) -> None:
        self.examples, self.recipe = in_content_order(examples), recipe
        table = recipe.descriptor.table([example.shape for example in self.examples])
        self._pipeline = recipe.fit(table, np.array([example.label for example in self.examples]))

    def classify(self, sources: Iterable[Source]) -> list[Prediction]:
        table = self.recipe.descriptor.table(map_parallel(read_shape,list(sources)))
        classes = self._pipeline.classes_.tolist()
        return [
            Prediction(classes[row.argmax()], float(row.max()), dict(zip(classes, row.tolist(), strict=True)))
            for row in self._pipeline.predict_proba(table)
        ]


def train(sources: Iterable[Source], labels: Iterable[str], recipe: str = "auto") -> Model:
    examples = [Example(source, label) for source, label in zip(map_parallel(read_shape,list(sources)), labels, strict=True)]
    return Model(examples, Recipe.parse(recipe))
