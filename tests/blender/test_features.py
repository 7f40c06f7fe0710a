"""Paths and ponds, drawn and composed, as an artist moves, scales, copies and deletes them."""

import bpy
import numpy as np
import pytest
from artist import _registered, reopened, roots, stroke  # noqa: F401
from drawing import blank, draw, draw_pond, duplicate, waters
from glades import attribute, change, ground_height, grow, with_key, with_role

from glade.glade_addon import scene as glade


def is_path(scene, x, y):
    (terrain,) = with_role(scene, "terrain")
    nearest = np.hypot(*(attribute(terrain, "position")[:, :2] - (x, y)).T).argmin()
    # The land draws the composed path, and each drawn one has a mesh.
    sheets = (attribute(obj, "position")[:, :2] for obj in with_role(scene, "dirt"))
    is_drawn = any(np.hypot(*(points - (x, y)).T).min() < 0.25 for points in sheets)
    return is_drawn or attribute(terrain, "path")[nearest] > 0.5


def depth_at(scene, x, y):
    level = min(waters(scene), key=lambda row: np.hypot(row[0] - x, row[1] - y))[2]
    return level - ground_height(scene, x, y)


def small_clearing(**values):
    off = {f"{name}__enabled": False for name in ("fairy", "dragon", "butterflies", "snake")}
    return grow(terrain__resolution=129, trees__leaf_density=0.1, **off | values)


def test_blank_is_flat_grass_under_a_sky():
    scene = blank()
    assert not attribute(with_role(scene, "terrain")[0], "position")[:, 2].any()
    assert len(roots(scene)) == 20_000
    roles = {obj.get("glade_role") for obj in scene.objects}
    assert roles.isdisjoint({"tree", "bush", "pond", "path", "dressing", "woods", "flowers"})
    assert scene.camera
    assert scene.world


@pytest.mark.every_blender
def test_ponds_have_their_own_outlines_and_levels_and_paths_are_level_across():
    scene = blank(terrain__landform="clearing", terrain__relief=6.0, terrain__resolution=201)
    draw_pond((-2, 0))
    draw("pond", [(14, 14), (26, 14), (26, 18), (18, 18), (18, 26), (14, 26)])
    path = draw("path", [(-25, -20), (0, -18), (25, -22)])
    low, high = waters(scene)
    assert high[2] > low[2] + 1
    assert min(depth_at(scene, *wet) for wet in ((-2, 0), (23, 16), (16, 23))) > 0.5
    assert depth_at(scene, 22, 22) < -0.1
    assert (is_path(scene, 0, -18), is_path(scene, 0, -16)) == (True, False)
    (terrain,) = with_role(scene, "terrain")
    worn = attribute(terrain, "position")[attribute(terrain, "path") > 0.5]
    assert np.ptp(worn, axis=0)[:2] == pytest.approx((50, 4.5), abs=1.5), "engines get it as a mask"
    assert ground_height(scene, 0, -18.5) == pytest.approx(ground_height(scene, 0, -17.5), abs=0.04)
    middle = path.matrix_world @ path.data.splines[0].bezier_points[1].co
    assert middle.z == pytest.approx(ground_height(scene, 0, -18), abs=0.01)
    assert np.hypot(*(roots(scene)[:, :2] - (-2, 0)).T).min() > 3
    assert glade.rebuild(scene) == []


