"""Make Species takes all that is drawn, however it is made."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_plane,
    add_sphere,
    new_image,
    select,
    state_of,
    textured,
)
from glades import empty_scene, with_role

from glade.glade_addon.blender.meshes import read_values
from glade.glade_addon.geometry.maths import transformed

pytestmark = pytest.mark.every_blender


def add(scene, data, name="Mine"):
    obj = bpy.data.objects.new(name, data)
    scene.collection.objects.link(obj)
    return obj


def with_nodes(obj, *steps, keep=True):
    """Each step is a kind of node that takes the geometry, and the values of its inputs."""
    tree = bpy.data.node_groups.new("Mine", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    start = last = tree.nodes.new("NodeGroupInput").outputs[0]
    for kind, values in steps:
        node = tree.nodes.new(f"GeometryNode{kind}")
        tree.links.new(last, node.inputs[0])
        for name, value in values.items():
            if isinstance(value, bpy.types.Object):
                info = tree.nodes.new("GeometryNodeObjectInfo")
                info.inputs[0].default_value = value
                tree.links.new(info.outputs["Geometry"], node.inputs[name])
            else:
                node.inputs[name].default_value = value
        last = node.outputs[0]
    join = tree.nodes.new("GeometryNodeJoinGeometry")
    for source in (last, start) if keep else (last,):
        tree.links.new(source, join.inputs[0])
    tree.links.new(join.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    obj.modifiers.new("Mine", "NODES").node_group = tree
    return obj


def instanced_leaves(scene, leaf):
    values = {"Instance": leaf, "Rotation": (0.3, 0.5, 0), "Scale": (-1, 0.5, 1)}
    return with_nodes(add_box("Trunk", scale=(1, 2, 3)), ("InstanceOnPoints", values))


def particle_leaves(scene, leaf):
    trunk = add_box("Trunk")
    settings = trunk.modifiers.new("Leaves", "PARTICLE_SYSTEM").particle_system.settings
    settings.type, settings.count = "HAIR", 9
    settings.render_type, settings.instance_object = "OBJECT", leaf
    return trunk


def leaves_on_vertices(scene, leaf):
    leaf.parent = trunk = add_box("Trunk", instance_type="VERTS")
    return trunk


def collection_instance(scene, leaf):
    holder = add(scene, None)
    holder.instance_type = "COLLECTION"
    holder.instance_collection = bpy.data.collections.new("Parts")
    for part in (leaf, leaf.copy()):
        holder.instance_collection.objects.link(part)
        part.location.z += len(holder.instance_collection.objects)
    return holder


def bevelled_curve(scene, leaf):
    bpy.ops.curve.primitive_bezier_curve_add(rotation=(0, 1, 0))
    bpy.context.object.data.bevel_depth = 0.1
    bpy.context.object.data.materials.append(leaf.active_material)
    return bpy.context.object


def text(scene, leaf):
    words = bpy.data.curves.new("Words", "FONT")
    words.body, words.extrude = "Oak", 0.1
    words.materials.append(leaf.active_material)
    return add(scene, words)


def triangles(mesh, matrix, materials):
    """Rows of each triangle's middle, its normal times its area, and whether it is leaf."""
    corners = read_values(mesh.loop_triangles, "vertices", 3, np.int32)
    a, b, c = transformed(matrix, read_values(mesh.vertices, "co", 3))[corners].transpose(1, 0, 2)
    is_leaf = np.array([bool(m and m.name.startswith("Leaf")) for m in materials] or [False])
    slots = read_values(mesh.loop_triangles, "material_index", 1, np.int32)
    facing = np.cross(b - a, c - a) * np.sign(np.linalg.det(matrix))
    return np.c_[(a + b + c) / 3, facing, is_leaf[slots]]


def summary(rows):
    """What no order of faces, no other diagonal and no shift changes."""
    areas = np.linalg.norm(rows[:, 3:6], axis=1)
    middles = rows[:, :3] - np.average(rows[:, :3], axis=0, weights=areas)
    leaf = rows[:, 6] > 0
    outward = (middles * rows[:, 3:6]).sum()
    return [len(rows), leaf.sum(), areas.sum(), outward, *rows[leaf, 3:6].sum(axis=0)]


