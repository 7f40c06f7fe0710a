"""Recipes and presets as TOML."""

import dataclasses
import json
import os
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from ..errors import InputError
from . import LayerEntry, lists
from .biome_files import built_in_biomes
from .biomes import joined_biomes
from .entries import FEATURE_KINDS
from .merging import short_digest
from .model import FORMAT, SECTIONS, SETTINGS, Recipe, check_format, suggestion
from .routes import joined_routes, route_table
from .tables import assignments, description_in, read_table

# Metres. No land of up to this width is refined.
SMALL_LAND = 128.0
DEFAULT_PRESET = "fairy_night"
PRESET_FOLDER = Path(__file__).parents[2] / "assets" / "presets"


@cache
def presets() -> dict[str, str]:
    """Each preset's name, and the description on its first line."""
    return {path.stem: description_in(path) for path in sorted(PRESET_FOLDER.glob("*.toml"))}


def load_preset(name: object, source: str = "preset") -> Recipe:
    known = presets()
    found = str(name).lower()
    if found not in known:
        raise InputError(
            f"{source}: there is no preset {name!r}.{suggestion(found, known)} "
            f"The presets are {', '.join(known)}."
        )
    return _preset(found)


@cache  # Until Create, every field of the panel asks for it.
def _preset(name: str) -> Recipe:
    path = PRESET_FOLDER / f"{name}.toml"
    recipe = with_table(Recipe(), read_table(path), path.name)
    return dataclasses.replace(recipe, preset=name, origin=name)


def load_recipe(path: Path) -> Recipe:
    table = read_table(path)
    check_format(version := table.pop("format", FORMAT), str(path))
    preset = load_preset(table.pop("preset", DEFAULT_PRESET), str(path))
    if version == 1 and _is_large(table):
        preset = preset.changed({"terrain.refine": False})
    recipe = dataclasses.replace(with_table(preset, table, str(path)), origin=origin_of(path))
    layers = tuple(_with_image_in(layer, path.parent) for layer in recipe.layers)
    return _anchored(dataclasses.replace(recipe, layers=layers), _file_keys(), path.parent)


def _is_large(table: Mapping[str, Any]) -> bool:
    """Whether a recipe's land is one that would be refined, which none was in format 1."""
    size = _flattened({"terrain": table.get("terrain", {})}).get("terrain.size")
    return isinstance(size, int | float) and size > SMALL_LAND


def origin_of(path: Path) -> str:
    return short_digest(os.path.normcase(path.resolve()))


def with_table(recipe: Recipe, table: Mapping[str, Any], source: str) -> Recipe:
    """The recipe with the table's values set, and its entries added to the lists."""
    for name, entry in table.items():
        if name.lower() in FEATURE_KINDS and (name not in SECTIONS or isinstance(entry, list)):
            raise InputError(
                f'{source}: for a {name.lower()}, write [[feature]], and under it kind = "{name}".'
            )
        if name not in lists.LISTS and (meant := name.lower().removesuffix("s")) in lists.LISTS:
            raise InputError(f"{source}: unknown key {name!r}. Did you mean [[{meant}]]?")
    values = _flattened({name: entry for name, entry in table.items() if name not in lists.LISTS})
    features = lists.checked_features(table.get("feature", []), source)
    layers = lists.checked_layers(table.get("layer", []), source)
    known = (
        {name: whole.ground for name, whole in built_in_biomes().items()}
        if "biome" in table
        else {}
    )
    biomes = lists.checked_biomes(table.get("biome", []), source, known)
    routes = lists.checked_routes(table.get("route", []), source)
    # A route calls on its creature, unless the table itself says otherwise.
    for route in routes:
        count = max(int(str(recipe.value(f"{route.creature}.count"))), route.index)
        recipe = recipe.changed(
            {f"{route.creature}.enabled": True, f"{route.creature}.count": count}
        )
    return dataclasses.replace(
        recipe.changed(values, source),
        biomes=joined_biomes(recipe.biomes, biomes),
        features=lists.joined(recipe.features, features),
        layers=lists.joined(recipe.layers, layers),
        routes=joined_routes(recipe.routes, routes),
    )


