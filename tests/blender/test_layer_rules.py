"""Each rule of a layer, against measures that the test takes from the evaluated scene itself."""

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, add_plane, new_image, reopened  # noqa: F401
from glades import with_role
from layering import (
    HILLY,
    PATH,
    all_copies,
    degrees_from,
    feet,
    gaps,
    grow,
    layer,
    standing,
    under,
)

from glade.glade_addon import scene as glade
from glade.glade_addon.geometry.painted_masks import PaintedMask
from glade.glade_addon.rebuild.stored_masks import layer_mask, save_mask
from glade.glade_addon.scene.lists import whole_recipe
from glade.glade_addon.systems.layers.assets import ASSETS
from glade.glade_addon.systems.layers.density import density_at
from glade.glade_addon.systems.trees.species import SPECIES

DENSITY = 1.2
STEP = 0.6
PROBES = np.stack(np.meshgrid(*[np.arange(STEP / 2 - 30, 30, STEP)] * 2), -1).reshape(-1, 2) + 0.013
FLAT = {"terrain.relief": 0}


def feature(kind, points, **keys):
    lines = "".join(f"{key} = {value!r}\n" for key, value in keys.items())
    return f'[[feature]]\nkind = "{kind}"\npoints = {points}\n{lines}'


def ruled(name, **keys):
    """A layer of something so small that nothing but its rules keeps it from anywhere."""
    return layer("toadstool", DENSITY, size=[0.05, 0.05], name=name, **keys)


def both_ways(rule, **keys):
    return ruled(rule, **keys) + ruled(f"not {rule}", **keys, **{f"{rule}_invert": True})


def outside(values, ends, edge):
    """How far values are outside a range, in soft edges."""
    return np.maximum(ends[0] - values, values - ends[1]) / edge


def check(found, rule, outside_at, slack=0.01, is_open=lambda points: np.ones(len(points), bool)):
    """No copy is past the soft edge, and the density is full inside and half across the edge."""
    probes = outside_at(PROBES[is_open(PROBES)])
    for name, sign in ((rule, 1), (f"not {rule}", -1)):
        points = found[name][:, :2, 3]
        at_copies, at_probes = (
            0.5 + sign * (each - 0.5) for each in (outside_at(points[is_open(points)]), probes)
        )
        assert at_copies.max() < 1 + slack, name
        counts, areas = (np.histogram(at, (-np.inf, 0, 1))[0] for at in (at_copies, at_probes))
        full, fading = counts / (areas * STEP**2)
        assert counts[0] > 150, name
        assert full == pytest.approx(DENSITY, rel=0.1), name
        assert 0.25 * DENSITY < fading < 0.75 * DENSITY, name


def test_the_rules_on_the_shape_of_the_land():
    scene = grow(
        both_ways("slope", slope=[20, 35], slope_edge=8),
        both_ways("height", height=[1, 3], height_edge=1),
        both_ways("aspect", aspect=[300, 40], aspect_edge=20),
        both_ways("hollow", hollow=[0.1, 100], hollow_size=3, hollow_edge=0.2),
        ruled("two", slope=[10, 90], slope_edge=0, aspect=[-60, 40], aspect_edge=0),
        values=HILLY | {"terrain.resolution": 129},
    )

    def slope(points):
        return degrees_from(under(scene, points)[1], (0, 0, 1))

    def off_north(points):
        east, north, _ = under(scene, points)[1].T
        turned = (np.degrees(np.arctan2(east, north)) + 190) % 360 - 180
        return np.where(np.hypot(east, north) > 1e-3, np.abs(turned), 360)

    def hollow(points):
        ring = 3 * np.exp(1j * np.pi * np.arange(8) / 4)
        around = [under(scene, points + np.array([to.real, to.imag]))[0] for to in ring]
        return np.mean(around, axis=0) - under(scene, points)[0]

    def is_on_one_face(points):
        beside = (under(scene, points + to)[1] for to in 2e-3 * np.eye(2))
        return np.all([(normals == under(scene, points)[1]).all(axis=1) for normals in beside], 0)

    found = all_copies()
    check(found, "slope", lambda p: outside(slope(p), (20, 35), 8), is_open=is_on_one_face)
    check(found, "height", lambda p: outside(under(scene, p)[0], (1, 3), 1))
    check(found, "aspect", lambda p: (off_north(p) - 50) / 20, is_open=is_on_one_face)
    check(found, "hollow", lambda p: (0.1 - hollow(p)) / 0.2, 0.1, lambda p: abs(p).max(1) < 26)
    area = STEP**2 * ((slope(PROBES) > 10) & (off_north(PROBES) < 50)).sum()
    assert len(found["two"]) == pytest.approx(DENSITY * area, rel=0.1)


