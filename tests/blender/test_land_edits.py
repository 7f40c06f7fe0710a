"""The land under Blender's own tools: the settings still act on it, and all else stands on it."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    reopened,
    select,
    stroke,
)
from glades import change, drawn_height, evaluated, grown, only, with_role, world_points
from studio import part, shapes

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_values


def land(**values):
    small = {"trees__count": 2, "trees__bushes": 0, "trees__leaf_density": 0.1, "pond__reeds": 0}
    return only("terrain", "trees", "grass", "pond", grass__blades=900, **small | values)


def vertices(obj):
    return read_values(obj.data.vertices, "co", 3)


def move(obj, offsets):
    obj.data.vertices.foreach_set("co", (vertices(obj) + offsets).astype(np.float32).ravel())
    obj.data.update()


def bump(obj, centre, height=2.0):
    share = np.exp(-((vertices(obj)[:, :2] - centre) ** 2).sum(axis=1) / 9)
    offsets = np.where(share > 0.01, share, 0)[:, None] * (0.3, 0, height)
    move(obj, offsets)
    return offsets


def assert_all_stands(scene):
    feet = [tree.location[:] for tree in with_role(scene, "tree")]
    feet += [v.co[:] for tile in with_role(scene, "grass") for v in tile.data.vertices][::5]
    assert len(feet) > 20
    for x, y, z in feet:
        assert z == pytest.approx(drawn_height(scene, x, y), abs=3e-3)


def assert_pond_lies_in_a_basin(scene):
    x, y, water = part("pond").location
    assert drawn_height(scene, x, y) < water - 0.3
    banks = [drawn_height(scene, x + east, y + north) for east, north in ((6, 0), (-6, 0), (0, 6))]
    assert min(banks) > water - 0.3


def lift(obj):
    obj.location.z = 1


def stretch(obj):
    obj.scale.z = 1.5


def shift_and_turn(obj):
    obj.location, obj.rotation_euler.z, obj.scale = (4, -3, 0.5), 0.2, (1.1, 1.1, 1)


def displace(obj):
    texture = bpy.data.textures.new("Bumps", "CLOUDS")
    texture.noise_scale, modifier = 4, obj.modifiers.new("Bumps", "DISPLACE")
    modifier.texture, modifier.strength = texture, 0.4
    obj.modifiers.new("Fine", "SUBSURF").levels = 1


def weigh(obj):
    obj.vertex_groups.new(name="Moss").add([3, 4], 0.5, "REPLACE")
    obj.modifiers.new("Normals", "WEIGHTED_NORMAL")


def unwrap(obj):
    select(obj)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.cube_project()
    bpy.ops.object.mode_set(mode="OBJECT")


def key_a_shape(obj):
    obj.shape_key_add()
    key = obj.shape_key_add()
    key.value, key.data[70].co.z = 1, key.data[70].co.z + 3


def apply_a_scale(obj):
    obj.scale.z = 1.3
    select(obj)
    bpy.ops.object.transform_apply()


EDITS = (lift, stretch, shift_and_turn, displace, weigh, unwrap, key_a_shape, apply_a_scale)


@pytest.mark.parametrize("edit", [*EDITS, lambda obj: bump(obj, (-14, -14))])
def test_edited_land_never_drifts_and_the_seed_and_the_pond_still_act(edit):
    scene = land(by=grown)
    terrain = part("terrain")
    edit(terrain)
    edited = world_points(terrain)
    glade.rebuild(scene)
    if edit is not shift_and_turn:  # Whose pond is dug again, where the water is.
        assert world_points(terrain) == pytest.approx(edited, abs=1e-5)
    assert_all_stands(scene)
    before = shapes(scene)
    assert glade.rebuild(scene) == []
    for light in (3.0, 4.0):
        scene.glade.fairy.light = light
        bpy.ops.glade.rebuild()
    assert shapes(scene) == before

    layers = [layer.name for layer in (*terrain.data.uv_layers, *terrain.vertex_groups)]
    was = part("pond").location.copy()
    part("pond").location.xy = 10, -12
    change(scene, seed=2, terrain__relief=1.0)
    assert_all_stands(scene)
    assert_pond_lies_in_a_basin(scene)
    assert drawn_height(scene, *was.xy) > drawn_height(scene, 10, -12) + 0.3, "the old pit is gone"
    assert [layer.name for layer in (*terrain.data.uv_layers, *terrain.vertex_groups)] == layers


def test_sculpting_rides_on_every_seed_and_outlasts_another_resolution(tmp_path):
    scene = land(seed=2)
    plain = vertices(part("terrain"))
    change(scene, seed=1)
    offsets = bump(part("terrain"), (-14, -14))
    scene = reopened(tmp_path / "sculpted.blend")
    change(scene, seed=2)
    assert vertices(part("terrain")) - plain == pytest.approx(offsets, abs=1e-5)
    top = drawn_height(scene, -14, -14)
    for values in ({"terrain__resolution": 129}, {"terrain__size": 26.0}):
        change(scene, **values)
        assert len(vertices(part("terrain"))) == 129**2
        assert drawn_height(scene, -14, -14) == pytest.approx(top, abs=0.15)
    change(scene, terrain__resolution=17, terrain__enabled=False)
    change(scene, terrain__resolution=65, terrain__size=50.0, terrain__enabled=True)
    assert vertices(part("terrain")) - plain == pytest.approx(offsets, abs=1e-5)
    select(part("terrain"))
    bpy.ops.glade.reset_selected()
    assert np.array_equal(vertices(part("terrain")), plain)


@pytest.mark.quick
def test_both_brushes_add_up_also_on_land_that_was_moved():
    scene = land()
    terrain = part("terrain")
    terrain.location = 2, 1, 3
    bump(terrain, (-16, -15))
    glade.rebuild(scene)
    before = drawn_height(scene, -14, -14)
    stroke((-14, -14, before), layer="terrain", sculpt="raise", radius=5, falloff=0)
    assert drawn_height(scene, -14, -14) == pytest.approx(before + 0.35, abs=0.02)
    assert_all_stands(scene)


def test_applying_a_transform_changes_nothing_now_or_at_another_seed():
    scene = land(terrain__resolution=33)
    terrain = part("terrain")
    shift_and_turn(terrain)
    bump(terrain, (-14, -14))
    expected = []
    for seed in (2, 1):
        change(scene, seed=seed)
        expected.append(world_points(terrain))
    select(terrain)
    bpy.ops.object.transform_apply()
    for seed in (1, 2):
        change(scene, seed=seed)
        assert world_points(terrain) == pytest.approx(expected.pop(), abs=1e-3)
    assert_all_stands(scene)


def test_a_rebuild_waits_for_sculpt_mode():
    scene = land()
    terrain, before = part("terrain"), vertices(part("terrain"))
    select(terrain)
    bpy.ops.object.mode_set(mode="SCULPT")
    change(scene, seed=2)
    assert np.array_equal(vertices(terrain), before)
    bpy.ops.object.mode_set(mode="OBJECT")
    assert "terrain" in glade.rebuild(scene)
    assert glade.edited_parts(scene) == ([], [])
    assert_all_stands(scene)


@pytest.mark.parametrize("edit", [lift, shift_and_turn, lambda obj: bump(obj, (25, 0))])
def test_the_hills_bend_to_meet_the_square(edit):
    scene = land(terrain__resolution=17, by=grown)
    terrain = part("terrain")
    is_edge = np.abs(vertices(terrain)[:, :2]).max(axis=1) > 24.9
    edit(terrain)
    glade.rebuild(scene)
    hills = world_points(part("hills"))
    hills = hills[np.abs(hills).max(axis=1) < 45]
    gaps = np.linalg.norm(world_points(terrain)[is_edge, None] - hills, axis=-1).min(axis=1)
    assert gaps.max() < 3e-3
    assert part("hills").data not in glade.edited_parts(scene)[0]


@pytest.mark.every_blender
def test_land_with_uvs_keeps_its_grid():
    scene = land(terrain__resolution=17)
    terrain = part("terrain")
    unwrap(terrain)
    uvs = read_values(terrain.data.uv_layers[0].uv, "vector", 2)
    change(scene, terrain__resolution=33, terrain__size=60.0, seed=3)
    assert np.array_equal(read_values(terrain.data.uv_layers[0].uv, "vector", 2), uvs)
    assert vertices(terrain)[:, 0].max() == 30
    assert_all_stands(scene)
    terrain.data.uv_layers.remove(terrain.data.uv_layers[0])
    glade.rebuild(scene)
    assert len(vertices(terrain)) == 33**2


def test_remeshed_land_is_the_artists_own_ground():
    scene = land(terrain__resolution=33)
    terrain, shape = part("terrain"), bmesh.new()
    shape.from_mesh(terrain.data)
    bmesh.ops.poke(shape, faces=shape.faces, offset=0.1)
    shape.to_mesh(terrain.data)
    own = vertices(terrain)
    change(scene, seed=2, terrain__relief=4.0)
    assert np.array_equal(vertices(terrain), own)
    assert_all_stands(scene)
    assert part("pond").location.z > drawn_height(scene, *part("pond").location.xy)
    with pytest.raises(RuntimeError, match="remeshed"):
        stroke((0, 0, 0), layer="terrain")


def test_a_change_to_a_lattice_is_seen():
    scene = land()
    cage = bpy.data.objects.new("Cage", bpy.data.lattices.new("Cage"))
    scene.collection.objects.link(cage)
    cage.scale = 60, 60, 20
    part("terrain").modifiers.new("Bend", "LATTICE").object = cage
    glade.rebuild(scene)
    before = evaluated(part("tree/great")).location.z
    for point in cage.data.points:
        point.co_deform.z += 0.1
    assert glade.is_due(scene)
    glade.rebuild(scene)
    assert part("tree/great").location.z > before + 1
    assert_all_stands(scene)
