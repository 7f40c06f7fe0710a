"""`python3 build.py`: choosing a Blender, and passing arguments, statuses and signals."""

import ast
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from glade.launcher import debian_root
from glade.launcher.blender import BlenderModule
from glade.launcher.installed import installed_programs
from glade.tools import toolchain

# Stands where the command line does, and runs its first argument as Python.
PROBE = """
def main(arguments):
    exec(arguments[0], {"arguments": arguments[1:]})
    return int(arguments[1]) if arguments[1:] else 0
"""
PRINT_VERSION = "import bpy; print('running in', bpy.app.version[:2])"


@pytest.fixture(scope="module")
def build_script(repository, tmp_path_factory):
    """The real build.py and launcher, in a folder whose name is no Python identifier."""
    checkout = tmp_path_factory.mktemp("launcher") / "my glade-1.0"
    shutil.copytree(repository / "launcher", checkout / "launcher")
    shutil.copy(repository / "__init__.py", checkout)
    (checkout / "glade_addon").mkdir()
    (checkout / "glade_addon/cli.py").write_text(PROBE)
    return shutil.copy(repository / "build.py", checkout)


@pytest.fixture(scope="module")
def blender_program(tmp_path_factory):
    """A program called `blender` that is Blender 4.3."""
    command = shlex.join(map(str, toolchain.blender(debian_root.STABLE).command))
    program = tmp_path_factory.mktemp("my programs") / "blender"
    program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    program.chmod(0o755)
    return program


@pytest.fixture
def launch(build_script):
    def run(*arguments, **variables):
        command = [sys.executable, build_script, *arguments]
        return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)

    return run


def read_until(stream, text):
    assert any(text in line for line in stream), f"never printed {text!r}"


def test_arguments_and_status_pass_through_unchanged(launch):
    arguments = ["2", "--help", "--", "", "two words", "森", "$HOME `id` 'a' \"b\"; *"]
    done = launch("import json; print(json.dumps(arguments))", *arguments)
    assert json.dumps(arguments) in done.stdout
    assert done.returncode == 2


def test_a_crash_is_not_a_success(launch):
    done = launch("import os, signal; os.kill(os.getpid(), signal.SIGKILL)")
    assert done.returncode == 128 + signal.SIGKILL
    assert "glade: Blender was killed" in done.stderr


