"""Copies a biome into a glade when it is first used, and takes it out when it no longer is.

So a saved glade needs no file of the user's, and a later Glade's biomes move nothing in it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import bpy

from ..authoring.painting.targets import cast
from ..errors import InputError
from ..place.footprints import Footprint
from ..rebuild.stored_biomes import store_biomes
from ..rebuild.stored_layers import store_layers, with_own_names
from ..rebuild.stored_masks import BIOME, layer_mask, mask_names
from ..recipe import Feature, LayerEntry, Recipe
from ..recipe.biomes import Biome, biome_key, joined_biomes
from ..recipe.entries import free_id
from ..recipe.lists import layer_table
from ..recipe.merging import short_digest
from ..systems.biomes.library import biome_names, library_biome
from ..systems.build import Build
from ..systems.layers.settings import Layer
from ..systems.terrain.footprints import handle_footprints

# On the root: by name, a digest of each biome as it was copied in.
_COPIED = "glade_copied_biomes"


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
    named = {f"feature {n}": _biome_of(each) for n, each in enumerate(recipe.features, 1)}
    named |= {f"layer {n}": biome_key(each.biome) for n, each in enumerate(recipe.layers, 1)}
    return _with_named(lists, named)


def settled_biomes(build: Build) -> Lists:
    """A glade's lists with each biome that is in use, less each that is unused and unedited."""
    root, lists = build.root, Lists(build.recipe.biomes, build.recipe.layers)
    areas = (each for each in handle_footprints(build) if _biome_of(each))
    used = {f"The area with the id {each.id}": _biome_of(each) for each in areas}
    used |= {f"The paint {name!r}": name.partition("/")[2] for name in mask_names(root, BIOME)}
    spare = {
        name
        for name, digest in root.get(_COPIED, {}).items()
        if name not in used.values() and digest == _digest(name, lists, mask_names(root))
    }
    layers = tuple(layer for layer in lists.layers if biome_key(layer.biome) not in spare)
    kept = Lists(tuple(biome for biome in lists.biomes if biome.name not in spare), layers)
    used |= {f"The layer {layer.name!r}": biome_key(layer.biome) for layer in layers}
    return _with_named(kept, used)


def store_lists(root: bpy.types.Object, lists: Lists, artists: Lists) -> None:
    """Store the lists. A biome of which `artists` has nothing counts as a mere copy."""
    names = {biome.name for biome in lists.biomes}
    held = {biome.name for biome in artists.biomes} | {biome_key(e.biome) for e in artists.layers}
    if names or _COPIED in root:
        copied = {name: digest for name, digest in root.get(_COPIED, {}).items() if name in names}
        root[_COPIED] = copied | {name: _digest(name, lists) for name in sorted(names - held)}
    store_biomes(root, lists.biomes)
    store_layers(root, lists.layers)


def _with_named(lists: Lists, named: Mapping[str, str]) -> Lists:
    """`named` has the biomes' names, by what a message calls the thing that names each."""
    for where, name in named.items():
        try:
            lists = with_biomes(lists, [name])
        except InputError as error:
            raise InputError(f"{where}, biome: {error}") from None
    return lists


def _biome_of(feature: Feature | Footprint) -> str:
    return biome_key(getattr(feature.settings, "biome", ""))


def _with_layers(held: Sequence[LayerEntry], new: Sequence[LayerEntry]) -> tuple[LayerEntry, ...]:
    """Both lists as one. A new layer whose name is taken gets another, and those near it follow."""
    layers = [*held]
    for layer in new:
        number = free_id((layer.biome, layer.name or layer.asset), {each.id for each in layers})
        layers.append(replace(layer, id=number))
    added = cast(list[Layer], with_own_names(layers, held)[len(held) :])
    names = {old.name: layer.name for old, layer in zip(new, added, strict=True) if old.name}
    return (*held, *(replace(layer, near=names.get(layer.near, layer.near)) for layer in added))


def _digest(name: str, lists: Lists, masks: Collection[str] = ()) -> str:
    """A digest of a biome with its layers, and of which of those the brush has painted."""
    layers = [layer for layer in lists.layers if biome_key(layer.biome) == name]
    return short_digest(
        (
            [biome for biome in lists.biomes if biome.name == name],
            [(layer_table(layer), layer_mask(layer.id) in masks) for layer in layers],
        )
    )
