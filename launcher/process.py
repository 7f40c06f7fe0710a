"""Runs child processes so that signals reach them once, and they get to clean up."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import FrameType

from .messages import SetupError

Command = Sequence[str | Path]

INTERRUPTED = 128 + signal.SIGINT


def run(command: Command) -> int:
    """Run a command to its end and return its exit status, as a shell would report it."""
    status, _ = _supervise(command)
    return status


def run_step(
    what: str, command: Command, *, cwd: Path | None = None, env: Mapping[str, str] | None = None
) -> None:
    """Run a step of a set-up, with its progress on standard error. Raises unless it succeeds."""
    status, interrupted = _supervise(command, cwd, {**os.environ, **(env or {})}, stdout=2)
    if interrupted:
        raise KeyboardInterrupt
    if status != 0:
        raise SetupError(f"{what} failed with status {status}.")


def _supervise(
    command: Command,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdout: int | None = None,
) -> tuple[int, bool]:
    """Return the command's exit status, and whether the user asked it to stop."""
    children: list[subprocess.Popen[bytes]] = []
    stops: list[int] = []

    def send(number: int) -> None:
        # On Windows the console tells the child itself.
        for child in children if sys.platform != "win32" else ():
            with contextlib.suppress(ProcessLookupError):  # It may just have ended.
                os.killpg(child.pid, number)

    def stop(number: int, _frame: FrameType | None) -> None:
        # A second request does not wait for the child to clean up.
        stops.append(signal.SIGTERM if stops else number)
        send(stops[-1])

    def suspend(_number: int, _frame: FrameType | None) -> None:
        send(signal.SIGSTOP)
        signal.raise_signal(signal.SIGSTOP)
        send(signal.SIGCONT)

    handlers = {signal.SIGINT: stop}
    if sys.platform != "win32":
        handlers |= {signal.SIGTERM: stop, signal.SIGHUP: stop, signal.SIGTSTP: suspend}
    # Set before the child starts, or a signal could end this process and leave that one running.
    previous = {
        number: signal.signal(number, handler)
        for number, handler in handlers.items()
        if signal.getsignal(number) is not signal.SIG_IGN  # Respects nohup.
    }
    try:
        # In a session of its own the child hears a signal only from us, so never twice.
        child = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            start_new_session=True,
        )
        children.append(child)
        if stops:
            send(stops[-1])
        status = child.wait()
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
    return (status if status >= 0 else 128 - status), bool(stops)
