"""Why this sample got its verdict, marked on the sample itself. Points are x + iy, in the pixels of its box."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from dashcore.base.arrays import Array, arc_length, interpolate
from dashcore.generated.figures import characters, figures
from dashcore.generated.notation import sides_of
from dashcore.imaging.fitting import Freedom, distances_to, laid_over, lines_of
from dashcore.recognition import geometry
from dashcore.recognition.model import Model
from dashcore.recognition.prediction import Namer, Prediction
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, Shape, as_shape

_ALL_ROUND = np.radians([0, *(side * degrees for degrees in range(15, 181, 15) for side in (1, -1))]).tolist()
_CORNER = np.radians(28)
_CLOSE = 0.035
_TRIES = 8
"""Of a form that has optional strokes, or a free number of turns."""
_TELLING = 0.035
"""How much nearer a place must be to the winner's sample than to the runner-up's, over the drawing's size."""


@dataclass(frozen=True)
class Explanation:
    words: str
    neat: Sequence[Array] = ()
    """The strokes of the neat figure, laid over the drawing."""
    corners: Array = field(default_factory=lambda: np.empty(0, complex))
    mirror_lines: Sequence[Array] = ()
    telling: Array = field(default_factory=lambda: np.empty(0, complex))
    """The places that tell it from the runner-up."""
    rivals: Sequence[Example] = ()
    """The nearest sample of its class, and of the runner-up's."""


class _Form(NamedTuple):
    strokes: list[Array]
    points: Array
    corners: Array
    is_a_polygon: bool
    """Closed, convex, and of straight sides."""


def explain(model: Namer, sample: Sample, prediction: Prediction) -> Explanation:
    if not prediction.known:
        return Explanation("It is not close to anything that the model has learnt.")
    return (
        _beside_rivals(model, sample)
        if isinstance(model, Model)
        else _beside_the_neat(as_shape(sample), prediction.label)
    )


def _beside_the_neat(shape: Shape, label: str) -> Explanation:
    figure, box = figures().get(label), shape.box()
    lines = lines_of(box, is_drawn=figure is None)
    freedom: Freedom = "any"
    if figure is None:
        turns, mirrored = [0.0], False
    else:
        turns, mirrored = (
            (_ALL_ROUND if figure.turned else np.radians(sorted({*figure.angles})).tolist()),
            figure.mirrored,
        )
        freedom = "size" if max(figure.stretch) <= 1.3 else "any" if figure.skews else "stretch"
    laid = laid_over([each.points for each in _forms(label)], lines, turns, mirrored, freedom)
    form = _forms(label)[laid.model]
    # The corners of a form that fits only loosely are not the drawing's.
    corners = laid.applied(form.corners if figure and (form.is_a_polygon or laid.misfit < _CLOSE) else np.empty(0))
    is_round = figure is not None and len(figure.forms) == 1 and figure.forms[0].startswith("O")
    axes = geometry.mirror_lines(lines) if figure and not (is_round and freedom == "size") else []
    if form.is_a_polygon:
        facts = geometry.about_a_polygon(corners := geometry.hull_corners(lines, len(form.corners)))
    elif is_round:
        facts = geometry.about_a_round(lines)
    else:
        facts = [geometry.counted(len(corners), "corner")] * bool(len(corners)) + geometry.about_its_parts(box)
    facts += [geometry.counted(len(axes), "mirror line")] * bool(axes)
    listed = f"{', '.join(facts).capitalize()}. " if facts else ""
    neat = [laid.applied(stroke) for stroke in form.strokes]
    return Explanation(f"{listed}On average, it keeps within {laid.misfit:.1%} of the neat form.", neat, corners, axes)


@cache
def _forms(label: str) -> list[_Form]:
    texts = (
        figures()[label].forms if label in figures() else [*characters()[label], *characters().get(label.upper(), ())]
    )
    forms = {}
    for text in texts:
        for seed in range(_TRIES):
            form = _form(text, sides_of(np.random.default_rng(seed), text, 0))
            forms[form.points.round(3).tobytes()] = form
    return list(forms.values())


def _form(text: str, strokes: list[list[Array]]) -> _Form:
    paths, corners, turns = [np.concatenate(sides) for sides in strokes], [], []
    for sides in ([side @ [1, 1j] for side in each] for each in strokes):
        is_closed = bool(abs(sides[0][0] - sides[-1][-1]) < 1e-6)
        for before, after in zip(sides, [*sides[1:], *sides[:is_closed]], strict=False):
            if abs(turn := np.angle((after[1] - after[0]) * np.conj(before[-1] - before[-2]))) > _CORNER:
                corners.append(after[0])
                turns.append(turn)
    even = [interpolate(np.arange(0, arc_length(each)[-1] + 0.1, 0.4), arc_length(each), each) for each in paths]
    is_a_polygon = (
        len(paths) == 1
        and text.startswith("L")
        and abs(abs(sum(turns)) - 2 * np.pi) + np.ptp(np.sign(turns or 0)) < 0.01
    )
    return _Form(
        [each @ [1, 1j] for each in paths],
        np.concatenate(even) @ [1, 1j],
        np.unique(np.array(corners, complex)),
        is_a_polygon,
    )


def _beside_rivals(model: Model, sample: Sample) -> Explanation:
    winner, runner_up, decided_by = model.rivals(sample)
    lines = lines_of(as_shape(sample).box())

    def apart_from(example: Example) -> Array:
        theirs = lines_of(example.shape.box())
        return distances_to(lines, laid_over([theirs], lines, _ALL_ROUND, True, "size").applied(theirs)) / (
            3 * lines.std()
        )

    lead = apart_from(runner_up) - apart_from(winner)
    telling = lines[lead > max(_TELLING, 0.45 * lead.max())]
    reason = (
        f"What tells it from “{runner_up.label}” is mainly {decided_by}."
        if decided_by
        else f"The runner-up is “{runner_up.label}”."
    )
    marked = " The marked parts are where they differ most." if len(telling) else ""
    return Explanation(reason + marked, telling=telling, rivals=(winner, runner_up))
