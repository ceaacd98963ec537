"""The `dashcore` command. Each command imports what it needs when it runs, so that `--help` answers at once."""

import atexit
import gc
import io
import sys
from typing import Any

import click

from dashcore.base.errors import InputError
from dashcore.cli import curves, grouping, serve, shapes, writers


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        # The libraries' objects all stay in use, and going through them would take a quarter of a short command's time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(context)
        except InputError as error:
            raise click.ClickException(" ".join(str(error).split())) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise
            # What is still waiting to be written would fail once more as Python exits.
            sys.stdout = io.StringIO()
            raise click.ClickException(f"The result is not complete: {error.strerror or error}.") from error


main = _Commands(
    "dashcore",
    [
        serve.serve,
        serve.prepare,
        shapes.train,
        shapes.classify,
        shapes.measure,
        shapes.features,
        shapes.compare,
        curves.reconstruct,
        curves.repair,
        curves.enlarge,
        writers.enrol,
        writers.identify,
        writers.verify,
        writers.evaluate,
        grouping.group,
    ],
    help="Shape & Stroke. Results go to standard output as CSV; progress and skipped files go to standard error.",
)
