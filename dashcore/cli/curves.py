"""The commands for PFC."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from dashcore.base.errors import InputError
from dashcore.cli.terminal import print_table, progress, read_files, report_skipped, takes_files

if TYPE_CHECKING:
    from dashcore.formats.deep_pictures import Picture
    from dashcore.formats.source import File
    from dashcore.samples.shape import Sample

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@takes_files
@click.option("--nodes", type=click.IntRange(2), help="The most nodes. By default 15 % of the points.")
@click.option(
    "--tolerance", type=click.FloatRange(0), help="Or the RMS error allowed, as a share of the diagonal: 0.005."
)
@click.option("--repair", is_flag=True, help="Fill in gaps first.")
@click.option(
    "--grid", type=click.IntRange(2), help="Rebuild pictures' pixels from nodes this far apart, not their outlines."
)
@click.option("--output", "-o", type=_FOLDER, help="A folder for the results.")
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
    """Rebuild pen samples, drawings or pictures from a few nodes, and print the errors."""
    import pandas as pd

    from dashcore.formats.curve_file import encode_curve
    from dashcore.formats.export import INK_EXPORTS
    from dashcore.pfc import fitting
    from dashcore.pfc.repair import repair as filled_in

    if nodes is not None and tolerance is not None:
        raise InputError("Give either --nodes or --tolerance.")
    if grid is not None:
        _for_each_picture(paths, partial(_from_grid, grid), output, "rebuilt")
        return

    def rebuild(sample: "Sample") -> dict[str, object]:
        ink = fitting.as_ink(sample)
        ink = filled_in(ink).ink if repair else ink
        curve = fitting.reconstruct(ink, nodes, tolerance)
        model, wanted = encode_curve(curve), formats if output else ()
        drawn = {f"rebuilt.{kind}": INK_EXPORTS[kind](curve.ink) for kind in wanted if kind != "json"}
        _write(output, ink.name, drawn | ({"pfc.json": model} if "json" in wanted else {}))
        sizes = {"Points": len(ink), "Nodes": len(curve.nodes), "Stored numbers": curve.stored_numbers}
        error = round(100 * fitting.rms_error(ink, curve.ink.points), 4)
        return {"File": ink.name, **sizes, "RMS error %": error, "Bytes": len(model)}

    print_table(pd.DataFrame(read_files(paths, rebuild)))


@click.command()
@takes_files
@click.option("--rate", type=click.FloatRange(0, min_open=True), help="Also raise it to so many points a second.")
@click.option("--output", "-o", type=_FOLDER, help="A folder for the repaired tables.")
def repair(paths: tuple[Path, ...], rate: float | None, output: Path | None) -> None:
    """Fill the gaps of pen recordings. Each table keeps its rows, units and columns, and marks the added rows."""
    import pandas as pd

    from dashcore.formats.export import to_csv
    from dashcore.formats.repaired_table import repaired_table
    from dashcore.pfc.repair import repair as filled_in
    from dashcore.reading.batch import Part, read_batch, sift
    from dashcore.reading.sources import require_ink

    def mend(part: Part) -> dict[str, object]:
        ink = require_ink(part.samples[0])
        repaired, added = filled_in(ink, rate)
        if output:
            _write(output, ink.name, {"repaired.csv": to_csv(repaired_table(part.file, ink, repaired, added)).encode()})
        return {"File": ink.name, "Points": len(ink), "Added": int(added.sum())}

    batch = read_batch(paths, progress)
    rows, refusals = sift(mend, [part for part in batch.parts if part.samples])
    report_skipped(batch.reasons + refusals, bool(rows))
    print_table(pd.DataFrame(rows))


@click.command()
@takes_files
@click.option("--factor", type=click.FloatRange(1, min_open=True), default=2, show_default=True)
@click.option("--output", "-o", type=_FOLDER, required=True, help="A folder for the results.")
def enlarge(paths: tuple[Path, ...], factor: float, output: Path) -> None:
    """Enlarge pictures by PFC, at their own depth."""
    _for_each_picture(paths, partial(_enlarged, factor), output, "enlarged")


def _enlarged(factor: float, picture: "Picture") -> "tuple[Picture, dict[str, object]]":
    from dashcore.formats.deep_pictures import Picture
    from dashcore.pfc.pictures import enlarged

    pixels = enlarged(picture.pixels, factor).rebuilt["PFC"]
    scale = picture.mm_per_pixel and picture.mm_per_pixel / factor
    return Picture(pixels, scale), {"Width": pixels.shape[1], "Height": len(pixels)}


def _from_grid(step: int, picture: "Picture") -> "tuple[Picture, dict[str, object]]":
    from dashcore.pfc.pictures import from_grid

    trial = from_grid(picture.pixels, step)
    scores = {f"{method} PSNR": round(psnr, 2) for method, psnr, _ in trial.scores.to_numpy()}
    return picture._replace(pixels=trial.rebuilt["PFC"]), scores


def _for_each_picture(
    paths: tuple[Path, ...],
    work: "Callable[[Picture], tuple[Picture, dict[str, object]]]",
    output: Path | None,
    stem: str,
) -> None:
    import pandas as pd

    from dashcore.base.errors import naming
    from dashcore.reading.batch import sift
    from dashcore.reading.folders import list_files
    from dashcore.reading.sources import read_pixels

    def row(file: "File | InputError") -> dict[str, object]:
        if isinstance(file, InputError):
            raise file
        progress(0, file.name)
        with naming(file.name):
            result, figures = work(read_pixels(file))
        if output:
            _write(output, file.name, {f"{stem}.{result.ending}": result.encoded()})
        return {"File": file.name} | figures

    rows, refusals = sift(row, list_files(paths))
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
