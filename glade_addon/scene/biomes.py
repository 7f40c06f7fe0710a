"""Copies a biome into a glade when it is first used, and takes it out when it no longer is.

So a saved glade needs no file of the user's, and a later Glade's biomes move nothing in it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import bpy

from ..errors import InputError
from ..place.footprints import Footprint
from ..rebuild.handles import handles, read_settings
from ..rebuild.layer_links import named_handles
from ..rebuild.root import read_recipe
from ..rebuild.stored_biomes import read_biomes, store_biomes
from ..rebuild.stored_layers import read_layers, store_layers, with_own_names
from ..rebuild.stored_masks import BIOME, layer_mask, mask_names
from ..recipe import FEATURE_KINDS, Feature, LayerEntry, Recipe
from ..recipe.biome_files import WholeBiome
from ..recipe.biomes import Biome, biome_key, joined_biomes
from ..recipe.entries import free_id
from ..recipe.lists import layer_table
from ..recipe.merging import short_digest
from ..systems.biomes.library import biome_names, library_biome
from ..systems.build import Build
from ..systems.layers.rule_keys import without_rule
from ..systems.layers.settings import Layer
from ..systems.look.settings import Look
from ..systems.terrain.footprints import handle_footprints

# On the root: by name, a digest of each biome as it was copied in.
COPIED = "glade_copied_biomes"


class Lists(NamedTuple):
    biomes: tuple[Biome, ...]
    layers: tuple[LayerEntry, ...]


def with_biomes(lists: Lists, wanted: Iterable[Biome | str]) -> Lists:
    """The lists with these biomes. One that is only named is copied in, unless they have it."""
    biomes, layers = lists
    for each in filter(None, wanted):
        name = each if isinstance(each, str) else each.name
        is_new = all(biome.name != name for biome in biomes)
        if isinstance(each, str) and not is_new:
            continue
        ground = library_biome(name).ground if isinstance(each, str) else each
        if is_new and not ground.complete and name in biome_names():
            layers = _with_layers(layers, library_biome(name).layers)
        biomes = joined_biomes(biomes, [replace(ground, complete=True)])
    return Lists(biomes, layers)


def with_recipes_biomes(lists: Lists, recipe: Recipe) -> Lists:
    """The lists with each biome that a recipe gives, and each that its entries name."""
    lists = with_biomes(lists, recipe.biomes)
    named = {f"feature {n}": biome_of(each) for n, each in enumerate(recipe.features, 1)}
    named |= {f"layer {n}": biome_key(each.biome) for n, each in enumerate(recipe.layers, 1)}
    return _with_named(lists, named)


def settled_biomes(build: Build) -> Lists:
    """A glade's lists with each biome that is in use, less each that is unused and unedited."""
    root, lists = build.root, Lists(build.recipe.biomes, build.recipe.layers)
    areas = (each for each in handle_footprints(build) if biome_of(each))
    called = {key: name for name, key in named_handles(build.scene).items()}
    used = {f"The area {called.get(each.key, each.id)!r}": biome_of(each) for each in areas}
    used |= {f"The paint {name!r}": name.partition("/")[2] for name in mask_names(root, BIOME)}
    spare = mere_copies(root, lists) - {*used.values()}
    layers = tuple(layer for layer in lists.layers if biome_key(layer.biome) not in spare)
    kept = Lists(tuple(biome for biome in lists.biomes if biome.name not in spare), layers)
    used |= {f"The layer {layer.name!r}": biome_key(layer.biome) for layer in layers}
    return _with_named(kept, used)


def mere_copies(root: bpy.types.Object, lists: Lists) -> set[str]:
    """The names of the biomes that were copied in, and that nobody has edited since."""
    copied = root.get(COPIED, {}).items()
    return {name for name, digest in copied if digest == _digest(name, lists, mask_names(root))}


def store_lists(root: bpy.types.Object, lists: Lists, artists: Lists) -> None:
    """Store the lists. A biome of which `artists` has nothing counts as a mere copy."""
    names = {biome.name for biome in lists.biomes}
    held = {biome.name for biome in artists.biomes} | {biome_key(e.biome) for e in artists.layers}
    if names or COPIED in root:
        copied = {name: digest for name, digest in root.get(COPIED, {}).items() if name in names}
        root[COPIED] = copied | {name: _digest(name, lists) for name in sorted(names - held)}
    store_biomes(root, lists.biomes)
    store_layers(root, lists.layers)


def change_biome(root: bpy.types.Object, biome: Biome) -> None:
    """Store a biome's settings. If the glade lacks that biome, it is copied in first."""
    held = Lists(read_biomes(root), read_layers(root))
    store_lists(root, lists := with_biomes(held, [biome.name]), held)
    store_biomes(root, joined_biomes(lists.biomes, [replace(biome, complete=True)]))


