"""The errors that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class InputError(ValueError):
    """Something the user gave cannot be used. The message names it, the cause and what to do.

    Parameters
    ----------
    reason : str
        The cause, and what to do.
    name : str, optional
        The file, page or sample.

    Examples
    --------
    >>> str(InputError("The file is empty.", "a.png"))
    'a.png: The file is empty.'
    """

    def __init__(self, reason: str, name: str = "") -> None:
        super().__init__(reason, name)
        self.reason = reason
        self.name = name

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}" if self.name else self.reason

    def detached(self, name: str | None = None) -> Self:
        """A copy to keep, perhaps under another name. The original's traceback would keep a file's bytes in memory."""
        return type(self)(self.reason, self.name if name is None else name)


class NothingFound(InputError):
    """A page was read, and shows nothing of what was sought."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name on the errors of code that sees only its content."""
    try:
        yield
    except InputError as error:
        if not error.name.startswith(name):
            error.name = f"{name}/{error.name}" if error.name else name
        raise
