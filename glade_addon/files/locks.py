"""Lock files, which the system unlocks even if their process is killed."""

import os
import sys
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_BUSY = PermissionError if sys.platform == "win32" else BlockingIOError
_MOST_TRIES = 20


@contextmanager
def locked(path: Path) -> Generator[None]:
    """Wait for the lock and hold it. Its file exists for as long as the block runs."""
    file = _taken(path)
    # The tries are limited, because on some network drives a file never seems to be the same one.
    for _ in range(_MOST_TRIES):
        if _is_still_there(file, path):
            break
        file.close()
        file = _taken(path)
    try:
        yield
    finally:
        _release(file, path)


def if_abandoned(path: Path, clear_away: Callable[[], None]) -> None:
    """Call `clear_away` and delete the lock's file, if it is there and surely nothing holds it."""
    with suppress(OSError), path.open("r+b") as file:
        _lock(file)
        if _is_still_there(file, path):
            clear_away()
            _release(file, path)


def _release(file: BinaryIO, path: Path) -> None:
    if sys.platform == "win32":  # It cannot delete an open file.
        file.close()
    with file, suppress(OSError):
        path.unlink()


def _is_still_there(file: BinaryIO, path: Path) -> bool:
    """Whether `path` still names this open file, which its last holder may have deleted."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False


def _taken(path: Path) -> BinaryIO:
    file = path.open("ab")
    while True:
        try:
            _lock(file)
        except _BUSY:
            time.sleep(0.05)
            continue
        except OSError:
            pass  # Some network drives have no locks, and must still take files.
        return file


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
