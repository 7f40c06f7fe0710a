"""The machinery of the tests: no test is lost or run twice, and what is costly is made once."""

import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest

FOLDERS = ("unit", "launcher", "blender", "pictures", "released", "engines")
MARKS = ("every_blender", "quick", "engines")
MARKED = "import pytest\ndef test_plain(): pass\n" + "".join(
    f"@pytest.mark.{mark}\ndef test_{mark}(): pass\n" for mark in MARKS
)
SHARING = """
from once import made_once

def note(line):
    with open("log", "a") as log:
        print(line, file=log)

@made_once
def costly(folder, name):
    note(f"made {name}")
    (folder / "file").write_text(name)
    return folder / "file"
"""
USING = """
from sharing import costly, note

def test_it():
    note(__name__)
    assert [costly(name).read_text() for name in "ab"] == ["a", "b"]
"""


@pytest.fixture
def project(repository, tmp_path):
    """A checkout with the real configuration of the tests, and none of the tests."""
    for folder in (*FOLDERS, "support"):
        (tmp_path / "tests" / folder).mkdir(parents=True)
    for name in ("conftest.py", "support/once.py", "support/workers.py"):
        shutil.copy(repository / "tests" / name, tmp_path / "tests" / name)
    shutil.copy(repository / "pyproject.toml", tmp_path)
    (tmp_path / "build.py").touch()
    return tmp_path


def start(project, *arguments, **variables):
    clean = {key: value for key, value in os.environ.items() if not key.startswith("GLADE_TEST")}
    return subprocess.Popen(
        [sys.executable, "-m", "pytest", "-q", *arguments],
        cwd=project,
        env=clean | {f"GLADE_TEST_{name}": str(value) for name, value in variables.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@pytest.mark.parametrize(
    ("switches", "folders"),
    [([], {"unit", "launcher"}), (["UNIT_ONLY"], {"unit"})],
    ids=["outside Blender", "unit"],
)
def test_plain_python_runs_every_test_of_its_folders_and_imports_no_other(
    project, switches, folders
):
    for folder in FOLDERS:
        source = MARKED if folder in folders else "import bpy"
        (project / "tests" / folder / "test_a.py").write_text(source)
    run = start(project, "--collect-only", **dict.fromkeys(switches, 1))
    found = Counter(line.split("/")[1] for line in run.communicate()[0].split() if "::" in line)
    assert (run.returncode, found) == (0, dict.fromkeys(folders, 1 + len(MARKS)))


def test_a_test_outside_the_folders_is_an_error(project):
    (project / "tests/test_a.py").write_text(MARKED)
    run = start(project)
    assert "test_a.py into one of" in run.communicate()[0]
    assert run.returncode == pytest.ExitCode.USAGE_ERROR


def test_workers_run_each_file_once_and_share_what_is_made(project):
    files = [f"tests/{folder}/test_{name}" for folder in ("unit", "launcher") for name in "abc"]
    for file in files:
        (project / f"{file}.py").write_text(USING)
    (project / "tests/support/sharing.py").write_text(SHARING)
    (project / "shared").mkdir()
    # The first takes some files of each folder. The second must then step over those.
    for chosen in (["-k", "test_b"], []):
        worker = start(project, "-p", "workers", *chosen, SHARED=project / "shared")
        output = worker.communicate()[0]
        assert worker.returncode == 0, output
    expected = ["made a", "made b", *(file.replace("/", ".") for file in files)]
    assert sorted((project / "log").read_text().splitlines()) == sorted(expected)


def test_a_worker_fails_with_its_test(project):
    (project / "tests/unit/test_a.py").write_text("def test_a(): assert 0\ndef test_b(): pass")
    worker = start(project, "-p", "workers", "-x")
    assert "1 failed in" in worker.communicate()[0]
    assert worker.returncode == pytest.ExitCode.TESTS_FAILED
