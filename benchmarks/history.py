"""An earlier Glade from this repository's history, to measure against."""

import io
import subprocess
import tarfile
from pathlib import Path

RELEASE = "fc29fd3"


def unpack(folder: str, commit: str = RELEASE) -> Path:
    """Write the commit's files into a new folder inside `folder`, and return that."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(source := Path(folder, "source"), filter="data")
    return source
