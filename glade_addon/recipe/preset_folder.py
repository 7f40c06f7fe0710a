"""A folder of the user's own presets of one kind, each a TOML file named after it."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from ..files import whole_file
from .model import suggestion

LONGEST_NAME = 60
# What some system refuses in a file's name, or reads as a folder or a device.
_UNSAFE = re.compile(r'[\0-\x1f\\/:*?"<>|]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE)


@dataclass(frozen=True)
class PresetFolder:
    folder: Path

    def names(self) -> list[str]:
        return sorted((path.stem for path in self.folder.glob("*.toml")), key=str.casefold)

    def find(self, name: str) -> Path:
        if not (stored := self._stored_as(name)):
            raise InputError(f"No preset is saved as {name!r}.{suggestion(name, self.names())}")
        return self._path(stored)

    def save(self, name: str, text: str, replace: bool = False) -> None:
        stored = self._stored_as(name)
        if stored and not replace:
            raise InputError(f"There is a preset {stored!r}. Choose another name, or tick Replace.")
        with whole_file(self._path(stored or _checked(name))) as unfinished:
            unfinished.write_text(text, "utf-8")

    def rename(self, name: str, new_name: str) -> None:
        path, taken = self.find(name), self._stored_as(new_name)
        if taken and taken != path.stem:
            raise InputError(f"There is a preset {taken!r}. Choose another name.")
        path.rename(self._path(_checked(new_name)))

    def delete(self, name: str) -> None:
        self.find(name).unlink()

    def _stored_as(self, name: str) -> str | None:
        """The name under which a preset is stored, if any.

        Case is ignored, as on Windows and macOS.
        """
        return next((n for n in self.names() if n.casefold() == name.strip().casefold()), None)

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.toml"


def _checked(name: str) -> str:
    name = name.strip()
    if not 0 < len(name) <= LONGEST_NAME or _UNSAFE.search(name):
        raise InputError(
            f"{name!r} cannot name a preset. Use 1 to {LONGEST_NAME} characters that suit a "
            "file's name: no dot at the start, and none of \\ / : * ? \" < > |."
        )
    return name
