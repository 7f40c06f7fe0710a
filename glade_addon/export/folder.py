"""The export folder. It changes whole or not at all, and only Glade's own files are replaced."""

import hashlib
import itertools
import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

from ..errors import InputError
from ..recipe import FORMAT, check_format

INDEX_FILE = "glade.json"
GENERATOR = "Glade"


@dataclass(frozen=True)
class ExportFolder:
    path: Path

    def check(self, names: Iterable[str]) -> None:
        """Raise InputError unless these files and the index can be written. Changes nothing."""
        for target in (self.path / name for name in (INDEX_FILE, *names)):
            try:
                if target.is_dir():
                    raise InputError(f"{target}: cannot write this file: it is a folder.")
                nearest = next(p for p in target.parents if p.exists() or p.is_symlink())
                TemporaryFile(dir=nearest).close()
            except OSError as error:
                raise self._unwritable(error) from error
        check_format(self._last_index().get("format", FORMAT), str(self.path / INDEX_FILE))

    def publish(self, files: Mapping[str, bytes], index: Mapping[str, object]) -> list[str]:
        """Write `files`, and an index that lists them. Return a line for each file set aside."""
        listing = {name: _record(content) for name, content in files.items()}
        whole = {"generator": GENERATOR, "format": FORMAT, **index, "files": listing}
        text = json.dumps(whole, indent=2, ensure_ascii=False)
        try:
            return self._swap_in({**files, INDEX_FILE: f"{text}\n".encode()})
        except OSError as error:
            raise self._unwritable(error) from error

    def _swap_in(self, files: Mapping[str, bytes]) -> list[str]:
        self.path.mkdir(parents=True, exist_ok=True)
        foreign, notes = self._foreign(files), []
        with TemporaryDirectory(prefix=".glade-", dir=self.path) as scratch, ExitStack() as undo:

            def move(source: Path, target: Path) -> None:
                source.rename(target)
                undo.callback(target.rename, source)

            staged = {name: Path(scratch, str(number)) for number, name in enumerate(files)}
            for name, new in staged.items():
                new.write_bytes(files[name])
            for name, new in staged.items():
                target = self.path / name
                target.parent.mkdir(exist_ok=True)
                if name in foreign:
                    kept = _free_name(target)
                    move(target, kept)
                    notes.append(f"{target} is not as Glade wrote it, so it is kept as {kept.name}")
                elif target.exists():
                    move(target, new.with_suffix(".old"))
                move(new, target)
            undo.pop_all()
        return notes

    def _foreign(self, names: Iterable[str]) -> set[str]:
        """Those of these files that are there, but not as the last export left them."""
        index = self._last_index()

        def is_own(name: str) -> bool:
            if name == INDEX_FILE:
                return bool(index)
            return index.get("files", {}).get(name) == _record((self.path / name).read_bytes())

        return {name for name in names if (self.path / name).exists() and not is_own(name)}

    def _last_index(self) -> dict[str, Any]:
        """Empty if there is none that Glade wrote."""
        try:
            index = json.loads((self.path / INDEX_FILE).read_bytes())
        except (FileNotFoundError, ValueError):
            return {}
        except OSError as error:
            raise self._unwritable(error) from error
        return index if isinstance(index, dict) and index.get("generator") == GENERATOR else {}

    def _unwritable(self, error: OSError) -> InputError:
        return InputError(f"{self.path}: cannot export there: {error.strerror}.")


def _record(content: bytes) -> dict[str, object]:
    return {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())
