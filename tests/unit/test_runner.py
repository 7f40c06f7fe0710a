"""The runner starts checks while later ones are still being installed."""

import sys
import time

import pytest

from glade.launcher.messages import SetupError
from glade.tools import runner
from glade.tools.checks import Check


def python(name, source):
    return Check(name, [sys.executable, "-c", source])


def wait_for(path):
    give_up = time.monotonic() + 600  # Only there to end a test that hangs.
    while not path.exists():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def test_a_check_runs_before_the_next_is_ready_and_all_are_reported_in_order(tmp_path):
    def checks():
        yield python("first", f"open({str(tmp_path / 'begun')!r}, 'w'); print('one')")
        wait_for(tmp_path / "begun")
        yield python("second", "raise SystemExit('two')")

    results = runner.run_all(checks())
    assert [(each.status, each.output) for each in results] == [(0, "one\n"), (1, "two\n")]
    assert not runner.passed(results)


def test_a_failed_installation_stops_the_checks_that_run(tmp_path):
    begun, ended = tmp_path / "begun", tmp_path / "ended"
    source = f"import time; open({str(begun)!r}, 'w'); time.sleep(600); open({str(ended)!r}, 'w')"

    def checks():
        yield python("long", source)
        wait_for(begun)
        raise SetupError("No Blender.")

    with pytest.raises(SetupError, match="No Blender"):
        runner.run_all(checks())
    assert not ended.exists()
