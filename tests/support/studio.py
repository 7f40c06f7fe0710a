"""A tiny glade in which every tool has been used, and ways to compare two states of a file."""

import bpy
import numpy as np
from artist import add_box, add_plane, add_sphere, new_image, select, textured
from glades import SMALL, evaluated, with_key

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_values
from glade.glade_addon.geometry.digests import digest
from glade.glade_addon.rebuild.ledger import KINDS
from glade.glade_addon.recipe import SECTIONS, load_preset

TINY = SMALL | {
    "terrain.resolution": 17,
    "grass.blades": 120,
    "flowers.count": 6,
    "trees.count": 1,
    "trees.bushes": 0,
    "trees.great_tree": "slender",
    "trees.leaf_density": 0.1,
}
USUAL = ("terrain", "grass", "trees", "dragon", "sky", "wind")


def tiny_recipe(*sections):
    wanted = (*(sections or USUAL), "look", "timeline")
    switches = {f"{name}.enabled": name in wanted for name in SECTIONS}
    return load_preset("summer_day").changed(TINY | switches)


def create(*sections):
    """With the operator, in whatever the scene is."""
    for key, value in tiny_recipe(*sections).values().items():
        section, _, name = key.rpartition(".")
        if key in TINY or name == "enabled":
            setattr(getattr(bpy.context.scene.glade, section), name, value)
    assert bpy.ops.glade.create(preset="summer_day") == {"FINISHED"}
    return bpy.context.scene


def root():
    return glade.find_root(bpy.context.scene)


def part(key):
    return with_key(bpy.context.scene.objects, key)


def add_props():
    """What the artist brings, well above the land."""
    add_plane("Floor", 1, location=(0, 0, 40))
    add_sphere("Ball", location=(6, 0, 40))
    add_box("Rock", location=(9, 0, 40))
    add_box("Bird", location=(12, 0, 40)).data.materials.append(textured(new_image([[[1] * 4]])))


def enter(obj, mode):
    select(obj)
    if mode != "OBJECT" and obj.type == "MESH":
        bpy.ops.object.mode_set(mode=mode)


def on(name, operator, /, **options):
    def use(*how, mode="OBJECT"):
        enter(part(name) or bpy.data.objects[name], mode)
        return getattr(bpy.ops.glade, operator)(*how, **options)

    return use


def brushed(point, **settings):
    def use(*how, mode="OBJECT"):
        enter(bpy.data.objects["Floor"], mode)
        for name, value in ({"layer": "grass", "mode": "add", "radius": 0.4} | settings).items():
            setattr(bpy.context.scene.glade.brush, name, value)
        path = [{"name": "", "location": point, "pressure": 1}]
        return bpy.ops.glade.paint_grass(*how, stroke=path)

    return use


# In an order in which each changes something. They need `add_props`.
TOOLS = {
    "paint on the land": brushed((0, -8, 0)),
    "paint on a mesh": brushed((0, 0, 40)),
    "erase": brushed((0, -12, 0), mode="erase", radius=5),
    "sculpt": brushed((0, -8, 0), layer="terrain", radius=5),
    "paint again": brushed((3, -3, 0)),
    "clear": on("Floor", "clear"),
    "fill": on("Floor", "fill"),
    "plant": on("Floor", "plant", location=(0, 0, 40)),
    "apply a design": on("tree/great", "apply_design", kind="tree"),
    "make unique": on("tree/great", "make_unique"),
    "make a canopy": on("Ball", "make_canopy"),
    "make a species": on("Rock", "make_species", kind="prop", name="Rocks", count=1),
    "scatter": on("Rock", "scatter_species", name="Rocks", count=2),
    "apply the look": on("Bird", "apply_look"),
    "use my model": on("Bird", "use_my_model"),
    "key the weather": on("root", "key_weather"),
    "use a camera": on("root", "use_camera", camera="orbit"),
}


def census():
    return {kind: sorted(getattr(bpy.data, kind).keys()) for kind in KINDS}


def shapes(scene):
    """By object, its place and a digest of what it evaluates to."""

    def shape(obj):
        shown = evaluated(obj)
        points = read_values(shown.data.vertices, "co", 3) if obj.type == "MESH" else None
        return np.round(shown.matrix_basis, 3).tolist(), digest(points)

    return {obj.name: shape(obj) for obj in scene.objects}


def evaluations(action):
    """The roles of the objects whose geometry is evaluated again because of `action`."""
    roles = set()

    def note(_scene, depsgraph):
        again = (update.id for update in depsgraph.updates if update.is_updated_geometry)
        roles.update(block.get("glade_role") for block in again)

    bpy.context.view_layer.update()
    hooks = bpy.app.handlers.depsgraph_update_post, bpy.app.handlers.frame_change_post
    for hook in hooks:
        hook.append(note)
    try:
        action()
        bpy.context.view_layer.update()
    finally:
        for hook in hooks:
            hook.remove(note)
    return roles
