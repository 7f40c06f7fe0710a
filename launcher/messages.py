"""What the launcher tells the user."""

import sys


class SetupError(Exception):
    """Something could not be found or installed. The message says what to do about it."""

    exit_status = 1


class MissingRightsError(SetupError):
    """Set-up cannot go on until the user has done what the message says."""


class BadBlenderVariableError(SetupError):
    """`$BLENDER` names something that Glade cannot run in, which is bad input."""

    exit_status = 2


def say(message: str) -> None:
    """Print to standard error, which leaves standard output to the command itself."""
    print(f"glade: {message}", file=sys.stderr, flush=True)
