"""What the artist waits for with layers: a slider on a large one, and edits among many."""

import itertools
from collections.abc import Callable, Mapping, Sequence

import bpy
from bpy.types import Scene

from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import mesh_data, present
from ..glade_addon.rebuild.handles import handles
from ..glade_addon.rebuild.stored_layers import read_layers, store_layers
from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.lists import checked_layer, layer_table
from ..glade_addon.recipe.toml import with_table
from .timing import median_seconds

Table = Mapping[str, object]
LAND = {"terrain.landform": "clearing", "terrain.size": 200, "grass.enabled": False}
WAYS = [
    {"kind": "path", "name": "Lane", "points": [[-90, -20], [-30, 10], [20, -15], [90, 20]]},
    {"kind": "pond", "at": [30, 40], "radius": 12},
]
RULES = {
    "slope, height, noise, path": {
        "slope": [0, 30],
        "height": [-5, 12],
        "noise": [0.3, 1],
        "path": [2, 80],
    },
    "aspect, hollow, water, shade": {
        "aspect": [200, 160],
        "hollow": [-0.1, 10],
        "water": [3, 120],
        "shade": [0, 0.5],
    },
    "slope, wetness, feature, near": {
        "slope": [0, 30],
        "wetness": [0, 0.6],
        "feature": "pond",
        "feature_distance": [0, 120],
        "near": "Wood",
        "near_distance": [1, 12],
    },
}
BIOMES = ("meadow", "broadleaf_wood", "old_forest", "pine_wood", "alpine", "marsh", "shore")


def measure_layers() -> None:
    for label, rules in RULES.items():
        wood = {"name": "Wood", "asset": "conifer", "density": 0.005}
        scene = _glade(WAYS, [wood, {"asset": "rock", "density": 1, "size": [0.2, 0.4], **rules}])
        share, seconds = _copies(scene, "Rock"), []
        for copies in (100_000, 1_000_000):
            # Just under the limit, which is checked on an estimate.
            densities = [part * copies / share for part in (0.97, 0.98)]
            seconds.append(_slider_seconds(scene, -1, "density", densities))
        print(
            f"{'Layer slider':16}{seconds[0]:6.2f} s for 100,000 copies by {label}, and "
            f"{seconds[1] / seconds[0]:.1f} times that for a million. Target: 0.5 s, and 12"
        )
    spots = itertools.product((-65, 0, 65), repeat=2)
    areas = [
        {"kind": "area", "biome": biome, "at": [*at], "radius": 28}
        for biome, at in zip(BIOMES, spots, strict=False)
    ]
    scene = _glade([*WAYS, *areas], [])
    layers = read_layers(present(glade.find_root(scene)))
    among = f"among {len(layers)} layers of {sum(_copies(scene, e.name) for e in layers):,} copies"
    seconds = _slider_seconds(scene, 0, "sink", (0.01, 0.02))
    print(f"{'Layer slider':16}{seconds:6.2f} s {among}")
    lane, steps = next(obj for obj in handles(scene) if obj.name == "Lane"), itertools.count(1)
    seconds = _seconds(scene, lambda: setattr(lane.location, "y", next(steps)))
    print(f"{'Moving a path':16}{seconds:6.2f} s {among}")


def _glade(features: Sequence[Table], layers: Sequence[Table]) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene, lists = present(bpy.context.scene), {"feature": [*features], "layer": [*layers]}
    glade.create(scene, with_table(load_preset("blank").changed(LAND), lists, "The benchmark"))
    scene.view_layers[0].update()
    return scene


def _copies(scene: Scene, name: str) -> int:
    return sum(len(mesh_data(o).vertices) for o in scene.objects if o.get("glade_layer") == name)


def _slider_seconds(scene: Scene, index: int, key: str, values: Sequence[float]) -> float:
    root, turns = present(glade.find_root(scene)), itertools.cycle(values)

    def slide() -> None:
        layers = [*read_layers(root)]
        layers[index] = checked_layer("The layer", layer_table(layers[index]) | {key: next(turns)})
        store_layers(root, layers)

    return _seconds(scene, slide)


def _seconds(scene: Scene, change: Callable[[], object]) -> float:
    def wait() -> None:
        change()
        glade.rebuild(scene)
        scene.view_layers[0].update()

    return median_seconds(wait, 3)
