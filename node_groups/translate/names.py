"""Artists' names as identifiers that any shading language takes."""

import itertools
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

LONGEST = 64


@lru_cache(4096)
def identifier(name: str) -> str:
    """A name in lower case with underscores.

    Accents are dropped, and other scripts become code points.
    """
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    spelt = "".join(f" u{ord(c):x} " if c.isalnum() and not c.isascii() else c for c in letters)
    word = "_".join(re.findall("[a-z0-9]+", spelt.lower()))[:LONGEST].rstrip("_") or "value"
    return f"n_{word}" if re.match("[0-9]|(gl|webgl)(_|$)", word) else word


class Names:
    """One scope. It hands out each identifier once."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.taken = set(taken)

    def claim(self, name: str) -> str:
        word = identifier(name)
        choices = itertools.chain([word], (f"{word}_{number}" for number in itertools.count(2)))
        chosen = next(choice for choice in choices if choice not in self.taken)
        self.taken.add(chosen)
        return chosen
