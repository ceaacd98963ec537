"""The commands for writers."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dashcore.base.errors import InputError
from dashcore.base.places import gallery_path
from dashcore.cli.terminal import print_table, progress, read_files, report_skipped, say, takes_files

if TYPE_CHECKING:
    from dashcore.samples.shape import Sample
    from dashcore.writers.gallery import Gallery
    from dashcore.writers.scoring import Match

gallery_option = click.option(
    "--gallery",
    "-g",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    default=gallery_path,
    help="By default, the dashboard's own.",
)
method_option = click.option("--method", type=click.Choice(["elastic", "paper"]), default="elastic", show_default=True)
pool_option = click.option("--pool", is_flag=True, help="All samples are by one person: give one answer for them.")


@click.command()
@takes_files
@gallery_option
@click.option("--writer", "-w", help="Whose they all are. By default, folders, file names or a table tell.")
@click.option("--symbol", default="", help="With --writer: the letter that they show, if they are not signatures.")
def enrol(paths: tuple[Path, ...], path: Path, writer: str | None, symbol: str) -> None:
    """Add genuine samples to a gallery, and print its writers."""
    import pandas as pd

    from dashcore.reading.batch import read_batch
    from dashcore.storage.store import clean_name
    from dashcore.writers.enrolment import entries_by_name
    from dashcore.writers.gallery import Gallery, checked_entry

    if writer is not None:
        name = clean_name(writer, "writer")
        entries = read_files(paths, lambda sample: checked_entry(name, sample, symbol))
    elif symbol:
        raise InputError("--symbol needs --writer as well.")
    else:
        batch = read_batch(paths, progress)
        entries, refusals = entries_by_name(batch)
        report_skipped(batch.skipped + refusals, bool(entries))
    gallery = Gallery(path)
    say(f"Enrolled {gallery.enrol_all(entries)} new samples of {len(entries)}.")
    print_table(pd.DataFrame(gallery.writers().items(), columns=["Writer", "Samples"]))


@click.command()
@takes_files
@gallery_option
@method_option
@pool_option
@click.option("--count", type=click.IntRange(1), default=3, show_default=True, help="How many candidates to list.")
def identify(paths: tuple[Path, ...], path: Path, method: Any, pool: bool, count: int) -> None:
    """List the nearest writers to each sample."""
    gallery = _existing(path)
    _answer(paths, pool, lambda samples: gallery.identify(samples, count, method))


@click.command()
@click.argument("writer")
@takes_files
@gallery_option
@method_option
@pool_option
def verify(writer: str, paths: tuple[Path, ...], path: Path, method: Any, pool: bool) -> None:
    """Say of each sample whether WRITER wrote it."""
    gallery = _existing(path)
    gallery.samples(writer)
    _answer(paths, pool, lambda samples: [gallery.verify(writer, samples, method)])


def _existing(path: Path) -> "Gallery":
    from dashcore.writers.gallery import Gallery

    if not path.is_file() or not (gallery := Gallery(path)).writers():
        raise InputError("No writer is enrolled there. Use dashcore enrol first.", str(path))
    return gallery


def _answer(paths: tuple[Path, ...], pool: bool, ask: "Callable[[list[Sample]], list[Match]]") -> None:
    import pandas as pd

    from dashcore.writers.gallery import match_table

    if pool:
        samples = read_files(paths, lambda sample: sample)
        print_table(match_table(f"{len(samples)} samples", ask(samples)))
    else:
        print_table(pd.concat(read_files(paths, lambda sample: match_table(sample.name, ask([sample])))))
