"""A small, bare glade with layers, and the copies that Blender evaluates."""

import bpy
import numpy as np
from glades import empty_scene

from glade.glade_addon import scene as glade
from glade.glade_addon.recipe import load_preset

BARE = {"grass.enabled": False, "sky.enabled": False, "timeline.cameras": False}
BARE |= {"weather.enabled": False, "terrain.resolution": 65, "trees.leaf_density": 0.1}


def bare_glade(**values):
    scene = empty_scene()
    changes = {key.replace("__", "."): value for key, value in values.items()}
    glade.create(scene, load_preset("blank").changed(BARE | changes))
    return scene


def add_layer(asset, **keys):
    layer = bpy.context.scene.glade.layers.add(asset)
    layer.update(keys)
    bpy.ops.glade.rebuild()
    return layer


def shown(is_wanted):
    """The mesh's name and the rounded matrix of each part that the wanted objects show."""
    return {
        (each.object.original.data.name, *(np.round(each.matrix_world, 3).ravel() + 0).tolist())
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.object.type == "MESH" and len(each.object.data.polygons)
        if is_wanted((each.parent if each.is_instance else each.object).original)
    }


def copies(name):
    return shown(lambda obj: (obj.get("glade_role"), obj.get("glade_layer")) == ("layer", name))


def feet(name):
    return np.array(sorted({part[4:13:4] for part in copies(name)})).reshape(-1, 3)
