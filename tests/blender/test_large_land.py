"""Land whose cells are split along its features."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered  # noqa: F401
from glades import change, look_from, with_role
from large_lands import WIDE, as_rows, land_points, move_brook, wide_land
from layering import grow, layer, under
from played import Played

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_values
from glade.glade_addon.export import export_glade
from glade.glade_addon.place.land import resolution_of, split_of
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.rebuild.root import BUILD_SETTINGS
from glade.glade_addon.recipe import load_recipe
from glade.glade_addon.systems.build import Build
from glade.glade_addon.systems.terrain.ground import ground_of


def ground_in(scene):
    root = glade.find_root(scene)
    return ground_of(Build(scene, root, glade.read_recipe(root)))


def open_edges(scene):
    """The middle of each edge that has one face, once the square and the hills are joined."""
    shape = bmesh.new()
    for land in with_role(scene, "terrain") + with_role(scene, "hills"):
        shape.from_mesh(land.data)
    bmesh.ops.remove_doubles(shape, verts=[v for v in shape.verts if v.is_boundary], dist=1e-4)
    return np.array([(e.verts[0].co + e.verts[1].co) / 2 for e in shape.edges if e.is_boundary])


@pytest.mark.parametrize(
    ("size", "grid"),
    [
        (50, (257, 1)),
        (128, (257, 1)),
        (256, (257, 1)),
        (300, (257, 4)),
        (1000, (257, 8)),
        (4000, (1025, 8)),
    ],
)
def test_the_size_alone_chooses_the_grid(size, grid):
    assert (resolution_of(Terrain(size=size)), split_of(Terrain(size=size))) == grid
    assert split_of(Terrain(size=size, refine=False)) == 1


@pytest.mark.every_blender
def test_features_have_their_shape_and_the_land_is_fine_only_along_them():
    scene = wide_land()
    ground, points = ground_in(scene), land_points(scene)
    assert 41**2 * 4 < len(points) < 321**2 / 3
    assert np.abs(open_edges(scene)[:, :2]).max(axis=1).min() > 800

    spots = np.random.default_rng(0).uniform(-79, 79, (1500, 2))
    heights = under(scene, spots)[0]
    assert np.abs(ground.heights_at(spots) - heights).max() < 2e-3
    shaded = read_values(with_role(scene, "terrain")[0].data.vertex_normals, "vector", 3)
    assert np.quantile((ground.normals_at(points[:, :2]) * shaded).sum(axis=1), 0.2) > 0.999
    assert np.abs(ground.faces(spots)[0] - ground.floor(spots)).max() < 1e-4

    (stream,), (path,) = ground.of_kind("stream"), ground.of_kind("path")
    middles = stream.shape.place(0, np.linspace(5, 40, 30))[:, :2]
    levels = ground.water_at(middles)
    assert (levels - under(scene, middles)[0]).min() > 0.05
    for side in (-1.6, 1.6):
        assert np.median(under(scene, middles + (side, 0))[0] - levels) > 0.1
    middles, ahead = (path.shape.place(0, np.linspace(25, 120, 30) + n)[:, :2] for n in (0, 0.5))
    across = (ahead - middles)[:, ::-1] * (1, -1)
    left, right = (under(scene, middles + side * across)[0] for side in (-1, 1))
    assert np.abs(left - right).max() < 0.08


def test_moving_a_feature_changes_only_the_land_near_it_and_leaves_no_trace():
    scene = wide_land()
    before = as_rows(land_points(scene))
    move_brook(9)
    glade.rebuild(scene)
    changed = np.array([*before ^ as_rows(land_points(scene))])
    assert len(changed) > 1000
    assert (changed[:, :2].min(axis=0) > (28, 0)).all()
    move_brook(-9)
    glade.rebuild(scene)
    assert as_rows(land_points(scene)) == before


def test_sculpting_in_split_cells_outlasts_a_feature_that_goes_and_comes_back():
    scene = wide_land()
    mesh, points = with_role(scene, "terrain")[0].data, land_points(scene)
    points[:, 2] += np.maximum(2 - np.hypot(*(points[:, :2] - (37, 34)).T), 0)
    mesh.vertices.foreach_set("co", points.ravel())
    for east in (30, -30):
        move_brook(east)
        glade.rebuild(scene)
    assert np.abs(land_points(scene) - points).max() < 1e-4


def test_land_that_carries_the_artists_paint_keeps_its_vertices_and_is_still_dug():
    scene = wide_land()
    mesh, before = with_role(scene, "terrain")[0].data, land_points(scene)
    mesh.attributes.new("Mine", "FLOAT", "POINT").data[-1].value = 1
    move_brook(-40)
    glade.rebuild(scene)
    assert np.array_equal(land_points(scene)[:, :2], before[:, :2])
    assert mesh.attributes["Mine"].data[-1].value == 1
    ground = ground_in(scene)
    middles = ground.of_kind("stream")[0].shape.place(0, np.linspace(5, 40, 30))[:, :2]
    assert (under(scene, middles)[0] < ground.water_at(middles)).all()


def test_a_glade_and_a_recipe_from_before_keep_their_one_grid(tmp_path):
    scene = wide_land(terrain__refine=False)
    before = land_points(scene)
    assert len(before) == WIDE["terrain.resolution"] ** 2
    del glade.find_root(scene)[BUILD_SETTINGS]["terrain.refine"]
    change(scene, look__sand="#eeddaa")
    bpy.context.view_layer.update()
    assert np.array_equal(land_points(scene), before)
    (path := tmp_path / "old.toml").write_text("format = 1\n[terrain]\nsize = 300\n")
    assert not load_recipe(path)[Terrain].refine


@pytest.mark.every_blender
def test_trees_far_from_every_camera_are_light_in_blender_and_whole_in_an_export(tmp_path):
    values = {"terrain.size": 560, "timeline.cameras": False, "terrain.hills": 0}
    scene = grow(
        layer("conifer", 0.04, name="Firs", noise=[0.88, 1], noise_size=60), values=WIDE | values
    )
    (firs,) = with_role(scene, "layer")
    scene.frame_end = 2

    def light_and_whole():
        found = {True: set(), False: set()}
        for each in bpy.context.evaluated_depsgraph_get().object_instances:
            if each.is_instance and each.object.get("glade_role") == "trunk":
                found[each.object.name.startswith("Far")].add(each.matrix_world.translation[:2])
        return np.array([*found[True]]), np.array([*found[False]])

    light, whole = light_and_whole()
    assert len(light) + len(whole) == len(firs.data.vertices)
    assert np.hypot(*whole.T).max() < 141 < np.hypot(*light.T).min() + 2
    look_from(scene, (200, 200, 2), (0, 0, 0), 24)
    glade.rebuild(scene)
    assert np.hypot(*(light_and_whole()[0] - 200).T).min() > 110

    export_glade(scene, tmp_path, targets=["player"])
    played = Played(tmp_path)
    assert played.index["counts"]["trees"] == len(firs.data.vertices)
    assert not [entry for entry in played.index["scatters"] if entry["name"].startswith("Far")]
    # Where a runtime's trees end, the land has the height of their roof.
    rows = np.vstack([played.table(piece["table"]) for piece in played.pieces("land")])
    rows, trees = rows[np.abs(rows[:, :2]).max(axis=1) < 280], np.vstack([light, whole])
    gaps = np.array([np.hypot(*(trees - row[:2]).T).min() for row in rows[::20]])
    assert rows[::20][gaps < 3, 7].mean() > 2
    assert not rows[::20][gaps > 40, 7].any()
    assert played.index["land"]["woods"]["to"] < max(p["until"] for p in played.pieces("plants"))
