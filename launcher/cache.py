"""The user's cache folder, whose entries are either complete or made again."""

import contextlib
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .messages import MissingRightsError, say

_READY = ".ready"


def cache_folder() -> Path:
    if chosen := os.environ.get("GLADE_CACHE"):
        return Path(chosen).absolute()
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "glade")
    if sys.platform == "darwin":
        return Path.home() / "Library/Caches/glade"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "glade")


def entry_name(stem: str, contents: Iterable[str]) -> str:
    """A name that changes with the contents, so that an entry in use is never replaced."""
    digest = hashlib.sha256("\n".join(sorted(contents)).encode()).hexdigest()
    return f"{stem}-{digest[:8]}"


def complete_entries(pattern: str) -> list[Path]:
    return sorted(ready.parent for ready in cache_folder().glob(f"{pattern}/{_READY}"))


def ensure_entry(name: str, fill: Callable[[Path], None]) -> Path:
    """Return the folder `name`, after calling `fill` on it unless an earlier call completed.

    The folder is filled in place, because a virtual environment cannot be moved.
    """
    folder = cache_folder() / name
    if complete_entries(name):
        return folder
    with locked(name):
        if complete_entries(name):  # Another process made it while we waited.
            return folder
        if folder.exists():
            say(f"Clearing an unfinished set-up from {folder}")
            shutil.rmtree(folder)
        folder.mkdir()
        try:
            fill(folder)
        except BaseException:
            shutil.rmtree(folder)
            raise
        (folder / _READY).touch()
    return folder


@contextlib.contextmanager
def locked(name: str) -> Iterator[None]:
    """Hold a lock that the system releases even if this process is killed."""
    folder = cache_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file = (folder / f"{name}.lock").open("a")
    except OSError as error:
        raise MissingRightsError(
            f"Cannot write to {folder}: {error.strerror}. Set GLADE_CACHE to another folder."
        ) from error
    with file:
        if not _try_lock(file.fileno()):
            say(f"Waiting for another process that is setting up {name}")
            while not _try_lock(file.fileno()):
                time.sleep(0.2)
        yield


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
