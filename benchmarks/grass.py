"""Print how thick the grass of a large land is at a camera, and what it costs, beside 0.1.0.

python3 benchmarks/grass.py [METRES ...]

The land has only grass and flowers, and one camera of the artist's. Times are CPU seconds. It
takes 0.1.0 from this repository's history.
"""

import importlib
import runpy
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
KEPT = ("terrain", "grass", "flowers", "look", "timeline")
# Metres round the camera in which blades are counted.
RADIUS = 4


def measure(name: str, source: str, *sizes: str) -> None:
    runpy.run_path(str(Path(source, "build.py")))
    sys.modules["glade"].register()
    bpy: Any = sys.modules["bpy"]
    np: Any = importlib.import_module("numpy")
    for size in map(float, sizes):
        bpy.ops.wm.read_homefile(use_empty=True)
        scene = bpy.context.scene
        for section in importlib.import_module("glade.glade_addon.recipe").SECTIONS:
            getattr(scene.glade, section).enabled = section in KEPT
        scene.glade.terrain.size = size
        bpy.ops.glade.create(preset="summer_day")
        depsgraph, spot = bpy.context.evaluated_depsgraph_get(), (-0.3 * size, -0.25 * size)
        camera = bpy.data.objects.new("Walker", bpy.data.cameras.new("Walker"))
        scene.collection.objects.link(camera)
        land = next(obj for obj in scene.objects if obj.get("glade_role") == "terrain")
        floor = land.ray_cast((*spot, 1000), (0, 0, -1), depsgraph=depsgraph)[1].z
        camera.location = *spot, floor + 1.7

        start = process_time()
        bpy.ops.glade.rebuild()
        depsgraph = bpy.context.evaluated_depsgraph_get()
        seconds, blades, near = process_time() - start, 0, 0
        for tile in (obj for obj in scene.objects if obj.get("glade_role") == "grass"):
            vertices = tile.evaluated_get(depsgraph).data.vertices
            vertices.foreach_get("co", points := np.empty(3 * len(vertices), np.float32))
            away = np.hypot(*(points.reshape(-1, 7, 3)[:, 0, :2] - spot).T)
            blades, near = blades + len(away), near + (away < RADIUS).sum()
        print(
            f"{name:6}{size:5.0f} m: {near / (np.pi * RADIUS**2):5.1f} blades a m² at the camera, "
            f"{blades:,} in all. Adding the camera took {seconds:.1f} s",
            flush=True,
        )


def main(sizes: list[str]) -> int:
    runpy.run_path(str(REPOSITORY / "build.py"))
    run = importlib.import_module("glade.launcher.process").run
    blender = importlib.import_module("glade.launcher.search").find_blender()
    with TemporaryDirectory(prefix="glade-benchmark-") as folder:
        released = importlib.import_module("glade.benchmarks.history").unpack(folder)
        allowed = [size for size in sizes if float(size) <= 1000]
        jobs = ["0.1.0", str(released), *allowed], ["now", str(REPOSITORY), *sizes]
        return max(run(blender.script_command(Path(__file__).resolve(), job)) for job in jobs)


if "bpy" in sys.modules:
    measure(*sys.argv[sys.argv.index("--") + 1 :])
else:
    sys.exit(main(sys.argv[1:] or ["300", "1000", "4000"]))
