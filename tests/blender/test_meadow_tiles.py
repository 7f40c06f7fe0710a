"""A drawn feature changes the meadow only where it lies, and an edited tile keeps its ground."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, drawn, roots, within  # noqa: F401
from glades import change, only, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points

MEADOW = {"grass__blades": 60_001, "flowers__count": 900, "trees__leaf_density": 0.1}


def tiles(scene, *roles):
    shown = drawn(scene)
    return [obj for role in roles for obj in with_role(scene, role) if obj.name in shown]


def flat(tile):
    return read_points(tile.data).positions[:, :2]


def plants(scene):
    """By tile, a row for each source point with all that it holds."""
    found = {t["glade_key"]: read_points(t.data) for t in tiles(scene, "grass", "flowers")}
    names = ("height", "width", "blades", "id", "colour", "ground_normal", "tint", "size")
    return {
        key: np.column_stack([p.positions, *(p.attributes[n] for n in names if n in p.attributes)])
        for key, p in found.items()
    }


@pytest.mark.parametrize("compose", [False, True])
def test_moving_a_drawn_pond_changes_no_plant_and_no_tile_outside_its_bounds(compose):
    scene = only("terrain", "grass", "flowers", "trees", "pond", terrain__compose=compose, **MEADOW)
    undrawn = plants(scene)
    assert len(roots(scene)) == 60_001
    assert sum(len(flat(tile)) for tile in tiles(scene, "flowers")) == 900
    # The second place is a tree's, which the pond then takes away.
    trees = with_role(scene, "tree")
    places = [(8, -12), trees[0].location[:2] if trees else (-9, 5)]
    bpy.ops.glade.add_feature(
        kind="pond", points=[{"name": "", "location": (*places[0], 0), "pressure": 1}]
    )
    pond = bpy.context.object
    for place in places:
        pond.location.xy = place
        glade.rebuild(scene)
        assert not within(roots(scene), place, 2).any()
        now, untouched = plants(scene), 0
        for key in undrawn | now:
            rows = [found.get(key, np.empty((0, 2))) for found in (undrawn, now)]
            far = [each[np.abs(each[:, :2] - place).max(axis=1) > 11.5].tolist() for each in rows]
            assert far[0] == far[1], key
            untouched += rows[0].tolist() == rows[1].tolist()
        assert untouched > len(undrawn) / 3


def cut_down(tile, keep):
    shape = bmesh.new()
    shape.from_mesh(tile.data)
    bmesh.ops.delete(shape, geom=list(shape.verts)[keep:])
    shape.to_mesh(tile.data)


@pytest.mark.every_blender
def test_edited_and_deleted_tiles_keep_their_ground_whatever_the_split_becomes():
    scene = only("terrain", "grass", **MEADOW)
    by_depth = sorted(tiles(scene, "grass"), key=lambda t: (len(t["glade_key"]), -len(flat(t))))
    wide, small, gone = by_depth[0], by_depth[-1], by_depth[-2]
    assert len(wide["glade_key"]) < len(small["glade_key"])
    boxes = [(flat(t).min(axis=0), flat(t).max(axis=0)) for t in (wide, small, gone)]
    cut_down(wide, 3)
    cut_down(small, 5)
    bpy.data.objects.remove(gone)
    # Every tile is quartered, then none is, and then the widest has twice the side.
    for values in ({"grass__blades": 400_000}, {"grass__blades": 9000}, {"terrain__size": 150.0}):
        change(scene, **values)
        points = np.vstack([*map(flat, tiles(scene, "grass"))])
        counts = [((points >= low) & (points <= high)).all(axis=1).sum() for low, high in boxes]
        assert counts[:2] == [3, 5], values
        assert counts[2] == 0 or "terrain__size" in values
        assert within(points, (0, 0), 25).sum() > 300
    change(scene, grass__enabled=False)
    assert not tiles(scene, "grass")
