"""Put a place's cameras, and six views that nobody composed, on one sheet.

python3 tools/walk.py PRESET_OR_RECIPE [SEED ...] [--views all|cameras|walk|best] [--out FILE]

With `--views best` and twelve seeds it is a quick contact sheet. `--help` lists the other options.
It uses the tests' Debian root, which has what the player needs.
"""

import importlib
import runpy
import sys
from pathlib import Path

runpy.run_path(str(Path(__file__).resolve().parent.parent / "build.py"))

if "bpy" in sys.modules:
    importlib.import_module("glade.tools.walk_pictures").main(sys.argv[sys.argv.index("--") + 1 :])
else:
    newest = importlib.import_module("glade.launcher.debian_root").NEWEST
    blender = importlib.import_module("glade.tools.toolchain").blender(newest)
    command = blender.script_command(Path(__file__).resolve(), sys.argv[1:])
    sys.exit(importlib.import_module("glade.launcher.process").run(command))
