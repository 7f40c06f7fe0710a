"""Small glades, and ways to look at what Blender makes of them."""

from contextlib import contextmanager

import bmesh
import bpy
import numpy as np
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from once import made_once

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import shader_tree
from glade.glade_addon.blender.meshes import read_attribute
from glade.glade_addon.place.landforms.composer import compose
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import SECTIONS, load_preset
from glade.glade_addon.render.overrides import overridden
from glade.glade_addon.systems.terrain.brief import brief_of
from glade.node_groups.shell import PLACED, attribute_name

SMALL = {
    "terrain.resolution": 65,
    "grass.blades": 3000,
    "grass.budget": 3000,
    "flowers.count": 60,
    "pond.reeds": 8,
    "pond.stones": 2,
    "pond.lilies": 3,
    "weather.drops": 2000,
    "dragon.start": 0.0,
    "trees.count": 4,
    "trees.bushes": 2,
    "trees.far_woods": 0,
    "magic.enabled": False,
    "dressing.enabled": False,
    "dressing.border": 0,
}
# Metres. A preset with a wider land than this is grown at this size.
SMALL_LAND = 60.0


def empty_scene():
    if bpy.context.mode == "OBJECT":
        # An operator first evaluates the open scene, which can take half a second.
        bpy.data.batch_remove(bpy.data.objects)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return bpy.context.scene


def settings(values):
    """`grass__blades=5` means "grass.blades"."""
    return {key.replace("__", "."): value for key, value in values.items()}


def small_recipe(preset="summer_day", **values):
    recipe = load_preset(preset)
    size = {"terrain.size": min(recipe[Terrain].size, SMALL_LAND)}
    return recipe.changed(SMALL | size | settings(values))


def grow(preset="summer_day", **values):
    scene = empty_scene()
    glade.create(scene, small_recipe(preset, **values))
    return scene


def grown(preset="summer_day", **values):
    """As `grow`, for tests that share a recipe: it is grown once in a run, and opened for each."""
    empty_scene()
    blend = _saved_glade(preset, *sorted(values.items()))
    bpy.ops.wm.read_homefile(filepath=str(blend), load_ui=False)
    return bpy.context.scene


@made_once
def _saved_glade(folder, preset, *values):
    grow(preset, **dict(values))
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "glade.blend"), copy=True, compress=False)
    return folder / "glade.blend"


def change(scene, **values):
    glade.write_values(glade.find_root(scene), settings(values))
    return glade.rebuild(scene)


def with_role(scene, role):
    return [obj for obj in scene.objects if obj.get("glade_role") == role]


def with_key(blocks, key):
    return next((block for block in blocks if block.get("glade_key") == key), None)


def show_designs():
    with_key(bpy.data.collections, "designs").hide_viewport = False


def evaluated(block):
    return block.evaluated_get(bpy.context.evaluated_depsgraph_get())


def own_turns(rig):
    """By bone, its turn from its rest, whatever gives it."""
    rig = evaluated(rig)
    return {
        bone.name: rig.convert_space(
            pose_bone=bone, matrix=bone.matrix, from_space="POSE", to_space="LOCAL"
        ).to_quaternion()
        for bone in rig.pose.bones
    }


def shared(scene, name):
    """The value that materials read under this name."""
    return evaluated(scene).path_resolve(
        attribute_name(name) if name in PLACED else f'["glade_{name}"]'
    )


def attribute(obj, name):
    return read_attribute(evaluated(obj).data.attributes[name])


def gathered(objects, name):
    return np.concatenate([attribute(obj, name) for obj in objects])


def ground_height(scene, x, y):
    for land in with_role(scene, "terrain") + with_role(scene, "hills"):
        hit, point, *_ = land.ray_cast((x, y, 1000), (0, 0, -1))
        if hit:
            return point.z
    raise AssertionError(f"no ground at {x}, {y}")


