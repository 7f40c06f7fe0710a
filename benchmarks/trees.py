"""What the artist waits for when a tree gets a design that has not been grown before."""

import itertools
from typing import Any

import bpy
from bpy.types import Scene

from .timing import median_seconds

# Half of what the Sapling Tree Gen extension takes for its birch, on the machine of
# docs/reference/performance.md.
TARGET = 0.26


def new_designs(scene: Scene) -> None:
    """Time Apply to Selected on a planted tree, with the evaluation of its leaves."""
    operators, settings = (each.glade for each in _untyped(bpy.ops, scene))
    operators.plant(location=(0, -6, 0))
    variants = itertools.count(2)

    def design() -> None:
        settings.tree.variant = next(variants)
        operators.apply_design(kind="tree")
        scene.view_layers[0].update()

    for species in ("slender", "thick", "ancient_oak"):
        settings.tree.species = species
        seconds = median_seconds(design, 5)
        print(f"{'Tree design':16}{seconds:6.2f} s for a new {species}. Target: {TARGET} s")


def _untyped(*holders: object) -> tuple[Any, ...]:
    """What holds the add-on's operators and properties, which Blender's types do not know."""
    return holders
