"""Installs packages on a Debian or Ubuntu host, or says how to."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence

from .cache import locked
from .messages import MissingRightsError, SetupError, say
from .process import run_step


def available() -> bool:
    return shutil.which("apt-get") is not None


def require(packages: Sequence[str], purpose: str) -> None:
    """Make sure that the host has `packages`. `purpose` completes "needed to ..."."""
    names = " ".join(packages)
    if not available():
        raise SetupError(f"Debian's {names} are needed to {purpose}, and this system has no apt.")
    if all(_installed(package) for package in packages):
        return
    install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    if os.geteuid() != 0:
        raise MissingRightsError(
            f"System packages are needed to {purpose}. Run this, then try again:\n\n"
            f"    sudo apt-get update && sudo {shlex.join(install)}\n"
        )
    with locked("apt"):
        say(f"Installing {names} on this system with apt, to {purpose}")
        unattended = {"DEBIAN_FRONTEND": "noninteractive"}
        run_step("apt-get update", ["apt-get", "update"])
        # Finishes an installation that was interrupted; apt refuses to work until then.
        run_step("dpkg --configure", ["dpkg", "--configure", "--pending"], env=unattended)
        run_step("apt-get install", [*install, "--no-upgrade"], env=unattended)


def setting(key: str, default: str) -> str:
    """One of the host's apt settings."""
    query = ["apt-config", "dump", "--no-empty", "--format", "%v", key]
    return subprocess.run(query, capture_output=True, text=True, check=True).stdout or default


def _installed(package: str) -> bool:
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}\n", package]
    return "installed" in subprocess.run(query, capture_output=True, text=True).stdout.split()
