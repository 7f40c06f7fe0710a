"""Files are written whole or not at all."""

import errno
import hashlib
import itertools
import os
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from .scratch import scratch_folder


@contextmanager
def whole_file(path: Path) -> Generator[Path]:
    """Yield a temporary path of the same name, which replaces `path` if the block succeeds."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with scratch_folder(path.parent) as folder:
            yield folder / path.name
            (folder / path.name).replace(path)
    except OSError as error:
        if error.errno == errno.ENOSPC:  # It would name only the temporary file.
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise


def try_writing(folder: Path, size: int = 0) -> None:
    """Raise OSError unless the folder takes a new file of that size."""
    with scratch_folder(folder) as scratch:
        (scratch / "trial").write_bytes(bytes(size))


def kept_name(path: Path) -> Path:
    """A free name for a file of the user's that is in the way."""
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
