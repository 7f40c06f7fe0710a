"""Land that is too fine to export whole, and what is too large to export at all."""

import bmesh
import bpy
import numpy as np
import pytest
from exports import add_quad, exported, nearest, tiny
from glades import attribute, ground_height, with_role, world_points
from large_lands import wide_land
from mathutils import Vector
from played import Played
from played_land import land_triangles

from glade.glade_addon.errors import InputError
from glade.glade_addon.export import export_glade, limits
from glade.glade_addon.export.sampling import grids, inventory

SIDE = 129


@pytest.fixture
def scene(monkeypatch):
    monkeypatch.setattr(inventory, "MOST_UNMERGED", 5000)
    monkeypatch.setattr(grids, "MERGED_VERTICES", 2000)
    return tiny("terrain", terrain__resolution=SIDE)


def flat_areas(points, triangles):
    (ax, ay), (bx, by) = (
        (points[triangles[:, n]] - points[triangles[:, 0]])[:, :2].T for n in (1, 2)
    )
    return (ax * by - ay * bx) / 2


def check_height_map(scene, result, within):
    ground = result.index["ground"]
    heights = result.played.heights()
    xs, ys = np.linspace(ground["low"], ground["high"], len(heights)).T
    for row, column in np.random.default_rng(0).integers(2, len(heights) - 2, (9, 2)):
        expected = ground_height(scene, xs[column] + 1e-4, ys[row] + 2e-4)
        assert heights[row, column] == pytest.approx(expected, abs=within)


def test_a_fine_grid_is_merged_with_no_fold_or_gap_and_keeps_its_whole_height_map(scene, tmp_path):
    result = exported(scene, tmp_path)
    glb, (terrain,) = result.glb, with_role(scene, "terrain")
    whole = attribute(terrain, "position")
    rim = whole[np.abs(whole[:, :2]).max(axis=1) == whole[:, 0].max()]
    areas = []
    for node in (*glb.with_role("terrain"), *glb.with_role("hills")):
        points = glb.points(node)
        areas.append(flat_areas(points, *glb.triangles(node)))
        assert areas[-1].min() > 0
        assert nearest(rim, points)[1] < 1e-5
    assert len(areas[0]) < SIDE**2 / 2
    assert areas[0].sum() == pytest.approx(np.ptp(whole[:, 0]) ** 2)
    assert sum(map(np.sum, areas)) == pytest.approx(np.ptp(points[:, 0]) ** 2, rel=1e-4)
    assert result.index["ground"]["samples"] == SIDE
    check_height_map(scene, result, 1e-3)


@pytest.mark.parametrize("is_cut", [False, True], ids=["sculpted", "cut"])
def test_land_that_the_artist_edited_keeps_its_shape(scene, tmp_path, is_cut):
    with_role(scene, "hills")[0].hide_render = True
    mesh, shape = with_role(scene, "terrain")[0].data, bmesh.new()
    shape.from_mesh(mesh)
    for vertex in shape.verts:
        swell = max(1 - vertex.co.xy.length / 20, 0)
        vertex.co.x, vertex.co.z = vertex.co.x + swell, vertex.co.z + 3 * swell
    if is_cut:
        bmesh.ops.poke(shape, faces=shape.faces[:1])
    shape.to_mesh(mesh)
    bpy.context.view_layer.update()
    result = exported(scene, tmp_path)
    (triangles,) = result.glb.triangles(*result.glb.with_role("terrain"))
    assert (len(triangles) > 2 * (SIDE - 1) ** 2) == is_cut
    check_height_map(scene, result, 1e-3 if is_cut else 0.3)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MOST_TRIANGLES_IN_A_MESH", "'Quad' has 2 triangles"),
        ("MOST_TRIANGLES", "With 'Quad' the scene's meshes"),
        ("MOST_POSES", "Stop 'Quad' from moving"),
    ],
)
def test_what_would_exhaust_memory_is_refused_by_name(tmp_path, monkeypatch, limit, words):
    scene = tiny()
    add_quad(scene, "Quad").driver_add("location", 0).driver.expression = "frame"
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=words):
        exported(scene, tmp_path)
    assert not list(tmp_path.iterdir())


def cut_up(terrain):
    shape = bmesh.new()
    shape.from_mesh(terrain.data)
    bmesh.ops.poke(shape, faces=shape.faces[:1])
    shape.to_mesh(terrain.data)


EDITS = {
    "cut up": cut_up,
    "moved": lambda terrain: setattr(terrain.location, "z", 1),
    "flat shaded": lambda terrain: terrain.data.shade_flat(),
    "own material": lambda terrain: terrain.data.materials.__setitem__(
        0, bpy.data.materials.new("Mine")
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_land_that_is_the_artists_mesh_is_played_as_that_mesh(tmp_path, edit):
    scene = tiny("terrain", terrain__resolution=17)
    (terrain,), with_role(scene, "hills")[0].hide_render = with_role(scene, "terrain"), True
    EDITS[edit](terrain)
    export_glade(scene, tmp_path, targets=["player"])
    played = Played(tmp_path)
    assert played.index["land"] is None
    points = played.object_points(*played.with_role("objects", "terrain"), 1)
    assert nearest(world_points(terrain), points)[1] < 1e-3


def test_sculpted_land_is_played_as_patches_with_every_vertex_in_its_place(tmp_path):
    scene = tiny("terrain", terrain__resolution=17)
    (terrain,), with_role(scene, "hills")[0].hide_render = with_role(scene, "terrain"), True
    terrain.data.vertices[140].co += Vector((0.7, -0.4, 2))
    terrain.data.update()
    export_glade(scene, tmp_path, targets=["player"])
    points = land_triangles(Played(tmp_path), (0, 0, 5))[..., :3].reshape(-1, 3)
    assert nearest(world_points(terrain), np.unique(points, axis=0))[1] < 1e-3


def test_split_cells_stay_whole_when_a_grid_is_merged(tmp_path, monkeypatch):
    monkeypatch.setattr(inventory, "MOST_UNMERGED", 5000)
    monkeypatch.setattr(grids, "MERGED_VERTICES", 300)
    scene = wide_land()
    scene.frame_end = 2
    for obj in scene.objects:
        obj.hide_render = obj.get("glade_role") != "terrain"
    result, whole = exported(scene, tmp_path), attribute(*with_role(scene, "terrain"), "position")
    (node,) = result.glb.with_role("terrain")
    points = result.glb.points(node)
    assert len(whole) - 41**2 < len(points) < len(whole)
    assert flat_areas(points, *result.glb.triangles(node)).sum() == pytest.approx(160**2)
    check_height_map(scene, result, 2e-3)
