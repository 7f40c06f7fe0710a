"""An export that is killed at any step, or that meets another one."""

import fcntl
import itertools
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from disks import contents

from glade.glade_addon.errors import InputError
from glade.glade_addon.export.folder import ExportFolder
from glade.glade_addon.files import locks, whole_file
from glade.glade_addon.files.scratch import scratch_folder

OLD = {
    "glade.glb": b"old",
    "assets/gone.glb": b"old",
    "runtime/same.bin": b"same",
    "edited": b"old",
}
NEW = {
    "glade.glb": b"new",
    "scatter/new.bin": b"new",
    "runtime/same.bin": b"same",
    "edited": b"new",
}
# Each run is a fork of this program, which kills it just before its Nth dealing with the disk.
KILLER = """
import os, runpy, signal, sys, types
from pathlib import Path
build, folder, files, platform = sys.argv[1:]
runpy.run_path(build)
for name in ("glade_addon.export", "node_groups.translate"):  # Skips their imports of bpy.
    sys.modules["glade." + name] = package = types.ModuleType(name)
    package.__path__ = [str(Path(build).parent / name.replace(".", "/"))]
from glade.glade_addon.export.folder import ExportFolder
from glade.glade_addon.files import stand_in
stand_in.sys = types.SimpleNamespace(platform=platform)

def count(event, arguments):
    global left
    changes = ("os.rename", "os.link", "os.remove", "os.rmdir", "os.mkdir", "ctypes.dlopen")
    if event in changes or (event == "open" and arguments[2] & os.O_CREAT):
        left -= 1
        if not left:
            os.kill(os.getpid(), signal.SIGKILL)

for line in sys.stdin:
    if not (child := os.fork()):
        left = int(line)
        sys.addaudithook(count)
        ExportFolder(Path(folder)).publish(eval(files), {})
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


def shown(folder):
    return {name: content for name, content in contents(folder).items() if ".glade" not in name}


def start_again(folder):
    subprocess.run(["rm", "-rf", folder.parent], check=True)
    ExportFolder(folder).publish(OLD, {})
    (folder / "edited").write_text("mine")
    (folder / "assets/notes.txt").write_text("mine too")


@pytest.fixture
def killed(tmp_path, repository):
    """`killed(folder, platform)(step)` exports NEW, and tells whether it was killed."""
    killers = []

    def start(folder, platform="linux"):
        command = [
            sys.executable,
            "-c",
            KILLER,
            repository / "build.py",
            folder,
            repr(NEW),
            platform,
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        killers.append(killer := subprocess.Popen(command, **pipes))

        def run(step):
            print(step, file=killer.stdin, flush=True)
            return {0: False, -signal.SIGKILL: True}[int(killer.stdout.readline())]

        return run

    yield start
    for killer in killers:
        killer.communicate()


@pytest.mark.parametrize("platform", ["linux", "win32"])
def test_a_kill_at_any_step_leaves_no_mixture_and_the_next_export_no_litter(
    tmp_path, killed, platform
):
    """Windows cannot exchange folders. There, an unfinished export has no index."""
    folder = tmp_path / "out" / "export"
    start_again(folder)
    old = shown(folder)
    ExportFolder(folder).publish(NEW, {})
    new, is_killed_at, seen = shown(folder), killed(folder, platform), []
    assert (new["edited.kept-1"], new["assets/notes.txt"]) == (b"mine", b"mine too")
    for step in itertools.count(1):
        start_again(folder)
        if not is_killed_at(step):
            break
        seen.append(found := shown(folder))
        assert found in (old, new) or (platform == "win32" and "glade.json" not in found), step
        assert {b"mine", b"mine too"} <= set(found.values()), step
        is_killed_at(step + step % 3)  # The run that would mend it may die too.
        ExportFolder(folder).publish(NEW, {})
        assert contents(folder) == new, step
        assert [*folder.parent.iterdir(), *folder.rglob(".*")] == [folder], step
    assert old in seen
    assert new in seen


def test_a_file_saved_into_the_folder_of_a_killed_export_is_not_lost(tmp_path, killed):
    """A shell that was in the folder is left in the one that was set aside."""
    folder = tmp_path / "out" / "export"
    is_killed_at = killed(folder)
    for step in itertools.count(1):
        start_again(folder)
        before = folder.stat()
        assert is_killed_at(step)
        if not os.path.samestat(before, folder.stat()):
            break
    (aside,) = (path for path in folder.parent.glob(".*") if path.is_dir())
    (aside / "letter.txt").write_text("mine")
    ExportFolder(folder).publish(NEW, {})
    assert (folder / "letter.txt").read_text() == "mine"
    assert [*folder.parent.iterdir()] == [folder]


def test_the_folder_stays_the_same_one_also_behind_a_link(tmp_path, monkeypatch):
    folder = tmp_path / "out" / "export"
    start_again(folder)
    (tmp_path / "link").symlink_to(folder)
    monkeypatch.chdir(folder)
    for path, files in ((tmp_path / "link", NEW), (Path(), OLD)):
        ExportFolder(path).publish(files, {})
        assert Path("glade.glb").read_bytes() == files["glade.glb"]
    assert (tmp_path / "link").is_symlink()


def test_exports_at_the_same_time_take_turns(tmp_path, killed):
    folder = tmp_path / "out" / "export"
    start_again(folder)
    with ThreadPoolExecutor() as pool:
        runs = [killed(folder), killed(folder)]
        assert not any(pool.map(lambda run: any(run(0) for _ in range(15)), runs))
    assert json.loads(contents(folder)["glade.json"])["files"].keys() == NEW.keys()
    assert contents(folder).keys() == {*NEW, "glade.json", "edited.kept-1", "assets/notes.txt"}


def test_files_that_git_gave_windows_line_ends_are_still_glades(tmp_path):
    ExportFolder(tmp_path).publish({"a.glsl": b"old\n"}, {})
    (tmp_path / "a.glsl").write_bytes(b"old\r\n")
    assert ExportFolder(tmp_path).publish({"a.glsl": b"new\n"}, {}) == []
    assert contents(tmp_path).keys() == {"a.glsl", "glade.json"}


def test_only_abandoned_scratch_is_cleared(tmp_path):
    left = {".glade-k3_x9q2z": "0", ".glade-0000-0123abcd": "old.png"}
    kept = {".glade-settings": "mine.txt", ".glade-0000-4567abcd": "another machine's.png"}
    with scratch_folder(tmp_path) as busy:
        for name, file in (left | kept).items():
            (tmp_path / name).mkdir()
            (tmp_path / name / file).touch()
        for name in (".glade-0000-0123abcd", ".glade-settings"):
            os.utime(tmp_path / name, (time.time() - 2 * 24 * 3600,) * 2)
        with whole_file(tmp_path / "picture.png") as unfinished:
            unfinished.touch()
        assert busy.is_dir()
    assert {path.name for path in tmp_path.iterdir()} == {*kept, "picture.png"}


def test_scratch_has_the_usual_permissions_and_a_protected_folder_is_tried_once(
    tmp_path, monkeypatch
):
    """Windows turns a private mode into permissions that stay with a file when it is moved out."""
    (tmp_path / "usual").mkdir()
    with scratch_folder(tmp_path) as scratch:
        assert scratch.stat().st_mode == (tmp_path / "usual").stat().st_mode
    tries = []

    def refuse(path, *_arguments, **_options):
        tries.append(path)
        raise PermissionError(13, "Access is denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match="Access is denied"):
        ExportFolder(tmp_path).check([])
    assert len(tries) == 1


@pytest.mark.parametrize(
    ("module", "lacking"), [(fcntl, "flock"), (os, "link"), (locks, "_is_still_there")]
)
def test_a_drive_without_locks_links_or_lasting_inodes_takes_an_export(
    tmp_path, monkeypatch, module, lacking
):
    def refuse(*_arguments, **_options):
        raise PermissionError(1, "Operation not permitted")

    folder = tmp_path / "out" / "export"
    start_again(folder)
    monkeypatch.setattr(module, lacking, (lambda *_: False) if module is locks else refuse)
    ExportFolder(folder).publish(NEW, {})
    monkeypatch.undo()
    assert contents(folder).keys() == {*NEW, "glade.json", "edited.kept-1", "assets/notes.txt"}
    assert [*folder.parent.iterdir()] == [folder]
