"""Whatever was changed, and in whatever order, the scene equals a fresh build of its recipe."""

import os
import random
import time

import bpy
import numpy as np
import pytest
from artist import _registered  # noqa: F401
from drawing import (
    SQUARE,
    blank,
    described,
    differences,
    differences_from_fresh,
    draw,
    draw_pond,
    duplicate,
)
from glades import change, grow

from glade.glade_addon import scene as glade
from glade.glade_addon.place.footprints import REACH
from glade.glade_addon.rebuild.handles import handles, write_settings
from glade.glade_addon.recipe import FEATURE_KINDS, SETTINGS, settings_of
from glade.glade_addon.systems.layers.rule_keys import STARTS
from glade.glade_addon.systems.layers.settings import Layer

# The most that these are given, to keep the glade small.
MOST = {
    "terrain.resolution": 65,
    "terrain.size": 90,
    "terrain.relief": 4,
    "terrain.clearing": 25,
    "grass.blades": 4000,
    "grass.budget": 4000,
    "flowers.count": 100,
    "weather.drops": 500,
    "timeline.loop": 30,
    "trees.count": 6,
    "trees.bushes": 4,
    "trees.far_woods": 20,
    "trees.leaf_density": 0.2,
    "trees.variants": 2,
    "fairy.count": 2,
    "dragon.count": 2,
}
LEAST = {"trees.leaf_size": 1}
CHANGEABLE = [key for key, each in SETTINGS.items() if not each.live and each.kind != "file"]


def any_value(rng, declared, key=""):
    low, high = LEAST.get(key, declared.limits[0]), MOST.get(key, declared.limits[1])
    match declared.kind:
        case "switch":
            return rng.random() < 0.6
        case "integer":
            return rng.randint(low, high if key in (*MOST, "seed") else min(high, low + 6))
        case "number":
            return rng.uniform(low, high)
        case "choice":
            return rng.choice([*declared.choices])
        case _:
            return f"#{rng.getrandbits(24):06x}"


def any_points(rng, count):
    return [(round(rng.uniform(-20, 20), 1), round(rng.uniform(-20, 20), 1)) for _ in range(count)]


LAYER_VALUES = {
    "asset": ["rock", "fern: 2, toadstool", "bush", "sapling, log"],
    "density": [0.01, 0.05],
    "size": [(0.5, 2), (1, 1)],
    "spacing": [0, 3],
    "clump_size": [4],
    "sink": [0.2],
    "feature": ["", "path", "pond"],
    "area": ["", "area"],
    "noise_size": [5],
    "hollow_size": [2, 9],
    **{
        rule: [start, getattr(Layer, rule)]
        for rule, start in STARTS.items()
        if type(start) is tuple
    },
    **{f"{rule}_edge": [0, 1] for rule in STARTS},
    **{f"{rule}_distance": [(0, 8), (2, 20)] for rule in ("feature", "area", "near")},
    **{f"{rule}_range": [(0, 0.5)] for rule in ("painted", "vertex_group", "image")},
}


def change_layer(rng, scene):
    """Add, rename or remove a layer, or set some of its keys. It is near only an earlier one."""
    layers, declared = scene.glade.layers, settings_of(Layer)
    if len(layers) < 3:
        layers.add(rng.choice(["sapling", "rock", "fern"])).density = 0.02
    at = rng.randrange(len(layers))
    given = LAYER_VALUES | {"near": ["", *layers.keys()[:at]], "name": [f"Layer {rng.random()}"]}
    keys = [key for key, each in declared.items() if key in given or each.kind != "text"]
    chosen = [*rng.sample(keys, 8), *rng.sample(sorted(STARTS.keys() & keys), 1)]
    layers[at].update(
        {k: rng.choice(given[k]) if k in given else any_value(rng, declared[k]) for k in chosen}
    )
    if rng.random() < 0.1:
        layers.remove(len(layers) - 1)
    return chosen


def change_something(rng, scene):
    """Make one change without rebuilding, and say what it was."""
    drawn, roll = handles(scene), rng.random()
    if roll < 0.45:
        key = rng.choice(CHANGEABLE)
        glade.write_values(glade.find_root(scene), {key: any_value(rng, SETTINGS[key], key)})
        return key
    if roll < 0.5:
        return change_layer(rng, scene)
    if roll < 0.75 or not drawn:
        kind = rng.choice([*FEATURE_KINDS])
        count = {"course": rng.randint(2, 4), "outline": 4, "spot": 1}[FEATURE_KINDS[kind].form]
        return draw(kind, any_points(rng, count)).name
    handle, what = rng.choice(drawn), rng.choice(["move", "scale", "edit", "set", "copy", "delete"])
    match what:
        case "move":
            handle.location.xy = any_points(rng, 1)[0]
        case "scale":
            handle.scale = rng.uniform(0.5, 1.5), rng.uniform(0.5, 1.5), 1
            handle.rotation_euler.z = rng.uniform(0, 6)
        case "edit" if handle.type == "CURVE":
            handle.data.splines[0].bezier_points[0].co.x += rng.uniform(-2, 2)
        case "set":
            declared = settings_of(FEATURE_KINDS[handle["glade_role"]].settings)
            keys = [key for key, each in declared.items() if each.kind != "text"]
            for key in rng.sample(keys, min(len(keys), 1)):
                write_settings(handle, {key: any_value(rng, declared[key])})
        case "copy":
            duplicate(handle, any_points(rng, 1)[0])
        case "delete":
            bpy.data.objects.remove(handle)
    return what


