"""The order in which the launcher looks for a Blender."""

import functools
import importlib.util
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from . import apt, bpy_wheel, debian_root
from .blender import OLDEST_SUPPORTED, Blender, BlenderModule, BlenderProgram, dotted, why_unusable
from .cache import cache_folder
from .installed import installed_programs
from .messages import BadBlenderVariableError, MissingRightsError, SetupError, say


def find_blender() -> Blender:
    """The user's own Blender, else one that an earlier run set up, else a new one."""
    return _chosen() or _installed() or _cached() or _set_up()


def _chosen() -> Blender | None:
    path = os.environ.get("BLENDER")
    if not path:
        return None
    blender = BlenderProgram([path])
    if reason := why_unusable(blender):
        raise BadBlenderVariableError(f"BLENDER is set to '{path}', which {reason}.")
    return blender


def _installed() -> Blender | None:
    candidates: dict[str, Blender] = {
        str(path): BlenderProgram([path]) for path in installed_programs()
    }
    if importlib.util.find_spec("bpy"):
        candidates[f"the bpy of {sys.executable}"] = BlenderModule(Path(sys.executable))
    for name, blender in candidates.items():
        reason = why_unusable(blender)
        if reason is None:
            return blender
        say(f"Skipping {name}, which {reason}.")
    return None


def _cached() -> Blender | None:
    if blender := bpy_wheel.find() or debian_root.find(debian_root.NEWEST):
        return blender
    if blender := debian_root.find(debian_root.STABLE):
        say(
            f"Using Blender {debian_root.STABLE.blender}. "
            f"To try for {debian_root.NEWEST.blender} again, delete {cache_folder()}"
        )
    return blender


def _set_up() -> Blender:
    for name, set_up in _sources():
        try:
            return set_up()
        except MissingRightsError:
            raise  # Every other source would only ask for the same rights.
        except SetupError as error:
            say(f"{name} could not be set up. {error}")
    raise SetupError(
        f"Found no Blender and could not set one up. Install Blender {dotted(OLDEST_SUPPORTED)} or "
        "later from blender.org, then put it on PATH or set BLENDER to its program."
    )


def _sources() -> Iterator[tuple[str, Callable[[], Blender]]]:
    if bpy_wheel.published():
        yield "Blender's Python module", bpy_wheel.set_up
    if apt.available():
        for suite in (debian_root.NEWEST, debian_root.STABLE):
            yield f"Blender {suite.blender}", functools.partial(debian_root.set_up, suite)
