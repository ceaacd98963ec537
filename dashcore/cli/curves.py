"""The command for PFC."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dashcore.base.errors import InputError
from dashcore.cli.terminal import print_table, progress, read_files, report_skipped, takes_files

if TYPE_CHECKING:
    from dashcore.formats.source import File
    from dashcore.samples.shape import Sample


@click.command()
@takes_files
@click.option("--nodes", type=click.IntRange(2), help="The most nodes. By default 15 % of the points.")
@click.option(
    "--tolerance", type=click.FloatRange(0), help="Or the RMS error allowed, as a share of the diagonal: 0.005."
)
@click.option("--repair", is_flag=True, help="Fill in gaps and sparse strokes first.")
@click.option(
    "--grid", type=click.IntRange(2), help="Rebuild pictures' pixels from nodes this far apart, not their outlines."
)
@click.option("--output", "-o", type=click.Path(file_okay=False, path_type=Path), help="A folder for the results.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    type=click.Choice(["json", "csv", "svg", "png"]),
    default=["json", "csv"],
    show_default=True,
    help="What to write for each curve: the model, or the rebuilt ink. May be repeated.",
)
def reconstruct(
    paths: tuple[Path, ...],
    nodes: int | None,
    tolerance: float | None,
    repair: bool,
    grid: int | None,
    output: Path | None,
    formats: tuple[str, ...],
) -> None:
    """Rebuild pen samples, outlines or pictures from a few nodes, and print the errors."""
    import pandas as pd

    from dashcore.formats.curve_file import encode_curve
    from dashcore.formats.export import INK_EXPORTS
    from dashcore.pfc import fitting
    from dashcore.pfc.repair import repair as filled_in

    if nodes is not None and tolerance is not None:
        raise InputError("Give either --nodes or --tolerance.")
    if grid is not None:
        _rebuild_pictures(paths, grid, output)
        return

    def rebuild(sample: "Sample") -> dict[str, object]:
        ink = fitting.as_ink(sample)
        ink = filled_in(ink).ink if repair else ink
        curve = fitting.reconstruct(ink, nodes, tolerance)
        _write(
            output,
            ink.name,
            {
                "pfc.json" if kind == "json" else f"rebuilt.{kind}": encode_curve(curve)
                if kind == "json"
                else INK_EXPORTS[kind](curve.ink)
                for kind in (formats if output else ())
            },
        )
        sizes = {"Points": len(ink), "Nodes": len(curve.nodes), "Stored numbers": curve.stored_numbers}
        return {"File": ink.name, **sizes, "RMS error %": round(100 * fitting.rms_error(ink, curve.ink.points), 4)}

    print_table(pd.DataFrame(read_files(paths, rebuild)))


def _rebuild_pictures(paths: tuple[Path, ...], step: int, output: Path | None) -> None:
    import pandas as pd

    from dashcore.formats.export import png
    from dashcore.pfc.pictures import from_grid, split_transparency
    from dashcore.reading.batch import sift
    from dashcore.reading.folders import list_files
    from dashcore.reading.sources import require_picture

    def rebuild(file: "File | InputError") -> dict[str, object]:
        if isinstance(file, InputError):
            raise file
        progress(0, file.name)
        attempts = from_grid(split_transparency(require_picture(file))[0], step)
        _write(output, file.name, {"rebuilt.png": png(attempts.rebuilt["PFC"])})
        return {"File": file.name} | {f"{method} PSNR": round(psnr, 2) for method, psnr in attempts.scores.to_numpy()}

    rows, refusals = sift(rebuild, list_files(paths))
    report_skipped(refusals, bool(rows))
    print_table(pd.DataFrame(rows))


def _write(folder: Path | None, name: str, contents: dict[str, bytes]) -> None:
    """Under the sample's whole name made safe, with a number added rather than replace any file."""
    from dashcore.storage.writing import safe_file_name, write_private

    if folder is None:
        return
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"The folder cannot be made ({error.strerror}). Choose another.", str(folder)) from error
    stem = safe_file_name(name)
    stems = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    free = next(each for each in stems if not any((folder / f"{each}.{ending}").exists() for ending in contents))
    for ending, content in contents.items():
        write_private(folder / f"{free}.{ending}", content)
