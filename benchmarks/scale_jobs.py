"""The jobs of scale.py, each of which runs in a Blender of its own."""

import json
import resource
import time
from pathlib import Path

import bpy
from bpy.types import Scene

from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.export import export_glade
from ..glade_addon.rebuild.ledger import KINDS
from ..glade_addon.recipe import SECTIONS, load_preset

SMALL = {
    "terrain.resolution": 65,
    "grass.blades": 10_000,
    "flowers.count": 200,
    "trees.count": 4,
    "trees.bushes": 2,
    "trees.far_woods": 0,
}
# Each is made and then taken back, so every tenth rebuild ends on the same glade.
CHANGES = (
    {"seed": 2},
    {"grass.enabled": False, "flowers.count": 400},
    {"trees.great_tree": "willow"},
    {"fairy.enabled": False, "pond.enabled": False},
    {"sky.enabled": False, "look.bloom": 0},
)


def _peak_gigabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _empty_scene() -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return present(bpy.context.scene)


def stages(section: str, settings: str, folder: str) -> None:
    """Write each stage's CPU seconds, and the peak memory so far beyond an empty Blender's."""
    wanted = (section, "terrain", "wind", "look", "timeline")
    switches = {f"{name}.enabled": name in wanted for name in SECTIONS}
    recipe = load_preset("summer_day").changed(switches | json.loads(settings))
    scene, empty = _empty_scene(), _peak_gigabytes()
    work = {
        "build": lambda: (glade.create(scene, recipe), scene.view_layers[0].update()),
        "save": lambda: bpy.ops.wm.save_as_mainfile(filepath=f"{folder}/a.blend", compress=True),
        "export": lambda: export_glade(scene, Path(folder, "export")),
    }
    costs = {}
    for stage, run in work.items():
        start = time.process_time()
        run()
        costs[stage] = time.process_time() - start, _peak_gigabytes() - empty
    Path(folder, "costs.json").write_text(json.dumps(costs), "utf-8")


def rebuilds() -> None:
    scene, recipe = _empty_scene(), load_preset("summer_day").changed(SMALL)
    root, rounds = glade.create(scene, recipe), []
    for _ in range(10):
        for change in CHANGES:
            for values in (change, {key: recipe.value(key) for key in change}):
                glade.write_values(root, values)
                glade.rebuild(scene)
                scene.view_layers[0].update()
        blocks = [block for kind in KINDS for block in getattr(bpy.data, kind)]
        rounds.append((len(blocks), sum(not block.users for block in blocks), _peak_gigabytes()))
    for count, (blocks, orphans, gigabytes) in ((20, rounds[1]), (100, rounds[-1])):
        print(f"After {count} rebuilds: {blocks} blocks, {orphans} orphans, {gigabytes:.3f} GB")
