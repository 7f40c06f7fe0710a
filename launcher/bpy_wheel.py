"""Blender as the `bpy` wheel, in a cached virtual environment."""

import platform
import sys
from pathlib import Path

from . import apt, cache, environment
from .blender import BlenderModule, why_unusable
from .messages import SetupError, say

# Each release of bpy is built for one version of Python.
_REQUIREMENT_BY_PYTHON = {(3, 11): "bpy>=4.3,<5.1", (3, 13): "bpy>=5.1,<5.3"}
_REQUIREMENT = _REQUIREMENT_BY_PYTHON.get(sys.version_info[:2])
_ENTRY = cache.entry_name("bpy", [sys.base_prefix, sys.version, str(_REQUIREMENT)])

_LINUX_LIBRARIES = (
    *("libx11-6", "libxext6", "libxfixes3", "libxi6", "libxrender1"),
    *("libxkbcommon0", "libsm6", "libice6"),
    *("libgl1", "libegl1", "libegl-mesa0", "libgl1-mesa-dri"),
)


def published() -> bool:
    """Whether there is a wheel for this Python on this kind of machine."""
    return _REQUIREMENT is not None and (sys.platform != "linux" or platform.machine() == "x86_64")


def find() -> BlenderModule | None:
    return set_up() if cache.complete_entries(_ENTRY) else None


def set_up() -> BlenderModule:
    """The cached module, which is installed first unless the cache has it."""
    return BlenderModule(environment.python_in(cache.ensure_entry(_ENTRY, _install)))


def _install(folder: Path) -> None:
    assert _REQUIREMENT
    if apt.available():
        apt.require(_LINUX_LIBRARIES, "run Blender's Python module")
    say(f"Installing Blender's Python module into {folder} (a download of about 400 MB)")
    environment.create(folder, ["--only-binary=bpy", _REQUIREMENT])
    if reason := why_unusable(BlenderModule(environment.python_in(folder))):
        raise SetupError(f"The bpy wheel {reason}.")
