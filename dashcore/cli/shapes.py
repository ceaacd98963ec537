"""The commands for shapes."""

from pathlib import Path

import click

from dashcore.cli.terminal import files_argument, print_table, progress, read_examples, read_files, say


@click.command()
@files_argument
@click.option("--features", "key", default="ring-wedge", show_default=True, help="A wrong name lists the choices.")
def features(paths: tuple[Path, ...], key: str) -> None:
    """Measure each shape in some files, folders or ZIPs."""
    from dashcore.features import descriptor
    from dashcore.files.labels import label_paths
    from dashcore.recognition.overview import feature_frame
    from dashcore.shape import as_shape

    chosen = descriptor(key)
    shapes = read_files(paths, as_shape)
    labels = [path[0] if path else "" for path in label_paths([shape.name for shape in shapes])]
    has_classes = len(set(labels)) < len(labels)
    print_table(feature_frame(shapes, chosen, chosen.table(shapes, progress), labels if has_classes else None))


@click.command()
@files_argument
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
@click.option("--by-writer", is_flag=True, help="Keep each writer in one fold. Names start with the writer: ana-1.png.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write the full HTML report here.")
def compare(
    paths: tuple[Path, ...],
    keys: tuple[str, ...],
    classifiers: tuple[str, ...],
    folds: int,
    by_writer: bool,
    report: Path | None,
) -> None:
    """Cross-validate classifiers on a labelled folder or ZIP."""
    from dashcore.recognition import comparison
    from dashcore.recognition.recipes import combinations

    recipes = combinations(keys, classifiers)
    result = comparison.compare(read_examples(paths), recipes, folds, by_writer, progress)
    for line in [*result.folds.notes, result.folds.description, result.verdict]:
        say(line)
    print_table(result.summary.round(4))
    if report:
        from dashcore.charts.report import comparison_report
        from dashcore.files.export import write_private
        from dashcore.recognition.robustness import robustness

        write_private(report, comparison_report(result, robustness(result, progress)).encode())
