"""How long work says how far it is."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[float, str], None]
"""Called with the share done and what is being done. It may raise, which stops the work."""


def silent(share: float, doing: str) -> None:
    """The progress report of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Let one step of a longer job report from 0 to 1."""
    return lambda share, doing: progress(start + share * (end - start), doing)
