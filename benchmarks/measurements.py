"""The measurements of run.py, each of which prints one line."""

import itertools
import platform
import resource
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene

from ..glade_addon import scene as glade
from ..glade_addon.blender.meshes import write_mesh
from ..glade_addon.blender.typed import present
from ..glade_addon.place.landforms.clearing import swell_heights
from ..glade_addon.place.settings import Terrain
from ..glade_addon.rebuild import tags
from ..glade_addon.recipe import DEFAULT_PRESET, load_preset
from ..glade_addon.systems.build import Build
from ..glade_addon.systems.terrain.shapes import height_field
from . import baselines, cameras, drawing, editing, erosion, frames, layers, routes, trees
from .timing import median_seconds


def report_ratio(name: str, ours: float, baseline: float, target: int) -> None:
    times = f"{ours * 1e3:.2f} ms against {baseline * 1e3:.0f} ms"
    print(f"{name:16}{baseline / ours:6.1f} times faster ({times}). Target: {target}")


def default_build(scene: Scene) -> None:
    def build() -> None:
        glade.create(scene, load_preset(DEFAULT_PRESET))
        scene.view_layers[0].update()

    seconds = median_seconds(build, 1)
    gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{'Default build':16}{seconds:6.1f} s, {gigabytes:.2f} GB at most. Target: 3 s, 1.5 GB")


def frame_change(scene: Scene) -> None:
    numbers = itertools.count(2, 7)
    ours = median_seconds(lambda: scene.frame_set(next(numbers)), 61)
    root = present(glade.find_root(scene))
    glade.write_values(root, {"birds.enabled": True, "birds.count": 200})
    glade.rebuild(scene)
    with_birds = median_seconds(lambda: scene.frame_set(next(numbers)), 61)
    glade.write_values(root, {"birds.enabled": False})
    glade.rebuild(scene)

    build = Build(scene, root, load_preset(DEFAULT_PRESET))
    wind = build.library.group(baselines.geometry_wind)
    plain = bpy.data.scenes.new("Realised grass")
    depsgraph = bpy.context.evaluated_depsgraph_get()
    for tile in (obj for obj in scene.objects if obj.get(tags.ROLE) == "grass"):
        realised = bpy.data.meshes.new_from_object(tile.evaluated_get(depsgraph))
        copy: Any = bpy.data.objects.new("Realised", realised)
        copy.modifiers.new("Wind", "NODES").node_group = wind
        plain.collection.objects.link(copy)
    baseline = median_seconds(lambda: plain.frame_set(next(numbers)), 9)
    report_ratio("Frame change", ours, baseline, 25)
    report_ratio("With 200 birds", with_birds, baseline, 25)


def terrain_mesh() -> None:
    terrain = replace(Terrain(), resolution=513, octaves=6)

    def ours() -> None:
        axis = np.linspace(-terrain.size / 2, terrain.size / 2, terrain.resolution)
        write_mesh(
            bpy.data.meshes.new("Glade"), height_field(axis, swell_heights(1, terrain, axis))
        )

    def loop() -> None:
        baselines.terrain_by_loop(terrain.resolution, terrain.size, terrain.swell, terrain.octaves)

    report_ratio("Terrain, 513²", median_seconds(ours, 7), median_seconds(loop, 3), 6)


def main(arguments: Sequence[str]) -> None:
    print(f"Blender {bpy.app.version_string} on {platform.machine()}")
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    alone = {
        "frames": frames.qualities,
        "layers": layers.measure_layers,
        "trees": trees.alone,
        "routes": routes.main,
        "cameras": cameras.cameras_and_maps,
        "erosion": erosion.eroded_land,
    }
    if chosen := [measure for name, measure in alone.items() if name in arguments]:
        chosen[0]()
        return
    # First, so that the memory is the build's alone.
    scene = present(bpy.context.scene)
    default_build(scene)
    frame_change(scene)
    editing.sliders(scene)
    trees.in_a_glade(scene)
    trees.alone()
    terrain_mesh()
    erosion.eroded_land()
    editing.brush()
    drawing.moved_point()
    layers.measure_layers()
