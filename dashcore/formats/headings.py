"""What the headings of a table of labels or of features mean."""

from dashcore.formats.numbers import looks_numeric
from dashcore.formats.tables import Table, words

_HEADINGS = {
    "file": ("file", "filename", "image", "picture", "photo", "path", "sample", "scan", "signature", "id", "name"),
    "label": (
        *("class", "species", "category", "target", "label", "type", "kind", "shape", "letter", "symbol"),
        *("variety", "cultivar", "taxon", "genus", "breed", "diagnosis", "outcome"),
    ),
    "subclass": ("subclass", "variety"),
    "writer": ("writer", "author", "person", "signer", "user", "signatory"),
    "page": ("page",),
}
"""The likelier come first. ImageJ, for one, heads the picture's name "Label"."""


def label_columns(header: list[str]) -> dict[str, int]:
    titles = [[word for word in words(title) if word not in ("name", "id")] or words(title) for title in header]
    found: dict[str, int] = {}
    for role, names in _HEADINGS.items():
        matches = (place for name in names for place, title in enumerate(titles) if title[-1:] == [name])
        if (place := next((each for each in matches if each not in found.values()), None)) is not None:
            found[role] = place
    if set(found) - {"page"} == {"file"} and ["name"] in titles and titles[found["file"]] != ["name"]:
        found["label"] = titles.index(["name"])
    return found


def class_column(table: Table) -> int | None:
    """The one that is headed so, or else the last column of words that sorts the rows into a few groups."""
    if (headed := label_columns(table.header).get("label")) is not None:
        return headed
    some = table.only(range(0, len(table.rows), 1 + len(table.rows) // 2000))
    for place in reversed(range(len(table.header))):
        values = set(some.cells(place))
        if table.header[place] and 1 < len(values) <= len(some.rows) / 2 and not any(map(looks_numeric, values)):
            return place
    return None
