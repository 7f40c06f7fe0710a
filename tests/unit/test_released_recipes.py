"""The recipes and presets that users stored with a released Glade still load."""

import tomllib
from pathlib import Path

import pytest

from glade.glade_addon.recipe import load_recipe
from glade.glade_addon.recipe.designs import load_design

RELEASED = Path(__file__).parents[1] / "released"
FIRST = RELEASED / "0.1.0"


@pytest.mark.every_blender
@pytest.mark.parametrize("name", ["0.1.0/recipe", "0.1.0/scene-preset", "0.2.0/scene-preset"])
def test_a_recipe_gives_every_value_that_it_holds(name):
    path = RELEASED / f"{name}.toml"
    recipe, held = load_recipe(path), tomllib.loads(path.read_text(encoding="utf-8"))
    tables = {section: table for section, table in held.items() if isinstance(table, dict)}
    values = {f"{s}.{key}": value for s, table in tables.items() for key, value in table.items()}
    assert {key: recipe.value(key) for key in values} == values
    assert (recipe.preset, recipe.seed) == (held["preset"], held["seed"])
    assert [each.name for each in recipe.features] == [f["name"] for f in held.get("feature", [])]


@pytest.mark.every_blender
def test_tree_and_flower_presets_load():
    tree, flower = (load_design(k, FIRST / f"{k}-preset.toml") for k in ("tree", "flower"))
    assert (tree.species, tree.height, flower.petals) == ("willow", 1.5, 11)
