"""What the commands share: their file arguments, and how they speak."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from dashcore.base.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from dashcore.base.work import Result
    from dashcore.reading.batch import Batch
    from dashcore.reading.sheets import Splitting
    from dashcore.samples.labelled import Example
    from dashcore.samples.shape import Sample

Command = TypeVar("Command", bound=Callable[..., None])


def takes_files(command: Command) -> Command:
    """The files that a batch command works on, and where it does that work."""
    paths = click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path))
    about = "Work on the Dask cluster whose scheduler is there. The samples are sent to it."
    scheduler = click.option("--scheduler", metavar="ADDRESS", expose_value=False, callback=_use_cluster, help=about)
    return paths(scheduler(command))


def _use_cluster(context: click.Context, _: click.Parameter, address: str | None) -> None:
    if address is not None:
        from dashcore.cluster import on_cluster

        context.with_resource(on_cluster(address))


def say(words: object) -> None:
    click.echo(("\r\033[K" if sys.stderr.isatty() else "") + " ".join(str(words).split()), err=True)


class TerminalProgress:
    """One line that rewrites itself on a terminal, and a line for each step elsewhere."""

    def __init__(self) -> None:
        self._doing = ""

    def __call__(self, share: float, doing: str) -> None:
        if sys.stderr.isatty():
            click.echo(f"\r\033[K{share:4.0%} {doing}", err=True, nl=False)
        elif doing != self._doing:
            say(doing)
        self._doing = doing


progress = TerminalProgress()


def print_table(table: "pd.DataFrame") -> None:
    from dashcore.formats.export import to_csv

    if sys.stderr.isatty():
        click.echo("\r\033[K", err=True, nl=False)
    output, rest = sys.stdout.buffer, memoryview(to_csv(table).encode())
    # An unbuffered stream takes what fits, and reports a full disk only when it is asked again.
    while rest:
        rest = rest[output.write(rest) :]
    output.flush()


def read_files(paths: Iterable[Path], convert: "Callable[[Sample], Result]") -> "list[Result]":
    """What `convert` makes of each sample. The files and samples that fail are reported, and the rest go on."""
    from dashcore.reading.batch import read_batch, sift

    batch = read_batch(paths, progress)
    results, refusals = sift(convert, batch.samples)
    report_skipped(batch.reasons + refusals, bool(results))
    return results


def takes_sheets(command: Command) -> Command:
    about = "Whether each picture is one sample, or a sheet of them. By default, that is told from the pictures."
    return click.option("--whole/--sheets", "whole", default=None, help=about)(command)


def read_objects(paths: Iterable[Path], splitting: "Splitting") -> "Batch":
    from dashcore.reading.batch import read_batch
    from dashcore.reading.sheets import aside_in_words

    batch = splitting(read_batch(paths, progress), progress)
    for part in batch.parts:
        if len(part.samples) > 1 or any(each.what != "speck" for each in part.aside):
            aside = f" Set aside: {aside_in_words(part.aside)}." if part.aside else ""
            say(f"{part.name}: {len(part.samples):,} found.{aside}")
    return batch


def read_examples(
    paths: Iterable[Path], whole: bool | None, need_classes: bool = True
) -> "tuple[list[Example], Batch]":
    """The labelled shapes, and the batch for any table that came with them."""
    from dashcore.reading.naming import label_batch
    from dashcore.reading.sheets import each_whole, every_object, sheets_as_objects

    batch = read_objects(paths, sheets_as_objects if whole is None else each_whole if whole else every_object)
    examples, skipped = label_batch(batch, need_classes)
    report_skipped(
        skipped if examples or batch.feature_tables else skipped or batch.reasons,
        bool(examples or batch.feature_tables),
    )
    return examples, batch


def report_skipped(errors: Sequence[InputError], anything_read: bool) -> None:
    if not anything_read and len(errors) == 1:
        raise errors[0]
    for error in errors:
        say(f"Skipped {error}")
    if not anything_read:
        raise InputError("No sample could be read. Give files, or folders or ZIPs that hold some.")
