"""Debian's Blender with its own libraries, kept in the cache and run through bubblewrap."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import apt, cache
from .blender import BlenderProgram, why_unusable
from .messages import SetupError, say
from .process import Command, run_step


@dataclass(frozen=True)
class Suite:
    name: str
    blender: str
    packages: tuple[str, ...]


_PACKAGES = (
    "blender",
    "python3-numpy",
    "libegl1",
    "libegl-mesa0",
    "libgl1",
    "libgles2",
    "libgl1-mesa-dri",
)
# Blender's extension system imports these, but the package does not depend on them.
_EXTENSION_PACKAGES = ("python3-cattr", "python3-requests", "python3-zstandard")

NEWEST = Suite("sid", "5.2", _PACKAGES + _EXTENSION_PACKAGES)
STABLE = Suite("trixie", "4.3", _PACKAGES)

_PACKAGE_LIST = "packages.txt"


def find(suite: Suite, extra_packages: Sequence[str] = ()) -> BlenderProgram | None:
    """The Blender of a cached root that has at least the packages asked for."""
    wanted = {*suite.packages, *extra_packages}
    for root in cache.complete_entries(f"debian-{suite.name}-*"):
        if wanted <= set((root / _PACKAGE_LIST).read_text().split()):
            apt.require(["bubblewrap"], "run Debian's Blender")
            return _blender_in(root)
    return None


def set_up(suite: Suite, extra_packages: Sequence[str] = ()) -> BlenderProgram:
    """The Blender of `suite`, which is installed first unless the cache has it."""
    if cached := find(suite, extra_packages):
        return cached
    require_host_packages()
    packages = [*suite.packages, *extra_packages]
    name = cache.entry_name(f"debian-{suite.name}", packages)
    return _blender_in(cache.ensure_entry(name, lambda root: _install(suite, packages, root)))


def require_host_packages() -> None:
    # Root needs no user namespace, and installing uidmap would upgrade the system's login programs.
    for_users = ["uidmap"] if os.geteuid() != 0 else []
    packages = ["mmdebstrap", "debian-archive-keyring", "bubblewrap", *for_users]
    apt.require(packages, "run Debian's Blender")


def _install(suite: Suite, packages: Sequence[str], root: Path) -> None:
    say(f"Installing Blender {suite.blender} from Debian {suite.name} into {root} (about 1.5 GB)")
    check_valid_until = apt.setting("Acquire::Check-Valid-Until", "true")
    # The system is built in a temporary folder and a private namespace, then copied out. So the
    # cache never holds a mount or another user's files, and is always safe to delete.
    command = [
        "mmdebstrap",
        "--mode=unshare",
        "--format=null",
        "--variant=apt",
        f"--include={','.join(packages)}",
        f'--aptopt=Acquire::Check-Valid-Until "{check_valid_until}"',
        "--dpkgopt=path-exclude=/usr/share/man/*",
        "--customize-hook=copy-out /usr /etc .",
        suite.name,
    ]
    on_disk = {"TMPDIR": os.environ.get("TMPDIR", "/var/tmp")}  # /tmp is often in memory.
    run_step(f"Installing Debian {suite.name}", command, cwd=root, env=on_disk)
    if reason := why_unusable(_blender_in(root)):
        raise SetupError(f"The Blender of Debian {suite.name} {reason}.")
    (root / _PACKAGE_LIST).write_text("\n".join(packages))


def _blender_in(root: Path) -> BlenderProgram:
    # Ctrl-C is for Blender: if bubblewrap died of it, Blender would be killed before it cleaned up.
    return BlenderProgram(
        [
            *("env", "--ignore-signal=INT"),
            *("bwrap", "--die-with-parent", *_mounts(root)),
            *("--setenv", "PATH", "/usr/bin:/bin"),
            *("--unsetenv", "LD_LIBRARY_PATH", "--unsetenv", "LD_PRELOAD"),
            *("--chdir", Path.cwd()),
            *("env", "--default-signal=INT", "blender"),
        ]
    )


def _mounts(root: Path) -> Command:
    """The host's whole file system, with only the system folders taken from the root.

    So a user's path means the same file as outside. The root is read-only, so that a path into a
    system folder fails instead of writing where nobody would look.
    """
    mounts: list[str | Path] = ["--dev-bind", "/", "/"]
    mounts += ["--ro-bind", root / "usr", "/usr", "--ro-bind", root / "etc", "/etc"]
    for name in ("bin", "sbin", "lib", "lib64"):  # On most hosts these are links into /usr.
        if Path("/", name).is_dir() and not Path("/", name).is_symlink():
            mounts += ["--ro-bind-try", root / "usr" / name, f"/{name}"]
    for path in ("/usr/local", "/usr/src"):  # These hold users' files, not the system's.
        mounts += ["--bind-try", path, path]
    for path in ("/etc/passwd", "/etc/group"):
        mounts += ["--ro-bind-try", path, path]
    return mounts
