"""Putting fitted numbers into the package, and their figures on the screen."""

import json
import re
from typing import Any

import click

from dashcore.base.fitted import FOLDER


def write_fitted(name: str, content: dict[str, Any]) -> None:
    """With five digits to a number, and each list of numbers on one line."""
    rounded = json.loads(json.dumps(content), parse_float=lambda text: float(f"{float(text):.5g}"))
    text = re.sub(r"[\[{][^\[\]{}]*[\]}]", lambda flat: " ".join(flat[0].split()), json.dumps(rounded, indent=1))
    (FOLDER / f"{name}.json").write_text(text + "\n", "utf-8")


def reported(title: str, figures: dict[str, float]) -> dict[str, float]:
    click.echo(f"{title}: " + ", ".join(f"{name} {value:.1f}" for name, value in figures.items()))
    return figures
