"""The digests by which Glade tells an artist's edits from its own work."""

import bpy
import numpy as np
import pytest
from glades import empty_scene

from glade.glade_addon.blender.compat import assign_action, shader_tree, writable_curves
from glade.glade_addon.blender.meshes import write_mesh
from glade.glade_addon.blender.movers import add_mover
from glade.glade_addon.geometry.mesh import Mesh
from glade.glade_addon.rebuild.aspects import ASPECTS
from glade.glade_addon.rebuild.drivers import Driver, write_drivers
from glade.glade_addon.recipe.designs import FlowerDesign, TreeDesign
from glade.glade_addon.scene.migrations import format_1_digests
from glade.glade_addon.systems.paint.designs import design_key

pytestmark = [pytest.mark.every_blender, pytest.mark.quick]

EVERY_ASPECT = ASPECTS | format_1_digests.ASPECTS
# Were one to change, that part of every saved glade would count as edited, and follow no setting.
FORMAT_1 = {
    "place": "4d05f39f504f4e9b",
    "contents": "c9bfba537392ef8d",
    "modifiers": "ad76440cd2dea699",
    "drivers": "a6a61d6715cdc3f1",
    "action": "bab3b1295896f314",
    "constraints": "a4939876cd81269a",
    "controls": "0d7fdfcfec6dde99",
    "pose": "991a4209486e7bb7",
    "bones": "b2b0b57b503f662d",
    "keys": "623301b85f07602c",
    "spline": "dd7ac3a0336102ad",
    "shape": "c004f15e34a663d7",
    "materials": "86dda49f02a93666",
    "nodes": "e23f4ae14a3f1708",
    "material settings": "b30eed8df3f41f0e",
    "pixels": "e3fada80316511ae",
    "lens": "9391f294347d8334",
    "lamp": "dbdc28803a2906fe",
    "tree": "14bd0f00",
    "flower": "fe9f9878",
}
FORMAT_2 = FORMAT_1 | {"bone constraints": "debcdd1b3c898a15", "tracks": "97d170e1550eee4a"}


def samples():
    """By aspect, a block that no other part of Glade has a say in."""
    data, scene = bpy.data, empty_scene()
    mesh, material = data.meshes.new("Mesh"), data.materials.new("Material")
    write_mesh(mesh, Mesh(np.eye(3), (np.array([[0, 1, 2]]),), {"rank": np.arange(3.0)}))
    mesh.materials.append(material)
    obj, action = data.objects.new("Object", mesh), data.actions.new("Action")
    obj.location, obj["glade_controls"], obj["flap"] = (1, 0.1, 3), {"flap": 0.0}, 1.0
    obj.modifiers.new("Normals", "DATA_TRANSFER")
    obj.constraints.new("COPY_LOCATION")
    writable_curves(action).new('["lift"]').keyframe_points.insert(1, 0.5)
    assign_action(obj, action)
    write_drivers(obj, {"scale": [Driver("2 * x", {"x": (obj, "location[0]")}, np.eye(2))]})

    tree = shader_tree(material)
    tree.nodes.clear()
    mix, math = tree.nodes.new("ShaderNodeMix"), tree.nodes.new("ShaderNodeMath")
    mix.name, math.name, math.operation = "First", "Second", "SINE"
    mix.inputs[0].default_value = 0.5
    tree.links.new(mix.outputs[0], math.inputs[0])
    material.surface_render_method, material.use_transparent_shadow = "BLENDED", False

    curve, lamp = data.curves.new("Curve", "CURVE"), data.lights.new("Lamp", "POINT")
    curve.splines.new("BEZIER")
    lamp.shadow_soft_size, image = 0.1, data.images.new("Image", 1, 1)
    image.pack(data=b"pixels", data_len=6)
    rig = data.objects.new("Rig", data.armatures.new("Armature"))
    scene.collection.objects.link(rig)
    scene.view_layers[0].objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    rig.data.edit_bones.new("Wing").tail = (1, 0, 0)
    bpy.ops.object.mode_set(mode="OBJECT")
    add_mover(rig.pose.bones["Wing"].constraints, "turn", rig)
    blocks = {"shape": mesh, "materials": mesh, "nodes": material, "material settings": material}
    blocks |= {"keys": action, "spline": curve, "pixels": image, "pose": rig, "bones": rig.data}
    blocks |= {"lamp": lamp, "lens": data.cameras.new("Camera"), "bone constraints": rig}
    return dict.fromkeys(EVERY_ASPECT, obj) | blocks


def test_the_digests_and_keys_that_saved_files_hold_never_change():
    found = {aspect: EVERY_ASPECT[aspect](block) for aspect, block in samples().items()}
    found["nodes"] = found["nodes"].split("/")[2]
    found |= {"tree": design_key(TreeDesign(height=2.0)), "flower": design_key(FlowerDesign())}
    assert found == FORMAT_2
