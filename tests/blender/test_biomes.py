"""Biomes as areas, as paint and everywhere: what grows, what is kept, and what is saved."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, reopened  # noqa: F401
from drawing import SQUARE, blank, differences_from_fresh, draw
from glades import empty_scene, with_role

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_points
from glade.glade_addon.errors import InputError
from glade.glade_addon.rebuild.user_presets import preset_folder
from glade.glade_addon.recipe import load_recipe
from glade.glade_addon.recipe.biome_files import biome_text, built_in_biomes
from glade.glade_addon.recipe.biomes import Biome
from glade.glade_addon.scene.biomes import Lists, with_biomes
from glade.glade_addon.systems.biomes.library import saved_biomes
from glade.glade_addon.systems.layers.settings import Layer

LIGHT = {"grass__blades": 0, "trees__leaf_density": 0.1, "terrain__resolution": 65}


@pytest.fixture
def scene():
    yield blank(**LIGHT)
    for name in saved_biomes().values():
        preset_folder("biome").delete(name)


def area(scene, biome, centre=(0, 0), half=10):
    scene.glade.next_biome = biome or "CLEARING"
    handle = draw("area", np.array(SQUARE) * half + centre)
    scene.glade.features[handle.name].biome = biome
    glade.rebuild(scene)
    return handle


def feet(name):
    found = [
        each.matrix_world.translation[:2]
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.is_instance and each.parent.get("glade_layer") == name
    ]
    return np.unique(np.reshape(found, (-1, 2)), axis=0)


def colour_at(scene, spot):
    points = read_points(with_role(scene, "terrain")[0].data)
    return points.attributes["colour"][np.abs(points.positions[:, :2] - spot).sum(axis=1).argmin()]


def paint(scene, name, spot):
    scene.glade.brush.layer_name, scene.glade.brush.radius = f"biome/{name}", 5
    scene.glade.brush.strength = 1
    bpy.context.view_layer.objects.active = with_role(scene, "terrain")[0]
    bpy.ops.glade.paint_grass(stroke=[{"name": "", "location": (*spot, 0), "pressure": 1}])
    glade.rebuild(scene)


@pytest.mark.quick
def test_an_area_grows_its_biome_at_its_density_and_tints_only_its_own_ground(scene):
    inside, outside = colour_at(scene, (0, 0)), colour_at(scene, (22, 22))
    handle = area(scene, "wheat_field")
    wheat = feet("Wheat")
    assert np.abs(wheat).max() < 14.6
    asked = scene.glade.layers["Wheat"].density
    assert (np.abs(wheat) < 7).all(axis=1).sum() / 14**2 == pytest.approx(asked, rel=0.1)
    assert colour_at(scene, (0, 0))[0] > inside[0] + 0.1
    assert (colour_at(scene, (22, 22)) == outside).all()
    area(scene, "", half=3)
    assert np.abs(feet("Wheat")).max(axis=1).min() > 1
    handle.location.x += 5
    glade.rebuild(scene)
    assert differences_from_fresh(scene) == []
    assert glade.rebuild(scene) == []


def test_every_built_in_biome_grows_each_of_its_layers():
    scene = blank(terrain__size=200, terrain__landform="clearing", terrain__relief=20, **LIGHT)
    draw("path", [(-90, -60), (90, -60)])
    scene.glade.features[draw("pond", np.array(SQUARE) * 6).name].mirror = "off"
    for name, whole in built_in_biomes().items():
        scene.glade.biomes.add(name).everywhere = True
        recipe = glade.read_recipe(glade.find_root(scene))
        # Fewer of what is thick, since only their being there is tested.
        for layer in (layer for layer in recipe.layers if layer.density > 0.2):
            scene.glade.layers[layer.name].density = 0.2
        glade.rebuild(scene)
        counts = {obj["glade_layer"]: len(obj.data.vertices) for obj in with_role(scene, "layer")}
        assert [layer.name for layer in whole.layers if not counts[layer.name]] == []
        scene.glade.biomes.remove(name)


def test_a_biome_that_was_only_tried_leaves_nothing_but_an_edited_one_stays(scene):
    feature = scene.glade.features[area(scene, "poppy_field").name]
    scene.glade.area_biome = "lavender_field"
    glade.rebuild(scene)
    assert (scene.glade.biomes.keys(), scene.glade.layers.keys()) == (
        ["lavender_field"],
        ["Lavender"],
    )
    scene.glade.layers["Lavender"].density = 0.5
    feature.biome = ""
    glade.rebuild(scene)
    assert scene.glade.layers["Lavender"].density == 0.5
    assert len(feet("Lavender")) == 0
    feature.biome = "Lavender Field"
    scene.glade.biomes.remove("lavender_field")
    glade.rebuild(scene)
    assert scene.glade.layers["Lavender"].density > 1


def test_the_artists_layer_in_a_biome_outlasts_its_area(scene):
    scene.glade.layers.add("rock").update({"name": "Mine", "biome": "poppy_field", "density": 0.3})
    handle = area(scene, "poppy_field")
    assert np.abs(feet("Mine")).max() < 15
    bpy.data.objects.remove(handle)
    glade.rebuild(scene)
    assert "Mine" in scene.glade.layers


def test_paint_gives_a_biome_and_takes_the_place_of_another(scene):
    area(scene, "wheat_field", half=15)
    paint(scene, "poppy_field", (5, 5))
    assert len(poppies := feet("Poppies")) > 50
    assert np.linalg.norm(poppies - 5, axis=1).max() < 5.6
    assert np.linalg.norm(feet("Wheat") - 5, axis=1).min() > 1


def test_a_saved_biome_grows_elsewhere_and_a_file_needs_it_no_more(scene, tmp_path):
    scene.glade.layers.add("rock").update({"name": "Stones", "density": 0.05})
    scene.glade.layers.add("fern").update({"name": "Ferns", "density": 3, "near": "Stones"})
    bpy.ops.glade.save_biome(name="Rock Garden", source="layers")
    area(scene, "rock_garden")
    assert scene.glade.layers["Ferns 2"].near == "Stones 2"
    assert len(before := feet("Ferns 2")) > 100
    bpy.ops.glade.delete_preset(kind="biome", name="Rock Garden")
    glade.rebuild(scene := reopened(tmp_path / "garden.blend"))
    assert np.array_equal(feet("Ferns 2"), before)
    with pytest.raises(InputError, match="only this glade has it"):
        scene.glade.biomes.remove("rock_garden")


def test_a_recipe_adds_to_a_biomes_layers_once_and_a_typo_changes_nothing(tmp_path):
    (path := tmp_path / "my.toml").write_text(
        'preset = "blank"\ngrass.blades = 0\nterrain.size = 30\n'
        '[[biome]]\nname = "poppy_field"\neverywhere = true\n'
        '[[layer]]\nname = "Stones"\nbiome = "poppy_field"\n'
    )
    scene = empty_scene()
    for _ in range(2):
        glade.create(scene, recipe := load_recipe(path))
    assert scene.glade.layers.keys() == ["Stones", "Poppies"]
    assert np.ptp(feet("Poppies"), axis=0).min() > 28
    typo = replace(recipe.layers[0], name="Other", biome="pine_wod")
    with pytest.raises(InputError, match=r"layer 1, biome: .* Did you mean 'pine_wood'"):
        glade.create(scene, replace(recipe, layers=(typo,), biomes=(Biome("new"),)))
    assert scene.glade.biomes.keys() == ["poppy_field"]


def test_a_reset_restores_settings_and_keeps_the_artists_layers_picks_and_cover(scene):
    layers, scene.glade.next_biome = scene.glade.layers, "poppy_field"
    scene.glade.biomes.add("poppy_field").update({"everywhere": True, "tint": 0.2})
    usual = layers["Poppies"].clumping
    layers["Poppies"].update({"name": "Reds", "clumping": 1.0})
    layers.add("rock").update({"name": "Mine", "biome": "poppy_field", "near": "Reds"})
    glade.rebuild(scene)
    spot = feet("Reds")[0]
    bpy.ops.glade.pick(location=(*spot, 0), layer="Reds")
    picked = layers["Reds"].picked
    bpy.ops.glade.reset_biome()
    biome = scene.glade.biomes["poppy_field"]
    assert (layers.keys(), biome.everywhere, biome.tint) == (["Reds", "Mine"], True, 1)
    assert (layers["Reds"].clumping, layers["Reds"].picked) == (usual, picked)
    assert np.linalg.norm(feet("Reds") - spot, axis=1).min() > 1e-3
    assert len(feet("Mine"))


def test_deleting_what_a_rule_names_stops_no_rebuild(scene):
    (bed := area(scene, "")).name = "Bed"
    scene.glade.layers.add("rock").update({"name": "Stones", "area": "Bed", "density": 0.2})
    scene.glade.layers.add("fern").update({"name": "Ferns", "near": "Stones"})
    glade.rebuild(scene)
    assert len(feet("Stones"))
    with pytest.raises(RuntimeError, match="'Ferns' grows near 'Stones'"):
        bpy.ops.glade.remove_layer(name="Stones")
    bpy.data.objects.remove(bed)
    glade.rebuild(scene)
    assert (scene.glade.layers.keys(), len(feet("Stones"))) == (["Stones", "Ferns"], 0)
    area(scene, "", (15, 15), 5).name = "Bed"
    glade.rebuild(scene)
    assert feet("Stones").min() > 5


@pytest.mark.parametrize("size", [40, 80], ids=["counted meadow", "sward"])
def test_a_biome_sets_the_height_of_its_grass_and_stripes_its_ground(size):
    scene = blank(terrain__size=size, terrain__resolution=81, grass__blades=9000, grass__density=9)
    area(scene, "poppy_field")
    scene.glade.layers["Poppies"].density = 0

    def measured():
        glade.rebuild(scene)
        tiles = [read_points(obj.data) for obj in with_role(scene, "grass")]
        away = np.abs(np.vstack([tile.positions[:, :2] for tile in tiles])).max(axis=1)
        heights = np.concatenate([tile.attributes["height"] for tile in tiles])
        greens = [[colour_at(scene, (x, y))[1] for x in range(-6, 7)] for y in range(-6, 7)]
        ripple = max(np.abs(np.diff(greens, 2, axis)).mean() for axis in (0, 1))
        return heights[away < 7].mean(), heights[away > 16].mean(), ripple

    inside, outside, ripple = measured()
    biome = scene.glade.biomes["poppy_field"]
    biome.grass_height, biome.stripes = 0.4, 4
    mown = measured()
    assert mown[:2] == pytest.approx((0.4 * inside, outside), rel=0.05)
    assert mown[2] > 2 * ripple
    assert differences_from_fresh(scene) == []


def test_a_biomes_layer_stays_near_its_own_when_names_are_taken():
    layers = [Layer(name="Rock"), Layer(name="Rock 2"), Layer(name="Moss", near="Rock")]
    own = [replace(layer, biome="stony") for layer in layers]
    preset_folder("biome").save("Stony", biome_text(Biome(), own), replace=True)
    try:
        _, rock, _, moss = with_biomes(Lists((), (Layer(name="Rock", id=1),)), ["stony"]).layers
    finally:
        preset_folder("biome").delete("Stony")
    assert moss.near == rock.name != "Rock"
