import multiprocessing
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from benchmarks.documents import TIMINGS, documents
from dashcore.base.arrays import Floats
from dashcore.finding.network import WEIGHTS
from dashcore.finding.signatures import SignatureFinder
from tools.fit_finder.hands import FOLDS
from tools.fit_finder.judging import Cases, cases_of, fit_judge
from tools.fit_finder.pages import Lesson, lessons, real_pages
from tools.fit_finder.training import fit_network
from tools.writing import write_fitted

_ALL = FOLDS
"""The number of the fit that leaves no fold out."""
_lessons: list[Lesson] = []
"""Several gigabytes, which forked workers share."""


def _fit_without(fold: int, steps: int) -> tuple[dict[str, Floats], list[Cases]]:
    """The network, and the candidates that it finds on the pages that it has not seen."""
    torch.set_num_threads(1)
    weights = fit_network([each for each in _lessons if each.fold != fold], steps)
    return weights, list(cases_of([each for each in _lessons if each.fold == fold], weights))


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("fonts", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--steps", default=30_000, show_default=True, help="Of each of the four networks' training.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A folder for all four fits.")
def main(data: Path, fonts: Path, steps: int, keep: Path | None) -> None:
    """Fit on DATA and on pages generated with the fonts in FONTS, and rewrite dashcore/fitted.

    The figures come from three more fits, each of which is scored on the third of the writers that it left out.
    """
    cv2.setNumThreads(0)
    _lessons.extend(lessons(data, fonts))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        networks, cases = zip(*pool.starmap(_fit_without, [(fold, steps) for fold in range(_ALL + 1)], 1), strict=True)
    fits = [
        network | fit_judge(case for other, some in enumerate(cases) if other != fold for case in some)
        for fold, network in enumerate(networks)
    ]
    for fold, weights in enumerate(fits if keep else ()):
        np.savez(f"{keep}/without-{fold}", allow_pickle=False, **weights)

    finder_for = {path: SignatureFinder(weights=fits[fold]) for path, _, fold in real_pages(data)}
    figures = dict(documents(data, finder_for.__getitem__))
    click.echo("\n".join(f"{title}: {value:.1f}" for title, value in figures.items()))
    shares = {title: value for title, value in figures.items() if title not in TIMINGS}
    write_fitted(WEIGHTS, {"left out": shares, "weights": {name: each.tolist() for name, each in fits[_ALL].items()}})


if __name__ == "__main__":
    main()
