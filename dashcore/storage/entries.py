"""What a store holds."""

from typing import NamedTuple

from dashcore.base.errors import InputError
from dashcore.base.names import tidy
from dashcore.samples.shape import Kind, Sample

LONGEST_NAME = 200


class Entry(NamedTuple):
    owner: str
    """A writer, or the name of a set."""
    tag: str
    """A writer's letter, or a class."""
    sample: Sample
    kind: Kind = "object"
    subclass: str = ""
    writer: str = ""
    """Who drew a sample of a set."""
    added: str = ""
    """The day, as 2027-01-31. Empty until it is stored, and for a sample from format 1."""
    id: int = 0
    measures: bytes = b""
    """What its user keeps beside it, such as measures that save time. They check it, and can do without."""


class Damaged(NamedTuple):
    """A stored sample that fails its checks. It is never used, and can be deleted."""

    owner: str
    name: str
    id: int

    def __str__(self) -> str:
        return f"A stored sample of “{self.owner}”{f' ({self.name})' if self.name else ''} is damaged, and is not used."


def clean_name(name: str, what: str) -> str:
    """Names that look the same are the same, however their spaces and accents were typed."""
    cleaned = tidy(str(name)).encode(errors="replace").decode()
    if not 0 < len(cleaned) <= LONGEST_NAME:
        raise InputError(f"A {what} needs a name, of at most {LONGEST_NAME} characters.")
    return cleaned