def outline_of(name):
    obj = bpy.data.objects[name]
    points = np.array([(obj.matrix_world @ v.co)[:2] for v in obj.to_mesh().vertices])
    steps = np.linspace(0, 1, 6)[:, None, None]
    ends = np.array([edge.vertices[:] for edge in obj.to_mesh().edges]).T
    return (points[ends[0]] * steps + points[ends[1]] * (1 - steps)).reshape(-1, 2)


def test_the_rules_on_distances_hold_far_beyond_the_masks():
    ring = (14 * np.array([(-1, 0), (0, 1), (1, 0), (0, -1)]) + (-12, 8)).tolist()
    grow(
        PATH,
        feature("stream", [[24, -60], [24, 60]], width=2),
        feature("fence", [[-20, 25], [0, 25]], name="North"),
        feature("fence", [[-20, -25], [0, -25]], name="South"),
        feature("area", ring, name="Orchard"),
        layer("log", 0.004, name="Logs"),
        both_ways("path", path=[9, 20], path_edge=3),
        both_ways("water", water=[12, 30], water_edge=4),
        both_ways("feature", feature="North", feature_distance=[0, 15], feature_edge=3),
        both_ways("area", area="Orchard", area_distance=[3, 100], area_edge=2),
        both_ways("near", near="Logs", near_distance=[3, 7], near_edge=1),
        ruled("fences", feature="fence", feature_distance=[0, 4], feature_edge=0),
        values=FLAT,
    )

    def is_open(points):
        return (np.abs(points[:, 1] + 15) > 1.6) & (np.abs(points[:, 0] - 24) > 1.5)

    def to_fence(points, y):
        return np.hypot(points[:, 0] - points[:, 0].clip(-20, 0), points[:, 1] - y)

    def depth(points):
        away = gaps(points, edge := outline_of("Orchard"))
        middle = np.linalg.norm(points - (-12, 8), axis=1)
        is_inside = middle < np.linalg.norm(edge[away.argmin(axis=1)] - (-12, 8), axis=1)
        return np.where(is_inside, 1, -1) * away.min(axis=1)

    found = all_copies()
    logs = found["Logs"][:, :2, 3]
    for rule, outside_at, slack in (
        ("path", lambda p: outside(np.abs(p[:, 1] + 15) - 1.5, (9, 20), 3), 0.01),
        # A stream's edge wanders.
        ("water", lambda p: outside(np.abs(p[:, 0] - 24) - 1, (12, 30), 4), 0.1),
        ("feature", lambda p: (to_fence(p, 25) - 15) / 3, 0.05),
        ("area", lambda p: (3 - depth(p)) / 2, 0.05),
        ("near", lambda p: outside(gaps(p, logs).min(axis=1), (3, 7), 1), 0.01),
    ):
        check(found, rule, outside_at, slack, is_open)
    by_fences = found["fences"][:, :2, 3]
    assert np.minimum(to_fence(by_fences, 25), to_fence(by_fences, -25)).max() < 4.2
    assert len(by_fences) == pytest.approx(2 * DENSITY * (160 + 16 * np.pi), rel=0.1)


