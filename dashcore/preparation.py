"""The work that is done once for an installation, and whose results are then read from disk."""

from collections.abc import Iterable

from dashcore.base.progress import Progress, silent
from dashcore.classifiers import GradientRBF
from dashcore.features import strokes
from dashcore.finding.writing import signatures_in
from dashcore.generated.signatures import signature
from dashcore.pfc.fitting import reconstruct
from dashcore.recognition.builtin import BUILT_IN, builtin_model
from dashcore.recognition.similarity import correspondence, shape_distances
from dashcore.samples.motion import letters_written
from dashcore.samples.shape import as_shape
from dashcore.writers.matchers.hand_form import form_of
from dashcore.writers.matchers.pen import PenSignatures


def prepare(models: Iterable[str] = BUILT_IN, progress: Progress = silent) -> None:
    """Train the built-in models, and have Numba compile its kernels by using each once."""
    progress(0, "Training the built-in models")
    for name in models:
        builtin_model(name)
    progress(0.5, "Compiling")
    first, second = signature(0, 0), signature(0, 1)
    reconstruct(first)
    strokes.measure([first])
    signatures_in(as_shape(first))
    PenSignatures({"": [first, second]}).score([first], [""])
    letters_written(first)
    form_of(first)
    shape_distances([first, second])
    correspondence(as_shape(first), as_shape(second))
    GradientRBF(max_iterations=2).fit([[0], [1]], [0, 1])
