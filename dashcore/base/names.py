"""Names as people read them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence


def natural_order(name: str) -> str:
    """A key by which object 9 comes before object 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def likeness_key(name: str) -> str:
    """Equal for names that differ only in letter case, spaces or Unicode form. A and a are two letters, though."""
    squeezed = unicodedata.normalize("NFKC", "".join(name.split()))
    return squeezed.casefold() if len(squeezed) > 1 else squeezed


def one_spelling(names: Sequence[str], known: Iterable[str] = ()) -> list[str]:
    """Each name as it is `known` already, or else as most of its like are spelt."""
    tidied, known = {name: tidy(name) for name in set(names)}, sorted(set(known))
    counts = Counter(map(tidied.__getitem__, names))
    spellings = {likeness_key(name): name for name in [*sorted(counts, key=lambda name: (counts[name], name)), *known]}
    chosen = {name: each if each in known else spellings[likeness_key(each)] for name, each in tidied.items()}
    return [chosen[name] for name in names]