def recipe_text(recipe: Recipe) -> str:
    """TOML that names every value, so that it outlasts any change to its preset."""
    lines = [
        f"format = {FORMAT}",
        f"preset = {json.dumps(recipe.preset or DEFAULT_PRESET)}",
        f"seed = {recipe.seed}",
    ]
    for section in SECTIONS:
        values = dataclasses.asdict(recipe.sections[section])
        lines += ["", f"[{section}]", *assignments(values)]
    return "\n".join(lines) + "\n" + lists_text(recipe)


def lists_text(recipe: Recipe) -> str:
    lines = []
    for feature in recipe.features:
        table: dict[str, Any] = lists.feature_table(feature)
        splines = table.pop("spline", ())
        lines += ["", "[[feature]]", *assignments(table)]
        for spline in splines:
            lines += ["", "[[feature.spline]]", *assignments(spline)]
    for biome in recipe.biomes:
        lines += ["", "[[biome]]", *assignments(dataclasses.asdict(biome))]
    for layer in recipe.layers:
        lines += ["", "[[layer]]", *assignments(lists.layer_table(layer))]
    for route in recipe.routes:
        stops = (table := route_table(route)).pop("stops")
        lines += ["", "[[route]]", *assignments(table)]
        for stop in stops:
            lines += ["", "[[route.stops]]", *assignments(stop)]
    return "".join(f"{line}\n" for line in lines)


def apply_assignment(recipe: Recipe, assignment: str) -> Recipe:
    """Apply one `section.key=value`. The value is TOML, but a word needs no quotes."""
    key, equals, text = (part.strip() for part in assignment.partition("="))
    if not equals:
        raise InputError(f"--set {assignment!r}: write section.key=value, as in grass.blades=1000.")
    if changes_an_entry(assignment):
        return lists.with_entry_changed(recipe, key, _typed(text), "--set")
    return _anchored(recipe.changed({key: _typed(text)}, "--set"), _file_keys() & {key}, Path.cwd())


def changes_an_entry(assignment: str) -> bool:
    """Whether an assignment is for an entry of a list, as in `feature.2.width=3`."""
    return assignment.strip().partition(".")[0] in lists.LISTS


def _file_keys() -> set[str]:
    return {key for key, declared in SETTINGS.items() if declared.kind == "file"}


def _anchored(recipe: Recipe, keys: set[str], folder: Path) -> Recipe:
    """The recipe with the paths at `keys` made absolute. They may be written as on Windows."""
    given = {key: str(recipe.value(key)).replace("\\", "/") for key in keys}
    return recipe.changed({k: str((folder / name).absolute()) for k, name in given.items() if name})


def _with_image_in(layer: LayerEntry, folder: Path) -> LayerEntry:
    """The layer with its image as a whole path, if it names a file and not one of Blender's."""
    path = folder / layer.image.replace("\\", "/")
    is_file = os.path.isfile(path)  # noqa: PTH113  Path.is_file raises if the name is too long.
    return dataclasses.replace(layer, image=str(path.absolute())) if is_file else layer


def _typed(text: str) -> object:
    """Parse a value as TOML, or as a shell user would type it: .5, 08, True, and bare words."""
    with suppress(ValueError, RecursionError):
        (value,) = tomllib.loads(f"value = {text}").values()
        return value
    with suppress(ValueError):
        return float(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _flattened(table: dict[str, Any]) -> dict[str, object]:
    flat: dict[str, object] = {}
    for name, entry in table.items():
        if isinstance(entry, dict) and (entry or name in SECTIONS):
            flat |= {f"{name}.{key}": value for key, value in entry.items()}
        else:
            flat[name] = entry
    return flat
