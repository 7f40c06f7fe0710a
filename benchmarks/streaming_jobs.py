"""The measurements of streaming.py. Times are CPU time, of all threads."""

import gc
import importlib
import resource
import sys
from pathlib import Path
from time import process_time, sleep, thread_time

import bpy
import numpy as np
from bpy.types import Scene

from ..glade_addon.blender.typed import present
from ..glade_addon.export import export_glade
from ..glade_addon.recipe import load_recipe
from ..glade_addon.scene import create
from ..glade_player.camera import Camera
from ..glade_player.gl import headless_context
from ..glade_player.glade import Glade
from ..glade_player.renderer import Renderer

HERE = Path(__file__).resolve().parent
SIZE = (1280, 720)
EYE_HEIGHT = 1.7
# Places that all the worlds share, each with the point that it looks toward.
VIEWS = [
    ((0, -10), (0, 20)),
    ((-55, -48), (25, -44)),
    ((25, -44), (92, -40)),
    ((60, 40), (-60, 60)),
]
# The player's camera with Shift held, at 60 frames a second.
METRES_A_FRAME = 0.25


def export(folder: Path, world: str) -> None:
    scene, start = _built(world), process_time()
    summary = export_glade(scene, folder / world)
    seconds, index = process_time() - start, (folder / world / "glade.json").stat().st_size
    print(
        f"{world}: the export takes {seconds:.0f} s, peaks at {_peak() / 1e3:.1f} GB and has "
        f"{(sum(summary.sizes.values()) + index) / 1e6:.0f} MB, of which runtime/ is "
        f"{summary.sizes['runtime/'] / 1e6:.1f}. The index has {index / 1e3:.0f} kB, and lists "
        f"{len(Glade(folder / world).index['cells'])} cells",
        flush=True,
    )


def walk(folder: Path, world: str) -> None:
    """From one side of the land to the other and back, twice, with a tiny frame now and then."""
    glade = Glade(folder / world)
    renderer, moment = Renderer(headless_context(), glade), glade.moment(0)
    target, half = renderer.framebuffer((32, 18)), 0.45 * _width(glade)
    memory, slices = [], []
    there = np.arange(-half, half, METRES_A_FRAME)
    renderer.compile(moment)  # As the player's window does, on a graphics card.
    gc.freeze()
    for stretch in np.array_split(np.tile(np.r_[there, there[::-1]], 2), 12):
        renderer.draw(moment, _standing(glade, (stretch[0], 0), (half + 1, 0)), target)
        renderer.context.finish()
        memory.append(_resident())
        for x in stretch:
            start = thread_time()
            renderer.residency.follow(np.array([x, 0, 0]))
            slices.append(thread_time() - start)
            # The reader's thread would have the time that a frame takes.
            sleep(0 if renderer.residency.is_idle else 0.004)
    print(
        f"{world}: 4 times over {2 * half:.0f} m it has {', '.join(map(str, memory))} MB. Cells "
        f"take {1e3 * np.mean(slices):.2f} ms of a frame, and {1e3 * max(slices):.1f} at most",
        flush=True,
    )


def frames(folder: Path, *worlds: str) -> None:
    context, first = headless_context(), None
    for world in worlds:
        glade = Glade(folder / world)
        renderer, moment = Renderer(context, glade), glade.moment(0)
        target, seconds, triangles = renderer.framebuffer(SIZE), [], []
        for view in VIEWS:
            # Once before, for the shaders and the cells.
            for _ in range(2):
                start = process_time()
                renderer.draw(moment, _standing(glade, *view), target)
                context.finish()
                seconds.append(process_time() - start)
            triangles.append(renderer.counts["triangles"])
        mean = float(np.mean(seconds[1::2]))
        first = first or mean
        print(
            f"{world}: a frame at eye height takes {mean:.2f} s and {np.mean(triangles):,.0f} "
            f"triangles, {mean / first:.2f} times the time of {worlds[0]}. Target: 1.5",
            flush=True,
        )


def kits(folder: Path, world: str) -> None:
    """Once across the land with nothing drawn, to time the scripts: the page's by the clock."""
    sys.path.append(str(HERE.parent / "tests/support"))
    browser, engines = map(importlib.import_module, ("browser", "engines"))
    export_glade(_built(world), out := folder / "kits" / world, targets=["player", "godot", "web"])
    way = 0.45 * _width(Glade(out)), METRES_A_FRAME
    script = "--script", HERE / "kit_walk.gd", "--", *way
    printed = engines.run_godot(out / "godot", *script, window=False)
    found = {"Godot": [*map(float, printed.partition("milliseconds")[2].split()[:2])]}
    found["the web page"] = browser.frames_on_a_walk(out, *way)
    for kit, (usual, longest) in found.items():
        print(f"{world}: in {kit}, scripts take {usual:.1f} ms a frame, and {longest:.1f} at most")


def quest(folder: Path, world: str) -> None:
    sys.path.append(str(HERE.parent / "tests/support"))
    notes = export_glade(_built(world), folder / "quest" / world, "quest", ["web"]).notes
    most = importlib.import_module("browser").heaviest_on_the_land(folder / "quest" / world, 5)
    print(
        f"{world}: a headset draws at most {most['triangles']:,} triangles and {most['calls']} "
        "calls. Target: 1,500,000 and 200",
        *notes,
        flush=True,
    )


def _built(world: str) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    create(scene := present(bpy.context.scene), load_recipe(HERE / f"worlds/{world}.toml"))
    return scene


def _width(glade: Glade) -> float:
    return glade.index["ground"]["high"][0] - glade.index["ground"]["low"][0]


def _standing(glade: Glade, place: tuple[float, float], toward: tuple[float, float]) -> Camera:
    height = (glade.ground.height(np.array(place)) or 0) + EYE_HEIGHT
    return Camera.looking(np.array([*place, height]), np.array([*toward, height]))


def _peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def _resident() -> int:
    """The megabytes that the process has in memory now."""
    return round(
        int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6
    )
