"""Buildings, as an artist places, moves, copies and deletes them."""

import bpy
import numpy as np
import pytest
from artist import _registered, reopened, roots  # noqa: F401
from drawing import blank, differences_from_fresh, draw, draw_pond, duplicate
from exports import exported, nearest
from glades import (
    change,
    evaluated,
    ground_height,
    only,
    with_key,
    with_role,
    world_points,
)
from mathutils import Vector

from glade.glade_addon import scene as glade
from glade.glade_addon.rebuild.placement import standing_trees
from glade.glade_addon.scene.glade import open_build
from glade.glade_addon.scene.lists import whole_recipe
from glade.glade_addon.systems.terrain.ground import ground_of

KINDS = ("home", "circle", "windmill", "cottage", "water_mill", "jetty")


def hillside():
    return blank(terrain__landform="clearing", terrain__relief=6.0, grass__blades=3000)


def front(obj):
    bpy.context.view_layer.update()
    return np.array((obj.matrix_world.to_3x3() @ Vector((0, -1, 0))).normalized().xy)


def unevenness(scene, obj):
    around = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)]) + obj.location.xy
    return np.ptp([ground_height(scene, *point) for point in around])


def test_every_kind_is_its_own_handle_and_comes_back_from_a_saved_recipe():
    scene = hillside()
    draw("path", [(-25, 0), (25, 0)])
    draw_pond((22, -16))
    placed = [draw(kind, [(9 * n - 23, 9 if n < 5 else -9)]) for n, kind in enumerate(KINDS)]
    for kind, obj in zip(KINDS, placed, strict=True):
        assert with_role(scene, kind) == [obj]
        assert len(obj.data.polygons) > 300
        assert all(part.hide_select for part in obj.children_recursive)
        assert obj.location.z == pytest.approx(ground_height(scene, *obj.location.xy), abs=0.02)
        assert front(obj) == pytest.approx((0, -1), abs=0.05)
        assert np.hypot(*(roots(scene)[:, :2] - obj.location.xy).T).min() > 0.6
        obj.rotation_euler.z, obj.scale = 0.3, (1.2, 1.2, 1.4)
    assert len(standing_trees(scene)[0]) == 4
    glade.rebuild(scene)
    assert glade.rebuild(scene) == []
    assert not differences_from_fresh(scene)

    (runes,), (sails,) = with_role(scene, "runes"), with_role(scene, "sails")
    before = runes.rotation_euler.z, sails.rotation_euler.y
    scene.frame_set(12)
    assert runes.rotation_euler.z > before[0]
    assert sails.rotation_euler.y < before[1]
    lamps = [lamp.data for lamp in with_role(scene, "lamp")]
    for hour, is_lit in ((12, False), (23, True)):
        change(scene, sky__hour=hour)
        assert [evaluated(lamp).energy > 1 for lamp in lamps] == [is_lit] * 6


@pytest.mark.every_blender
@pytest.mark.parametrize("linked", [False, True])
def test_blenders_own_tools_move_turn_copy_and_delete_a_building(linked, tmp_path):
    scene = hillside()
    draw("path", [(0, -25), (0, 25)])
    counts = len(scene.objects), len(bpy.data.meshes), len(bpy.data.lights)
    first = draw("cottage", [(-12, 14)])
    assert front(first) == pytest.approx((1, 0), abs=0.01)
    first.name, first.location.y, first.rotation_euler.z = "Mine", 18, np.pi / 2
    bpy.ops.object.duplicate(linked=linked)
    second = bpy.context.active_object
    second.location.x, second.rotation_euler.z = 17, 0
    assert unevenness(scene, second) > 0.1
    glade.rebuild(scene)
    assert (*front(first), *front(second)) == pytest.approx((0, 1, -1, 0), abs=0.01)
    assert max(unevenness(scene, each) for each in (first, second)) < 0.01
    assert first.data != second.data
    assert not differences_from_fresh(scene)

    scene = reopened(tmp_path / "cottages.blend")
    assert glade.rebuild(scene) == []
    for obj in with_role(scene, "cottage"):
        assert [part["glade_role"] for part in obj.children_recursive] == ["building", "lamp"]
        obj.select_set(True)
    bpy.ops.object.delete()
    glade.rebuild(scene)
    assert len(scene.objects) == counts[0]
    assert (sum(mesh.users > 0 for mesh in bpy.data.meshes), len(bpy.data.lights)) == counts[1:]


