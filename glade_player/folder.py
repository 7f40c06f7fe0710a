"""An export's folder. Nothing is read from outside it, and nothing in it is run."""

import hashlib
import json
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .errors import InputError
from .maths import Array
from .migrations import FORMAT, Unpacked, migrate
from .packs import Block, read_pack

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
            # Those whose table is null are plain rows of what the swards grow anyway.
            self.index["scatters"] = [s for s in self.index["scatters"] if s["table"] is not None]
            self._packs = {n: pack["file"] for pack in self.index["packs"] for n in pack["blocks"]}
        self._blocks: dict[int, Block] = {}
        # Those of the cells whose pieces are being taken in.
        self.cell_blocks: dict[int, Block] = {}
        # The tables of format 1 share one large file.
        self._read_again = lru_cache(1)(self.read)

    def table(self, table: Sequence[int] | Unpacked, dtype: str) -> Array:
        """The numbers of one of the index's tables, indexed [row, column]."""
        return np.ascontiguousarray(self.columns(table, dtype).T)

    def columns(self, table: Sequence[int] | Unpacked, dtype: str) -> Array:
        """The same, indexed [column, row]."""
        if isinstance(table, Unpacked):
            return table.numbers(self._read_again(table.file)).astype(dtype).T
        parts = [self._columns(number, dtype) for number in table]
        return parts[0] if len(parts) == 1 else np.hstack(parts)

    def _columns(self, number: int, dtype: str) -> Array:
        if number in self.cell_blocks:
            return self.cell_blocks[number].columns(dtype)
        with self.reading(name := self._packs[number]):
            if number not in self._blocks:
                early = self._inflating.pop(name, None)
                self._blocks |= early.result() if early else self._pack(name)
            # Each is read once, so a pack's memory is free when the last of its blocks has been.
            return self._blocks.pop(number).columns(dtype)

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

    @cached_property
    def _inflating(self) -> dict[str, Future[dict[int, Block]]]:
        """Every pack, on its way in other threads while this one compiles shaders."""
        pool, names = ThreadPoolExecutor(2), dict.fromkeys(self._packs.values())
        started = {name: pool.submit(self._pack, name) for name in names}
        pool.shutdown(wait=False)
        return started

    def _pack(self, name: str) -> dict[int, Block]:
        return read_pack(self.read(name))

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