def test_an_exception_gives_status_1_without_the_launcher(build_script, blender_program):
    command = [blender_program, "-b", "--factory-startup", "-P", build_script, "--", "1 / 0"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "ZeroDivisionError" in done.stderr
    assert done.returncode == 1


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_ctrl_c_lets_the_command_clean_up(build_script, send):
    # In short sleeps, since Python misses a signal that comes just as one begins.
    source = """
import os, time
try:
    os.write(1, b"working\\n")
    for _ in range(6000):
        time.sleep(0.1)
finally:
    time.sleep(0.2)  # A signal that was sent twice would end this.
    os.write(1, b"cleaned up\\n")
"""
    command = [sys.executable, build_script, source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as launcher:
        read_until(launcher.stdout, "working")
        send(launcher.pid, signal.SIGINT)
        read_until(launcher.stdout, "cleaned up")
        assert launcher.wait() == 130


def test_a_second_ctrl_c_does_not_wait(build_script):
    # The signal may come while the first line is being written, and print is not re-entrant.
    source = """
import os, signal, time
signal.signal(signal.SIGINT, lambda *_: os.write(1, b"busy\\n"))
os.write(1, b"working\\n")
for _ in range(6000):
    time.sleep(0.1)
"""
    command = [sys.executable, build_script, source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as launcher:
        for text in ("working", "busy"):
            read_until(launcher.stdout, text)
            launcher.send_signal(signal.SIGINT)
        launcher.communicate()  # Returns once Blender too has let go of the pipe.
    assert launcher.returncode == 128 + signal.SIGTERM


def test_the_blender_variable_chooses_the_program(launch, blender_program, tmp_path):
    done = launch(PRINT_VERSION, BLENDER=str(blender_program), GLADE_CACHE=str(tmp_path))
    assert "running in (4, 3)" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_a_blender_on_the_path_is_used_and_nothing_is_installed(launch, blender_program, tmp_path):
    path = f"{blender_program.parent}{os.pathsep}{os.environ['PATH']}"
    done = launch(PRINT_VERSION, BLENDER="", PATH=path, GLADE_CACHE=str(tmp_path))
    assert "running in (4, 3)" in done.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("program", ["/no/such/blender", sys.executable])
def test_a_wrong_blender_variable_is_bad_input(launch, program):
    done = launch("", BLENDER=program)
    assert (
        done.stderr == f"glade: BLENDER is set to '{program}', which does not start as Blender.\n"
    )
    assert done.returncode == 2


@pytest.mark.skipif(bool(installed_programs()), reason="an installed Blender needs no set-up")
def test_a_set_up_says_where_it_goes_and_can_be_interrupted(build_script, tmp_path):
    variables = os.environ | {"BLENDER": "", "GLADE_CACHE": str(tmp_path)}
    command = [sys.executable, build_script]
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as launcher:
        read_until(launcher.stderr, f"into {tmp_path}")
        launcher.stderr.readline()  # The installer has started.
        launcher.send_signal(signal.SIGINT)
        read_until(launcher.stderr, "Run the same command")
        assert launcher.wait() == 130
    assert [path for path in tmp_path.iterdir() if path.is_dir()] == []


def test_without_the_rights_it_prints_the_command_to_run(write_script):
    script = write_script("""
        import os
        from glade.launcher import apt

        if os.geteuid() == 0:
            os.setuid(65534)
        apt.require(["dpkg", "glade-absent"], "grow a glade")
    """)
    errors = subprocess.run([sys.executable, script], capture_output=True, text=True).stderr
    assert "MissingRightsError" in errors
    assert "sudo apt-get install -y --no-install-recommends dpkg glade-absent\n" in errors


@pytest.mark.parametrize(("user", "needs_uidmap"), [(0, False), (1000, True)])
def test_only_a_user_is_asked_for_uidmap(monkeypatch, user, needs_uidmap):
    asked = []
    monkeypatch.setattr(os, "geteuid", lambda: user)
    monkeypatch.setattr(debian_root.apt, "require", lambda packages, _: asked.extend(packages))
    debian_root.require_host_packages()
    assert ("uidmap" in asked) == needs_uidmap


@pytest.mark.parametrize("name", ["build.py", "tools/test.py", "assets/kits/player/play.py"])
def test_an_old_python_is_told_which_is_needed(repository, name):
    ast.parse((repository / name).read_text(encoding="utf-8"), feature_version=(3, 7))
    source = (
        "import runpy, sys; sys.version_info = 3, 9, 6; runpy.run_path(sys.argv[1], {}, '__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", source, repository / name], capture_output=True, text=True
    )
    assert done.returncode == 1
    assert re.match(r"glade(-play)?: This is Python 3.9, and .* needs 3.11 or later", done.stderr)


def test_a_bpy_module_that_never_shuts_down_does_not_hold_the_command_up(tmp_path):
    (tmp_path / "blender_session").mkdir()
    (tmp_path / "bpy.py").write_text(
        "import atexit, os, types\n"
        f"app = types.SimpleNamespace(tempdir='{tmp_path}/blender_session/')\n"
        "atexit.register(os.abort)  # Where the real one hangs.\n"
    )
    module = BlenderModule(Path(sys.executable))
    (tmp_path / "script.py").write_text("import sys; print(sys.argv[-1]); sys.exit(3)")
    command = module.script_command(tmp_path / "script.py", ["done"])
    variables = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (3, "done\n")
    assert not (tmp_path / "blender_session").exists()
