"""Print what the default build and its EEVEE draft cost, beside those of release 0.1.0.

python3 benchmarks/release.py [build | draft]

Each measurement has a new Blender, so every build is a first one. It needs git.
"""

import importlib
import json
import runpy
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
DRAFT_SIZE = (640, 360)
# For each measurement, how often it is taken, and how many times faster it should be.
RUNS = {"build": (3, 1), "draft": (1, 2)}


def seconds_of(work: Callable[[], object]) -> tuple[float, float]:
    """By the clock, and of CPU time."""
    clock, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - cpu


def measure(checkout: str, what: str, result: str) -> None:
    """In Blender, time the Glade in `checkout`, through only what both versions have."""
    runpy.run_path(str(Path(checkout, "build.py")))
    bpy: Any = importlib.import_module("bpy")
    glade, recipe, quality = (
        importlib.import_module(f"glade.glade_addon.{name}")
        for name in ("scene", "recipe", "render.quality")
    )
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene

    def build() -> None:
        glade.create(scene, recipe.load_preset("fairy_night"))
        scene.view_layers[0].update()

    seconds = seconds_of(build)
    if what == "draft":
        scene.render.resolution_x, scene.render.resolution_y = DRAFT_SIZE
        quality.apply_quality(scene, "draft")
        bpy.ops.render.render()  # Compiles the shaders.
        seconds = seconds_of(bpy.ops.render.render)
    Path(result).write_text(json.dumps(seconds), "utf-8")


def compare(what: str, released: Path) -> None:
    blender = importlib.import_module("glade.launcher.search").find_blender()
    result, (repeats, target) = released.with_name("result.json"), RUNS[what]
    found: dict[Path, list[list[float]]] = {released: [], REPOSITORY: []}
    for checkout in [*found] * repeats:
        command = blender.script_command(
            Path(__file__).resolve(), [*map(str, (checkout, what, result))]
        )
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        found[checkout].append(json.loads(result.read_bytes()))
    for column, kind in enumerate(("by the clock", "of CPU time")):
        then, now = (statistics.median(row[column] for row in rows) for rows in found.values())
        print(
            f"The {what}: {now:.1f} s {kind}, against {then:.1f} s in 0.1.0."
            f" {then / now:.2f} times as fast. Target: {target}",
            flush=True,
        )


if __name__ == "__main__" and "bpy" in sys.modules:
    measure(*sys.argv[sys.argv.index("--") + 1 :])
elif __name__ == "__main__":
    runpy.run_path(str(REPOSITORY / "build.py"))
    with TemporaryDirectory(prefix="glade-benchmark-") as folder:
        released = importlib.import_module("glade.benchmarks.history").unpack(folder)
        for name in sys.argv[1:] or RUNS:
            compare(name, released)