def test_an_edited_or_applied_building_keeps_its_mesh_and_its_place():
    scene = blank(grass__blades=0)
    draw("path", [(0, -25), (0, 25)])
    first = draw("windmill", [(-12, 0)])
    first.data.vertices[0].co.z += 0.5
    edited = first.data.vertices[0].co.z
    second = duplicate(first, (0, 15))
    glade.rebuild(scene)
    assert [each.data.vertices[0].co.z for each in (first, second)] == [edited] * 2

    def state():
        parts = (first, *with_role(scene, "sails"))
        return np.vstack([world_points(obj) for obj in parts])

    first.rotation_euler.z, first.scale = 0.5, (1.5,) * 3
    glade.rebuild(scene)
    before = state()
    bpy.ops.object.transform_apply()
    glade.rebuild(scene)
    assert state() == pytest.approx(before, abs=0.02)


@pytest.mark.parametrize("kind", KINDS[:3])
def test_a_duplicate_of_a_composed_landmark_is_a_building_with_a_pad(kind):
    land = {"terrain__resolution": 129, "terrain__relief": 6.0}
    scene = only("terrain", "magic", "windmill", magic__circle=True, **land)
    original = with_key(scene.objects, kind)
    before, copy = world_points(original), duplicate(original, (0, 0))
    copy.location.xy = -20, 18
    assert unevenness(scene, copy) > 0.1
    glade.rebuild(scene)
    assert unevenness(scene, copy) < 0.03
    assert front(copy) == pytest.approx(front(original))
    assert len(copy.children_recursive) == len(original.children_recursive) + 1
    assert np.array_equal(world_points(original), before)
    assert [each.kind for each in whole_recipe(scene, glade.find_root(scene)).features] == [kind]


def test_sails_that_were_duplicated_with_their_windmill_are_not_doubled():
    scene = only("terrain", "windmill", terrain__resolution=65)
    original = with_key(scene.objects, "windmill")
    for obj in scene.objects:
        obj.select_set(obj == original or obj in original.children_recursive)
    bpy.context.view_layer.objects.active = original
    bpy.ops.object.duplicate()
    (copy := bpy.context.active_object).location.xy = 9, 9
    glade.rebuild(scene)
    assert sum(part.type == "MESH" for part in copy.children_recursive) == 1


@pytest.mark.parametrize("side", [-1, 1])
def test_a_wheel_dips_in_the_stream_and_turns_with_it_also_in_an_export(side, tmp_path):
    scene = blank(grass__blades=0, timeline__looping=True, timeline__loop=8.0)
    scene.frame_end = 8
    draw("water_mill", [(0, 5 * side)])
    (wheel,) = with_role(scene, "wheel")

    def at(frame):
        scene.frame_set(frame)
        return world_points(wheel)

    assert np.array_equal(at(1), at(5))
    stream = draw("stream", [(-20, 0), (20, 0)])
    (water,) = glade_ground(scene).of_kind("stream")
    start = at(1)
    lowest = start[:, 2].argmin()
    place = start[None, lowest, :2]
    assert abs(place[0, 1]) < 1.2
    assert 0.1 < water.profile.at(place)[0] - start[lowest, 2] < 0.5
    assert (at(3) - start)[lowest, :2] @ water.profile.flow(place)[0] > 0.01
    assert at(1 + 8 * scene.render.fps) == pytest.approx(start, abs=1e-3)
    if side > 0:
        played = exported(scene, tmp_path).played
        (entry,) = played.with_role("objects", "wheel")
        assert nearest(played.object_points(entry, 7)[::9], at(7))[1] < 0.01
        assert played.with_role("objects", "water_mill")
    bpy.data.objects.remove(stream)
    glade.rebuild(scene)
    assert np.array_equal(at(1), at(5))


def glade_ground(scene):
    return ground_of(open_build(scene))
