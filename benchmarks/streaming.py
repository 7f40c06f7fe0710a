"""Print what the worlds in worlds/ cost to export and to play.

python3 benchmarks/streaming.py [200m] [1km] [4km] [kits] [quest]

With no world named, it takes the first two. `kits` adds a walk in Godot and on the web page, and
`quest` the web kit's counts in a headset.
0.1.0 builds none of these worlds, so the baseline is the one of 200 m.
"""

import importlib
import os
import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

runpy.run_path(str(Path(__file__).resolve().parent.parent / "build.py"))


def main(arguments: list[str]) -> int:
    toolchain = importlib.import_module("glade.tools.toolchain")
    run = importlib.import_module("glade.launcher.process").run
    os.environ["NODE_PATH"] = str(toolchain.node_modules())
    blender = toolchain.blender(importlib.import_module("glade.launcher.debian_root").NEWEST)
    worlds = [each for each in arguments if each not in ("kits", "quest")] or ["200m", "1km"]
    with TemporaryDirectory(prefix="glade-benchmark-") as folder:
        # Each in a new Blender, so that the memory is that one job's.
        jobs = [[job, folder, world] for world in worlds for job in ("export", "walk")]
        jobs += [["frames", folder, *worlds]]
        jobs += [[j, folder, w] for j in ("kits", "quest") if j in arguments for w in worlds]
        for job in jobs:
            if status := run(blender.script_command(Path(__file__).resolve(), job)):
                return status
    return 0


if "bpy" in sys.modules:
    job, folder, *worlds = sys.argv[sys.argv.index("--") + 1 :]
    getattr(importlib.import_module("glade.benchmarks.streaming_jobs"), job)(Path(folder), *worlds)
else:
    sys.exit(main(sys.argv[1:]))
