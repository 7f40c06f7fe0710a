"""Finds or sets up Blender and runs build.py in it. Needs only the standard library."""

import sys
from pathlib import Path

from . import process
from .messages import SetupError, say
from .search import find_blender

BUILD_SCRIPT = Path(__file__).resolve().parent.parent / "build.py"
# How Blender crashed, by exit status, which is 128 more than the signal. It may print nothing.
_CRASHES = {134: "aborted", 137: "was killed, perhaps for lack of memory", 139: "crashed"}


def main() -> int:
    """Run build.py in Blender with this process's arguments, and return its exit status."""
    try:
        status = process.run(find_blender().script_command(BUILD_SCRIPT, sys.argv[1:]))
    except SetupError as error:
        say(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        say("Set-up was interrupted. Run the same command to take it up again.")
        return process.INTERRUPTED
    if cause := _CRASHES.get(status):
        say(f"Blender {cause}.")
    return status
