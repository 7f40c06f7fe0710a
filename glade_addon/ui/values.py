"""What `scene.glade` reads and writes: the root's values, or before Create the choices so far."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from bpy.types import Scene

from .. import scene as glade
from ..rebuild import stored_layers
from ..rebuild.layer_links import follow_renames
from ..rebuild.root import PRESET, check_editable
from ..recipe import (
    DEFAULT_PRESET,
    SETTINGS,
    LayerEntry,
    Recipe,
    Value,
    checked,
    load_preset,
    presets,
)
from ..recipe.biomes import joined_biomes
from ..recipe.lists import joined
from ..recipe.merging import merge
from ..recipe.routes import joined_routes
from ..recipe.toml import lists_text, with_table
from ..scene.glade import write_recipe
from ..systems.layers.settings import Layer
from ..systems.look import scene_settings
from ..systems.look.places import shares_places
from ..systems.timeline.settings import Timeline
from . import rebuilds, tool_settings
from .roots import is_readable, root_of

# On the scene until Create: the preset, values by key, scene settings by "use.<name>", and a
# chosen recipe's "origin" and "lists", which are TOML.
CHOICES = "glade_choices"


def read(scene: Scene, key: str) -> Value:
    declared, root = SETTINGS[key], root_of(scene)
    if root is None:
        return chosen_recipe(scene).value(key)
    value = declared.accept(glade.read_value(root, key)) if is_readable(root) else None
    return declared.default if value is None else value


def write(scene: Scene, key: str, value: object) -> None:
    root = root_of(scene)
    if root is None:
        _choose(scene, key, checked(key, value, "scene.glade"))
        return
    check_editable(root)
    glade.write_values(root, {key: value})
    if shares_places(scene):  # A copy that a script has made, and that was never evaluated.
        glade.reconnect(scene)
    rebuilds.rebuild_soon(scene)


def read_preset(scene: Scene) -> str:
    root = root_of(scene)
    name = root.get(PRESET) if root else _choices(scene).get("preset")
    return name if name in presets() else DEFAULT_PRESET


def write_preset(scene: Scene, name: str) -> None:
    root = root_of(scene)
    if root is None:
        _choose(scene, "preset", name)
        return
    check_editable(root)
    recipe = chosen_recipe(scene, name)
    if recipe.features or recipe.layers or recipe.biomes or recipe.routes:
        glade.create(scene, recipe, allowed_scene_settings(scene))
    else:
        rebuilds.keep_live_values(scene)
        write_recipe(root, recipe)
    rebuilds.rebuild_soon(scene)


def chosen_recipe(scene: Scene, preset: str = "") -> Recipe:
    """A preset with the values that were set before Create, or with the seed of the glade."""
    recipe = load_preset(preset or read_preset(scene))
    if root_of(scene):
        return recipe.changed({"seed": read(scene, "seed")})
    choices = _choices(scene)
    recipe = recipe.changed({key: value for key, value in choices.items() if key in SETTINGS})
    if "lists" not in choices:
        return recipe
    lists = _parsed_lists(choices["lists"])
    features, layers = joined(recipe.features, lists.features), joined(recipe.layers, lists.layers)
    recipe = replace(recipe, biomes=joined_biomes(recipe.biomes, lists.biomes))
    recipe = replace(recipe, routes=joined_routes(recipe.routes, lists.routes))
    return replace(recipe, features=features, layers=layers, origin=choices.get("origin", ""))


def choose_recipe(scene: Scene, recipe: Recipe) -> None:
    rest = {"preset": recipe.preset, "lists": lists_text(recipe), "origin": recipe.origin}
    scene[CHOICES] = _choices(scene) | recipe.values() | rest


def read_layers(scene: Scene) -> tuple[Layer, ...]:
    """The glade's layers, or those chosen before Create, each with an id and a name."""
    return cast(tuple[Layer, ...], _layer_entries(scene))


def _layer_entries(scene: Scene) -> tuple[LayerEntry, ...]:
    if root := root_of(scene):
        return stored_layers.read_layers(root) if is_readable(root) else ()
    layers = [outcome.entry for outcome in merge(chosen_recipe(scene).layers, (), "")]
    return stored_layers.with_own_names([each for each in layers if isinstance(each, LayerEntry)])


def write_layers(scene: Scene, layers: Sequence[LayerEntry]) -> None:
    before, root = read_layers(scene), root_of(scene)
    layers = stored_layers.with_own_names(layers, before)
    if root is None:
        _choose(scene, "lists", lists_text(replace(chosen_recipe(scene), layers=layers)))
        return
    check_editable(root)
    stored_layers.store_layers(root, layers)
    follow_renames(scene, root, layers)
    tool_settings.follow_layers(scene, before, layers)
    rebuilds.rebuild_soon(scene)


def allowed_scene_settings(scene: Scene, recipe: Recipe | None = None) -> set[str]:
    """The scene settings that Glade may set.

    By default these are all, but none for a glade that only dresses the artist's own scene.
    """
    if root_of(scene):
        return set(scene.get(scene_settings.BORROWED, ()))
    recipe, choices = recipe or chosen_recipe(scene), _choices(scene)
    usual = recipe[Timeline].cameras
    return {name for name in glade.SCENE_SETTINGS if choices.get(f"use.{name}", usual)}


def allow_scene_setting(scene: Scene, name: str, allowed: bool) -> None:
    root = root_of(scene)
    if root is None:
        _choose(scene, f"use.{name}", allowed)
        return
    check_editable(root)
    others = allowed_scene_settings(scene) - {name}
    scene_settings.borrow(scene, others | {name} if allowed else others)
    rebuilds.rebuild_now(scene)


def forget_choices(scene: Scene) -> None:
    scene.pop(CHOICES, None)


@lru_cache(1)  # Every field of the panel asks for them.
def _parsed_lists(text: str) -> Recipe:
    return with_table(Recipe(), tomllib.loads(text), "The chosen recipe")


def _choices(scene: Scene) -> dict[str, Any]:
    return scene[CHOICES].to_dict() if CHOICES in scene else {}


def _choose(scene: Scene, key: str, value: Value) -> None:
    scene[CHOICES] = _choices(scene) | {key: value}
