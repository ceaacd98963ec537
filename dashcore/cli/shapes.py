"""The commands for shapes."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dashcore.base.errors import InputError
from dashcore.cli.terminal import (
    print_table,
    progress,
    read_examples,
    read_objects,
    report_skipped,
    say,
    takes_files,
    takes_sheets,
)

if TYPE_CHECKING:
    from dashcore.formats.feature_table import Role


@click.command()
@takes_files
@takes_sheets
@click.option("--features", "key", default="ring-wedge", show_default=True, help="A wrong name lists the choices.")
def features(paths: tuple[Path, ...], whole: bool | None, key: str) -> None:
    """Print a descriptor's features for each shape in some files, folders or ZIPs."""
    from dashcore.features import descriptor
    from dashcore.recognition.overview import feature_frame

    chosen = descriptor(key)
    examples, batch = read_examples(paths, whole, need_classes=False)
    shapes, labels = [example.shape for example in examples], [example.label for example in examples]
    table = chosen.table([example.sample for example in examples], progress)
    has_classes = batch.table is not None or len(set(labels)) < len(labels)
    print_table(feature_frame(shapes, chosen, table, labels if has_classes else None))


@click.command()
@takes_files
@takes_sheets
@click.option("--dpi", type=click.FloatRange(0, min_open=True), help="The pictures' resolution, for millimetres.")
@click.option("--outlines", type=click.Path(dir_okay=False, path_type=Path), help="Also write the outlines, as CSV.")
@click.option("--cut-outs", type=click.Path(dir_okay=False, path_type=Path), help="Also write a ZIP of the cut-outs.")
def measure(
    paths: tuple[Path, ...], whole: bool | None, dpi: float | None, outlines: Path | None, cut_outs: Path | None
) -> None:
    """Print the area, length, width, perimeter, solidity and holes of each object."""
    from dataclasses import replace

    from dashcore.formats.export import to_csv
    from dashcore.recognition.morphometry import Specimens
    from dashcore.storage.writing import check_place, write_private

    for path in filter(None, (outlines, cut_outs)):
        check_place(path, None)
    examples, _ = read_examples(paths, whole, need_classes=False)
    if dpi:
        examples = [replace(each, sample=each.shape.with_scale(25.4 / dpi)) for each in examples]
    specimens = Specimens.measured(examples, progress)
    if (specimens.table["Unit"] == "pixels").any():
        say("Where a file gives no resolution, sizes are in pixels. For millimetres, pass --dpi.")
    print_table(specimens.table)
    if outlines:
        write_private(outlines, to_csv(specimens.outlines()).encode())
    if cut_outs:
        write_private(cut_outs, specimens.cut_outs())


@click.command()
@takes_files
@takes_sheets
@click.option(
    "--features", "keys", multiple=True, default=["ring-wedge-straightened"], show_default=True, help="May be repeated."
)
@click.option(
    "--classifier",
    "classifiers",
    multiple=True,
    default=["auto", "rbf", "mlp", "tree"],
    show_default=True,
    help="May be repeated.",
)
@click.option("--folds", type=click.IntRange(2, 20), default=5, show_default=True)
@click.option("--by-writer", is_flag=True, help="Keep each writer, or each group of a table, in one fold.")
@click.option(
    "--column",
    "changed_roles",
    multiple=True,
    type=(str, click.Choice(["feature", "class", "group", "left out"])),
    help="For a table: a column's heading, and its role. May be repeated.",
)
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write the full HTML report here.")
def compare(
    paths: tuple[Path, ...],
    whole: bool | None,
    keys: tuple[str, ...],
    classifiers: tuple[str, ...],
    folds: int,
    by_writer: bool,
    changed_roles: "tuple[tuple[str, Role], ...]",
    report: Path | None,
) -> None:
    """Cross-validate classifiers on a labelled folder or ZIP, or on a table of features."""
    from dashcore.recognition import comparison
    from dashcore.recognition.recipes import combinations
    from dashcore.recognition.robustness import robustness
    from dashcore.reports.comparison import REPORT_FILE, comparison_report
    from dashcore.storage.writing import check_place, write_private

    if report:
        check_place(report, REPORT_FILE)
    recipes = combinations(keys, classifiers)
    examples, batch = read_examples(paths, whole)
    roles = dict(changed_roles)
    for table in () if examples else batch.feature_tables:
        say(table.roles_in_words(roles))
    result = comparison.compare(examples or batch.measured(roles), recipes, folds, by_writer, progress)
    for line in [*result.folds.notes, result.folds.description, result.verdict]:
        say(line)
    print_table(result.summary.round(4))
    if report:
        write_private(report, comparison_report(result, robustness(result, progress)).encode(), REPORT_FILE)


@click.command()
@takes_files
@takes_sheets
@click.option(
    "--output", "-o", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The model file to write."
)
@click.option(
    "--recipe",
    default="auto",
    show_default=True,
    help="Or auto-with-size, or features and a classifier, as in ndh+pnn.",
)
@click.option("--score/--no-score", default=True, help="Whether to measure the held-out accuracy.")
def train(paths: tuple[Path, ...], whole: bool | None, output: Path, recipe: str, score: bool) -> None:
    """Learn the classes of a labelled folder or ZIP. Prints the held-out figures of each class."""
    from dashcore.recognition.model import Model
    from dashcore.recognition.recipes import Recipe
    from dashcore.recognition.review import review
    from dashcore.storage.model_file import MODEL_FILE
    from dashcore.storage.writing import check_place

    check_place(output, MODEL_FILE)
    chosen, (examples, _) = Recipe.parse(recipe), read_examples(paths, whole)
    model = Model(examples, chosen, progress)
    model.save(output)
    say(f"Saved {output}. {model.description}")
    if not score:
        return
    try:
        result = review(model, progress)
    except InputError as error:
        say(f"No held-out score. {error}")
        return
    for line in [*result.trial.folds.notes, result.verdict]:
        say(line)
    for example, likely, _ in result.suspects:
        say(f"Check the label of {example.shape.name}: it looks like {likely}, not {example.label}.")
    print_table(result.trial.by_class.round(1))


@click.command()
@takes_files
@click.option(
    "--model",
    "-m",
    "name",
    default="geometric",
    show_default=True,
    help="A model file, or drawings, figures, characters, geometric or vowels.",
)
@click.option("--whole", is_flag=True, help="Treat each picture as one object, even if it shows several.")
def classify(paths: tuple[Path, ...], name: str, whole: bool) -> None:
    """Name each shape in some files, folders or ZIPs."""
    from dashcore.reading.sheets import each_whole
    from dashcore.recognition.batches import SoughtBy, prediction_table
    from dashcore.recognition.builtin import NAMES, builtin_model
    from dashcore.recognition.model import load_model

    model = builtin_model(name) if name in NAMES else load_model(name, progress)
    batch = read_objects(paths, each_whole if whole else SoughtBy(model))
    report_skipped(batch.reasons, bool(batch.samples))
    print_table(prediction_table(model.classify(batch.samples, progress)))
