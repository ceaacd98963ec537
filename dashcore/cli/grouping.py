"""The command that sorts an unlabelled pile."""

from pathlib import Path
from typing import Any

import click

from dashcore.cli.terminal import print_table, progress, report_skipped, say, takes_files


@click.command()
@takes_files
@click.option("--kind", type=click.Choice(["handwriting", "signature", "shape"]), help="By default, what most are.")
@click.option("--count", type=click.IntRange(1), help="How many groups. By default, as many as the pile suggests.")
def group(paths: tuple[Path, ...], kind: Any, count: int | None) -> None:
    """Sort pages or signatures by their writers, or shapes by their likeness, and print each one's group."""
    from dashcore.grouping import piles

    grouping = piles.group(paths, kind, progress)
    report_skipped(grouping.skipped, anything_read=True)
    groups = grouping.groups(count)
    say(f"Kind: {grouping.kind}. Groups that the pile suggests: {grouping.found:,}.")
    print_table(piles.group_table(groups, [f"Group {number + 1}" for number in range(len(groups))]))
