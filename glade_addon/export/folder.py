"""The export folder. It changes whole or not at all, and only Glade's own files are replaced."""

import hashlib
import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import kept_name, try_writing, whole_file
from ..files.locks import locked
from ..files.scratch import scratch_folder
from ..files.stand_in import stood_in_for
from ..recipe import check_format
from .format import FORMAT
from .runtime import Starter

INDEX_FILE = "glade.json"
SCENE_FILE = "glade.glb"
GENERATOR = "Glade"
# It is replaced apart from the page round it, which may be no target this time.
PAGE_DATA = "web/data"
# What the index describes. An export that has nothing for one of these clears it away.
_DESCRIBED = frozenset(
    {SCENE_FILE, "assets", "runtime", "scatter", "shaders", "terrain", "textures"}
)
_LOCK_FILE = ".glade-export.lock"


@dataclass(frozen=True)
class ExportFolder:
    path: Path
    index_file: str = INDEX_FILE
    covers: frozenset[str] = _DESCRIBED

    def check(self, names: Iterable[str]) -> None:
        """Raise InputError unless these files and the index can be written. Changes nothing."""
        targets = [self.path / name for name in (self.index_file, *names)]
        try:
            with locked(self.path / _LOCK_FILE) if self.path.is_dir() else nullcontext():
                if blocked := next(filter(Path.is_dir, targets), None):
                    raise InputError(f"{blocked}: cannot write this file: it is a folder.")
                for folder in {next(filter(os.path.lexists, path.parents)) for path in targets}:
                    try_writing(folder)
                found = self._last_index().get("format", FORMAT)
        except OSError as error:
            raise self._unwritable(error) from error
        check_format(found, str(self.path / self.index_file), FORMAT)

    def earlier_parts(self) -> set[str]:
        """The top files and folders in which the last export's files still are."""
        names = (name for listed in self._listings() for name in listed)
        return {_top(name) for name in names if _is_plain(name) and not self._is_missing(name)}

    def is_outdated(self) -> bool:
        return self._last_index().get("format", FORMAT) != FORMAT

    def publish(self, files: Mapping[str, bytes], index: Mapping[str, object]) -> list[str]:
        """Write `files`, and an index that lists them. Return a line for each file set aside."""
        self.check(files)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with locked(self.path / _LOCK_FILE):
                return self._replace(files, index)
        except OSError as error:
            # The folder passed its check, so this is no bad input. The disk may be full.
            raise OSError(str(self._unwritable(error))) from error

    def _replace(self, files: Mapping[str, bytes], index: Mapping[str, object]) -> list[str]:
        own = {name: _record(c) for name, c in files.items() if not isinstance(c, Starter)}
        earlier = self._untouched()
        # What this export does not cover stays, such as a kit that is no target this time.
        covered = {_top(name) for name in files} | self.covers
        stale = {name for name in earlier.keys() - files.keys() if _top(name) in covered}
        listing = {name: earlier[name] for name in earlier.keys() - stale} | own
        text = _json_lines(index, listing)
        new = {
            name: content
            for name, content in files.items()
            if (earlier.get(name) != own[name] if name in own else self._is_missing(name))
        }
        # The index leaves first and comes last, so it never lists a mixture of two exports.
        leaving = [self.index_file] if self._last_index() else []
        leaving += sorted(stale | (earlier.keys() & new.keys()))

        was_whole = not self._pending.exists()
        try:
            with whole_file(self._pending) as unfinished:
                unfinished.write_text(json.dumps([earlier, own]), "utf-8")
            notes = self._swap_in(new | {self.index_file: text.encode()}, leaving)
        except BaseException:
            if was_whole and (self._last_index() or not leaving):  # The swap was undone.
                self._pending.unlink(missing_ok=True)
            raise
        self._pending.unlink()
        for emptied in sorted({p for name in stale for p in Path(name).parents[:-1]}, reverse=True):
            with suppress(OSError):  # It still holds something.
                (self.path / emptied).rmdir()
        return notes

    def _swap_in(self, files: Mapping[str, bytes], leaving: Iterable[str]) -> list[str]:
        notes, home = [], self.path.resolve()
        with scratch_folder(home) as scratch:
            for number, content in enumerate(files.values()):
                (scratch / f"new-{number}").write_bytes(content)
            with stood_in_for(home) as folder, ExitStack() as undo:

                def move(source: Path, target: Path) -> None:
                    # First, since Ctrl-C is noticed just as the renaming returns.
                    undo.callback(_move_back, source, target)
                    source.rename(target)

                for number, name in enumerate(leaving):
                    move(folder / name, folder / scratch.name / f"old-{number}")
                for number, name in enumerate(files):
                    target = folder / name
                    target.parent.mkdir(parents=True, exist_ok=True)
                    if os.path.lexists(target):
                        move(target, kept := kept_name(target))
                        found = self.path / name
                        notes.append(
                            f"{found} is not as Glade wrote it, so it is kept as {kept.name}"
                        )
                    move(folder / scratch.name / f"new-{number}", target)
                undo.pop_all()
        return notes

    @property
    def _pending(self) -> Path:
        """Lists the old and the new files during a swap, so that a killed one can be finished."""
        return self.path / f".{self.index_file}.pending"

    def _is_missing(self, name: str) -> bool:
        return not os.path.lexists(self.path / name)

    def _untouched(self) -> dict[str, object]:
        """The files that are still as an export left them.

        The index is not trusted: it may name anything.
        """
        home = self.path.resolve()
        return {
            name: record
            for listed in self._listings()
            for name, record in listed.items()
            if _is_plain(name) and (path := home / name).is_file() and not path.is_symlink()
            if _is_recorded(path.read_bytes(), record)
        }

    def _listings(self) -> list[dict[str, object]]:
        """The files of the last export, and of both sides of a swap that was killed."""
        listings = [self._last_index().get("files")]
        with suppress(FileNotFoundError, ValueError, TypeError):
            listings += json.loads(self._pending.read_bytes())
        return [listed for listed in listings if isinstance(listed, dict)]

    def _last_index(self) -> dict[str, Any]:
        """The folder's index, or an empty one if there is none that Glade wrote."""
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
    """Whether a name is a plain path down from the folder."""
    return not re.search(r"[\0\\:]", name) and not {"", ".", ".."} & set(name.split("/"))


def _top(name: str) -> str:
    """The folder of the export that a file is in. A file at the top stands for itself."""
    return PAGE_DATA if name.startswith(f"{PAGE_DATA}/") else name.partition("/")[0]


def index_text(index: Mapping[str, object], files: Mapping[str, bytes]) -> str:
    """An index that lists these files."""
    return _json_lines(index, {name: _record(content) for name, content in files.items()})


def _json_lines(index: Mapping[str, object], listing: Mapping[str, object]) -> str:
    """The index as JSON with a line for each key. Indenting would give one to every number."""
    files = dict(sorted(listing.items()))
    whole = {"generator": GENERATOR, "format": FORMAT, **index, "files": files}
    text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    lines = (f"{text(key)}: {text(value)}" for key, value in whole.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _record(content: bytes) -> dict[str, object]:
    return {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}


def _is_recorded(content: bytes, record: object) -> bool:
    """Whether a file's content matches its record.

    Git may have checked a text file out with Windows line ends.
    """
    return record == _record(content) or record == _record(content.replace(b"\r\n", b"\n"))
