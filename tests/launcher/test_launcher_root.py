"""Under a Debian root, a user's path means the same file as outside."""

import os
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from glade.launcher import debian_root
from glade.tools import toolchain

PLACES = [Path.home(), "/tmp", "/var/tmp", "/mnt", "/srv", "/opt", "/usr/local", "/usr/src"]


@pytest.fixture
def run_in_root(write_script):
    def run(source, paths):
        script = write_script(
            "import sys; from pathlib import Path\n"
            "for path in map(Path, sys.argv[sys.argv.index('--') + 1:]):\n"
            f"    {source}"
        )
        command = toolchain.blender(debian_root.STABLE).script_command(script, paths)
        return subprocess.run(command, capture_output=True, text=True)

    return run


def test_files_are_read_and_written_in_place(run_in_root, tmp_path, monkeypatch):
    (tmp_path / "work here").mkdir()
    monkeypatch.chdir(tmp_path / "work here")
    with ExitStack() as stack:
        folders = [
            Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="поляна 森 ", dir=place)))
            for place in PLACES
            if os.access(place, os.W_OK)
        ]
        folders += [Path(), Path("..")]
        for number, folder in enumerate(folders):
            (folder / "in").write_text(str(number))

        done = run_in_root("(path / 'out').write_text((path / 'in').read_text())", folders)

        assert done.returncode == 0, done.stderr
        for number, folder in enumerate(folders):
            assert (folder / "out").read_text() == str(number)


@pytest.mark.parametrize("folder", ["/usr/share/glade-out", "/etc/glade-out"])
def test_writing_into_the_root_fails_loudly(run_in_root, folder):
    done = run_in_root("path.mkdir()", [folder])
    assert "Read-only file system" in done.stderr
    assert done.returncode == 1


def test_a_cached_root_serves_whoever_needs_no_more_than_it_has():
    toolchain.blender(debian_root.STABLE)
    assert debian_root.find(debian_root.STABLE).version() == (4, 3)
    assert debian_root.find(debian_root.STABLE, ["glade-absent"]) is None
