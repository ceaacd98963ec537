from pathlib import Path

import click
import numpy as np
from joblib import Parallel, delayed
from sklearn.decomposition import PCA

from dashcore.features.glance import WEIGHTS, hidden_layer, weights
from dashcore.recognition.vocabulary import classes
from tools.fit_drawings.adjustment import fit_adjustment
from tools.fit_drawings.lessons import lessons
from tools.fit_drawings.training import fit_network

_A_BATCH = 50_000
_DIRECTIONS = 48


@click.group()
def main() -> None:
    """Rewrite what dashcore/fitted holds for naming drawings."""


@main.command()
@click.option("--batches", default=16, show_default=True, help=f"Of {_A_BATCH:,} generated drawings each.")
@click.option("--passes", default=5, show_default=True)
def network(batches: int, passes: int) -> None:
    """Train the network, on generated drawings alone."""
    made = Parallel(-1)(delayed(lessons)(seed, _A_BATCH) for seed in range(batches))
    glances, labels = map(np.concatenate, zip(*made, strict=True))
    np.savez(WEIGHTS, allow_pickle=False, **fit_network(glances, labels, len(classes()), passes))
    add_directions()


def add_directions() -> None:
    """The principal components of the hidden layer, whitened."""
    glances, labels = lessons(999, 12_000)
    hidden = np.vstack([hidden_layer(list(some)) for some in np.array_split(glances[labels < len(classes())], 40)])
    found = PCA(_DIRECTIONS, svd_solver="full").fit(hidden)
    axes = found.components_.T / np.sqrt(found.explained_variance_)
    tables = {**weights(), "directions": np.vstack([axes, -found.mean_ @ axes])}
    np.savez(WEIGHTS, allow_pickle=False, **{name: table.astype(np.float16) for name, table in tables.items()})


@main.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def adjustment(data: Path) -> None:
    """Adjust the network on the real drawings in DATA, and print the figures of those left out."""
    fit_adjustment(data)


if __name__ == "__main__":
    main()