def seeds():
    """Fixed ones, or with GLADE_TEST_MINUTES new ones for that long."""
    end = time.time() + 60 * float(os.environ.get("GLADE_TEST_MINUTES", 0))
    yield from () if "GLADE_TEST_MINUTES" in os.environ else (1, 2)
    while time.time() < end:
        yield time.time_ns()


def test_after_any_changes_the_scene_equals_a_fresh_build():
    for seed in seeds():
        rng, log = random.Random(seed), []
        every = {"magic__enabled": True, "dressing__enabled": True, "trees__leaf_density": 0.1}
        scene = blank(terrain__resolution=65) if seed % 2 else grow("fairy_night", **every)
        for _ in range(14):
            log.append(change_something(rng, scene))
            glade.rebuild(scene)
        assert glade.rebuild(scene) == [], (seed, log)
        assert not glade.is_due(scene), (seed, log)
        assert differences_from_fresh(scene) == [], (seed, log)


def test_after_any_changes_to_layers_and_their_land_the_scene_equals_a_fresh_build():
    for seed in seeds():
        rng, log = random.Random(seed), []
        land = {"terrain__landform": "clearing", "terrain__relief": 6, "terrain__resolution": 65}
        scene = blank(**land, grass__blades=500, trees__leaf_density=0.1)
        drawn = [draw("path", any_points(rng, 3)), draw_pond((9, 9), 4), draw("area", SQUARE)]
        drawn[-1].scale = 12, 12, 1
        for _ in range(24):
            if rng.random() < 0.25:
                rng.choice(drawn).location.xy = any_points(rng, 1)[0]
            else:
                log.append(change_layer(rng, scene))
            glade.rebuild(scene)
        assert glade.rebuild(scene) == [], (seed, log)
        assert not glade.is_due(scene), (seed, log)
        assert differences_from_fresh(scene) == [], (seed, log)


def outside(points, boxes):
    inside = (((points[:, :2] > low) & (points[:, :2] < high)).all(axis=1) for low, high in boxes)
    return ~np.any([*inside], axis=0)


def rows_outside(state, key, part, boxes):
    """The values of a mesh's attribute, or the places of what is grown on it, outside the boxes."""
    none = np.empty((0, 3))
    places = state.get(("objects", key, part) if part == "grown" else ("meshes", key, "position"))
    places = none if places is None else places
    values = places if part == "grown" else state.get(("meshes", key, part), 0 * places[:, 0])
    return values[outside(places, boxes)].ravel()


def bounds(handle):
    bpy.context.view_layer.update()
    corners = np.array([handle.matrix_world @ type(handle.location)(c) for c in handle.bound_box])
    return corners[:, :2].min(axis=0) - REACH, corners[:, :2].max(axis=0) + REACH


@pytest.mark.parametrize("kind", ["path", "pond"])
def test_moving_a_feature_changes_nothing_outside_its_bounds(kind):
    rng = random.Random(kind)
    scene = blank(flowers__count=400)
    bpy.ops.glade.add_layer(asset="rock")
    draw("path", [(-25, 20), (0, 24), (25, 18)])
    draw_pond((20, -20))
    handle = draw_pond((0, 0), 2) if kind == "pond" else draw("path", [(-3, 0), (0, 1), (3, 0)])
    own = f"{kind}/{handle['glade_feature']}/"
    for _ in range(3):
        before, boxes = described(scene), [bounds(handle)]
        handle.location.xy = rng.uniform(-18, 8), rng.uniform(-8, 8)
        glade.rebuild(scene)
        after = described(scene)
        boxes.append(bounds(handle))
        changed = [at for at in differences(before, after) if not at[1].startswith(own)]
        assert any(key == "terrain" for _, key, _ in changed)
        for kind_of_block, key, part in changed:
            assert kind_of_block == "meshes" or part == "grown", (key, part)
            far = (rows_outside(state, key, part, boxes) for state in (before, after))
            assert np.array_equal(*far), (key, part)


def test_a_setting_that_nothing_reads_rebuilds_nothing():
    scene = blank()
    assert change(scene, dragon__size=1.5, pond__reeds=3, trees__leaf_size=2.0) == []