def test_shade_comes_from_planted_and_layers_trees():
    scene = grow(
        both_ways("shade", shade=[0.5, 1], shade_edge=0.3),
        layer("thick", 0.003, name="Oaks"),
        values=FLAT,
    )
    bpy.ops.glade.plant(location=(-10, 10, 0))
    found, planted = all_copies(), bpy.context.object
    crowns = [(*m[:2, 3], m[2, 2] * SPECIES["thick"].radius) for m in found["Oaks"]]
    crowns = np.array([*crowns, (-10, 10, planted["glade_extent"][1] * planted.scale.x)])

    def shade(points):
        t = (1.5 - (gaps(points, crowns) / crowns[:, 2]).min(axis=1)).clip(0, 1)
        return t * t * (3 - 2 * t)

    check(found, "shade", lambda p: (0.5 - shade(p)) / 0.3)
    assert (gaps(found["shade"][:, :2, 3], crowns[-1:]) < 3).sum() > 20
    scene.glade.layers["Oaks"].density = 0
    glade.rebuild(scene)
    assert gaps(feet("shade"), crowns[-1:]).max() < 1.3 * crowns[-1, 2]


def test_wetness_is_by_water_and_reeds_wade_where_nothing_else_does():
    grow(
        feature("stream", [[0, -60], [0, 60]], width=6),
        both_ways("wetness", wetness=[0.5, 1], wetness_edge=0.25),
        layer("reed", 2, water=[-3, 1], water_edge=0),
        layer("rock", 1, water=[-3, 1], water_edge=0),
        values=FLAT | {"terrain.resolution": 129},
    )
    wet, dry, reeds, rocks = (
        all_copies()[name][:, :3, 3] for name in ("wetness", "not wetness", "Reed", "Rock")
    )
    level = np.median([v.co.z for v in with_role(bpy.context.scene, "water")[0].data.vertices])
    assert np.abs(wet[:, 0]).max() < 3 + 4.5 + 0.3
    assert np.abs(dry[:, 0]).min() > 3 + 2
    assert (np.abs(np.abs(wet[:, 0]) - 4.5) < 1).sum() == pytest.approx(240 * DENSITY, rel=0.1)
    assert (np.abs(dry[:, 0]) > 10).sum() == pytest.approx(2400 * DENSITY, rel=0.1)
    assert (reeds[:, 2] < level - 0.05).sum() > 10
    assert reeds[:, 2].min() > level - ASSETS["reed"].wades - 0.05
    assert under(bpy.context.scene, rocks)[0].min() > level - 0.05
    assert len(rocks) == pytest.approx(120, rel=0.1)


def test_noise_covers_its_share_of_the_land_in_patches_that_layers_can_share():
    patchy = {"noise": [0.7, 1], "noise_size": 3, "noise_edge": 0, "noise_seed": 4}
    grow(both_ways("noise", **patchy), values=FLAT)
    inside, between = feet("noise"), feet("not noise")
    assert (len(inside), len(between)) == pytest.approx(np.array([1080, 2520]) * DENSITY, rel=0.1)
    assert (gaps(inside, between).min(axis=1) > 1).mean() > 4 * np.exp(-np.pi * 0.7 * DENSITY)


def paint(scene, name, added=0.0, erased=0.0, size=0.0):
    """Paint the square from the root to 20 m east and north."""
    mask = PaintedMask.blank(0.25)
    cells = mask.cells_near(np.array([10, 10]), 10)
    values = np.tile(np.float32([added, erased, size]), (len(cells), 1))
    root, number = glade.find_root(scene), scene.glade.layers[name].id
    save_mask(root, layer_mask(number), mask.written(cells, values))


def in_square(points, margin=0.0):
    return np.abs(points[:, :2] - 10).max(axis=1) < 10 + margin


