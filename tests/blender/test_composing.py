"""A landform's plan as ordinary features, layers and biomes, and what becomes of edits to them."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from drawing import differences_from_fresh
from glades import change, empty_scene, grown, small_recipe, with_key, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.rebuild.edits.listing import entries
from glade.glade_addon.rebuild.handles import feature_of, handles, write_settings
from glade.glade_addon.rebuild.stored_layers import store_layers
from glade.glade_addon.recipe import load_recipe, recipe_text
from glade.glade_addon.recipe.toml import with_table
from glade.glade_addon.scene.biomes import remove_biome
from glade.glade_addon.scene.composing import recomposition, saved_recipe
from glade.glade_addon.systems.features.notices import notices
from glade.glade_addon.systems.terrain.composition import coarse_model_of

COSTLY_LAYERS = "Lone Trees, Bank Trees, Bushes, Wood Trees, Wood's Edge, Wood Ferns"
BARE = {
    "terrain__leave_out": f"{COSTLY_LAYERS}, Wood Floor, Wood Logs, Bank Grass, Bank Flowers",
    "timeline__cameras": False,
    "trees__far_woods": 0,
    **{f"{name}__enabled": False for name in ("birds", "fish", "dragonflies", "sky")},
    "terrain__size": 90.0,
    "grass__enabled": False,
    "flowers__enabled": False,
    "butterflies__enabled": False,
}


@pytest.fixture
def scene():
    return grown("river_valley", **BARE)


def drawn(scene):
    root = glade.find_root(scene)
    return {obj.name: feature_of(root, obj) for obj in handles(scene)}


def model(scene):
    return coarse_model_of(glade.open_build(scene))


def planned(scene):
    return {feature.name: feature for feature in model(scene).features}


def layers(scene):
    return {layer.name: layer for layer in glade.read_recipe(glade.find_root(scene)).layers}


def edits(scene):
    return {each.name: each.state for each in entries(glade.open_build(scene).ledger) if each}


def same_line(first, second):
    return np.allclose(first.splines[0].points, second.splines[0].points, atol=2e-3)


def test_a_new_seed_gives_what_a_fresh_build_would(scene):
    assert drawn(scene).keys() == planned(scene).keys() > {"River", "Fall", "Lane", "Mill"}
    assert all(with_role(scene, role) for role in ("water", "waterfall", "bridge", "wheel"))
    assert "Flower Drifts" in layers(scene)
    assert "Bushes" not in layers(scene)
    river = drawn(scene)["River"]
    change(scene, seed=2)
    assert drawn(scene).keys() == planned(scene).keys()
    assert same_line(drawn(scene)["River"], planned(scene)["River"])
    assert drawn(scene)["River"].splines != river.splines
    assert not edits(scene)
    assert not glade.is_due(scene)
    assert not glade.rebuild(scene)
    assert differences_from_fresh(scene) == []


def test_edits_outlast_a_seed_are_parked_by_the_switch_and_can_be_handed_back(scene):
    objects, (first, second, *_) = scene.objects, (e for e in layers(scene).values() if not e.biome)
    objects["Mill"].location.x += 3
    write_settings(objects["River"], {"depth": 1.25})
    objects["Fall"]["note"] = "mine"
    bpy.data.objects.remove(objects["Lane"])
    copy = objects["Green"].copy()
    scene.collection.objects.link(copy)
    held = layers(scene) | {first.name: replace(first, density=0.0011)}
    store_layers(glade.find_root(scene), [each for each in held.values() if each != second])
    glade.rebuild(scene)
    before = drawn(scene)

    change(scene, seed=2)
    now = drawn(scene)
    assert now["Mill"].at == before["Mill"].at
    assert now[copy.name] == before[copy.name]
    assert now["River"].settings.depth == 1.25
    assert same_line(now["River"], planned(scene)["River"])
    assert "Lane" not in now
    assert second.name not in layers(scene)
    assert layers(scene)[first.name].density == 0.0011
    edited = dict.fromkeys(["Mill", "River", "Fall"], "edited")
    assert edits(scene) == edited | {"Lane": "deleted", second.name: "deleted"}

    change(scene, terrain__compose=False)
    assert [*drawn(scene)] == [copy.name]
    assert not with_role(scene, "water")
    assert [name for name, layer in layers(scene).items() if layer.hidden] == [first.name]
    assert {edits(scene)[name] for name in edited} == {"parked"}
    assert not objects["Mill"].visible_get()

    change(scene, terrain__compose=True)
    assert drawn(scene) == now
    assert not layers(scene)[first.name].hidden

    glade.reset(scene, *glade.edited_parts(scene))
    assert not edits(scene)
    assert second.name in layers(scene)
    assert drawn(scene).keys() == {*planned(scene), copy.name}
    assert np.allclose(drawn(scene)["Mill"].at, planned(scene)["Mill"].at, atol=2e-3)


def test_a_saved_recipe_holds_only_the_artists_work_and_doubles_nothing(scene, tmp_path):
    write_settings(scene.objects["River"], {"depth": 1.25})
    bpy.data.objects.remove(scene.objects["Mill"])
    glade.rebuild(scene)
    saved, names = saved_recipe(scene, glade.find_root(scene)), drawn(scene).keys()
    assert [each.name for each in saved.features] == ["River"]
    assert not saved.layers
    (tmp_path / "mine.toml").write_text(recipe_text(saved).replace("depth = 1.25", "depth = 1.5"))
    recipe = load_recipe(tmp_path / "mine.toml")
    glade.create(scene, recipe)
    assert drawn(scene).keys() == names

    lupins = {"name": "Lupins", "asset": "lupin", "feature": "Lane"}
    wall = {"kind": "wall", "points": [[0, 0], [5, 5]]}
    glade.create(scene := empty_scene(), with_table(recipe, {"layer": lupins, "feature": wall}, ""))
    assert drawn(scene).keys() == {*names, "Wall"}
    assert "Lupins" in layers(scene)
    assert drawn(scene)["River"].settings.depth == 1.5


def test_what_was_deleted_in_one_landform_is_not_left_out_of_another(scene):
    root = glade.find_root(scene)
    for obj in [obj for obj in handles(scene) if obj.name.startswith(("Wood", "Lane"))]:
        bpy.data.objects.remove(obj)
    remove_biome(scene, root, "valley_wood")
    change(scene, seed=3)
    assert not [name for name in drawn(scene) if name.startswith("Wood")]
    assert "Lane" in saved_recipe(scene, root).value("terrain.leave_out")
    glade.write_values(root, {"terrain.landform": "farmland", "terrain.leave_out": ""})
    recomposition(glade.open_build(scene)).apply()
    assert "Lane" in drawn(scene)
    assert not saved_recipe(scene, root).value("terrain.leave_out")


def test_another_preset_and_remove_leave_nothing_but_the_artists_work(scene):
    child = bpy.data.objects.new("Mine", None)
    scene.collection.objects.link(child)
    child.parent = scene.objects["Fall"]
    glade.create(scene, small_recipe("blank"))
    assert not drawn(scene)
    assert not layers(scene)
    assert edits(scene) == {"Fall": "parked"}
    assert child.parent
    assert child.visible_get()
    glade.remove(scene)
    assert {obj.name for obj in scene.objects} == {"Mine", "Fall"}


def test_creatures_and_magic_go_on_the_green(scene):
    before = drawn(scene)
    switches = {f"{name}__enabled": True for name in ("fairy", "dragon", "magic", "windmill")}
    change(scene, **switches)
    assert drawn(scene) == before
    bpy.context.view_layer.update()
    found = model(scene)
    for key in ("home", "circle", "landing", "windmill"):
        (obj,) = (obj for obj in scene.objects if obj.get("glade_key") == key)
        at = np.array(obj.matrix_world.translation)
        assert np.hypot(*(at[:2] - (found.rise if key == "windmill" else found.stage))) < 14
        assert found.survey.at(found.to_water, at) > 2.5
        assert at[2] == pytest.approx(found.survey.at(found.heights, at), abs=1)
    assert with_key(scene.objects, "wisps")
    assert {"Glowing Mushrooms", "Lantern Flowers"} <= {o.get("glade_layer") for o in scene.objects}


def test_a_height_map_gets_a_lake_in_its_hollow_and_a_river_out_of_it(scene, tmp_path):
    x, y = np.meshgrid(*[np.linspace(-45, 45, 65)] * 2)
    hollow = 3 * np.exp(-((x - 10) ** 2 + (y - 15) ** 2) / 130)
    land = 4 + 0.04 * y + 0.12 * np.abs(x - 10) - hollow
    (tmp_path / "map.r16").write_bytes((land[::-1] / 16 * 65535).astype("<u2").tobytes())
    map_values = {"terrain__heightmap_height": 16.0, "terrain__heightmap_range": "unit"}
    change(scene, terrain__heightmap=str(tmp_path / "map.r16"), **map_values)
    now = drawn(scene)
    assert np.allclose(np.mean(now["Lake"].splines[0].points, axis=0), (10, 13), atol=4)
    river = np.array(now["River"].splines[0].points)
    assert np.abs(river[np.abs(river[:, 1]) < 40, 0] - 10).max() < 6
    assert river[-1, 1] <= -45
    assert {"Lane", "Wood"} <= now.keys()
    assert not notices(scene)
