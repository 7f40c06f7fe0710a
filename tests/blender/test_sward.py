"""On a large land, Blender grows grass and flowers round every camera, within a budget."""

import bmesh
import bpy
import numpy as np
import pytest
from artist import (  # noqa: F401
    _no_traceback,
    _registered,
    add_box,
    add_collection,
    drawn,
    reopened,
    roots,
    stroke,
    within,
)
from drawing import differences_from_fresh, draw, draw_pond
from glades import change, look_from, only, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.keys import keyed_curves
from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.blender.tracks import push_down

# A tenth of a meadow's density, so that the tests are quick.
DENSITY = 20
LAND = {
    "terrain__landform": "flat",
    "terrain__compose": False,
    "terrain__size": 600.0,
    "timeline__cameras": False,
    "grass__density": float(DENSITY),
    "grass__budget": 200_000,
    "flowers__count": 500,
}


def meadow(*more, **values):
    return only("terrain", "grass", *more, **LAND | values)


def stand(scene, x, y, lens=35):
    return look_from(scene, (x, y, 1.7), (x + 10, y, 1.2), lens)


def tiles(scene, role="grass"):
    shown = drawn(scene)
    return [obj for obj in with_role(scene, role) if obj.name in shown]


def plants(scene, role="grass", attribute=None):
    """The place of each plant, or one of its attributes."""
    found = [read_points(obj.data) for obj in tiles(scene, role) if "glade_patch" not in obj]
    return np.concatenate([p.attributes[attribute] if attribute else p.positions for p in found])


def density(points, centre, radius=5):
    return within(points, centre, radius).sum() / (np.pi * radius**2)


def rows(points, centre, radius):
    return sorted(map(tuple, points[within(points, centre, radius)].tolist()))


@pytest.mark.quick
@pytest.mark.every_blender
def test_every_camera_has_the_density_and_a_larger_land_costs_nothing_more():
    scene, spots = meadow("flowers"), [(-230, 170), (190, -60), (0, 0)]
    cameras = [stand(scene, *spot) for spot in spots[:2]]
    assert glade.is_due(scene)
    glade.rebuild(scene)
    feet = roots(scene)
    assert [density(feet, spot) for spot in spots] == pytest.approx([DENSITY] * 3, rel=0.04)
    flowers = [density(plants(scene, "flowers"), spot, 19) for spot in spots]
    assert np.mean(flowers) == pytest.approx(500 / 2500, rel=0.3)
    scene.frame_set(30)
    assert glade.rebuild(scene) == []

    near = rows(plants(scene)[:, :2], spots[1], 20)
    change(scene, terrain__size=3000.0)
    assert len(plants(scene)) == pytest.approx(len(feet), rel=0.02)
    assert rows(plants(scene)[:, :2], spots[1], 20) == near

    # Beyond the square, too.
    change(scene, terrain__size=100.0, terrain__hills=0.0)
    cameras[0].location.xy = 20, 160
    glade.rebuild(scene)
    assert density(plants(scene), (20, 160)) == pytest.approx(DENSITY, rel=0.04)
    assert not within(plants(scene), spots[0], 70).any()


def test_past_the_budget_a_whole_flight_has_fewer_and_wider_blades():
    scene = meadow(grass__budget=1_000_000)
    camera = stand(scene, 0, 40)
    # The second key lies beyond the scene's last frame.
    for frame, x in ((1, -250), (scene.frame_end + 400, 250)):
        camera.location.x = x
        camera.keyframe_insert("location", frame=frame)
    stops, found = [(x, 40) for x in range(-250, 251, 25)], {}
    for budget in (1_000_000, 40_000):
        change(scene, grass__budget=budget)
        points, widths = plants(scene), plants(scene, attribute="width")
        assert len(points) <= budget
        densities = np.array([density(points, stop, 3) for stop in stops])
        assert densities.min() > 0.8 * densities.max()
        found[budget] = densities.mean(), widths[within(points, stops[3], 3)].mean()
    (full, narrow), (thin, wide) = found.values()
    assert full == pytest.approx(DENSITY, rel=0.04)
    assert thin < 0.5 * full
    assert wide / narrow == pytest.approx((full / thin) ** 0.6, rel=0.15)


def test_a_long_lens_and_the_viewports_focus_have_grass_where_they_look():
    scene = meadow()
    look_from(scene, (-250, 100, 12), (-100, 100, 0), lens=800)
    with_role(scene, "focus")[0].location.xy = 120, -200
    glade.rebuild(scene)
    points = plants(scene)
    assert density(points, (-100, 100), 3) > 0.7 * DENSITY
    assert density(points, (120, -200)) == pytest.approx(DENSITY, rel=0.04)
    assert not within(points, (0, 0), 20).any()


def test_a_zoom_in_an_nla_strip_calls_for_no_rebuild_when_the_frame_changes():
    scene = meadow(terrain__size=100.0, grass__density=1.0)
    lens = stand(scene, 0, 0).data
    for frame, length in ((1, 20), (10, 80)):
        lens.lens = length
        lens.keyframe_insert("lens", frame=frame)
    push_down(lens)
    scene.frame_set(1)
    glade.rebuild(scene)
    scene.frame_set(5)
    assert 20 < lens.lens < 80
    assert glade.rebuild(scene) == []
    keyed_curves(lens)[0].keyframe_points[1].co.y = 400
    assert glade.rebuild(scene)


