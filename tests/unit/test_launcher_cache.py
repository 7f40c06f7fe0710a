"""A cache entry is complete or made again, whatever happened to the process that made it."""

import signal
import subprocess
import sys

import pytest

from glade.launcher import cache
from glade.launcher.messages import SetupError


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GLADE_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def start_filling(write_script):
    """Starts a process that makes the entry `thing`, and holds it open until it reads a line."""
    script = write_script("""
        from glade.launcher import cache

        def fill(folder):
            (folder / "half").touch()
            print("filling", flush=True)
            input()

        cache.ensure_entry("thing", fill)
    """)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return lambda: subprocess.Popen([sys.executable, script], text=True, **pipes)


def fill(folder):
    (folder / "whole").touch(exist_ok=False)


def test_an_entry_is_filled_once():
    folder = cache.ensure_entry("thing", fill)
    assert cache.ensure_entry("thing", pytest.fail) == folder
    assert cache.complete_entries("th*") == [folder]


def test_a_failure_leaves_no_entry():
    def fail(folder):
        fill(folder)
        raise SetupError("no network")

    with pytest.raises(SetupError, match="no network"):
        cache.ensure_entry("thing", fail)
    assert not (cache.cache_folder() / "thing").exists()


def test_the_remains_of_a_killed_set_up_are_cleared(start_filling, capsys):
    with start_filling() as killed:
        assert killed.stdout.readline() == "filling\n"
        killed.kill()
        assert killed.wait() == -signal.SIGKILL
    assert cache.complete_entries("thing") == []

    folder = cache.ensure_entry("thing", fill)
    assert [path.name for path in folder.glob("[!.]*")] == ["whole"]
    assert "unfinished set-up" in capsys.readouterr().err


def test_a_second_process_waits_for_the_first_and_uses_its_work(start_filling):
    with start_filling() as first:
        assert first.stdout.readline() == "filling\n"
        with start_filling() as second:
            assert "Waiting for another process" in second.stderr.readline()
            first.communicate("\n")
            assert second.communicate() == ("", "")
    assert (first.returncode, second.returncode) == (0, 0)


def test_an_unwritable_cache_says_how_to_move_it(tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    with pytest.raises(SetupError, match="Set GLADE_CACHE"):
        cache.ensure_entry("thing", fill)
