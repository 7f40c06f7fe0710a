"""Runs checks side by side and reports on them."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from threading import Event

from .checks import Check

_PYTEST_FOUND_NO_TESTS = 5
# One more than the cores, as each check spends time waiting. Each may need 3 GB of memory.
SIDE_BY_SIDE = min((os.cpu_count() or 1) + 1, 5)


@dataclass(frozen=True)
class Result:
    check: Check
    status: int
    seconds: float
    output: str

    @property
    def ran_no_tests(self) -> bool:
        return self.check.is_pytest and self.status == _PYTEST_FOUND_NO_TESTS

    @property
    def verdict(self) -> str:
        if self.ran_no_tests:
            return "no tests"
        return "ok" if self.status == 0 else f"FAILED (status {self.status})"


def run_all(checks: Iterable[Check]) -> list[Result]:
    """Run the checks, starting in order. A lone check prints as it goes, others when they end.

    The first run while an iterator prepares the next. If that fails, they are stopped.
    """
    abandoned = Event()
    if isinstance(checks, Sequence) and len(checks) == 1:
        return [_run(checks[0], abandoned, capture=False)]
    pool = ThreadPoolExecutor(max_workers=SIDE_BY_SIDE)
    try:
        try:
            futures = [pool.submit(_run, check, abandoned, capture=True) for check in checks]
        except BaseException:
            abandoned.set()
            raise
        for future in as_completed(futures):
            result = future.result()
            if not result.ran_no_tests:
                print(f"\n### {result.check.name}\n{result.output.rstrip()}\n", end="", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


def passed(results: Sequence[Result]) -> bool:
    """Whether every check passed. One may find no tests, so long as another finds some."""
    tests = [result for result in results if result.check.is_pytest]
    if tests and all(result.ran_no_tests for result in tests):
        return False
    return all(result.status == 0 or result.ran_no_tests for result in results)


def summary(results: Sequence[Result]) -> str:
    return "\n".join(
        f"{result.check.name:<26}{result.seconds:5.0f} s  {result.verdict}" for result in results
    )


def _run(check: Check, abandoned: Event, *, capture: bool) -> Result:
    if capture:
        print(f"Running: {check.name}\n", end="", flush=True)  # One write, as threads share it.
    start = time.monotonic()
    with (
        tempfile.TemporaryDirectory(prefix="glade-profile-") as profile,
        tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output,
        subprocess.Popen(
            check.command,
            env=os.environ | check.environment | {"BLENDER_USER_RESOURCES": profile},
            stdout=output if capture else None,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        while process.poll() is None:
            if abandoned.wait(0.1):
                process.terminate()
                process.wait()
        output.seek(0)
        return Result(check, process.returncode, time.monotonic() - start, output.read())