@pytest.mark.parametrize(
    "make",
    [
        instanced_leaves,
        particle_leaves,
        leaves_on_vertices,
        collection_instance,
        bevelled_curve,
        text,
    ],
)
def test_a_species_has_every_face_that_was_drawn_with_its_material(make):
    scene = empty_scene()
    leaf = add_plane("Leaf", 0.3)
    leaf.data.materials.append(textured(new_image([[(0, 1, 0, 1)]]), "Leaf"))
    model = make(scene, leaf)
    model.location = (3, 4, 5)
    select(model)
    drawn = [
        triangles(e.object.data, e.matrix_world, [s.material for s in e.object.material_slots])
        for e in bpy.context.evaluated_depsgraph_get().object_instances
        if e.object.type == "MESH" and (e.parent or e.object).original == model
    ]
    before, meshes = state_of([model, leaf]), set(bpy.data.meshes)
    bpy.ops.glade.make_species(name="Tree", kind="plant", count=1)
    parts = bpy.data.collections["Tree"].objects
    copied = [triangles(part.data, np.eye(4), part.data.materials) for part in parts]
    assert summary(np.vstack(drawn))[1] > 0
    assert summary(np.vstack(copied)) == pytest.approx(summary(np.vstack(drawn)), abs=1e-3)
    worn = [material for part in parts for material in part.data.materials]
    assert all("glade_original" in material for material in worn)
    if make not in (bevelled_curve, text):
        assert all(part.data.uv_layers["UVMap"].active_render for part in parts)
    assert state_of([model, leaf]) == before
    assert all(mesh.users for mesh in set(bpy.data.meshes) - meshes)


def points(scene):
    return with_nodes(add_plane(half=1), ("MeshToPoints", {"Radius": 0.25}), keep=False)


def hair(scene):
    strands = bpy.data.hair_curves.new("Needles")
    strands.add_curves([2, 2])
    places = [(x, 0, z) for x in (-1, 1) for z in (0, 1)]
    strands.attributes["position"].data.foreach_set("vector", np.ravel(places))
    strands.attributes.new("radius", "FLOAT", "POINT").data.foreach_set("value", [0.25] * 4)
    return add(scene, strands)


@pytest.mark.quick
@pytest.mark.parametrize(("make", "faces"), [(points, 4 * 20), (hair, 2 * 3)])
def test_points_become_balls_and_hair_becomes_tubes(make, faces):
    select(make(empty_scene()))
    bpy.ops.glade.make_species(name="Tuft", count=0)
    (part,) = bpy.data.collections["Tuft"].objects
    assert len(part.data.polygons) == faces
    assert 2.3 < np.ptp(read_values(part.data.vertices, "co", 3)[:, 0]) <= 2.5


def test_a_curve_is_a_trunk_under_a_crown_of_instances_and_a_hidden_cutter_is_left_out():
    scene = empty_scene()
    ball = add_sphere()
    trunk, crown = bevelled_curve(scene, ball), add_plane(location=(0, 0, 4))
    with_nodes(crown, ("InstanceOnPoints", {"Instance": ball}), keep=False)
    add_box("Cutter", parent=trunk, location=(50, 0, 0), hide_render=True)
    select(crown, trunk)
    bpy.ops.glade.make_species(name="Tree", kind="tree", count=0)
    species = bpy.data.collections["Tree"]
    assert len(with_role(species, "trunk")) == len(with_role(species, "canopy")) == 1
    assert 3.5 < species["glade_extent"][1] < 6


def test_too_many_instances_are_refused_before_anything_changes():
    empty_scene()
    ball = add_sphere()
    select(with_nodes(add_plane(cuts=150), ("InstanceOnPoints", {"Instance": ball})))
    meshes = len(bpy.data.meshes)
    with pytest.raises(RuntimeError, match="at most 2,000,000"):
        bpy.ops.glade.make_species()
    assert (len(bpy.data.meshes), len(bpy.data.collections)) == (meshes, 0)
