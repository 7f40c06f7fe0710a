"""Draws features as a script would, and describes all that a glade is made of."""

import bpy
import numpy as np
from glades import empty_scene, evaluated

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_attribute
from glade.glade_addon.rebuild.aspects import ASPECTS
from glade.glade_addon.rebuild.ledger import tagged
from glade.glade_addon.rebuild.reads import forget_remembered
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.scene.composing import saved_recipe

SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def blank(**values):
    small = {"terrain.resolution": 121, "grass.blades": 20_000, "weather.drops": 0}
    given = {key.replace("__", "."): value for key, value in values.items()}
    glade.create(scene := empty_scene(), load_preset("blank").changed(small | given))
    return scene


def draw(kind, points):
    stroke = [{"name": "", "location": (*point, 0), "pressure": 1} for point in points]
    bpy.ops.glade.add_feature(kind=kind, points=stroke)
    return bpy.context.active_object


def draw_pond(centre, half=3):
    return draw("pond", np.array(SQUARE) * half + centre)


def duplicate(obj, shift, linked=False):
    copy = obj.copy()
    copy.data = obj.data if linked else obj.data.copy()
    obj.users_collection[0].objects.link(copy)
    copy.location.x += shift[0]
    copy.location.y += shift[1]
    return copy


def described(scene):
    """By kind, key and part, an array or a digest of everything in the scene's glade."""
    scene.view_layers[0].update()
    depsgraph, found = scene.view_layers[0].depsgraph, {}
    for kind, block in tagged(glade.find_root(scene)["glade_id"]):
        if kind != "collections":
            parts = _parts(block, depsgraph).items()
            found |= {(kind, block["glade_key"], name): value for name, value in parts}
    return found


def _parts(block, depsgraph):
    prints = (name for name in block.get("glade_prints", ()) if name in ASPECTS)
    parts = {name: ASPECTS[name](block) for name in prints}
    animation = getattr(block, "animation_data", None)
    parts["drivers"] = sorted(
        (c.data_path, c.array_index, c.driver.expression, [k.co[:] for k in c.keyframe_points])
        for c in (animation.drivers if animation else ())
    )
    if block.id_type == "MESH":
        shown = (each for each in block.attributes if not each.name.startswith(".s"))
        held = {each.name: read_attribute(each) for each in shown}
        # Blender reads an attribute that is not there as zeros.
        parts |= {name: values for name, values in held.items() if values.any()}
    elif block.id_type == "OBJECT":
        shown = block.evaluated_get(depsgraph)
        parts["place"] = np.array(shown.matrix_world if shown.is_evaluated else block.matrix_basis)
        parts["instances"] = block.instance_collection and block.instance_collection["glade_key"]
        parts["seen"] = block.hide_render, block.visible_camera, block.visible_shadow
        if block.type == "MESH" and block.modifiers and shown.is_evaluated:
            grown = shown.data.attributes.get("position")
            parts["grown"] = read_attribute(grown) if grown else None
    elif block.id_type in ("LIGHT", "CAMERA"):
        shown = block.evaluated_get(depsgraph)
        parts |= {name: getattr(shown, name, None) for name in ("energy", "lens")}
    return parts


def differences(first, second):
    def is_alike(a, b):
        if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            return a.shape == b.shape and np.allclose(a, b, atol=1e-3)
        return type(a) is type(b) and a == b

    every = first.keys() | second.keys()
    return sorted(at for at in every if not is_alike(first.get(at, ...), second.get(at, ...)))


def differences_from_fresh(scene):
    """What differs in a glade that is built from this one's recipe, with nothing remembered."""
    recipe, fresh = saved_recipe(scene, glade.find_root(scene)), bpy.data.scenes.new("Fresh")
    forget_remembered()
    glade.create(fresh, recipe)
    found = differences(described(scene), described(fresh))
    glade.remove(fresh)
    bpy.data.batch_remove([*fresh.objects, fresh])
    return found


def waters(scene):
    """Each pond's water as its middle, its level and its area, from west to east."""
    scene.view_layers[0].update()
    sheets = [o for o in scene.objects if o.get("glade_role") in ("pond", "water")]
    rows = []
    for sheet in (evaluated(obj) for obj in sheets if obj.type == "MESH"):
        area = sum(face.area for face in sheet.data.polygons) * sheet.scale.x * sheet.scale.y
        rows.append((*sheet.matrix_world.translation, area))
    return sorted(rows)
