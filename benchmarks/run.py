"""Print Glade's speed, as ratios that are each measured within this one run.

python3 benchmarks/run.py [frames | layers | trees | routes | cameras | erosion]

`frames` times EEVEE instead, which takes minutes without a GPU.
`layers`, `trees`, `routes`, `cameras` and `erosion` time only those.
"""

import importlib
import runpy
import sys
from pathlib import Path

runpy.run_path(str(Path(__file__).resolve().parent.parent / "build.py"))

if "bpy" in sys.modules:
    importlib.import_module("glade.benchmarks.measurements").main(
        sys.argv[sys.argv.index("--") + 1 :]
    )
else:
    blender = importlib.import_module("glade.launcher.search").find_blender()
    command = blender.script_command(Path(__file__).resolve(), sys.argv[1:])
    sys.exit(importlib.import_module("glade.launcher.process").run(command))
