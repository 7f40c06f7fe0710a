"""What an EEVEE frame costs at each quality."""

import bpy

from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.recipe import DEFAULT_PRESET, load_preset
from ..glade_addon.render.quality import using_quality
from .timing import median_seconds

SIZE = (640, 360)


def qualities() -> None:
    scene = present(bpy.context.scene)
    glade.create(scene, load_preset(DEFAULT_PRESET))
    scene.render.resolution_x, scene.render.resolution_y = SIZE

    def seconds(quality: str) -> float:
        with using_quality(scene, quality):
            return median_seconds(bpy.ops.render.render, 1)

    seconds("draft")  # Compiles the shaders.
    draft, final = seconds("draft"), seconds("final")
    times = f"{draft:.1f} s against {final:.1f} s"
    print(f"{'Draft frame':16}{final / draft:6.1f} times faster than final ({times}). Target: 5")
