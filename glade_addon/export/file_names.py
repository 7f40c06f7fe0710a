"""Artists' names as file names that every system takes."""

import itertools
import re

LONGEST_BYTES = 120
_FORBIDDEN = re.compile(r'[\0-\x1f\x7f<>:"/\\|?*]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class FileNames:
    """Gives out the file names of one folder.

    No two differ only in case, which some systems ignore.
    """

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, name: str) -> str:
        short = name.encode(errors="replace")[:LONGEST_BYTES].decode(errors="ignore")
        stem = _FORBIDDEN.sub("_", short).strip(". ") or "_"
        stem = f"_{stem}" if _DEVICES.match(stem) else stem
        choices = itertools.chain([stem], (f"{stem} {number}" for number in itertools.count(2)))
        chosen = next(choice for choice in choices if choice.casefold() not in self._taken)
        self._taken.add(chosen.casefold())
        return chosen
