"""Layers: what their rules let stand, what moves them, and what is refused."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, add_box, add_collection, select  # noqa: F401
from exports import exported, nearest, problems
from glades import SMALL, change, drawn_height, with_key, with_role
from layering import (
    HILLY,
    PATH,
    POND,
    all_copies,
    copies,
    degrees_from,
    feet,
    gaps,
    grow,
    layer,
    standing,
    under,
)
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.errors import InputError
from glade.glade_addon.systems.layers.assets import ASSETS

AREA = '[[feature]]\nkind = "area"\nname = "Plot"\nat = [0, 0]\nradius = 200\n'


@pytest.mark.every_blender
def test_copies_have_the_density_and_sizes_and_rocks_tilt_while_plants_stand_upright():
    scene = grow(
        layer("rock", 0.2, size=[0.5, 2], name="Scree"),
        layer("fern", 0.1),
        values=HILLY | {"terrain.resolution": 129},
    )
    assert {obj["glade_layer"] for obj in with_role(scene, "layer")} == {"Scree", "Fern"}
    rocks, ferns = copies("Scree"), copies("Fern")
    assert (len(rocks), len(ferns)) == pytest.approx((720, 360), rel=0.04)
    heights, normals = under(scene, rocks[:, :3, 3])
    sizes = np.linalg.norm(rocks[:, :3, 2], axis=1)
    sunk = (heights - rocks[:, 2, 3]) / sizes
    assert (sunk.min(), np.median(sunk)) == pytest.approx((0, 0), abs=2e-3)
    assert ferns[:, 2, 3] == pytest.approx(under(scene, ferns[:, :3, 3])[0], abs=2e-3)
    assert (sizes.min(), sizes.max()) == pytest.approx((0.5, 2), rel=0.02)
    assert np.median(degrees_from(normals, (0, 0, 1))) > 10
    assert np.median(degrees_from(normals, rocks[:, :3, 2] / sizes[:, None])) < 3
    assert ferns[:, :2, 2] == pytest.approx(0, abs=1e-5)


def test_nothing_stands_on_a_path_in_water_in_a_trunk_or_in_a_keep_out_zone():
    scene = grow(POND, PATH, layer("fern", 2, size=[1, 1]))
    bpy.ops.glade.plant(location=(-10, 10, 0))
    trunk = bpy.context.object["glade_extent"][0] * bpy.context.object.scale.x
    zones = glade.find_root(scene)["own_keep_out"] = add_collection("Zones")
    add_box(collection=zones, location=(-20, 0, 0), scale=(6, 6, 6))
    glade.rebuild(scene)
    flat = feet("Fern")[:, :2]
    (water,) = (o for o in scene.objects if o.type == "MESH" and o.get("glade_role") == "water")
    back = water.matrix_world.inverted()
    assert not any(water.ray_cast(back @ Vector((x, y, 9)), (0, 0, -1))[0] for x, y in flat)
    assert 2 < np.abs(flat[:, 1] + 15).min() < 2.1
    assert trunk + 0.49 < np.hypot(*(flat - (-10, 10)).T).min() < trunk + 1.2
    assert 3 < np.abs(flat - (-20, 0)).max(axis=1).min() < 3.2


def test_more_density_more_land_another_layer_and_a_feature_elsewhere_move_no_copy():
    scene = grow(layer("rock", 0.05), POND, values={"terrain.relief": 0})
    before = standing("Rock")
    scene.glade.layers[0].density = 0.1
    bpy.ops.glade.add_layer(asset="log")
    change(scene, terrain__size=80.0)
    assert before < standing("Rock")
    assert len(standing("Log")) > 100

    def is_far(point):
        return point[0] < -5

    before, far = standing("Rock"), standing("Rock", is_far)
    with_role(scene, "pond")[0].location.y -= 15
    glade.rebuild(scene)
    assert (standing("Rock") != before, standing("Rock", is_far)) == (True, far)
    assert glade.rebuild(scene) == []
    change(scene, seed=2)
    assert not far & standing("Rock")


def test_a_layer_is_renamed_and_removed_and_leaves_nothing():
    scene = grow()
    bare = {*bpy.data.objects}, {*bpy.data.meshes}
    for asset in ("bush", "rock"):
        bpy.ops.glade.add_layer(asset=asset)
    scene.glade.layers[0].name = "Hedge"
    glade.rebuild(scene)
    assert scene.objects["Hedge"]["glade_layer"] == "Hedge"
    assert glade.edited_parts(scene) == ([], [])
    bpy.data.objects.remove(scene.objects["Rock"])
    for name in ("Hedge", "Rock"):
        bpy.ops.glade.remove_layer(name=name)
    glade.rebuild(scene)
    assert ({*bpy.data.objects}, {*bpy.data.meshes}) == bare
    bpy.ops.glade.add_layer(asset="rock")
    assert len(copies("Rock")) > 100


def test_points_that_the_artist_has_edited_stay_and_follow_the_ground():
    scene = grow(layer("toadstool", 0.02), values=HILLY)
    (obj,) = with_role(scene, "layer")
    shape = bmesh.new()
    shape.from_mesh(obj.data)
    bmesh.ops.delete(shape, geom=list(shape.verts)[10:])
    shape.to_mesh(obj.data)
    before = feet("Toadstool")
    change(scene, seed=4)
    after = feet("Toadstool")
    assert after[:, :2] == pytest.approx(before[:, :2])
    assert after[:, 2] == pytest.approx([drawn_height(scene, x, y) for x, y, _ in after], abs=2e-3)


def add_species(name, kind):
    select(add_box())
    bpy.ops.glade.make_species(name=name, kind=kind, count=0)


@pytest.mark.every_blender
def test_every_asset_and_the_artists_species_can_be_a_layer():
    scene = grow()
    add_species("Crate", "prop")
    grow(*(layer(name, 0.003, name=name) for name in (*ASSETS, "Crate")), scene=scene)
    faces = dict.fromkeys((*ASSETS, "Crate"), 0)
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and each.object.type == "MESH":
            faces[each.parent["glade_layer"]] += len(each.object.data.polygons)
    assert faces["Crate"] == 6 * len(copies("Crate"))
    found = all_copies()
    for name in faces:
        assert 6 <= len(found[name]) <= 16, name
        assert faces[name] >= 6 * len(found[name]), name


@pytest.mark.parametrize(
    ("second", "size", "message"),
    [
        (layer("rokc", 1), 60, r"layer 2, asset: .*'rokc'\. Did you mean 'rock'\?"),
        (layer("crate", 1), 60, r"layer 2, asset: .*Did you mean 'Crate'\?"),
        (
            layer("rock", 5, name="Scree"),
            1000,
            r"layer 2, .*'Scree' would have about [45],\d+,\d+ c",
        ),
        (layer("conifer", 20), 190, r"'Conifer' would have about 7\d+,\d+ copies.*have 500,000"),
        (layer("rock", 100, height=[90, 91]), 1000, r"out of 100,000,000 before its rules"),
        (layer("rock", 100, spacing=0.2), 1000, r"'Rock' would have about 1[45],\d+,\d+ c"),
        (
            AREA + layer("fern", 20, area="Plot", name="Bed"),
            1000,
            r"'Bed' would have about 2,[45]\d+,\d+ c",
        ),
        (layer("rock: 0, log: 0", 1), 60, r"layer 2, asset: every share is 0"),
        (
            layer("rock", 1, near="Fenr"),
            60,
            r"layer 2, near: .*no such layer\. Did you mean 'Fern'",
        ),
        (
            layer("rock", 1, near="Log") + layer("log", 1, near="Rock"),
            60,
            r"layer 2, near: 'Rock' is near 'Log', which is near 'Rock'\. .*circle",
        ),
        (AREA + layer("rock", 1, area="Plto"), 60, r"layer 2, area: .*Did you mean 'Plot'"),
        (layer("rock", 1, feature="fense"), 60, r"layer 2, feature: .*Did you mean 'fence'"),
        (layer("rock", 1, vertex_group="Bed"), 60, r"layer 2, vertex_group: .*They have none"),
        (layer("rock", 1, image="gone.png"), 60, r"layer 2, image: .*no such file"),
        (layer("rock", 1, picked="first"), 60, r"'Rock', picked: 'first' is no copy's id"),
        (layer("rock", 0.9) + layer("log", 0.9) + layer("fern", 0.9), 1000, r"layer 4.*all layers"),
    ],
)
def test_a_layer_that_cannot_be_built_is_refused_before_anything_changes(second, size, message):
    scene = grow()
    add_species("Crate", "prop")
    before = {*bpy.data.objects}
    with pytest.raises(InputError, match=message):
        grow(layer("fern", 0.01), second, values={"terrain.size": size}, scene=scene)
    assert {*bpy.data.objects} == before
    assert (len(scene.glade.layers), scene.glade.terrain.size) == (0, 60)


def test_copies_are_in_the_scatter_tables_and_in_the_glb(tmp_path, validate_glb):
    scene = grow(layer("rock", 0.01), layer("bush", 0.002), values=HILLY | {"sky.enabled": False})
    scene.frame_end = 2
    rocks, bushes = copies("Rock"), copies("Bush")
    out = exported(scene, tmp_path / "out")
    tables = [t for t in out.played.with_role("scatters", "layer") if t["name"].startswith("Rock")]
    origins = np.vstack([*map(out.played.origins, tables)])
    assert (len(origins), out.index["counts"]["bushes"]) == (len(rocks), len(bushes))
    assert nearest(origins, rocks[:, :3, 3])[1] < 0.01
    nodes = out.glb.children(out.glb.named("Rock"))
    middles = [out.glb.points(node).mean(axis=0) for node in nodes]
    assert len(nodes) == out.index["glb"]["layer_props"] == len(rocks)
    assert out.index["glb"]["near_plants"] == len(bushes)
    assert nearest(middles, rocks[:, :3, 3])[1] < 1
    assert not problems(validate_glb(out.path))
    assert not out.index["report"]


def test_a_layer_knows_the_composed_glades_landmarks_and_crowns():
    values = SMALL | {"magic.enabled": True, "dragon.enabled": False, "fairy.enabled": False}
    by_home = layer("fern", 1, feature="home", feature_distance=[0, 2], feature_edge=0)
    shaded = layer("clover", 0.2, shade=[0.5, 1], shade_edge=0)
    scene = grow(layer("toadstool", 2), by_home, shaded, preset="fairy_night", values=values)
    trees = with_role(scene, "tree")
    crowns = np.array([(*o.location.xy, o["glade_extent"][1] * o.scale.x) for o in trees])
    assert 0.9 < (gaps(feet("Clover"), crowns) / crowns[:, 2]).min(axis=1).max() < 1.001
    away = np.hypot(*(feet("Fern")[:, :2] - with_key(scene.objects, "home").location.xy).T)
    assert (len(away) > 10, np.ptp(away) < 2) == (True, True)
    for key in ("home", "circle", "tree/great"):
        away = feet("Toadstool")[:, :2] - with_key(scene.objects, key).location.xy
        assert np.hypot(*away.T).min() > 0.8, key
