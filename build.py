"""Grow, render and export a glade.

    python3 build.py [COMMAND] [SCENE] [options]
    blender -b [FILE.blend] -P build.py -- [COMMAND] [SCENE] [options]

Other scripts call `runpy.run_path` on this file to make the package `glade` importable.
"""

import importlib.util
import signal
import sys
import traceback
from pathlib import Path

# An older Python must get as far as its refusal, so this file keeps to old syntax.
OLDEST_PYTHON = (3, 11)


def load_package() -> None:
    """Import this folder as `glade`, whatever the folder is called."""
    spec = importlib.util.spec_from_file_location(
        "glade", Path(__file__).resolve().parent / "__init__.py"
    )
    assert spec
    assert spec.loader
    sys.modules["glade"] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)


def run_in_blender() -> int:
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    # Blender's own handler only cancels the current render, and lets the script go on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Left to itself, Blender exits with 0 after an uncaught exception.
    try:
        return importlib.import_module("glade.glade_addon.cli").main(arguments)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        return 1


if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        f"glade: This is Python {sys.version_info[0]}.{sys.version_info[1]}, and Glade needs 3.11 "
        "or later. Install it from python.org, or use the Python of Blender 4.3 or later:\n\n"
        "    blender -b -P build.py -- [COMMAND]\n"
    )

if "glade" not in sys.modules:
    load_package()

if __name__ == "__main__":
    if "bpy" in sys.modules:
        sys.exit(run_in_blender())
    sys.exit(importlib.import_module("glade.launcher").main())
