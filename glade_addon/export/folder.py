"""The export folder. It changes whole or not at all, and only Glade's own files are replaced."""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from ..errors import InputError
from ..recipe import check_format
from .format import FORMAT
from .runtime import Starter

INDEX_FILE = "glade.json"
GENERATOR = "Glade"
# Folders that an export may have nothing for, and then empties.
ALWAYS_COVERED = {"assets", "scatter", "terrain", "textures"}


@dataclass(frozen=True)
class ExportFolder:
    path: Path
    index_file: str = INDEX_FILE

    def check(self, names: Iterable[str]) -> None:
        """Raise InputError unless these files and the index can be written. Changes nothing."""
        for target in (self.path / name for name in (self.index_file, *names)):
            try:
                if target.is_dir():
                    raise InputError(f"{target}: cannot write this file: it is a folder.")
                nearest = next(p for p in target.parents if p.exists() or p.is_symlink())
                TemporaryFile(dir=nearest).close()
            except OSError as error:
                raise self._unwritable(error) from error
        found = self._last_index().get("format", FORMAT)
        check_format(found, str(self.path / self.index_file), FORMAT)

    def publish(self, files: Mapping[str, bytes], index: Mapping[str, object]) -> list[str]:
        """Write `files`, and an index that lists them. Return a line for each file set aside."""
        self.check(files)
        own = {name: _record(c) for name, c in files.items() if not isinstance(c, Starter)}
        try:
            earlier = self._untouched()
            # What this export does not cover stays, such as a kit that is no target this time.
            covered = {_top(name) for name in files} | ALWAYS_COVERED
            stale = {name for name in earlier.keys() - files.keys() if _top(name) in covered}
            listing = {name: earlier[name] for name in earlier.keys() - stale} | own
            whole = {"generator": GENERATOR, "format": FORMAT, **index}
            text = _json_lines(whole | {"files": dict(sorted(listing.items()))})
            new = {
                name: content
                for name, content in files.items()
                if (earlier.get(name) != own[name] if name in own else self._is_missing(name))
            }
            replaceable = {*earlier, *([self.index_file] if self._last_index() else [])}
            return self._swap_in(new | {self.index_file: text.encode()}, replaceable, stale)
        except OSError as error:
            # The folder passed its check, so this is no bad input. The disk may be full.
            raise OSError(str(self._unwritable(error))) from error

    def _swap_in(self, files: Mapping[str, bytes], own: Set[str], stale: Set[str]) -> list[str]:
        self.path.mkdir(parents=True, exist_ok=True)
        notes = []
        with TemporaryDirectory(prefix=".glade-", dir=self.path) as scratch, ExitStack() as undo:
            spare = (Path(scratch, str(number)) for number in itertools.count())

            def move(source: Path, target: Path) -> None:
                # First, since Ctrl-C is noticed just as the renaming returns.
                undo.callback(_move_back, source, target)
                source.rename(target)

            staged = dict(zip(files, spare, strict=False))
            for name, new in staged.items():
                new.write_bytes(files[name])
            for name in stale:
                move(self.path / name, next(spare))
            for name, new in staged.items():
                target = self.path / name
                target.parent.mkdir(parents=True, exist_ok=True)
                if name in own:
                    move(target, next(spare))
                elif not self._is_missing(name):
                    move(target, kept := _free_name(target))
                    notes.append(f"{target} is not as Glade wrote it, so it is kept as {kept.name}")
                move(new, target)
            undo.pop_all()
        return notes

    def _is_missing(self, name: str) -> bool:
        return not os.path.lexists(self.path / name)

    def _untouched(self) -> dict[str, object]:
        """The files that are as the last export left them. Its index may name anything."""
        listed, home = self._last_index().get("files"), self.path.resolve()
        return {
            name: record
            for name, record in (listed.items() if isinstance(listed, dict) else ())
            if _is_plain(name) and (path := home / name).is_file() and not path.is_symlink()
            if _record(path.read_bytes()) == record
        }

    def _last_index(self) -> dict[str, Any]:
        """Empty if there is none that Glade wrote."""
        try:
            index = json.loads((self.path / self.index_file).read_bytes())
        except (FileNotFoundError, ValueError):
            return {}
        except OSError as error:
            raise self._unwritable(error) from error
        return index if isinstance(index, dict) and index.get("generator") == GENERATOR else {}

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(f"{self.path}: cannot export there: {error.strerror}.")


def _move_back(source: Path, target: Path) -> None:
    if not os.path.lexists(source):
        target.rename(source)


def _is_plain(name: str) -> bool:
    """Whether it is a path down from the folder."""
    return not re.search(r"[\0\\:]", name) and not {"", ".", ".."} & set(name.split("/"))


def _top(name: str) -> str:
    """The folder of the export that a file is in. A file at the top stands for itself."""
    return name.partition("/")[0]


def _json_lines(index: Mapping[str, object]) -> str:
    """A line for each key, since indenting would give one to each number of each curve."""
    lines = (json.dumps({key: value}, ensure_ascii=False)[1:-1] for key, value in index.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _record(content: bytes) -> dict[str, object]:
    return {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
