#!/usr/bin/env python3
"""Plays the glade in this folder. `python3 play.py --help` lists the options."""

import hashlib
import importlib
import json
import sys
from pathlib import Path

FOLDER = Path(__file__).parent
OLDEST_PYTHON = (3, 11)


def fault_in_player() -> str:
    """What is wrong with this folder's copy of the player, which could not report on itself."""
    try:
        files = json.loads((FOLDER / "glade.json").read_bytes())["files"]
        sums = {name: listed["sha256"] for name, listed in files.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        sums = {}  # The player explains a bad index.
    for name, exported in sums.items():
        if name.startswith("glade_player/") and name.endswith((".py", ".vert", ".frag", ".glsl")):
            try:
                content = (FOLDER / name).read_bytes()
            except OSError as error:
                return f"{FOLDER / name}: {error.strerror}."
            forms = content, content.replace(b"\r\n", b"\n")  # Git may change line ends.
            if exported not in [hashlib.sha256(form).hexdigest() for form in forms]:
                return f"{FOLDER / name} is damaged or changed."
    return "" if sums or (FOLDER / "glade_player").is_dir() else f"{FOLDER} holds no export."


if sys.version_info < OLDEST_PYTHON:
    found = f"{sys.version_info[0]}.{sys.version_info[1]}"
    sys.exit(f"glade-play: This is Python {found}, and the player needs 3.11 or later.")

# To play with a player that you have changed, delete this check.
fault = fault_in_player()
if fault:
    print(f"glade-play: {fault} Export the glade again.", file=sys.stderr)
    sys.exit(2)

sys.exit(importlib.import_module("glade_player.cli").main([str(FOLDER), *sys.argv[1:]]))
