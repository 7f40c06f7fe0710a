"""Lock files, which the system unlocks even if their process is killed."""

import os
import sys
import time
from collections.abc import Callable, Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def locked(path: Path) -> Generator[None]:
    """Wait for the lock and hold it. Its file exists for as long as the block runs."""
    while (file := _opened_if_free(path)) is None:
        time.sleep(0.05)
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
    """The last holder may have deleted it since it was opened."""
    return os.path.samestat(os.fstat(file.fileno()), path.stat())


def _opened_if_free(path: Path) -> BinaryIO | None:
    file = path.open("ab")
    try:
        _lock(file)
        if _is_still_there(file, path):
            return file
    except (BlockingIOError, PermissionError, FileNotFoundError):
        pass
    except OSError:  # Some network drives have no locks, and must still take files.
        return file
    file.close()
    return None


def _lock(file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
