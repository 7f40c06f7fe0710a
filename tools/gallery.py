"""Make the rendered pictures of the gallery, the manual and the panels.

python3 tools/gallery.py [--quality final|preview|draft] [NAME ...]

With no name it makes them all, and `--help` lists the names.
It uses the tests' Debian root, which has what the player needs.
"""

import importlib
import runpy
import sys
from pathlib import Path

runpy.run_path(str(Path(__file__).resolve().parent.parent / "build.py"))

if "bpy" in sys.modules:
    importlib.import_module("glade.tools.gallery_pictures").main(
        sys.argv[sys.argv.index("--") + 1 :]
    )
else:
    newest = importlib.import_module("glade.launcher.debian_root").NEWEST
    blender = importlib.import_module("glade.tools.toolchain").blender(newest)
    command = blender.script_command(Path(__file__).resolve(), sys.argv[1:])
    sys.exit(importlib.import_module("glade.launcher.process").run(command))
