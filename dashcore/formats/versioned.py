"""JSON that names its format and version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dashcore.base.errors import InputError

NEWER = "This file was made by a newer Shape & Stroke. It was left as it is; update the program to open it."


@contextmanager
def open_versioned(data: bytes, format: str, version: int, damaged: str) -> Iterator[dict[str, Any]]:
    """The parsed content.

    A missing or mistyped entry met while using it becomes an `InputError` that says `damaged`.
    """
    try:
        content = json.loads(data)
        if content["format"] != format:
            raise InputError(damaged)
        if content["version"] > version:
            raise InputError(NEWER)
        yield content
    except InputError as error:
        raise InputError(error.reason) from error
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(damaged) from error
