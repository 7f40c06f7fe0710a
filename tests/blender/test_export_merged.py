"""Merged foliage in glade.glb: batches that share their data, and the layers' many copies."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from exports import exported, nearest, problems, tiny
from glades import with_role
from glb import z_up
from hypothesis import given
from hypothesis import strategies as st
from layering import copies, grow, layer

from glade.glade_addon.export import PROFILES
from glade.glade_addon.export.sampling.inventory import Placed
from glade.glade_addon.export.viewer import batches, still_foliage
from glade.glade_addon.export.viewer.likeness import groups
from glade.glade_addon.geometry.maths import unit

FLAT = {"sky.enabled": False, "terrain.resolution": 17}


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(batches, "TRIANGLES_IN_A_BATCH", 500)
    monkeypatch.setitem(PROFILES, "whole", replace(PROFILES["desktop"], batches=1))


def corners(glb, nodes, name):
    """A channel at each corner of each triangle that the nodes draw."""
    return np.vstack(
        [
            glb.attribute(node, name, at)[triangles]
            for node in nodes
            for at, triangles in enumerate(glb.triangles(node))
        ]
    )


def drawn(result, role, name="POSITION"):
    return corners(result.glb, [n for n in result.glb.with_role(role) if "mesh" in n], name)


@given(st.lists(st.tuples(st.floats(-3, 3), st.floats(0, 1)), min_size=1), st.integers(2, 5))
def test_each_plant_is_in_one_group_of_its_own_cell(plants, most):
    cells, rank = np.array(plants).T
    found = groups([cells], rank, most)
    assert sorted(np.concatenate([each.ravel() for each in found])) == [*range(len(plants))]
    assert all(len(each) <= most and np.ptp(cells[each], axis=0).max() <= 1 for each in found)


@pytest.mark.every_blender
def test_batches_have_every_blade_in_its_place_in_half_the_bytes(tmp_path, validate_glb):
    scene = tiny("terrain", "grass", terrain__resolution=17, grass__blades=20_000)
    ours, whole = (exported(scene, tmp_path / name, name) for name in ("desktop", "whole"))
    assert (len(ours.glb.with_role("grass")), len(whole.glb.with_role("grass"))) == (16, 1)
    assert ours.path.stat().st_size < 0.5 * whole.path.stat().st_size
    assert problems(validate_glb(ours.path)) == []

    orders = [np.lexsort(drawn(each, "grass").reshape(-1, 9).T) for each in (ours, whole)]

    def pair(name):
        return (drawn(r, "grass", name)[at] for r, at in zip((ours, whole), orders, strict=True))

    assert np.array_equal(*pair("POSITION"))
    assert np.multiply(*pair("NORMAL")).sum(axis=-1).min() > 0.97
    shade = np.subtract(*map(np.sqrt, pair("COLOR_0")))
    assert np.abs(shade).mean() < 0.01
    assert np.abs(shade.mean(axis=(0, 1))).max() < 0.002
    heights, exact = (wind[..., 0] for wind in pair("TEXCOORD_2"))
    assert np.allclose(heights, exact, rtol=0.17, atol=1e-3)

    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.import_scene.gltf(filepath=str(ours.path))
    faces = sum(len(obj.data.polygons) for obj in bpy.data.objects if obj.type == "MESH")
    assert faces == ours.index["glb"]["triangles"]


def test_flowers_in_batches_keep_their_colours_and_the_season(tmp_path):
    values = {"terrain__resolution": 17, "flowers__count": 400, "season__month": 9.7}
    scene = tiny("terrain", "flowers", "season", **values)
    ours, whole = (exported(scene, tmp_path / name, name) for name in ("desktop", "whole"))
    assert len(ours.glb.with_role("flowers")) > 2 * len(whole.glb.with_role("flowers"))
    places, exact = (drawn(each, "flowers").mean(axis=1) for each in (ours, whole))
    assert len(places) == len(exact)
    assert nearest(places[::7], exact)[1] < 0.3
    colours = (np.sort(drawn(e, "flowers", "COLOR_0").mean(axis=1), axis=0) for e in (ours, whole))
    assert np.abs(np.subtract(*colours)).mean() < 0.005


def test_far_trees_in_batches_stand_in_their_places_with_true_face_normals(tmp_path):
    result = exported(tiny("trees", trees__far_woods=60), tmp_path)
    glb, (woods,) = result.glb, result.glb.with_role("woods")
    parts = glb.primitives(woods)
    assert len({part["attributes"]["NORMAL"] for part in parts}) < len(parts) / 2
    tables = [t for t in result.played.with_role("scatters", "woods") if t["counted_as"]]
    feet = np.vstack([*map(result.played.origins, tables)])
    assert len(feet) == result.index["glb"]["far_trees"] == 60
    assert nearest(feet, z_up(drawn(result, "woods").reshape(-1, 3)))[1] < 1.5
    at = max(at for at, part in enumerate(parts) if "TEXCOORD_3" in part["attributes"])
    triangles = glb.triangles(woods)[at]
    a, b, c = glb.attribute(woods, "POSITION", at)[triangles.T]
    folded = glb.attribute(woods, "TEXCOORD_3", at)[triangles[:, 0]] * 2 - 1
    z = 1 - abs(folded).sum(1, keepdims=True)
    decoded = unit(np.hstack([folded + np.copysign(1, folded) * z.clip(None, 0), z]))
    assert abs((decoded * unit(np.cross(b - a, c - a))).sum(1)).min() > 0.99


def test_many_copies_are_merged_and_few_are_nodes(tmp_path, monkeypatch, validate_glb):
    monkeypatch.setattr(still_foliage, "MOST_NODES", 20)
    layers = [("bluebell", 0.5), ("rock", 0.003), ("pebbles", 0.02), ("bush", 0.01)]
    scene = grow(*(layer(*each) for each in layers), values=FLAT)
    scene.frame_end, made, make = 2, [], Placed.__init__
    monkeypatch.setattr(Placed, "__init__", lambda *a, **k: made.append(make(*a, **k)))
    result = exported(scene, tmp_path)
    glb, counts = result.glb, result.index["glb"]
    bluebells, rocks, pebbles, bushes = (copies(name.title()) for name, _ in layers)
    assert len(rocks) < 20 < min(len(pebbles), len(bushes))
    assert counts["layer_props"] == len(bluebells) + len(rocks) + len(pebbles)
    assert counts["near_plants"] == result.index["counts"]["bushes"] == len(bushes)
    assert len(made) < len(bluebells) / 3, "there is no Python object for each copy"

    assert len(glb.children(glb.named("Rock"))) == len(rocks)
    assert glb.named("Bluebell") is glb.named("Pebbles") is glb.named("Bush") is None
    assert counts["draw_calls"] < len(bluebells) / 10
    tiles = [node for node in glb.nodes if node["name"].startswith("Layers ")]
    assert max(np.ptp(corners(glb, [tile], "POSITION")[..., 0]) for tile in tiles) < 30
    points = z_up(corners(glb, tiles, "POSITION")[:, 0])
    feet = np.vstack([bluebells, pebbles])[:, :3, 3]
    assert max(nearest(feet, points)[1], nearest(points[::50], feet)[1]) < 1
    crowns = z_up(corners(glb, [glb.named("Trees")], "POSITION")[::20, 0])
    assert nearest(bushes[:, :3, 3], crowns)[1] < 1
    assert problems(validate_glb(result.path)) == []


def test_the_copies_of_a_layer_that_moves_move_with_it(tmp_path):
    scene = grow(layer("rock", 0.003), values=FLAT)
    (rocks,), scene.frame_end = with_role(scene, "layer"), 3
    for frame in (1, 3):
        rocks.location.z = frame
        rocks.keyframe_insert("location", frame=frame)
    result = exported(scene, tmp_path)
    scene.frame_set(3)
    result.glb.play(result.played.time_of(3))
    nodes, feet = result.glb.children(result.glb.named(rocks.name)), copies("Rock")[:, :3, 3]
    assert len(nodes) == len(feet) > 3
    assert nearest(feet, [z_up(node["world"][:3, 3]) for node in nodes])[1] < 1e-3
