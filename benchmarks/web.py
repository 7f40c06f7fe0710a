"""Print the heaviest frame of each preset in the web kit, under the quest profile.

python3 benchmarks/web.py [PRESET ...]

It uses the tests' Debian root, which has Chromium.
"""

import importlib
import os
import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

REPOSITORY = Path(__file__).resolve().parent.parent
runpy.run_path(str(REPOSITORY / "build.py"))


def measure(presets: list[str]) -> None:
    sys.path.append(str(REPOSITORY / "tests/support"))
    browser, glades = map(importlib.import_module, ("browser", "glades"))
    recipe, scene, export = (
        importlib.import_module(f"glade.glade_addon.{name}")
        for name in ("recipe", "scene", "export")
    )
    for preset in presets or recipe.presets():
        grown = glades.empty_scene()
        scene.create(grown, recipe.load_preset(preset))
        with TemporaryDirectory(prefix="glade-benchmark-") as folder:
            export.export_glade(grown, Path(folder), "quest", ["web"])
            for display, most in browser.heaviest_frames(folder).items():
                print(
                    f"{preset}, {display}: {most['calls']} draw calls, {most['triangles']:,} "
                    f"triangles, a median of {most['milliseconds']:.1f} ms of script",
                    flush=True,
                )


if "bpy" in sys.modules:
    measure(sys.argv[sys.argv.index("--") + 1 :])
else:
    toolchain = importlib.import_module("glade.tools.toolchain")
    os.environ["NODE_PATH"] = str(toolchain.node_modules())
    blender = toolchain.blender(importlib.import_module("glade.launcher.debian_root").NEWEST)
    command = blender.script_command(Path(__file__).resolve(), sys.argv[1:])
    sys.exit(importlib.import_module("glade.launcher.process").run(command))
