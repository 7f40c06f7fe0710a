"""Paint on the artist's meshes keeps its place, whatever those meshes go through."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_plane,
    reopened,
    roots,
    select,
    stroke,
)
from glades import empty_scene, evaluated, with_role


def grass(scene):
    """After a rebuild, the foot of each blade that is drawn."""
    bpy.ops.glade.rebuild()
    return roots(scene)


def assert_same(found, expected):
    assert len(found) == len(expected) > 0
    assert np.sort(found, axis=0) == pytest.approx(np.sort(expected, axis=0), abs=1e-3)


def filled(floor):
    select(floor)
    bpy.context.scene.glade.brush.layer, bpy.context.scene.glade.brush.density = "grass", 30
    bpy.ops.glade.fill()
    return grass(bpy.context.scene)


def edit_east_half(floor, operator, **options):
    select(floor)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    for face in bmesh.from_edit_mesh(floor.data).faces:
        face.select = face.calc_center_median().x > 0
    operator(**options)
    bpy.ops.object.mode_set(mode="OBJECT")


@pytest.mark.parametrize("step", [(4, 0, 0), (0, 0, 0.6)])
def test_paint_on_faces_that_a_modifier_makes_is_hidden_without_them(step, tmp_path):
    scene, floor = empty_scene(), add_plane()
    array = floor.modifiers.new("Row", "ARRAY")
    array.count, array.use_relative_offset = 3, False
    array.use_constant_offset, array.constant_offset_displace = True, step
    before = filled(floor)
    array.show_viewport = False
    on_the_first = (np.abs(before).max(axis=1) < 2.15) & (before[:, 2] < 0.1)
    assert len(grass(scene)) == pytest.approx(on_the_first.sum(), rel=0.06)
    scene = reopened(tmp_path / "hidden.blend")
    scene.objects["Floor"].modifiers[0].show_viewport = True
    assert_same(grass(scene), before)


@pytest.mark.parametrize("kind", ["SUBSURF", "DECIMATE", "SOLIDIFY", "TRIANGULATE", "WAVE"])
def test_paint_follows_a_passing_modifier_and_comes_back_exactly(kind):
    scene, floor = empty_scene(), add_plane(cuts=8)
    for vertex in floor.data.vertices:
        vertex.co.z = 0.3 * np.sin(2 * vertex.co.x)
    before = filled(floor)
    modifier = floor.modifiers.new("Passing", kind)
    for name, value in {"ratio": 0.3, "thickness": -0.3, "time_offset": -5}.items():
        if hasattr(modifier, name):
            setattr(modifier, name, value)
    feet = grass(scene)
    assert len(feet) > 0.9 * len(before)
    gaps = [(evaluated(floor).closest_point_on_mesh(p)[1] - type(floor.location)(p)) for p in feet]
    assert np.percentile([gap.length for gap in gaps], 95) < 0.08
    floor.modifiers.clear()
    assert_same(grass(scene), before)


def test_paint_follows_its_faces_through_edits_and_applied_transforms():
    scene, floor = empty_scene(), add_plane(cuts=2, scale=(2, 1, 1))
    before = filled(floor)
    for vertex in floor.data.vertices:
        vertex.co += type(vertex.co)((5, 0, 3))
    floor.data.update()
    assert grass(scene).mean(axis=0) == pytest.approx(before.mean(axis=0) + (10, 0, 3), abs=0.02)
    moved = roots(scene)
    bpy.ops.object.transform_apply()
    edit_east_half(floor, bpy.ops.mesh.subdivide)
    assert_same(grass(scene), moved)


def test_paint_follows_a_floor_that_is_subdivided_and_lifted_at_once():
    scene, floor = empty_scene(), add_plane(cuts=2)
    before = filled(floor)
    edit_east_half(floor, bpy.ops.mesh.subdivide)
    for vertex in floor.data.vertices:
        vertex.co.z = 3
    assert_same(grass(scene), before + (0, 0, 3))


def test_paint_on_a_deforming_mesh_rests_as_on_the_first_frame():
    scene, floor = empty_scene(), add_plane()
    floor.shape_key_add()
    key = floor.shape_key_add()
    for point in key.data:
        point.co.z = 3
    for frame, key.value in ((1, 0), (20, 1)):
        key.keyframe_insert("value", frame=frame)
    scene.frame_set(1)
    before = filled(floor)
    scene.frame_set(20)
    assert_same(grass(scene), before)


@pytest.mark.quick
def test_paint_follows_a_lattice():
    scene, floor = empty_scene(), add_plane(cuts=4)
    cage = bpy.data.objects.new("Cage", bpy.data.lattices.new("Cage"))
    scene.collection.objects.link(cage)
    cage.scale, floor.modifiers.new("Bend", "LATTICE").object = (5, 5, 5), cage
    before = filled(floor)
    for point in cage.data.points:
        point.co_deform.z += 0.4
    assert grass(scene)[:, 2].mean() == pytest.approx(before[:, 2].mean() + 2, abs=0.01)


@pytest.mark.every_blender
@pytest.mark.parametrize("is_moved_at_once", [False, True])
def test_paint_goes_with_its_faces_through_separate_and_join(is_moved_at_once):
    scene, floor = empty_scene(), add_plane(cuts=4, location=(0, 0, 1))
    stroke((1, 0, 1), layer="flowers")
    before = filled(floor)
    edit_east_half(floor, bpy.ops.mesh.separate)
    piece = scene.objects["Floor.001"]
    if not is_moved_at_once:
        assert_same(grass(scene), before)
    piece.location.z += 3
    lifted = grass(scene)
    assert len(lifted) == len(before)
    assert set(
        (lifted[:, 2] > 2)[np.abs(lifted[:, 0]) > 0.15]
        == (lifted[:, 0] > 0)[np.abs(lifted[:, 0]) > 0.15]
    ) == {True}
    assert {patch.parent for patch in with_role(scene, "flowers")} == {piece}

    floor.location.y += 1
    expected = roots(scene)
    select(floor, piece, whole := add_box("Whole", location=(9, 9, 9), scale=(2, 3, 4)))
    bpy.ops.object.join()
    assert_same(roots(scene), expected)
    assert_same(grass(scene), expected)
    assert {patch.parent for patch in with_role(scene, "grass")} == {whole}
    whole.location.x += 1
    assert_same(grass(scene), expected + (1, 0, 0))


def test_a_planted_tree_stays_through_a_join():
    empty_scene()
    floor, whole = add_plane(location=(0, 0, 4)), add_box("Whole", location=(9, 9, 9))
    bpy.ops.glade.plant(location=(1, 1, 4))
    tree = bpy.context.active_object
    floor.location.x += 2
    select(floor, whole)
    bpy.ops.object.join()
    bpy.ops.glade.rebuild()
    assert tree.parent == whole
    assert evaluated(tree).matrix_world.translation[:] == pytest.approx((3, 1, 4), abs=1e-4)


def test_paint_on_deleted_faces_or_a_deleted_mesh_comes_back_with_them():
    scene, floor = empty_scene(), add_plane(cuts=4, location=(3, 0, 1))
    add_plane(location=(0, 9, 0))  # It has the same faces in its own space, but is no piece.
    before, whole = filled(floor), floor.data.copy()
    edit_east_half(floor, bpy.ops.mesh.delete, type="FACE")
    assert grass(scene)[:, :2].max() < 3.15
    floor.data = whole
    assert_same(grass(scene), before)
    bpy.ops.object.delete()
    assert not len(grass(scene))
    add_plane("Again", location=(3, 0, 1))
    assert_same(grass(scene), before)


def test_paint_that_was_moved_by_hand_stays_where_it_was_put():
    scene, floor = empty_scene(), add_plane()
    before = filled(floor)
    for patch in with_role(scene, "grass"):
        patch.location.z += 0.5
    floor.modifiers.new("Cut", "TRIANGULATE")
    assert_same(grass(scene), before + (0, 0, 0.5))
