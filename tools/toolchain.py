"""Installs what the checks need into the user's cache."""

import shutil
import sys
import tomllib
from pathlib import Path

from ..launcher import apt, cache, debian_root, environment
from ..launcher.blender import BlenderProgram
from ..launcher.messages import say
from ..launcher.process import run_step

REPOSITORY = Path(__file__).resolve().parent.parent

# From Debian, so that they are built for the Python that Blender runs on.
_PACKAGES_BESIDE_BLENDER = (
    *("python3-pytest", "python3-hypothesis", "python3-pil", "python3-moderngl"),
    *("nodejs", "xvfb", "xauth"),
)
_GLTF_VALIDATOR = "gltf-validator@2.0.0-dev.3.10"


def development_python() -> Path:
    """A Python that has the `dev` dependency group of pyproject.toml."""
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text(encoding="utf-8"))
    requirements = project["dependency-groups"]["dev"]

    def install(folder: Path) -> None:
        say(f"Installing {', '.join(requirements)} into {folder}")
        environment.create(folder, ["--quiet", *requirements])

    name = cache.entry_name("dev", [sys.base_prefix, sys.version, *requirements])
    return environment.python_in(cache.ensure_entry(name, install))


def require_program(program: str, package: str) -> None:
    if shutil.which(program) is None:
        apt.require([package], "run the checks")


def gltf_validator() -> Path:
    """The folder of the Khronos validator's npm package."""

    def install(folder: Path) -> None:
        require_program("npm", "npm")
        say(f"Installing {_GLTF_VALIDATOR} into {folder}")
        options = ["--prefix", folder, "--no-audit", "--no-fund", "--no-update-notifier"]
        run_step("npm install", ["npm", "install", *options, _GLTF_VALIDATOR])

    folder = cache.ensure_entry(cache.entry_name("gltf-validator", [_GLTF_VALIDATOR]), install)
    return folder / "node_modules/gltf-validator"


def blender(suite: debian_root.Suite) -> BlenderProgram:
    return debian_root.set_up(suite, _PACKAGES_BESIDE_BLENDER)
