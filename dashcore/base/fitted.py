"""The weights and limits that the scripts in `tools/` fit, as JSON files in `dashcore/fitted/`."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from dashcore.base.arrays import Floats

FOLDER = Path(__file__).parents[1] / "fitted"


@cache
def fitted(name: str) -> dict[str, Any]:
    return json.loads((FOLDER / f"{name}.json").read_bytes())


@cache
def fitted_tables(name: str) -> dict[str, Floats]:
    return {title: np.array(rows, np.float32) for title, rows in fitted(name)["weights"].items()}