def test_paint_is_a_rule_or_else_adds_to_and_erases_from_what_the_rules_give():
    tables = both_ways("painted", painted=True), ruled("added", height=[50, 60]), ruled("erased")
    scene = grow(*tables, values=FLAT)
    assert not len(feet("painted"))
    for name in ("painted", "not painted", "added"):
        paint(scene, name, added=0.75, size=1)
    paint(scene, "erased", erased=1)
    glade.rebuild(scene)
    found = all_copies()
    for name, share in (("painted", 0.75), ("added", 0.75), ("not painted", 0.25), ("erased", 0)):
        is_within = in_square(found[name][:, :3, 3])
        assert is_within.sum() == pytest.approx(400 * share * DENSITY, rel=0.1), name
        assert in_square(found[name][:, :3, 3], 0.5).all() == (share == 0.75), name
    assert np.median(found["added"][:, 2, 2]) == pytest.approx(0.1)


@pytest.mark.every_blender
def test_density_follows_a_vertex_group_and_an_image_and_both_are_read_again(tmp_path):
    scene = grow(values=FLAT)
    ground = glade.find_root(scene)["own_ground"] = add_plane(half=30, cuts=29)
    group = ground.vertex_groups.new(name="Bed")
    for vertex in ground.data.vertices:
        group.add([vertex.index], np.clip(vertex.co.x / 20 + 0.5, 0, 1), "REPLACE")
    shades = np.clip(np.arange(-29.5, 30) / 20 + 0.5, 0, 1)[:, None, None] * np.ones((60, 60, 3))
    image = new_image(np.dstack([shades, np.ones((60, 60))]), "Map")
    image.save(filepath=str(tmp_path / "map.png"))
    tables = both_ways("vertex_group", vertex_group="Bed"), both_ways("image", image="Map")
    grow(*tables, ruled("file", image="map.png"), folder=tmp_path, scene=scene, values=FLAT)
    found = all_copies()
    check(found, "vertex_group", lambda p: (10 - p[:, 0]) / 20, 0.06)
    check(found, "image", lambda p: (10 - p[:, 1]) / 20, 0.03)
    assert found["file"][:, 1, 3].min() > -10.6
    assert len(found["file"]) == pytest.approx(1800 * DENSITY, rel=0.05)

    group.add(range(len(ground.data.vertices)), 0.25, "REPLACE")
    image.pixels.foreach_set(np.ones(60 * 60 * 4, np.float32))
    image.pack()
    image.name = "Renamed"
    (tmp_path / "map.png").unlink()
    scene = reopened(tmp_path / "saved.blend")
    assert glade.is_due(scene)
    glade.rebuild(scene)
    counts = [len(all_copies()[name]) / 3600 for name in ("vertex_group", "image", "file")]
    assert counts == pytest.approx(np.array([0.25, 1, 0.5]) * DENSITY, rel=0.05)


def test_a_renamed_layer_or_area_keeps_its_link():
    area = '[[feature]]\nkind = "area"\nname = "Plot"\nat = [0, 0]\nradius = 15\n'
    scene = grow(area, ruled("Caps", near="Oaks"), layer("sapling", 0.02, name="Oaks", area="Plot"))
    before = standing("Caps")
    assert len(before) > 100
    scene.glade.layers["Oaks"].name = "Wood"
    scene.objects["Plot"].name = "Copse"
    assert glade.is_due(scene)
    glade.rebuild(scene)
    assert standing("Caps") == before
    caps, wood = whole_recipe(scene, glade.find_root(scene)).layers
    assert (caps.near, wood.area) == ("Wood", "Copse")


def test_the_heat_map_adds_up_to_the_copies():
    keys = {"slope": [5, 40], "near": "Rock", "clumping": 0.5, "path": [2, 25]}
    scene = grow(PATH, layer("rock", 0.02), ruled("Caps", **keys), values=HILLY)
    build = glade.open_build(scene)
    heat = density_at(build, build.recipe.layers[1], PROBES)
    assert heat.sum() * STEP**2 == pytest.approx(len(feet("Caps")), rel=0.06)
    assert density_at(build, build.recipe.layers[1], feet("Caps")[:, :2].astype(float)).min() > 0
