"""The commands for writers."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dashcore.base.errors import InputError
from dashcore.base.places import gallery_path
from dashcore.cli.terminal import print_table, progress, report_skipped, say, takes_files

if TYPE_CHECKING:
    from dashcore.writers.gallery import Gallery
    from dashcore.writers.pile import Inquiry

gallery_option = click.option(
    "--gallery",
    "-g",
    "path",
    type=click.Path(dir_okay=False, path_type=Path),
    default=gallery_path,
    help="By default, the dashboard's own.",
)
method_option = click.option("--method", type=click.Choice(["elastic", "paper"]), default="elastic", show_default=True)
kind_option = click.option(
    "--kind", type=click.Choice(["signature", "handwriting", "letter"]), help="By default it is told from each sample."
)
pool_option = click.option("--pool", is_flag=True, help="All samples are by one person: give one answer for them.")
report_option = click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write a printable HTML report here."
)


@click.command()
@takes_files
@gallery_option
@kind_option
@click.option("--writer", "-w", help="Whose they all are. By default, folders, file names or a table tell.")
@click.option("--symbol", default="", help="With --writer: the letter that they show, if they are single letters.")
@click.option("--merge", is_flag=True, help="Add to a stored writer even where the samples are unlike theirs.")
def enrol(paths: tuple[Path, ...], path: Path, kind: Any, writer: str | None, symbol: str, merge: bool) -> None:
    """Add genuine samples to a gallery, and print its writers. Every page gives its signatures or its handwriting."""
    import pandas as pd

    from dashcore.reading.batch import read_batch
    from dashcore.storage.entries import clean_name
    from dashcore.writers.enrolment import entries_by_name, usable_entries
    from dashcore.writers.gallery import Gallery
    from dashcore.writers.kinds import KINDS, finder_for

    if writer is not None:
        name = clean_name(writer, "writer")
        batch = read_batch(paths, progress, finder_for("letter" if symbol else kind))
        entries, refusals = usable_entries(name, batch.samples, symbol, kind)
    elif symbol:
        raise InputError("--symbol needs --writer as well.")
    else:
        batch = read_batch(paths, progress, finder_for(kind, KINDS))
        entries, refusals = entries_by_name(batch, kind)
    report_skipped(batch.skipped + refusals, bool(entries))
    gallery, accepted = Gallery(path), []
    for intake in gallery.intakes(entries):
        if intake.differs and not merge:
            raise InputError(
                f"The samples of “{intake.writer}” are unlike those stored under that name. Nothing was enrolled. "
                "Use another name for another person, or --merge for the same one."
            )
        if intake.stored_as not in ("", intake.writer):
            say(f"“{intake.writer}” is stored as “{intake.stored_as}”.")
        accepted += intake.under(intake.stored_as or intake.writer)
    kinds = ", ".join(f"{each}: {count}" for each, count in sorted(Counter(entry.kind for entry in entries).items()))
    say(f"Enrolled {gallery.enrol_all(accepted)} new samples of {len(entries)} ({kinds}).")
    print_table(pd.DataFrame(gallery.writers().items(), columns=["Writer", "Samples"]))


@click.command()
@takes_files
@gallery_option
@method_option
@pool_option
@report_option
@kind_option
@click.option("--count", type=click.IntRange(1), default=3, show_default=True, help="How many candidates to list.")
def identify(
    paths: tuple[Path, ...], path: Path, method: Any, pool: bool, report: Path | None, kind: Any, count: int
) -> None:
    """List the nearest writers to each signature, letter or page of handwriting."""
    from dashcore.writers.pile import Inquiry

    _answer(Inquiry(_existing(path), count, method, kind), paths, "", pool, report)


@click.command()
@takes_files
@gallery_option
@method_option
@pool_option
@report_option
@kind_option
def verify(paths: tuple[Path, ...], path: Path, method: Any, pool: bool, report: Path | None, kind: Any) -> None:
    """Check each sample against the writer whom it is said to be by. Every page gets a row.

    Name that writer before the files, as in: verify Ana pile.pdf

    Otherwise the writers come from a table among the files (columns: writer, and file or page or both), or from the
    names of files and folders. A sample that nothing claims is shown with its nearest writer.
    """
    from dashcore.writers.pile import Inquiry

    gallery, first = _existing(path), str(paths[0])
    inquiry = Inquiry(gallery, 1, method, kind)
    if len(paths) > 1 and (first in gallery.writers() or not paths[0].exists()):
        gallery.samples(first)
        _answer(inquiry, paths[1:], first, pool, report)
    else:
        _answer(inquiry, paths, None, pool, report)


@click.command()
@takes_files
@gallery_option
@method_option
@click.option(
    "--references",
    type=click.IntRange(1),
    help="Leave the gallery aside, and draw this many references for each writer from the files themselves.",
)
@kind_option
def evaluate(paths: tuple[Path, ...], path: Path, method: Any, references: int | None, kind: Any) -> None:
    """Question genuine and forged samples of known writers against the gallery, and print every score."""
    from dashcore.reading.batch import read_batch
    from dashcore.writers import evaluation
    from dashcore.writers.enrolment import named_writers
    from dashcore.writers.kinds import KINDS, finder_for

    gallery = None if references else _existing(path)
    batch = read_batch(paths, progress, finder_for(kind, KINDS))
    named, unlisted = named_writers(batch, kind)
    report_skipped(batch.skipped + unlisted, bool(named))
    if gallery is None:
        result = evaluation.evaluate(named, references or 1, method, progress)
    else:
        result = evaluation.evaluate_gallery(gallery, named, method, progress)
    report_skipped(result.skipped, anything_read=True)
    for writer, files in result.reference_table.groupby("Writer")["File"]:
        say(f"References of {writer}: {', '.join(files)}")
    say(result.description)
    say(result.summary + (f" The equal error rate is {result.equal_error_rate:.1f}%." if result.has_both_sides else ""))
    print_table(result.trials.round(3))


def _existing(path: Path) -> "Gallery":
    from dashcore.writers.gallery import Gallery

    if not path.is_file() or not (gallery := Gallery(path)).writers():
        raise InputError("No writer is enrolled there. Use dashcore enrol first.", str(path))
    for damaged in gallery.damaged():
        say(f"{damaged} The dashboard's Gallery page can delete it.")
    return gallery


def _answer(inquiry: "Inquiry", paths: tuple[Path, ...], writer: str | None, pool: bool, report: Path | None) -> None:
    """`writer` is empty for no claim, and None for the claims that names make."""
    from dashcore.reading.batch import read_batch
    from dashcore.reports.verdicts import VERDICTS_REPORT, verdicts_report
    from dashcore.storage.writing import check_place, write_private
    from dashcore.writers.kinds import finder_for
    from dashcore.writers.pile import check_pile, check_pooled, claims_by_name, pile_summary, pile_table

    gallery, count, method, kind = inquiry
    if report:
        check_place(report, VERDICTS_REPORT)
    batch = read_batch(paths, progress, finder_for(kind, gallery.panel.kinds(writer or None)))
    if pool:
        report_skipped(batch.skipped, bool(batch.samples))
        checks = [check_pooled(inquiry, batch.samples, writer or "")]
    else:
        claim = claims_by_name(batch, gallery.writers()) if writer is None else lambda _: writer
        checks = check_pile(inquiry, batch, claim, progress)
        report_skipped([check.error for check in checks if check.error], any(check.matches for check in checks))
    say(pile_summary(checks))
    print_table(pile_table(checks, count))
    if report:
        write_private(report, verdicts_report(checks, method).encode(), VERDICTS_REPORT)
