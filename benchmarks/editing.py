"""What the artist waits for: a dab of the brush, and a slider."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import bpy
import numpy as np
from bpy.types import Scene

from ..glade_addon import scene as glade
from ..glade_addon.authoring.painting import Painter
from ..glade_addon.authoring.painting.targets import cast, targets
from ..glade_addon.blender.typed import depsgraph_of, present
from ..glade_addon.recipe import load_preset
from ..glade_addon.recipe.brush import Brush
from ..glade_addon.recipe.designs import FlowerDesign
from .timing import median_seconds

DABS = 41
SLIDERS = {
    "look.tips": ("#e0f080", "#d0e070"),
    "flowers.count": (4800, 5200),
    "pond.reeds": (100, 120),
    "dragon.size": (0.7, 0.75),
    "trees.leaf_density": (0.9, 1.1),
    "grass.height_max": (0.6, 0.7),
    "seed": (2, 3),
}


def _dab_seconds(scene: Scene, mode: str) -> float:
    """The time of one dab with its ray and evaluation, along a line through thick grass."""
    view_layer = scene.view_layers[0]
    painter = Painter(
        glade.open_build(scene), replace(Brush(), mode=mode), FlowerDesign(), None, False
    )
    surfaces, places = targets(view_layer), iter(np.linspace((-6, -10, 50), (6, -10, 50), DABS))

    def dab() -> None:
        hit = present(cast(depsgraph_of(scene), surfaces, next(places), (0, 0, -1)))
        painter.move_to(hit, 1, depsgraph_of(scene))
        view_layer.update()

    seconds = median_seconds(dab, DABS)
    painter.stroke.cancel()
    view_layer.update()
    return seconds


def brush() -> None:
    modes, times = ("add", "erase", "height"), []
    for blades in (100_000, 1_000_000):
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        scene = present(bpy.context.scene)
        glade.create(scene, load_preset("summer_day").changed({"grass.blades": blades}))
        scene.view_layers[0].update()
        times.append([_dab_seconds(scene, mode) for mode in modes])
    for mode, small, large in zip(modes, *times, strict=True):
        print(
            f"{f'Dab, {mode}':16}{large / small:6.1f} times as long on a million blades "
            f"({large * 1e3:.1f} ms) as on 100,000 ({small * 1e3:.1f} ms). Target: 2, and 30 ms"
        )


def sliders(scene: Scene) -> None:
    for key, values in SLIDERS.items():
        turns = itertools.cycle(values)

        def slide(key: str = key, turns: Iterator[object] = turns) -> None:
            root = present(glade.find_root(scene))
            glade.write_values(root, {key: next(turns)})
            glade.rebuild(scene)
            scene.view_layers[0].update()

        print(f"{'Slider':16}{median_seconds(slide, 3):6.2f} s for {key}")
