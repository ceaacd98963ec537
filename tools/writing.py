"""Putting fitted numbers into the package."""

import json
import re
from typing import Any

from dashcore.base.fitted import FOLDER


def write_fitted(name: str, content: dict[str, Any]) -> None:
    """With five digits to a number, and each list of numbers on one line."""
    rounded = json.loads(json.dumps(content), parse_float=lambda text: float(f"{float(text):.5g}"))
    text = re.sub(r"[\[{][^\[\]{}]*[\]}]", lambda flat: " ".join(flat[0].split()), json.dumps(rounded, indent=1))
    (FOLDER / f"{name}.json").write_text(text + "\n", "utf-8")
