"""Clumps, gaps of sky, limbs that follow the envelope, and the forms that layers choose."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered  # noqa: F401
from glades import attribute, change, evaluated, only, show_designs, with_key, with_role
from mathutils import Matrix
from mathutils.bvhtree import BVHTree

from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.geometry.maths import distance, polar


def one_tree(species="thick"):
    scene = only("trees", trees__count=1, trees__bushes=0, trees__great_tree=species)
    show_designs()
    return scene


def parts(scene, *roles):
    return (with_role(scene, role)[0] for role in roles)


def tips(trunk):
    return attribute(trunk, "position")[attribute(trunk, "tip")]


def cards(canopy):
    return attribute(canopy, "position").reshape(-1, 12, 3).mean(axis=1)


def gaps(points, others):
    return distance(points[:, None], others).min(axis=1)


def clear_share(part, radius):
    """The share of upright rays, within a radius of the trunk, that miss a part's foliage."""
    mesh = evaluated(part).data
    wood = {at for at, each in enumerate(mesh.materials) if each and "Bark" in each.name}
    faces = [face.vertices[:] for face in mesh.polygons if face.material_index not in wood]
    tree = BVHTree.FromPolygons(attribute(part, "position").tolist(), faces)
    spots = polar(2.4 * np.arange(1500), radius * np.sqrt(np.arange(1500) / 1500))
    return np.mean([tree.ray_cast((x, y, 0), (0, 0, 1))[0] is None for x, y in spots])


@pytest.mark.quick
def test_leaves_gather_on_the_twigs_with_sky_between_and_the_sun_gets_through():
    roles = "trunk", "canopy", "envelope", "shadow"
    trunk, canopy, envelope, shadow = parts(one_tree(), *roles)
    assert np.quantile(gaps(cards(canopy)[::5], tips(trunk)), 0.95) < 0.9
    assert np.quantile(gaps(tips(trunk), cards(canopy)), 0.95) < 0.9
    assert 0.01 < clear_share(envelope, 5) < 0.3
    assert 0.08 < clear_share(shadow, 5) < 0.45


@pytest.mark.every_blender
def test_limbs_follow_an_edited_envelope_and_keep_inside_a_new_one():
    trunk, canopy, envelope = parts(one_tree(), "trunk", "canopy", "envelope")
    grown, before = read_points(trunk.data).positions, tips(trunk)
    assert np.array_equal(attribute(trunk, "position"), grown)

    envelope.data.transform(Matrix.Diagonal((0.6, 1.2, 1.3, 1)))
    envelope.data.update()
    assert np.quantile(distance(tips(trunk), before * (0.6, 1.2, 1.3)), 0.9) < 0.4
    assert np.quantile(gaps(cards(canopy)[::5], tips(trunk)), 0.95) < 1.1
    is_foot = grown[:, 2] < 2
    assert np.array_equal(attribute(trunk, "position")[is_foot], grown[is_foot])

    ball = bmesh.new()
    bmesh.ops.create_icosphere(ball, subdivisions=3, radius=3, matrix=Matrix.Translation((0, 0, 6)))
    envelope.data.clear_geometry()
    ball.to_mesh(envelope.data)
    assert distance(before, (0, 0, 6)).max() > 6
    assert np.quantile(distance(tips(trunk), (0, 0, 6)), 0.95) < 3.6

    bpy.data.objects.remove(envelope)
    assert np.array_equal(attribute(trunk, "position"), grown)


def test_a_dead_tree_is_bare_unless_its_design_asks_for_leaves():
    scene = one_tree("dead_tree")
    change(scene, dressing__enabled=True, terrain__enabled=True)
    assert len(tips(*parts(scene, "trunk"))) > 30
    assert not with_role(scene, "canopy")
    assert not with_role(scene, "shadow")
    scene.glade.tree.species, scene.glade.tree.leaves = "dead_tree", "oak"
    bpy.ops.glade.plant(location=(0, 0, 0))
    assert len(cards(*parts(scene, "canopy"))) > 100


def test_a_dense_layer_grows_tall_clear_trunks_and_a_thin_one_low_crowns():
    scene = only("terrain")
    bpy.ops.glade.add_layer(asset="maple")
    show_designs()
    for density, key, low, high in ((0.003, "", 1.5, 3.5), (0.025, "wood ", 5, 9)):
        scene.glade.layers[0].density = density
        bpy.ops.glade.rebuild()
        assert len(with_role(scene, "canopy")) == 3
        canopy = with_key(scene.objects, f"design/layer {key}maple model 1/canopy")
        assert low < cards(canopy)[:, 2].min() < high
