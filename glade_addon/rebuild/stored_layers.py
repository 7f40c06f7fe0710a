"""The glade's list of layers, which is stored on its root."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count

import bpy
from idprop.types import IDPropertyGroup

from ..errors import InputError
from ..recipe import LayerEntry
from ..recipe.lists import MOST_LAYERS, checked_layers, layer_table
from ..recipe.mixes import mix_of
from .stored_masks import LAYER, drop_mask, layer_mask, mask_names

# On the root: each layer's keys, as in a recipe, by its id.
LAYER_LIST = "glade_layer_list"
_LONGEST_STEM = 240


def read_layers(root: bpy.types.Object) -> tuple[LayerEntry, ...]:
    stored = root.get(LAYER_LIST)
    tables = [*stored.to_dict().values()] if isinstance(stored, IDPropertyGroup) else []
    return _checked(json.dumps(tables, default=str), root.name)


@lru_cache(4)  # Every field of the panel asks for them.
def _checked(tables: str, root_name: str) -> tuple[LayerEntry, ...]:
    return checked_layers(json.loads(tables), f"The glade {root_name!r}")


def store_layers(root: bpy.types.Object, layers: Sequence[LayerEntry]) -> None:
    """Store the list of layers on the root. Each must have an id that no other has."""
    if layers or LAYER_LIST in root:
        root[LAYER_LIST] = {str(layer.id): layer_table(layer) for layer in layers}
        root.update_tag()
    # A layer that is added later may get the id of one that was removed.
    for name in {*mask_names(root, LAYER)} - {layer_mask(layer.id) for layer in layers}:
        drop_mask(root, name)


def with_own_names(
    layers: Sequence[LayerEntry], before: Sequence[LayerEntry] = ()
) -> tuple[LayerEntry, ...]:
    """The layers, each with a name of its own. One whose name is as it was `before` keeps it.

    A layer that is near another stays so, whatever that is now called.
    """
    if len(layers) > MOST_LAYERS:
        raise InputError(f"{len(layers)} layers are too many. The most is {MOST_LAYERS}.")
    settled = {(each.id, each.name) for each in before if each.name}
    settled &= {(each.id, each.name) for each in layers}
    taken, named = {name for _, name in settled}, []
    for layer in layers:
        name = layer.name
        if (layer.id, name) not in settled:
            assets = ", ".join(mix_of(layer.asset)).replace("_", " ").title()
            stem = name or assets[:_LONGEST_STEM] or "Layer"
            numbered = (f"{stem[:_LONGEST_STEM]} {number}" for number in count(2))
            name = stem if stem not in taken else next(n for n in numbered if n not in taken)
        taken.add(name)
        named.append(replace(layer, name=name))
    # What a name meant to a layer: to one that had that rule before, and to any other.
    nears, now = {each.id: each.near for each in before}, {each.id: each.name for each in named}
    meant = {each.name: now[each.id] for each in before if each.id in now}
    pairs = zip(reversed(layers), reversed(named), strict=True)
    given = {old.name: new.name for old, new in pairs if old.name and old.id not in nears}
    return tuple(
        replace(
            each,
            near=(meant if nears.get(each.id) == each.near else given).get(each.near, each.near),
        )
        for each in named
    )
