"""Places with every kind of feature at once, drawn at random and drawn badly."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, drivers_of, reopened, roots  # noqa: F401
from drawing import blank, described, draw
from glades import evaluated, with_role, world_points
from studio import evaluations

import glade as addon
from glade.glade_addon import scene as glade
from glade.glade_addon.geometry.curves import Spline, rounded
from glade.glade_addon.recipe import FEATURE_KINDS, Feature, load_preset
from glade.glade_addon.systems.features.notices import notices
from glade.glade_addon.systems.terrain.ground import ground_of

CURVES = [name for name, kind in FEATURE_KINDS.items() if kind.form != "spot"]
# What is meant to be in the air, or turns on an axle.
HOVERING = ("mist", "runes", "motes", "sails", "wheel")
SMALL = {"terrain.resolution": 97, "grass.blades": 20_000, "flowers.count": 600, "weather.drops": 0}
ODD = {
    "crosses itself": [(-9, -9), (9, 9), (9, -9), (-9, 9)],
    "doubles back": [(-8, 0), (8, 0.2), (-7, 0.4), (0, 3)],
    "is tiny": [(0, 0), (0.05, 0), (0.03, 0.04)],
    "leaves the land": [(20, 0), (60, 10), (40, 50)],
    "is beyond the hills": [(900, 900), (930, 905), (915, 930)],
}


def feature(kind, points, number):
    declared = FEATURE_KINDS[kind]
    if declared.form == "spot":
        return Feature(kind, declared.settings(), at=tuple(map(float, points[0])), id=number)
    return Feature(
        kind, declared.settings(), (Spline(rounded(points), declared.closed),), id=number
    )


def grown_with(features, seed=1):
    hilly = {"seed": seed, "terrain.landform": "clearing", "terrain.relief": 4.0}
    recipe = load_preset("blank").changed(SMALL | hilly)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    glade.create(bpy.context.scene, replace(recipe, features=tuple(features)))
    return bpy.context.scene


def random_place(seed):
    rng, features = np.random.default_rng(seed), []
    for number, kind in enumerate([*FEATURE_KINDS, "path", "stream"], 1):
        points = rng.uniform(-26, 26, (3, 2))
        if FEATURE_KINDS[kind].closed:
            points = points[0] + [(-4, -3), (4, -4), (3, 4), (-3, 3)]
        features.append(feature(kind, points, number))
    return grown_with(features, seed)


def assert_finite(scene):
    arrays = {at: v for at, v in described(scene).items() if isinstance(v, np.ndarray)}
    assert [at for at, values in arrays.items() if not np.isfinite(values).all()] == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_nothing_grows_on_a_path_or_in_water_and_nothing_floats(seed):
    scene = random_place(seed)
    assert_finite(scene)
    ground, blades = ground_of(glade.open_build(scene)), roots(scene)
    flowers = np.vstack([world_points(tile) for tile in with_role(scene, "flowers")])
    assert len(blades) > 10_000
    for mask in ("path", "water"):
        assert ground.distance(mask, blades[:, :2]).min() > -0.05
    assert np.isnan(ground.water_at(flowers[:, :2])).mean() > 0.99
    made = [
        o for o in scene.objects if "glade_made_by" in o and o.type == "MESH" and not o.parent.data
    ]
    assert len(made) > 12
    for obj in (obj for obj in made if obj["glade_role"] not in HOVERING):
        points = world_points(obj)
        floor = np.fmax(ground.seat(points[:, :2])[:, 2], ground.water_at(points[:, :2]))
        assert (points[:, 2] - floor).min() < 0.06, obj["glade_key"]


@pytest.mark.parametrize("fault", ODD)
def test_an_odd_curve_of_any_kind_gives_a_whole_scene_even_on_top_of_others(fault):
    kinds = enumerate([*FEATURE_KINDS, *CURVES], 1)
    scene = grown_with(feature(kind, ODD[fault], number) for number, kind in kinds)
    assert_finite(scene)
    assert glade.rebuild(scene) == []


@pytest.mark.parametrize("count", [0, 1])
def test_a_curve_with_one_point_or_none_makes_nothing(count):
    scene = blank(grass__blades=500)
    before = described(scene).keys()
    for kind in CURVES:
        curve = draw(kind, [(-5, 0), (5, 0), (0, 6)]).data
        curve.splines.clear()
        for _ in range(count):
            curve.splines.new("BEZIER")
    glade.rebuild(scene)
    assert not [obj for obj in scene.objects if "glade_made_by" in obj]
    assert {at for at in described(scene) if at[0] == "objects"} <= before


@pytest.mark.every_blender
def test_a_frame_evaluates_no_geometry_and_the_file_loops_with_no_add_on(tmp_path):
    scene = random_place(4)
    assert evaluations(lambda: scene.frame_set(37)) == set()
    addon.unregister()
    try:
        scene = reopened(tmp_path / "place.blend")
        curves = [curve for block in (*scene.objects, scene) for curve in drivers_of(block)]
        assert all(curve.driver.is_simple_expression for curve in curves)
        poses = []
        for frame in (5, 40, 5 + scene.frame_end):
            scene.frame_set(frame)
            moving = [evaluated(obj).matrix_world for obj in scene.objects if drivers_of(obj)]
            poses.append(np.r_[np.ravel(moving), evaluated(scene)["glade_time"]])
    finally:
        addon.register()
    assert poses[0] != pytest.approx(poses[1], abs=0.01)
    assert poses[0] == pytest.approx(poses[2], abs=0.01)


def test_a_building_in_water_on_a_path_or_in_another_says_so():
    scene = blank(grass__blades=500)
    draw("stream", [(-15, 20), (-15, -20)])
    draw("path", [(0, 20), (0, -20)])
    cottage = draw("cottage", [(15, 15)])
    draw("windmill", [(15, -15)])
    for place, words in (((-15, 0), "in water"), ((0, 0), "on a path"), ((15, -14), "in another")):
        cottage.location.xy = place
        glade.rebuild(scene)
        assert words in dict(notices(scene))[cottage["glade_feature"]]
    cottage.location.xy = 15, 15
    glade.rebuild(scene)
    assert notices(scene) == []
