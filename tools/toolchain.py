"""Installs what the checks need into the user's cache."""

import shutil
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from ..launcher import apt, cache, debian_root, environment
from ..launcher.blender import BlenderProgram
from ..launcher.messages import say
from ..launcher.process import run_step

REPOSITORY = Path(__file__).resolve().parent.parent

# From Debian, so that they are built for the Python that Blender runs on.
_PACKAGES_BESIDE_BLENDER = (
    *("python3-pytest", "python3-hypothesis", "python3-pil", "python3-moderngl"),
    *("python3-pyglfw", "glslang-tools", "nodejs", "xvfb", "xauth", "xdotool"),
)
# Large, and Debian stable has no Godot 4.
_PACKAGES_BESIDE_NEWEST_BLENDER = ("godot", "mesa-vulkan-drivers", "chromium")
_NODE_PACKAGES = (
    "gltf-validator@2.0.0-dev.3.10",
    "three@0.188.0",
    "puppeteer-core@26.3.0",
    "iwer@2.5.0",
)
# ESLint 10 needs a newer Node.js than some supported systems have.
_ESLINT_PACKAGES = ("eslint@9.39.5", "@eslint/js@9.39.5", "globals@17.15.1")
# Not in Debian. Pure Python, so one copy serves the Python of each Blender.
_PYTHON_PACKAGES = ("pygltflib==1.16.5",)
# Runs farm jobs. The two libraries are pinned too, as they do most of its work.
_OPENJD_PACKAGES = ("openjd-cli==0.8.0", "openjd-model==0.13.0", "openjd-sessions==0.13.0")
_GDTOOLKIT_PACKAGES = ("gdtoolkit==4.5.0",)

# Blender 4.3 from blender.org has NumPy 1.24, which has no wheel for a Python after 3.11.
OLDEST_NUMPY = {(3, 11): "numpy==1.24.*", (3, 12): "numpy==1.26.*"}.get(sys.version_info[:2])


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


def node_modules() -> Path:
    """The folder of the npm packages that tests use."""
    return _installed_by_npm("node", _NODE_PACKAGES)


def eslint_modules() -> Path:
    """The folder of ESLint, and of what tools/eslint.config.cjs needs."""
    return _installed_by_npm("eslint", _ESLINT_PACKAGES)


def _installed_by_npm(stem: str, packages: Sequence[str]) -> Path:
    def install(folder: Path) -> None:
        require_program("npm", "npm")
        say(f"Installing {', '.join(packages)} into {folder}")
        options = ["--prefix", folder, "--no-audit", "--no-fund", "--no-update-notifier"]
        run_step("npm install", ["npm", "install", "--loglevel=error", *options, *packages])

    return cache.ensure_entry(cache.entry_name(stem, packages), install) / "node_modules"


def python_packages() -> Path:
    """The folder of the Python packages that tests in Blender use and Debian lacks."""
    return _installed("python", _PYTHON_PACKAGES)


def openjd() -> Path:
    """A folder from which `development_python` can run the module `openjd`."""
    return _installed(f"openjd-{sys.implementation.cache_tag}", _OPENJD_PACKAGES)


def gdtoolkit() -> Path:
    """A folder from which `development_python` can run GDScript's linter and formatter."""
    return _installed(f"gdtoolkit-{sys.implementation.cache_tag}", _GDTOOLKIT_PACKAGES)


def oldest_numpy() -> Path:
    """A folder with OLDEST_NUMPY, to put before the packages of `development_python`."""
    return _installed(f"numpy-{sys.implementation.cache_tag}", [OLDEST_NUMPY or "numpy"])


def _installed(stem: str, packages: Sequence[str]) -> Path:
    def install(folder: Path) -> None:
        pip = [development_python(), "-m", "pip", "install", "--quiet", "--target", folder]
        say(f"Installing {', '.join(packages)} into {folder}")
        run_step("pip install", [*pip, *packages])

    return cache.ensure_entry(cache.entry_name(stem, packages), install)


def blender(suite: debian_root.Suite) -> BlenderProgram:
    engines = _PACKAGES_BESIDE_NEWEST_BLENDER if suite is debian_root.NEWEST else ()
    return debian_root.set_up(suite, _PACKAGES_BESIDE_BLENDER + engines)
