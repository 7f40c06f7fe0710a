"""Changes many files of a folder in what looks like one step, even if the process is killed.

A twin of the folder, made of hard links, takes its name while it is changed. The two are exchanged
by one system call, which Linux and macOS have and Windows lacks. The folder itself comes back, so
that a shell or an editor that is in it notices nothing.
"""

import ctypes
import json
import os
import shutil
import stat
import sys
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from . import kept_name

# A folder with more than this is someone's whole project, and would be slow to mirror.
_MOST_ENTRIES = 20_000
_EXCHANGE, _WORKING_FOLDER = 2, -100


@contextmanager
def stood_in_for(folder: Path) -> Generator[Path]:
    """Yield where to change the folder's files. That is `folder` itself if it can have no twin.

    `folder` must be resolved, and no other process may be doing the same.
    """
    twin = folder.parent / f".{folder.name}.glade-twin"
    own = folder.stat()

    def is_away() -> bool:
        return os.path.lexists(twin) and os.path.samestat(own, twin.lstat())

    _discard(twin, folder)
    try:
        if sys.platform in ("linux", "darwin"):
            # The drive or the folder above may not allow it, and the C library may lack the call.
            with suppress(OSError, AttributeError):
                _mirror(folder, twin)
                _exchange(folder, twin)
        yield twin if is_away() else folder
    finally:
        if is_away():
            _exchange(folder, twin)
        _discard(twin, folder)


def _entries(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Yield everything under a folder, each folder before its contents. Follows no link."""
    for path in sorted(folder.iterdir()):
        yield path, (status := path.lstat())
        if stat.S_ISDIR(status.st_mode):
            yield from _entries(path)


def _list_of(twin: Path) -> Path:
    """The file that lists which files the twin was made with."""
    return twin.with_name(twin.name + ".json")


def _mirror(folder: Path, twin: Path) -> None:
    entries = [*islice(_entries(folder), _MOST_ENTRIES)]
    if len(entries) == _MOST_ENTRIES:
        raise OSError(f"{folder} holds too many files to mirror")
    for path, status in [(folder, folder.stat()), *entries]:
        copy = twin / path.relative_to(folder)
        if stat.S_ISDIR(status.st_mode):
            copy.mkdir(0o700)
            copy.chmod(stat.S_IMODE(status.st_mode) | 0o700)
        else:
            os.link(path, copy, follow_symlinks=False)
    _list_of(twin).write_text(json.dumps([status.st_ino for _, status in entries]), "utf-8")


def _discard(twin: Path, folder: Path) -> None:
    """Delete the twin.

    A file that someone saved into it exists nowhere else, so that moves to the folder.
    """
    try:
        known = set(json.loads(_list_of(twin).read_bytes()))
    except (OSError, ValueError):
        known = None  # It was never finished, so nobody has seen it.
    if known is not None and twin.is_dir():
        for path, status in [*_entries(twin)]:
            if status.st_ino not in known and not stat.S_ISDIR(status.st_mode):
                target = folder / path.relative_to(twin)
                target.parent.mkdir(parents=True, exist_ok=True)
                path.rename(kept_name(target) if os.path.lexists(target) else target)
    shutil.rmtree(twin, ignore_errors=True)
    with suppress(OSError):
        _list_of(twin).unlink()


def _exchange(one: Path, other: Path) -> None:
    system = ctypes.CDLL(None, use_errno=True)
    first, second = os.fsencode(one), os.fsencode(other)
    if sys.platform == "darwin":
        failed = system.renamex_np(first, second, _EXCHANGE)
    else:
        failed = system.renameat2(_WORKING_FOLDER, first, _WORKING_FOLDER, second, _EXCHANGE)
    if failed:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), str(one))