def reset_biome(root: bpy.types.Object, name: str) -> None:
    """Give a biome and its own layers their saved settings. All else that the artist did stays."""
    if name not in biome_names():
        raise InputError(
            f"Only this glade has the biome {name!r}, so it has nothing to go back to."
        )
    whole, biomes = library_biome(name), read_biomes(root)
    held = {layer.id: layer for layer in cast(Sequence[Layer], read_layers(root))}
    own = {layer.id for layer in _with_layers((), whole.layers)} & held.keys()
    others = [layer for layer in held.values() if layer.id not in own]
    fresh = cast(Sequence[Layer], _with_layers(others, whole.layers)[len(others) :])
    # Other layers' rules and the brush know a layer by its name.
    names = {layer.name: held.get(layer.id, layer).name for layer in fresh}
    for layer in fresh:
        kept = {"name": names[layer.name], "picked": held.get(layer.id, layer).picked}
        held[layer.id] = replace(layer, near=names.get(layer.near, layer.near), **kept)
    everywhere = any(biome.everywhere for biome in biomes if biome.name == name)
    ground = replace(whole.ground, everywhere=everywhere, complete=True)
    lists = Lists(joined_biomes(biomes, [ground]), with_own_names([*held.values()], others))
    store_lists(root, lists, lists)


def remove_biome(scene: bpy.types.Scene, root: bpy.types.Object, name: str) -> None:
    """Take out the glade's copy of a biome. Where it is in use, the next rebuild copies it anew."""
    drawn = (biome_key(getattr(read_settings(each)[1], "biome", "")) for each in handles(scene))
    if name not in biome_names() and (name in drawn or f"{BIOME}/{name}" in mask_names(root)):
        raise InputError(
            f"The biome {name!r} is in use, and only this glade has it. Save it first, "
            "or give its areas another biome and erase its paint."
        )
    biomes = tuple(biome for biome in read_biomes(root) if biome.name != name)
    layers = tuple(layer for layer in read_layers(root) if biome_key(layer.biome) != name)
    store_lists(root, Lists(biomes, layers), Lists(biomes, layers))


def portable_biome(root: bpy.types.Object, name: str) -> WholeBiome:
    """A glade's biome, or with no name its other layers, without what only this glade has."""
    lists = with_biomes(Lists(read_biomes(root), read_layers(root)), [name])
    layers = [
        layer for layer in cast(Sequence[Layer], lists.layers) if biome_key(layer.biome) == name
    ]
    if not (name or layers):
        raise InputError("This glade has no layers outside its biomes. Add one first.")
    look, names = read_recipe(root)[Look], {layer.name for layer in layers}
    own = Biome(valley=look.valley, meadow=look.meadow, sunny=look.sunny)
    ground = next((biome for biome in lists.biomes if biome.name == name), own)
    return WholeBiome(ground, tuple(_portable(layer, names) for layer in layers))


def _portable(layer: Layer, names: Collection[str]) -> Layer:
    rules = ["area", "painted", "vertex_group", "image"]
    rules += ["feature"] * (layer.feature not in FEATURE_KINDS)
    rules += ["near"] * (layer.near not in names)
    changes: dict[str, Any] = {k: v for rule in rules for k, v in without_rule(rule).items()}
    return replace(layer, id=0, picked="", solo=False, **changes)


def _with_named(lists: Lists, named: Mapping[str, str]) -> Lists:
    """`named` has the biomes' names, by what a message calls the thing that names each."""
    for where, name in named.items():
        try:
            lists = with_biomes(lists, [name])
        except InputError as error:
            raise InputError(f"{where}, biome: {error}") from None
    return lists


def biome_of(feature: Feature | Footprint) -> str:
    return biome_key(getattr(feature.settings, "biome", ""))


def _with_layers(held: Sequence[LayerEntry], new: Sequence[LayerEntry]) -> tuple[LayerEntry, ...]:
    """Both lists as one. A new layer whose name is taken gets another, and those near it follow."""
    layers = [*held]
    for layer in new:
        number = free_id((layer.biome, layer.name or layer.asset), {each.id for each in layers})
        layers.append(replace(layer, id=number))
    return (*held, *with_own_names(layers, held)[len(held) :])


def _digest(name: str, lists: Lists, masks: Collection[str] = ()) -> str:
    """A digest of a biome with its layers, and of which of those the brush has painted."""
    layers = [layer for layer in lists.layers if biome_key(layer.biome) == name]
    return short_digest(
        (
            [biome for biome in lists.biomes if biome.name == name],
            [(layer_table(layer), layer_mask(layer.id) in masks) for layer in layers],
        )
    )
