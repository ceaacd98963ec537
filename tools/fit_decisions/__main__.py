from pathlib import Path

import click

from tools.fit_decisions.handwriting import fit_letters, fit_pages, fit_words
from tools.fit_decisions.paper import fit_paper
from tools.fit_decisions.signatures import fit_signatures

FITS = {
    "signatures": fit_signatures,
    "pages": fit_pages,
    "words": fit_words,
    "letters": fit_letters,
    "paper": fit_paper,
}


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(list(FITS)))
def main(data: Path, names: tuple[str, ...]) -> None:
    """Fit on the data sets in DATA, print the figures of what was left out, and rewrite dashcore/fitted."""
    for name in names or FITS:
        FITS[name](data)


if __name__ == "__main__":
    main()
