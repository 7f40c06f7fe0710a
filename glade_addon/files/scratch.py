"""Hidden folders for unfinished files. What a killed run leaves, a later run clears away.

`tempfile` does not serve. On Windows it retries a protected folder for hours, and files made in its
folders can be read only by their owner, even after they are moved out.
"""

import hashlib
import re
import secrets
import shutil
import socket
import time
from collections.abc import Generator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from .locks import if_abandoned, locked

# Machines that share a drive may not see each other's locks.
_MACHINE = hashlib.sha256(socket.gethostname().encode(errors="replace")).hexdigest()[:4]
_NAME = re.compile(r"\.glade-(?P<machine>[0-9a-f]{4})-[0-9a-f]{8}(\.[a-z@]+)?")
# What an export of Glade 0.1.0 left: a folder with such a name, of numbered files.
_FIRST_NAME = re.compile(r"\.glade-[a-z0-9_]{8}")
_LONGEST_USE_SECONDS = 24 * 3600


@contextmanager
def scratch_folder(parent: Path) -> Generator[Path]:
    """Yield a new hidden folder, and delete it afterwards.

    A file that must lie in `parent` itself may take the folder's name, with a suffix.
    """
    for path in sorted(parent.glob(".glade-*")):
        with suppress(OSError):  # Another run may be clearing it too.
            _clear_if_abandoned(path)
    folder = parent / f".glade-{_MACHINE}-{secrets.token_hex(4)}"
    with locked(folder.with_suffix(".lock")):
        try:
            folder.mkdir()
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _clear_if_abandoned(path: Path) -> None:
    folder = path.with_suffix("")
    if _FIRST_NAME.fullmatch(path.name):
        if {file.name.isdecimal() for file in path.iterdir()} == {True}:
            shutil.rmtree(path)
    elif found := _NAME.fullmatch(path.name):
        if time.time() - path.stat().st_mtime > _LONGEST_USE_SECONDS:
            _delete(folder)
            folder.with_suffix(".lock").unlink(missing_ok=True)
        elif found["machine"] == _MACHINE and path.suffix == ".lock":
            if_abandoned(path, partial(_delete, folder))


def _delete(folder: Path) -> None:
    """Delete a scratch folder and the files named after it, except its lock."""
    shutil.rmtree(folder, ignore_errors=True)
    for path in folder.parent.glob(f"{folder.name}.*"):
        if path.suffix != ".lock":
            path.unlink()
