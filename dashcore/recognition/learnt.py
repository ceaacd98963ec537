"""What a model has learnt from its table of features, and the same as plain arrays for its file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline

from dashcore.base.arrays import Array, Floats, Mask
from dashcore.base.work import map_parallel
from dashcore.classifiers import PNN, GradientRBF, RBFNetwork
from dashcore.classifiers.kernel_blend import KernelBlend, Opinion
from dashcore.recognition.recipes import AUTO, Problem, Recipe
from dashcore.samples.labelled import NO_CLASS

_LEAST_FAMILIARITY = 0.45
_PLAIN = KernelBlend, RBFNetwork, GradientRBF, PNN
"""Those that learn nothing but arrays."""


@dataclass(frozen=True)
class Learnt:
    recipe: Recipe
    pipeline: Pipeline
    judge: KernelBlend
    """Says whether a sample is known. The papers' classifiers cannot, and samples of no class would only blur the
    borders between the real ones, so in those cases it is a fit of its own."""
    table: Floats
    """The first sample's features; or all, where a classifier of scikit-learn's must be fitted again on opening."""

    @classmethod
    def fit(cls, recipe: Recipe, table: Floats, labels: Array) -> Self:
        real = labels != NO_CLASS
        if recipe.is_automatic:
            parts = [real] if real.all() else [real, np.ones_like(real)]
            fits = map_parallel(lambda rows: recipe.fit(table[rows], labels[rows]), parts, shared=True)
            return cls(recipe, fits[0], fits[-1][-1], table[:1].copy())
        pipeline = recipe.fit(table[real], labels[real])
        return cls(recipe, pipeline, AUTO.fit(_scaled(pipeline, table), labels)[-1], table)

    @classmethod
    def from_arrays(cls, recipe: Recipe, arrays: Mapping[str, Array], labels: Array) -> Self:
        table, real = arrays["table"], labels != NO_CLASS
        pipeline = recipe.unfitted(Problem(len(np.unique(labels[real])), table.shape[1]))
        if any(name.startswith("classify.") for name in arrays):
            for name, step in pipeline.steps:
                _restored(step, name, arrays)
        else:
            pipeline = recipe.fit(table[real], labels[real])
        is_its_own_judge = recipe.is_automatic and real.all()
        return cls(
            recipe, pipeline, pipeline[-1] if is_its_own_judge else _restored(KernelBlend(), "judge", arrays), table
        )

    def arrays(self) -> dict[str, Array]:
        found = {"table": self.table}
        if self.judge is not self.pipeline[-1]:
            found |= _fitted_arrays(self.judge, "judge")
        if isinstance(self.pipeline[-1], _PLAIN):
            found |= {
                key: each for name, step in self.pipeline.steps for key, each in _fitted_arrays(step, name).items()
            }
        return found

    def opinion(self, table: Floats) -> tuple[Floats, Mask, Floats]:
        """Each class's probability, whether each sample is known, and its likeness to each that the judge holds."""
        opinion = self.judge.judge(_scaled(self.pipeline, table))
        chances = opinion.probabilities if self.judge is self.pipeline[-1] else self.pipeline.predict_proba(table)
        return chances, self._known(opinion), opinion.likeness

    def _known(self, opinion: Opinion) -> Mask:
        if self.judge.classes_[0] != NO_CLASS:
            return opinion.familiarity >= _LEAST_FAMILIARITY
        # Having seen samples of no class, it needs familiarity only for what is unlike even those.
        return (opinion.probabilities[:, 0] < 0.6) & (opinion.familiarity >= _LEAST_FAMILIARITY / 2)


def _scaled(pipeline: Pipeline, table: Floats) -> Floats:
    return table if pipeline["scale"] is None else pipeline["scale"].transform(table)


def _fitted_arrays(estimator: BaseEstimator | None, step: str) -> dict[str, Array]:
    fitted = {name: each for name, each in getattr(estimator, "__dict__", {}).items() if name.endswith("_")}
    return {f"{step}.{name}": _compact(np.asarray(each)) for name, each in fitted.items() if each is not None}


def _compact(array: Array) -> Array:
    with np.errstate(over="ignore"):
        half = array.astype(np.float16) if array.dtype == np.float32 else array
    return half if np.array_equal(half, array) else array


def _restored(estimator: BaseEstimator | None, step: str, arrays: Mapping[str, Array]) -> BaseEstimator:
    for key, array in arrays.items():
        owner, _, name = key.partition(".")
        if owner == step and name.endswith("_") and not name.startswith("_"):
            setattr(estimator, name, (array.astype(np.float32) if array.dtype == np.float16 else array)[()])
    return estimator
