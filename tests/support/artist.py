"""What an artist brings and does: models, strokes and a registered add-on."""

from contextlib import contextmanager

import bmesh
import bpy
import numpy as np
import pytest
from glades import empty_scene, evaluated, with_role, world_points
from mathutils import Matrix

import glade
from glade.glade_addon.blender.compat import shader_tree

FINISHED = {"FINISHED"}


@pytest.fixture(scope="module", autouse=True)
def _registered():
    glade.register()
    yield
    glade.unregister()


@pytest.fixture(autouse=True)
def _no_traceback(capfd):
    """Blender prints, and does not raise, what goes wrong in a getter, a setter or a handler."""
    yield
    assert "Traceback" not in "".join(capfd.readouterr())


def add_mesh(name, make, collection=None, **place):
    shape = bmesh.new()
    shape.loops.layers.uv.new("UVMap")
    make(shape)
    obj = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    shape.to_mesh(obj.data)
    (collection or bpy.context.scene.collection).objects.link(obj)
    for part, value in place.items():
        setattr(obj, part, value)
    bpy.context.view_layer.update()
    return obj


def add_plane(name="Floor", half=2, cuts=1, **options):
    def make(shape):
        bmesh.ops.create_grid(shape, x_segments=cuts, y_segments=cuts, size=half, calc_uvs=True)

    return add_mesh(name, make, **options)


def add_sphere(name="Ball", radius=1, **options):
    def make(shape):
        bmesh.ops.create_uvsphere(shape, u_segments=12, v_segments=8, radius=radius, calc_uvs=True)

    return add_mesh(name, make, **options)


def add_box(name="Box", **options):
    return add_mesh(
        name, lambda shape: bmesh.ops.create_cube(shape, size=1, calc_uvs=True), **options
    )


def add_collection(name):
    collection = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(collection)
    return collection


def new_image(pixels, name="Picture"):
    pixels = np.asarray(pixels, np.float32)
    image = bpy.data.images.new(name, pixels.shape[1], pixels.shape[0], alpha=True)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return image


def textured(image, name="Textured", alpha=False):
    material = bpy.data.materials.new(name)
    tree = shader_tree(material)
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    if alpha:
        tree.links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])
    return material


def select(*objects):
    """The last is the active one."""
    bpy.context.view_layer.update()
    for obj in bpy.context.view_layer.objects:
        obj.select_set(obj in objects)
    bpy.context.view_layer.objects.active = objects[-1]


def stroke(*points, surface="", invert=False, pressure=1, **settings):
    for name, value in ({"layer": "grass", "mode": "add", "strength": 1} | settings).items():
        setattr(bpy.context.scene.glade.brush, name, value)
    path = [{"name": "", "location": point, "pressure": pressure} for point in points]
    assert bpy.ops.glade.paint_grass(stroke=path, surface=surface, invert=invert) == FINISHED


def grown(scene, role="grass", painted=None):
    """The objects that show plants of this role: all, or only the painted or the generated."""
    found = [obj for obj in with_role(scene, role) if len(evaluated(obj).data.polygons)]
    return [obj for obj in found if painted in (None, "glade_patch" in obj)]


def blades(scene, painted=None):
    """The foot and the tip of each blade, in the world, with the default three segments."""
    points = [world_points(obj) for obj in grown(scene, "grass", painted)]
    points = np.vstack([np.empty((0, 3)), *points]).reshape(-1, 7, 3)
    return points[:, :2].mean(axis=1), points[:, -1]


def roots(scene, painted=None):
    return blades(scene, painted)[0]


def within(points, centre, radius):
    return np.linalg.norm(points[:, : len(centre)] - centre, axis=1) < radius


def reopened(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def imported(build, folder, kind):
    """Call `build` in an empty scene, and give a function that imports what it made.

    As from other programs, the models come in turned on their side, at a scale of 0.01.
    """
    scene = empty_scene()
    build()
    holder = bpy.data.objects.new("Holder", None)
    scene.collection.objects.link(holder)
    holder.scale, holder.rotation_euler = (0.01,) * 3, (np.pi / 2, 0, 0)
    bpy.context.view_layer.update()
    for obj in [obj for obj in scene.objects if obj != holder and not obj.parent]:
        inside = holder.matrix_world.inverted() @ obj.matrix_world
        for part in (obj, *obj.children_recursive):
            part.data.transform(inside)
        obj.parent, obj.matrix_basis = holder, Matrix.Identity(4)
    path = str(folder / f"model.{kind}")
    if kind == "glb":
        bpy.ops.export_scene.gltf(filepath=path)
    else:
        options = {"add_leaf_bones": False, "path_mode": "COPY", "embed_textures": True}
        bpy.ops.export_scene.fbx(filepath=path, **options)

    def bring():
        before = set(bpy.data.objects)
        (bpy.ops.import_scene.gltf if kind == "glb" else bpy.ops.import_scene.fbx)(filepath=path)
        bpy.context.view_layer.update()
        return {obj.name.split(".")[0]: obj for obj in set(bpy.data.objects) - before}

    return bring


def state_of(objects):
    """All that the artist would miss if it changed."""

    def state(obj):
        materials = [slot.material for slot in obj.material_slots]
        action = obj.animation_data and obj.animation_data.action
        return (
            obj.name,
            obj.parent and obj.parent.name,
            np.round([obj.matrix_basis, obj.matrix_parent_inverse], 5).tolist(),
            obj.type == "MESH" and [vertex.co[:] for vertex in obj.data.vertices],
            [slot.link for slot in obj.material_slots],
            [m and (m.name, len(m.node_tree.nodes), len(m.node_tree.links)) for m in materials],
            [modifier.name for modifier in obj.modifiers],
            obj.pose and [len(bone.constraints) for bone in obj.pose.bones],
            action and action.name,
            obj.animation_data and len(obj.animation_data.nla_tracks),
            (obj.hide_render, obj.hide_viewport, sorted(obj.keys())),
        )

    return sorted(map(state, objects), key=repr)


@contextmanager
def on_a_farm(scene, folder):
    """The scene after a new seed and a rebuild, saved, and opened without the add-on."""
    scene.glade.seed += 1
    bpy.ops.glade.rebuild()
    glade.unregister()
    try:
        scene = reopened(folder / "job.blend")
        curves = [curve for block in (*scene.objects, scene) for curve in drivers_of(block)]
        assert all(curve.driver.is_simple_expression for curve in curves)
        yield scene
    finally:
        glade.register()


def drivers_of(block):
    return block.animation_data.drivers if block.animation_data else ()


def drawn(scene):
    """The names of the objects that the viewport or a render shows."""

    def rendered(collection):
        inner = (rendered(child) for child in collection.children if not child.hide_render)
        return {obj.name for obj in collection.objects if not obj.hide_render}.union(*inner)

    bpy.context.view_layer.update()
    return rendered(scene.collection) | {obj.name for obj in scene.objects if obj.visible_get()}
