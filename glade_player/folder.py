"""An export's folder. Nothing is read from outside it, and nothing in it is run."""

import hashlib
import json
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import InputError
from .migrations import FORMAT, migrate

INDEX_FILE = "glade.json"
# The index, or one of the JSON objects in it.
Entry = Mapping[str, Any]


class Folder:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        with self.reading(INDEX_FILE):
            self.index: dict[str, Any] = json.loads(self._read(INDEX_FILE))
            if self.index["generator"] != "Glade":
                raise InputError(f"{self.path / INDEX_FILE} was not written by Glade.")
            if self.index["format"] > FORMAT:
                raise InputError(
                    f"{self.path / INDEX_FILE} has format {self.index['format']}, and this player "
                    f"reads up to {FORMAT}. Use the play.py that came with it, or update Glade."
                )
            if self.index["models"] is None:
                raise InputError(
                    f"{self.path} was not exported for the player. Export it again, with the "
                    "target player."
                )
            migrate(self.index)

    def read(self, name: str) -> bytes:
        """A file that the index lists, which must be as it was exported."""
        content, listed = self._read(name), self.index["files"][name]
        if len(content) > listed["bytes"]:  # Git may have given a text file Windows line ends.
            content = content.replace(b"\r\n", b"\n")
        if len(content) != listed["bytes"]:
            raise InputError(
                f"{self.path / name} is truncated or changed: it has "
                f"{(self.path / name).stat().st_size:,} bytes, not {listed['bytes']:,}. "
                "Export the glade again."
            )
        if hashlib.sha256(content).hexdigest() != listed["sha256"]:
            raise InputError(
                f"{self.path / name} is damaged or changed: its checksum is not the one in "
                f"{INDEX_FILE}. Export the glade again."
            )
        return content

    @contextmanager
    def reading(self, name: str = INDEX_FILE) -> Generator[None]:
        """Blame this file, in an InputError, for any data that has the wrong shape."""
        try:
            yield
        except (LookupError, AttributeError, TypeError, ValueError, ArithmeticError) as error:
            raise InputError(
                f"{self.path / name} is truncated or damaged ({type(error).__name__}: {error}). "
                "Export the glade again."
            ) from error

    def _read(self, name: str) -> bytes:
        path = self.path / name
        if not path.resolve().is_relative_to(self.path.resolve()):
            raise InputError(f"{self.path}: the export's file {name!r} lies outside its folder.")
        try:
            return path.read_bytes()
        except OSError as error:
            raise InputError(
                f"{path}: {error.strerror}. The player needs the whole folder that Glade exported."
            ) from error