def drawn_height(scene, x, y):
    """Of the land with its modifiers, wherever the artist has moved it."""
    heights = []
    for land in map(evaluated, with_role(scene, "terrain") + with_role(scene, "hills")):
        back = land.matrix_world.inverted()
        hit, point, *_ = land.ray_cast(
            back @ Vector((x, y, 300)), back.to_3x3() @ Vector((0, 0, -1))
        )
        heights += [(land.matrix_world @ point).z] * hit
    return max(heights)


def read_pixels(path):
    """RGB, indexed [row from the top, column]."""
    image = bpy.data.images.load(str(path))
    pixels = np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)[::-1, :, :3]
    bpy.data.images.remove(image)
    return pixels


def set_draft(scene, size=(128, 72)):
    scene.render.resolution_x, scene.render.resolution_y = size
    scene.render.dither_intensity = 0
    scene.eevee.taa_render_samples = 1
    scene.eevee.shadow_resolution_scale, scene.eevee.shadow_step_count = 0.125, 1
    # Clearing the usual 512 MB takes a quarter of a tiny render.
    scene.eevee.shadow_pool_size = "64"


@contextmanager
def small_probe(scene):
    """For a block, EEVEE's picture of the whole sky has a size that suits a tiny render.

    At its usual size it takes seconds for each frame, even with no world, so a black one stands
    in. All is put back, or the world would count as edited.
    """
    if scene.world:
        with overridden(scene.world, {"probe_resolution": "128"}):
            yield
        return
    scene.world = black = bpy.data.worlds.new("Black")
    shader_tree(black).links.clear()
    black.probe_resolution = "128"
    try:
        yield
    finally:
        bpy.data.worlds.remove(black)


def render(scene, folder, size=(128, 72), samples=1):
    set_draft(scene, size)
    scene.eevee.taa_render_samples = samples
    scene.render.filepath = str(folder / "picture.png")
    with small_probe(scene):
        bpy.ops.render.render(write_still=True)
    return read_pixels(folder / "picture.png")


def look_from(scene, eye, subject, lens=35):
    scene.camera = camera = bpy.data.objects.new("Eye", bpy.data.cameras.new("Eye"))
    scene.collection.objects.link(camera)
    camera.location, camera.data.lens, camera.data.clip_end = eye, lens, 2500
    camera.rotation_euler = (Vector(subject) - Vector(eye)).to_track_quat("-Z", "Y").to_euler()
    return camera


def world_points(obj):
    matrix = np.array(evaluated(obj).matrix_world)
    return attribute(obj, "position") @ matrix[:3, :3].T + matrix[:3, 3]


def only(*sections, by=grow, **values):
    """A glade with nothing but these sections, under the look and the clock.

    Tests that share it can ask for it `by=grown`.
    """
    wanted = (*sections, "look", "timeline")
    return by(**{f"{name}__enabled": name in wanted for name in SECTIONS} | values)


def pixel_of(scene, point):
    """The row and column at which the camera sees a point."""
    bpy.context.view_layer.update()
    x, y, _ = world_to_camera_view(scene, scene.camera, Vector(point))
    return int((1 - y) * scene.render.resolution_y), int(x * scene.render.resolution_x)


def differing(a, b):
    """The share of pixels that differ visibly."""
    return (np.abs(a - b).max(axis=-1) > 0.04).mean()


def add_ball(scene, location, radius, material):
    ball = bmesh.new()
    bmesh.ops.create_icosphere(ball, subdivisions=4, radius=radius)
    obj = bpy.data.objects.new("Ball", bpy.data.meshes.new("Ball"))
    ball.to_mesh(obj.data)
    obj.data.shade_smooth()
    obj.data.materials.append(material)
    obj.location = location
    scene.collection.objects.link(obj)
    return obj


def glowing(colour):
    material = bpy.data.materials.new("Glowing")
    tree = shader_tree(material)
    emission = tree.nodes.new("ShaderNodeEmission")
    emission.inputs["Color"].default_value = (*colour, 1)
    tree.links.new(emission.outputs[0], tree.get_output_node("ALL").inputs[0])
    return material


def planned(scene):
    """What the composer plans for the scene's settings, with no landmark moved."""
    recipe = glade.read_recipe(glade.find_root(scene))
    return compose(recipe.seed, recipe[Terrain], brief_of(recipe), {})
