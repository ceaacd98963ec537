"""The built-in samples and labelled sets, under the names that the pages show."""

from collections.abc import Callable
from functools import cache

import numpy as np

from dashcore.generated.figures import drawn_figure, written_character
from dashcore.generated.geometric import CORNERS, filled, sketch
from dashcore.generated.handwriting import TEXTS, handwriting, handwritten_page
from dashcore.generated.signatures import signature
from dashcore.generated.silhouettes import silhouette
from dashcore.generated.vowels import FORMS, Hand, vowel
from dashcore.samples.ink import Ink
from dashcore.samples.labelled import Example
from dashcore.samples.shape import Sample, Shape, as_shape

WRITERS = tuple(f"Generated writer {letter}" for letter in "ABCDEF")
_REFERENCES = 5


@cache
def single_samples() -> dict[str, Sample]:
    """None of these is among the samples that a built-in model or gallery was made from."""
    rng = np.random.default_rng(12)
    samples: list[Sample] = [
        *(filled(rng, kind, 200, f"Filled {kind}") for kind in CORNERS),
        *(sketch(rng, kind, f"Sketched {kind}") for kind in CORNERS),
        *(vowel(rng, letter, Hand(0.1, 0.9, 0), f"Letter {letter}") for letter in FORMS),
        silhouette(rng, 2, 0, "Irregular silhouette"),
        _tray(rng),
        *(signature(number, _REFERENCES, f"Signature of writer {name[-1]}") for number, name in enumerate(WRITERS)),
        signature(0, 50, "Forgery of writer A", forged=True),
        signature(len(WRITERS), 0, "Signature of a stranger"),
    ]
    return {sample.name: sample for sample in samples}


@cache
def writing_samples() -> dict[str, Sample]:
    """The same with free handwriting, in other words than the generated gallery's."""
    samples: list[Sample] = [
        *(handwriting(number, TEXTS[1], f"Handwriting of writer {WRITERS[number][-1]}") for number in range(3)),
        handwritten_page(3, TEXTS[2], "Scanned page of writer D"),
        handwriting(len(WRITERS) + 1, TEXTS[1], "Handwriting of a stranger"),
    ]
    return {sample.name: sample for sample in samples} | single_samples()


@cache
def drawing_samples() -> dict[str, Sample]:
    """The same with everyday figures and characters."""
    rng = np.random.default_rng(4)
    drawn = {
        f"Drawn {name}": drawn_figure(rng, name, 0.6)
        for name in ("star", "house", "heart", "square", "circle", "arrow")
    }
    drawn |= {f"Written {name}": written_character(rng, name, 0.6) for name in "3R"}
    return {
        name: Ink.from_strokes([100 * each for each in strokes], name) for name, strokes in drawn.items()
    } | single_samples()


def _tray(rng: np.random.Generator) -> Shape:
    kinds = (("triangle", "ellipse", "pentagon"), ("quadrilateral", "pentagon", "triangle"))
    return Shape(
        np.block([[np.pad(filled(rng, kind, 110).mask, 20) for kind in row] for row in kinds]), "Several objects"
    )


@cache
def reference_signatures() -> dict[str, list[Ink]]:
    return {
        name: [signature(number, attempt, f"reference {attempt + 1}") for attempt in range(_REFERENCES)]
        for number, name in enumerate(WRITERS)
    }


@cache
def reference_handwriting() -> dict[str, Ink]:
    return {name: handwriting(number, TEXTS[0], "a paragraph") for number, name in enumerate(WRITERS)}


@cache
def page_pile() -> list[Sample]:
    """Three pages by each of four writers, with nothing in their names or order to tell whose."""
    order = np.random.default_rng(3).permutation(12).tolist()
    return [
        handwritten_page((0, 3, 4, 7)[each % 4], TEXTS[1 + each // 4], f"page {n}") for n, each in enumerate(order, 1)
    ]


@cache
def signature_set() -> list[Sample]:
    """Named as a user's folder would be, with ten genuine signatures and four forgeries of each writer."""
    return [
        signature(number, attempt, f"{name}/{'forged' if attempt >= 10 else 'genuine'}-{attempt + 1}", attempt >= 10)
        for number, name in enumerate(WRITERS)
        for attempt in range(14)
    ]


@cache
def geometric_set(per_class: int = 200, seed: int = 0) -> list[Example]:
    """Filled figures on 64×64 pixels, like the set that El-Alfy describes."""
    rng = np.random.default_rng([5, seed])
    return [Example(filled(rng, kind, name=f"{kind}-{n + 1}"), kind) for kind in CORNERS for n in range(per_class)]


@cache
def vowel_set(writers: int = 30, seed: int = 0) -> list[Example]:
    """Each vowel once from each generated writer."""
    rng = np.random.default_rng([6, seed])
    hands = {f"writer{number + 1}": Hand.random(rng) for number in range(writers)}
    return [
        Example(as_shape(vowel(rng, letter, hand, f"{writer}-{letter}")), letter, writer=writer)
        for writer, hand in hands.items()
        for letter in FORMS
    ]


@cache
def silhouette_set(families: int = 10, per_class: int = 20) -> list[Example]:
    """Each family is a class, with three varieties as its subclasses."""
    rng = np.random.default_rng(7)
    labels = [f"family {family + 1:02}" for family in range(families)]
    return [
        Example(silhouette(rng, family, n % 3, f"{label}-{n + 1}"), label, f"variety {n % 3 + 1}")
        for family, label in enumerate(labels)
        for n in range(per_class)
    ]


@cache
def hasty_set() -> list[Example]:
    """Pen drawings that are careless enough for every method to make mistakes."""
    rng, names = np.random.default_rng(8), ("circle", "square", "trapezium", "pentagon", "hexagon", "octagon", "heart")
    return [
        Example(Ink.from_strokes([100 * each for each in drawn_figure(rng, name, 1.5)], f"{name}-{n + 1}"), name)
        for name in names
        for n in range(30)
    ]


SETS: dict[str, Callable[[], list[Example]]] = {
    "Geometric shapes": geometric_set,
    "Vowels": vowel_set,
    "Irregular silhouettes": silhouette_set,
}
