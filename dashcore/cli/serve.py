"""Starting the dashboard, and getting it ready."""

import os
from pathlib import Path

import click

import dashcore
from dashcore.cli.terminal import progress, say


def app_script() -> Path:
    """Beside the package in a checkout, and inside it when installed from a wheel."""
    package = Path(dashcore.__file__).resolve().parent
    installed = package / "_app" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="By default 8501, or the next free one.")
@click.option("--demo", is_flag=True, help="Give each visitor a private, temporary workspace.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--network", is_flag=True, help="Let tablets and other computers on your network reach it too.")
def serve(port: int | None, demo: bool, no_browser: bool, network: bool) -> None:
    """Start the dashboard, by default for this computer only."""
    from streamlit.web.cli import main as streamlit

    from dashcore.ui.network import open_to_the_network

    if demo:
        os.environ["DASHCORE_DEMO"] = "1"
    options = [*([f"--server.port={port}"] if port else []), *(["--server.headless=true"] if no_browser else [])]
    options += open_to_the_network() if network else []
    streamlit(["run", str(app_script()), *options], prog_name="streamlit")


@click.command()
def prepare() -> None:
    """Compile and train now, once, so that nobody waits for it later."""
    from dashcore import preparation

    preparation.prepare(progress=progress)
    say("Ready.")
