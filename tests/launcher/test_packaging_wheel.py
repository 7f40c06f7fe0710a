"""`glade-build` and `glade-play`, from a wheel and from a git URL, away from the checkout."""

import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from glade.glade_addon.recipe import SECTIONS

TINY = [f"--set={name}.enabled=false" for name in SECTIONS if name not in ("grass", "timeline")]
TINY += ["--set", "grass.blades=2000", "--size", "64x36", "--quality", "draft"]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(requirement, folder):
    venv.create(folder, symlinks=True)
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-compile", requirement)
    return folder


def installed_files(environment):
    [package] = environment.glob("lib/*/site-packages/glade")
    files = [file for file in package.rglob("*") if "__pycache__" not in file.parts]
    return {str(file.relative_to(package)): file.read_bytes() for file in files if file.is_file()}


def zipped_files(folder):
    [path] = folder.glob("*.zip")
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def checkout(repository, tmp_path_factory):
    """A repository with the working tree committed, so that the tests see uncommitted work."""
    folder = tmp_path_factory.mktemp("source") / "glade-main"
    listing = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=repository
    )
    for name in listing.split("\0"):
        if (repository / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(repository / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-gpg-sign", "--message=Test", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(checkout, tmp_path_factory):
    wheels = tmp_path_factory.mktemp("wheels")
    run(sys.executable, "-m", "pip", "wheel", "--wheel-dir", wheels, checkout)
    [wheel] = wheels.glob("glade-*-py3-none-any.whl")
    return install(wheel, tmp_path_factory.mktemp("from wheel"))


def test_a_git_url_installs_the_same_as_the_wheel(checkout, from_wheel, tmp_path):
    from_git = install(f"git+{checkout.as_uri()}", tmp_path / "from git")
    assert installed_files(from_git) == installed_files(from_wheel)
    assert "summer_day" in run(from_git / "bin/glade-build", "presets", cwd=tmp_path)


@pytest.fixture(scope="module")
def out(from_wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    run(from_wheel / "bin/glade-build", *TINY, "--out", "моя поляна", cwd=folder)
    return folder / "моя поляна"


def test_it_does_the_main_job(out):
    assert (out / "glade.blend").stat().st_size > 0
    assert (out / "frames/0001.png").read_bytes().startswith(b"\x89PNG")
    assert (out / "export/glade.glb").read_bytes().startswith(b"glTF")


def test_the_player_is_installed_and_exported(from_wheel, out, monkeypatch):
    done = subprocess.run([from_wheel / "bin/glade-play", out], capture_output=True, text=True)
    assert done.returncode == 1
    assert "moderngl" in Path(shlex.split(done.stderr)[-1]).read_text()

    # This Python has the player's packages.
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    python = from_wheel / "bin/python"
    source = "from glade_player import Glade, Renderer; print(Glade('export').index['counts'])"
    assert "'blades': 2000" in run(python, "-c", source, cwd=out)
    assert "--screenshot" in run(python, out / "export/play.py", "--help", cwd=out)


def test_it_writes_the_same_extension_as_the_checkout(checkout, from_wheel, tmp_path):
    run(from_wheel / "bin/glade-build", "package", "--out", tmp_path / "a", cwd=tmp_path)
    run(sys.executable, checkout / "build.py", "package", "--out", tmp_path / "b", cwd=tmp_path)
    assert zipped_files(tmp_path / "a") == zipped_files(tmp_path / "b")
