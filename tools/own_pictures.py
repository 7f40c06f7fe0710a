"""The pictures of an artist's own work in a glade, made by the steps of their pages."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Object, Scene
from mathutils import Vector

from ..glade_addon import scene as glade
from ..glade_addon import ui
from ..glade_addon.blender.typed import present
from ..glade_addon.recipe import load_preset
from ..glade_addon.systems.terrain.ground import ground_of
from .pictures import PAGE, grown, rendered, save_for_page

_PLAIN = {"fairy.enabled": False, "dragon.enabled": False, "magic.enabled": False}
_operators: Any = bpy.ops


def own_work(quality: str) -> None:
    ui.register()
    try:
        for name, add in (("own_character", _add_characters), ("own_plants", _add_plants)):
            add(scene := grown(load_preset("summer_day").changed(_PLAIN)))
            save_for_page(rendered(scene, PAGE, quality), name)
    finally:
        ui.unregister()


def _add_characters(scene: Scene) -> None:
    for side in (-1.6, 1.6):
        head = _head(scene, side, ahead=9, size=2)
        material = bpy.data.materials.new("Clay")
        shader: Any = present(material.node_tree).nodes["Principled BSDF"]
        shader.inputs["Base Color"].default_value = (0.8, 0.35, 0.2, 1)
        head.material_slots[0].material = material
    _operators.glade.apply_look()


def _add_plants(scene: Scene) -> None:
    _head(scene, -3.5, ahead=17, size=4.5)
    _operators.glade.make_canopy()
    _head(scene, 1.2, ahead=9, size=1)
    _operators.glade.make_species(name="Statue", kind="prop", count=60)


def _head(scene: Scene, side: float, ahead: float, size: float) -> Object:
    """Add Blender's monkey on the ground before the camera, facing it, and select it."""
    camera = present(scene.camera)
    x, y, _ = camera.matrix_world @ Vector((side, 0, -ahead))
    spot = ground_of(glade.open_build(scene)).above(np.array([(x, y, 0.7 * size)]))[0]
    turn = (0, 0, camera.matrix_world.to_euler().z)
    bpy.ops.mesh.primitive_monkey_add(size=size, location=spot.tolist(), rotation=turn)
    bpy.ops.object.shade_smooth()
    bpy.ops.object.material_slot_add()
    return present(bpy.context.active_object)
