"""Names as people read them."""

import re


def natural_order(name: str) -> str:
    """A key by which object 9 comes before object 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold())
