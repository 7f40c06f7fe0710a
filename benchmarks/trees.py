"""What the artist waits for when a tree gets a design that has not been grown before."""

import itertools
from typing import Any

import bpy
from bpy.types import Scene

from ..glade_addon import ui
from ..glade_addon.blender.typed import present
from .timing import median_seconds

# Half of what Sapling Tree Gen takes for its birch in an empty file, on the machine of
# docs/reference/performance.md.
TARGET = 0.26
_VARIANTS = itertools.count(2)


def alone() -> None:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.mesh.primitive_plane_add(size=50)
    for species in ("slender", "thick", "ancient_oak"):
        seconds = _planting_seconds(present(bpy.context.scene), species)
        target = f". Target: {TARGET} s" * (species == "slender")
        print(f"{'Tree design':16}{seconds:6.2f} s to plant a new {species}{target}")


def in_a_glade(scene: Scene) -> None:
    seconds = _planting_seconds(scene, "slender")
    print(f"{'Tree design':16}{seconds:6.2f} s in the glade, with the rebuild that follows")


def _planting_seconds(scene: Any, species: str) -> float:
    """The time of the operator, and of evaluating the new tree's leaves."""
    operators: Any = bpy.ops

    def plant() -> None:
        scene.glade.tree.variant = variant = next(_VARIANTS)
        operators.glade.plant(location=(variant % 10 - 5, -6, 0))
        scene.view_layers[0].update()

    ui.register()
    scene.glade.tree.species = species
    seconds = median_seconds(plant, 5)
    ui.unregister()
    return seconds
