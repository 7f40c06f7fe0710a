"""The command line: arguments, progress and exit codes."""

import sys
from collections.abc import Callable

from ..errors import InputError
from .arguments import parse_arguments
from .commands import run

DONE = 0
FAILED = 1
BAD_INPUT = 2


def main(argv: list[str]) -> int:
    """Run one command, and return the exit status."""
    return exit_status(lambda: run(parse_arguments(argv)))


def exit_status(work: Callable[[], None]) -> int:
    """Do the work. Bad input and file errors become one line and a status."""
    try:
        work()
    except (InputError, OSError) as error:
        print(f"glade: {error}", file=sys.stderr, flush=True)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    return DONE