def test_nothing_grows_on_a_path_in_water_or_in_a_zone_and_all_else_stays():
    scene = meadow("flowers", "pond", grass__density=100.0, flowers__count=20_000)
    stand(scene, 0, 40)
    glade.rebuild(scene)
    before = plants(scene)
    path = scene.glade.features[draw("path", [(-30, 3.1), (30, 3.1)]).name]
    path.width = 0.6
    draw_pond((0, -8), 3)
    zones = glade.find_root(scene)["own_keep_out"] = add_collection("Zones")
    add_box("Zone", collection=zones, location=(-4.1, 7.1, 0))
    half = scene.objects["Zone"].dimensions.x / 2
    glade.rebuild(scene)
    for role in ("grass", "flowers"):
        x, y, _ = (points := plants(scene, role)).T
        assert not ((np.abs(y - 3.1) < 0.3) & (np.abs(x) < 29)).any()
        assert not within(points, (0, -8), 2.8).any()
        assert not (np.abs(points[:, :2] - (-4.1, 7.1)).max(axis=1) < half).any()
    assert density(plants(scene), (0, 4.4), 0.4) > 80
    assert rows(plants(scene)[:, :2], (0, 40), 12) == rows(before[:, :2], (0, 40), 12)


def test_the_brush_erases_thickens_raises_colours_and_adds():
    scene = meadow("flowers", grass__density=60.0, flowers__count=20_000)
    spots = {"erase": (3, 0), "density": (-3, 0), "height": (0, 3), "colour": (0, -3)}

    def near(mode, attribute):
        return plants(scene, attribute=attribute)[within(plants(scene), spots[mode], 0.6)]

    heights, flowers = near("height", "height"), plants(scene, "flowers")
    for mode, spot in spots.items():
        stroke((*spot, 0), mode=mode, radius=1.5, falloff=0.2, colour=(1, 0, 0))
    drift = tuple(flowers[within(flowers, (0, 0), 15)][0, :2].tolist())
    stroke((*drift, 0), mode="erase", layer="flowers", radius=1.5)
    assert not within(roots(scene), spots["erase"], 1.1).any()
    assert not within(plants(scene, "flowers"), drift, 1.1).any()
    assert density(roots(scene), spots["density"], 1) == pytest.approx(60 * 1.3, rel=0.08)
    assert near("height", "height") == pytest.approx(heights * 2**0.3, rel=0.03)
    assert (near("colour", "colour")[:, 0] > 0.8).all()
    assert not any(
        "paint" in t.data.attributes and read_points(t.data).attributes["paint"].any()
        for t in tiles(scene)
    )
    stroke((200, 200, 0), radius=1)
    assert within(roots(scene, painted=True), (200, 200), 1.3).sum() > 100
    assert glade.edited_parts(scene) == ([], [])


def test_on_hilly_land_with_wide_cells_the_roots_are_on_the_ground():
    scene = meadow(terrain__landform="clearing", terrain__size=1000.0, terrain__relief=5.0)
    with_role(scene, "focus")[0].location.xy = 200, 150
    glade.rebuild(scene)
    (land,), points = with_role(scene, "terrain"), plants(scene)[::20]
    gaps = [z - land.ray_cast((x, y, 500), (0, 0, -1))[1].z for x, y, z in points.tolist()]
    assert np.ptp(points[:, 2]) > 2
    assert np.quantile(np.abs(gaps), 0.99) < 0.07


def test_after_changes_it_is_as_a_fresh_build():
    scene = meadow("flowers", terrain__size=50.0, timeline__cameras=True)
    change(scene, terrain__size=200.0, grass__height_max=0.9)
    draw("path", [(-30, 3), (30, 9)])
    change(scene, grass__clumping=0.2, flowers__pink="#ffffff", grass__budget=9000)
    assert differences_from_fresh(scene) == []


def cut_down(tile, keep):
    """Returns the box of the points that it had."""
    flat, shape = read_points(tile.data).positions[:, :2], bmesh.new()
    shape.from_mesh(tile.data)
    bmesh.ops.delete(shape, geom=list(shape.verts)[keep:])
    shape.to_mesh(tile.data)
    return flat.min(axis=0), flat.max(axis=0)


def test_edited_and_deleted_tiles_keep_their_ground_wherever_the_cameras_go(tmp_path):
    scene = meadow(terrain__size=50.0, grass__blades=20_000)
    first, second = sorted(tiles(scene), key=lambda tile: tile.name)[:2]
    boxes = [cut_down(first, 3), cut_down(second, 0)]
    bpy.data.objects.remove(second)
    change(scene, terrain__size=600.0)
    camera = stand(scene, 200, 200)
    glade.rebuild(scene)
    far = [tile for tile in tiles(scene) if read_points(tile.data).positions[0, 0] > 100]
    edited, gone = sorted(far, key=lambda tile: len(tile.data.vertices))[-2:]
    boxes += [cut_down(edited, 5), cut_down(gone, 0)]
    bpy.data.objects.remove(gone)
    for place in ((-200, 0), (205, 195)):
        camera.location.xy = place
        glade.rebuild(scene)
        flat = plants(scene)[:, :2]
        counts = [((flat >= low) & (flat <= high)).all(axis=1).sum() for low, high in boxes]
        assert counts == [3, 0, 5, 0]
        assert density(flat, (-3, -2), 2) == pytest.approx(DENSITY, rel=0.1)
    assert glade.rebuild(reopened(tmp_path / "meadow.blend")) == []


@pytest.mark.parametrize("is_glades", [False, True])
def test_on_a_clearing_an_added_or_moved_camera_takes_its_share_of_the_blades(is_glades):
    scene, spot = only("terrain", "grass", grass__blades=60_000), (19, 17)
    before = density(roots(scene), spot, 3)
    if is_glades:
        glade.cameras(scene)["wide"].location.xy = spot
    else:
        look_from(scene, (spot[0] - 4, spot[1], 3), (*spot, 2))
    glade.rebuild(scene)
    assert len(roots(scene)) == 60_000
    assert density(roots(scene), spot, 3) > 4 * before
    assert glade.rebuild(scene) == []