@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize(
    "is_composed", [pytest.param(False, marks=pytest.mark.every_blender), True]
)
def test_a_duplicate_digs_another_pond_and_scaling_enlarges_it(is_composed, linked, tmp_path):
    scene = small_clearing(terrain__size=70.0) if is_composed else blank()
    pond = with_key(scene.objects, "pond") if is_composed else draw_pond((4, -3))
    (first,) = waters(scene)
    copy = duplicate(pond, (-22, 0), linked)
    glade.rebuild(scene)
    second, unmoved = waters(scene)
    assert unmoved == pytest.approx(first)
    assert depth_at(scene, *second[:2]) > 0.7
    assert len(with_role(scene, "reeds")) == 2

    for handle, (x, y, *_) in ((copy, second), (pond, first)):
        assert depth_at(scene, x, y - 5.5) < 0
        handle.scale = 2, 2, 2
        glade.rebuild(scene)
        assert depth_at(scene, x, y - 5.5) > 0.2
    assert all(row[3] > 3 * first[3] for row in waters(scene))

    before, names = waters(scene), (pond.name, copy.name)
    scene = reopened(tmp_path / "ponds.blend")
    assert glade.rebuild(scene) == []
    assert waters(scene) == before
    bpy.data.batch_remove([scene.objects[name] for name in names])
    glade.rebuild(scene)
    assert waters(scene) + with_role(scene, "reeds") + with_role(scene, "mirror") == []
    assert all(ground_height(scene, x, y) > level - 0.4 for x, y, level, _ in before)


def test_applying_a_ponds_scale_leaves_its_basin():
    scene = small_clearing()
    pond = with_key(scene.objects, "pond")
    x, y, _ = pond.location
    pond.scale = 1.6, 1.6, 1
    glade.rebuild(scene)
    heights = [ground_height(scene, x + step, y) for step in range(9)]
    with bpy.context.temp_override(selected_editable_objects=[pond]):
        bpy.ops.object.transform_apply(location=False, rotation=False)
    glade.rebuild(scene)
    assert [ground_height(scene, x + step, y) for step in range(9)] == pytest.approx(
        heights, abs=1e-3
    )


def test_the_composed_path_is_a_curve_that_reroutes_the_path():
    scene = small_clearing(trees__count=12)
    path = with_key(scene.objects, "path")
    assert glade.edited_parts(scene) == ([], [])
    point = path.data.splines[0].bezier_points[2]
    x, y, _ = point.co
    trees = {tree.name: tree.location[:2] for tree in with_role(scene, "tree")}
    assert (is_path(scene, x, y), is_path(scene, x - 7, y)) == (True, False)
    for place in (point.co, point.handle_left, point.handle_right):
        place.x -= 7
    assert glade.is_due(scene)
    glade.rebuild(scene)
    assert (is_path(scene, x, y), is_path(scene, x - 7, y)) == (False, True)
    assert {
        tree.name: tree.location[:2] for tree in with_role(scene, "tree")
    }.items() <= trees.items()
    change(scene, seed=9)
    assert is_path(scene, x - 7, y)
    change(scene, seed=1, terrain__path_width=0.0)
    assert not is_path(scene, x - 7, y)
    change(scene, terrain__path_width=1.3)
    glade.reset(scene, [path, path.data])
    assert (is_path(scene, x, y), is_path(scene, x - 7, y)) == (True, False)
    duplicate(path, (-7, 0))
    bpy.data.objects.remove(path)
    glade.rebuild(scene)
    assert (is_path(scene, x, y), is_path(scene, x - 7, y)) == (False, True)


def test_a_moved_composed_path_still_follows_the_seed():
    scene = small_clearing()
    path = with_key(scene.objects, "path")
    path.location.x = -6
    change(scene, seed=2)
    x, y, _ = path.data.splines[0].bezier_points[2].co
    assert (is_path(scene, x, y), is_path(scene, x - 6, y)) == (False, True)
    assert glade.rebuild(scene) == []


def test_a_drawn_pond_clears_trees_and_paint_and_gives_them_back():
    scene = small_clearing()
    x, y, _ = with_key(scene.objects, "tree/frame").location
    stroke((x + 2, y, ground_height(scene, x + 2, y)))
    trees, painted = len(with_role(scene, "tree")), len(roots(scene, painted=True))
    assert painted
    pond = draw_pond((x, y), 4)
    assert (len(with_role(scene, "tree")), len(roots(scene, painted=True))) == (trees - 1, 0)
    bpy.data.objects.remove(pond)
    glade.rebuild(scene)
    assert (len(with_role(scene, "tree")), len(roots(scene, painted=True))) == (trees, painted)
