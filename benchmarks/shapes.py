"""Accuracy and speed on shapes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from sklearn.model_selection import GroupKFold, StratifiedShuffleSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import dashcore
from benchmarks import Figures, percent, timed
from dashcore.base.arrays import Array, Floats
from dashcore.generated.catalogue import geometric_set
from dashcore.imaging.masks import border
from dashcore.papers import ring_wedge, two_stage
from dashcore.papers import vowels as paper_3
from dashcore.reading.batch import read_batch
from dashcore.reading.naming import label_batch
from dashcore.recognition.builtin import train_built_in
from dashcore.recognition.model import Model
from dashcore.recognition.prediction import Namer
from dashcore.samples.labelled import Example


def _read(folder: Path) -> list[Example]:
    return label_batch(read_batch([folder]))[0]


def _accuracy(model: Namer, examples: Sequence[Example]) -> float:
    answers = model.classify([each.shape for each in examples])
    return percent([answer.label == each.label for answer, each in zip(answers, examples, strict=True)])


def _held_out(examples: Sequence[Example], splits: Iterable[tuple[Array, Array]]) -> list[float]:
    return [_accuracy(Model([examples[i] for i in train]), [examples[i] for i in test]) for train, test in splits]


def _by_person(examples: Sequence[Example]) -> float:
    return float(np.mean(_held_out(examples, GroupKFold(5).split(examples, groups=[each.writer for each in examples]))))


def mpeg7(data: Path) -> Figures:
    examples = _read(data / "mpeg7")
    labels = [each.label for each in examples]
    for per_class in (10, 5, 3):
        splitter = StratifiedShuffleSplit(10, train_size=per_class * len(set(labels)), test_size=0.5, random_state=0)
        scores = _held_out(examples, splitter.split(labels, labels))
        yield f"{per_class} a class, mean of 10 splits", float(np.mean(scores))
        yield f"{per_class} a class, worst split", min(scores)


def retrieval(data: Path) -> Figures:
    examples = _read(data / "mpeg7")
    shapes, labels = [each.shape for each in examples], np.array([each.label for each in examples])

    def bulls_eye(distances: Floats) -> float:
        return 2 * percent(labels[np.argsort(distances)[:, :40]] == labels[:, None])

    seconds, plain = timed(lambda: dashcore.shape_distances(shapes))
    yield "seconds for all pairs", seconds
    yield "bull's-eye", bulls_eye(plain)
    yield "bull's-eye, re-ranked", bulls_eye(dashcore.shape_distances(shapes, rerank=True))


def drawings(data: Path) -> Figures:
    examples = [
        Example(e.shape, e.label.replace("rectangle", "quadrilateral"), None, e.writer)
        for e in _read(data / "hand-drawn")
    ]
    figures = [each for each in examples if each.label != "other"]
    seconds, model = timed(lambda: train_built_in("geometric"))
    yield "seconds to train the built-in model", seconds
    yield "built-in", _accuracy(model, figures)
    yield "built-in RBF network", _accuracy(dashcore.builtin_model("geometric-rbf"), figures)
    for title, some in (("figures", figures), ("others", [each for each in examples if each.label == "other"])):
        yield f"{title} called unknown", percent([not p.known for p in model.classify([each.shape for each in some])])
    yield "trained, unseen drawers", _by_person(figures)


def vowels(data: Path) -> Figures:
    examples, model = _read(data / "vowels"), dashcore.builtin_model("vowels")
    yield "built-in, pictures", _accuracy(model, examples)
    yield (
        "built-in, pen",
        _accuracy(model, [each for each in _read(data / "letters.csv") if each.label in model.classes]),
    )
    yield "trained, unseen writers", _by_person(examples)


def photos(data: Path) -> Figures:
    overlaps = []
    for path in sorted((data / "photos" / "images").iterdir()):
        found, true = (
            dashcore.read_shape(path).mask,
            np.array(Image.open(data / "photos" / "masks" / path.name).convert("L")) > 127,
        )
        overlaps.append((found & true).sum() / (found | true).sum())
    yield "overlap with the true mask", percent(overlaps)


def papers(data: Path) -> Figures:
    for classifier, source, _, error in ring_wedge.rerun(geometric_set()).errors.to_numpy():
        yield f"1, {classifier}, {source}, test error", error
    second = two_stage.rerun(_read(data / "mpeg7"))
    for source, _, accuracy in second.classes.to_numpy():
        yield f"2, {source}", accuracy
    for features, accuracy in second.subclasses.set_index("Features")["The paper's protocol %"].items():
        yield f"2, clustered subclasses by {features}", accuracy
    for source, converged, accuracy in paper_3.rerun(_read(data / "vowels")).summary.to_numpy()[1:]:
        yield f"3, {source}, converged", converged
        yield f"3, {source}, unseen writers", accuracy


def _peer_features(path: Path) -> Floats:
    """Elliptic Fourier, Zernike and Hu descriptors, as a Python user would assemble them."""
    import mahotas
    import pyefd

    picture = Image.open(path).convert("L")
    picture.thumbnail((128, 128))
    light = np.array(picture) > 127
    pixels = np.pad(light != (border(light).mean() > 0.5), 1).astype(np.uint8)
    contour = max(cv2.findContours(pixels, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)[:, 0]
    fourier = pyefd.elliptic_fourier_descriptors(np.vstack([contour, contour[0]]), 20, normalize=True)
    places = np.argwhere(pixels)
    zernike = mahotas.features.zernike_moments(pixels, np.linalg.norm(places - places.mean(axis=0), axis=1).max(), 12)
    return np.hstack(
        [np.abs(fourier.flat[3:]), zernike, np.log(np.abs(cv2.HuMoments(cv2.moments(pixels))[:, 0]) + 1e-30)]
    )


def speed(data: Path) -> Figures:
    """From files to answers, training included."""
    paths = sorted((data / "mpeg7").iterdir())
    labels = [path.stem.rpartition("-")[0] for path in paths]

    def ours() -> list[str]:
        return [answer.label for answer in dashcore.train(paths[::2], labels[::2]).classify(paths[1::2])]

    def peer() -> list[str]:
        table = np.array([_peer_features(path) for path in paths])
        return make_pipeline(StandardScaler(), SVC(C=30)).fit(table[::2], labels[::2]).predict(table[1::2])

    for title, job in (("ours", ours), ("peer", peer)):
        seconds, answers = timed(job)
        yield f"{title}, seconds", seconds
        yield f"{title}, accuracy", percent(np.array(answers) == labels[1::2])
