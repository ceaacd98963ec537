from pathlib import Path

import click

from benchmarks import documents, drawings, handwriting, interfaces, pages, pen, scale, shapes, visitors

PROTOCOLS = {
    "mpeg7": shapes.mpeg7,
    "retrieval": shapes.retrieval,
    "drawings": shapes.drawings,
    "taught-by-pen": drawings.taught_by_pen,
    "model-file": drawings.model_file,
    "vowels": shapes.vowels,
    "photos": shapes.photos,
    "papers": shapes.papers,
    "shape-speed": shapes.speed,
    "pfc": pen.pfc,
    "svc": pen.svc,
    "letters": pen.letters,
    "cedar": pen.cedar,
    "writer-speed": pen.speed,
    "scan-speed": pen.scan_speed,
    "documents": documents.documents,
    "long-pdf": documents.long_pdf,
    "grouping": handwriting.grouping,
    "many-hands": handwriting.many_hands,
    "large-gallery": scale.large_gallery,
    "all-pairs": scale.all_pairs,
    "start": pages.start,
    "reruns": pages.reruns,
    "interfaces": interfaces.every_feature,
    "many-pictures": scale.many_pictures,
    "visitors": visitors.ten_at_once,
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(PROTOCOLS)))
def main(data: Path, names: tuple[str, ...]) -> None:
    """Measure on the data sets in DATA, laid out as docs/results.md says."""
    for name in names or PROTOCOLS:
        for figure, value in PROTOCOLS[name](data):
            click.echo(f"{name}: {figure}: {value:.2f}")


if __name__ == "__main__":
    main()
