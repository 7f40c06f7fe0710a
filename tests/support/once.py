"""Makes what is costly once in a test run, for every file and every worker that asks for it."""

import fcntl
import hashlib
import os
import pickle
import shutil
from functools import cache, wraps
from pathlib import Path
from tempfile import TemporaryDirectory


@cache
def _own_folder():
    return TemporaryDirectory(prefix="glade-run-")


def run_folder():
    """The folder that the workers of one Blender share. It is deleted when the run ends."""
    return Path(os.environ.get("GLADE_TEST_SHARED") or _own_folder().name)


def made_once(make):
    """Calls `make(folder, *arguments)` once in a run for the same arguments.

    The caller leaves out `folder`, which is empty and lasts to the end of the run. The result must
    be one that pickles. Other workers wait for it, and nobody may change it or its files.
    """

    @cache
    @wraps(make)
    def get(*arguments):
        key = hashlib.sha256(repr((make.__module__, make.__qualname__, arguments)).encode())
        folder = run_folder() / f"{make.__name__}-{key.hexdigest()[:12]}"
        result = folder.with_suffix(".pickle")
        with folder.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not result.exists():
                shutil.rmtree(folder, ignore_errors=True)  # What a failed attempt left.
                folder.mkdir()
                result.write_bytes(pickle.dumps(make(folder, *arguments)))
        return pickle.loads(result.read_bytes())

    return get
