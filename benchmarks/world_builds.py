"""Print what it costs to build each of the worlds, and to move a stream in it.

python3 benchmarks/world_builds.py [--against COMMIT] [200m 1km 4km | lands | PRESET]

`lands` builds the preset of each composed landform, for two seeds, and gives the costlier.

With a commit, such as that of 0.1.0, that one builds a square kilometre too. It has no layers or
streams, so it gets the most trees and blades that it allows.
"""

import argparse
import importlib
import json
import resource
import runpy
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve()
ROOT = HERE.parent.parent
SEEDS = 1, 2
EARLIER = {"terrain.size": 1000, "trees.count": 5000, "grass.blades": 5_000_000}


def job(root: str, world: str, report: str) -> None:
    """Runs in a Blender of its own, so that the peak memory is this one world's."""
    bpy = importlib.import_module("bpy")

    runpy.run_path(str(Path(root, "build.py")))
    glade, recipes = (
        importlib.import_module(f"glade.glade_addon.{n}") for n in ("scene", "recipe")
    )
    path = ROOT / f"benchmarks/worlds/{world}.toml"
    preset, _, seed = world.partition(":")
    if seed:
        recipe = recipes.load_preset(preset).changed({"seed": int(seed)})
    elif world:
        recipe = recipes.load_recipe(path)
    else:
        recipe = recipes.load_preset("summer_day").changed(EARLIER)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene, start = bpy.data.scenes[0], time.process_time()
    glade.create(scene, recipe)
    scene.view_layers[0].update()
    costs = {"build": time.process_time() - start}
    costs["GB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    if world and not seed:
        bpy.data.objects["Brook"].location.x += 3
        start = time.process_time()
        glade.rebuild(scene)
        scene.view_layers[0].update()
        costs["move"] = time.process_time() - start
    Path(report).write_text(json.dumps(costs), "utf-8")


def costs_of(root: Path, world: str) -> dict[str, float]:
    blender = importlib.import_module("glade.launcher.search").find_blender()
    with TemporaryDirectory() as folder:
        report = Path(folder, "costs.json")
        command = blender.script_command(HERE, [str(root), world, str(report)])
        if status := importlib.import_module("glade.launcher.process").run(command):
            sys.exit(status)
        return json.loads(report.read_text("utf-8"))


def lands() -> list[str]:
    """The presets of the composed landforms."""
    recipes = importlib.import_module("glade.glade_addon.recipe")
    composed = importlib.import_module("glade.glade_addon.place.landforms").COMPOSED_LANDFORMS
    presets = map(recipes.load_preset, recipes.presets())
    return [each.preset for each in presets if each.value("terrain.landform") in composed]


def worst_of(preset: str) -> dict[str, float]:
    costs = [costs_of(ROOT, f"{preset}:{seed}") for seed in SEEDS]
    return {key: max(each[key] for each in costs) for key in costs[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("worlds", nargs="*", default=["200m", "1km", "4km"])
    given = parser.parse_args()
    runpy.run_path(str(ROOT / "build.py"))
    worlds = [each for name in given.worlds for each in (lands() if name == "lands" else [name])]
    found = {w: worst_of(w) if w in lands() else costs_of(ROOT, w) for w in worlds}
    if given.against:
        with TemporaryDirectory() as folder:
            source = importlib.import_module("glade.benchmarks.history").unpack(
                folder, given.against
            )
            found[f"1km in {given.against}"] = costs_of(source, "")
    for world, costs in found.items():
        move = f", a stream moves in {costs['move']:.1f} s" if "move" in costs else ""
        print(f"{world}: {costs['build']:.1f} s of CPU time, {costs['GB']:.2f} GB{move}")
    if {"1km", "4km"} <= found.keys():
        ratios = (found["4km"][key] / found["1km"][key] for key in ("build", "GB"))
        print("4km over 1km: {:.1f} times the time, {:.1f} times the memory".format(*ratios))
    print("Targets: 1km in 30 s and 3 GB, and 4km at most 20 times that. A land in 10 s and 2 GB")


if "bpy" in sys.modules:
    job(*sys.argv[sys.argv.index("--") + 1 :])
else:
    main()
