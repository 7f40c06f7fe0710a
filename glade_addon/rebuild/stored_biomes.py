"""The glade's list of biomes, which is stored on its root."""

from collections.abc import Sequence
from dataclasses import asdict

import bpy
from idprop.types import IDPropertyGroup

from ..recipe.biomes import Biome
from ..recipe.lists import checked_biomes

# On the root: each biome's keys, as in a recipe, by its name.
BIOME_LIST = "glade_biome_list"


def read_biomes(root: bpy.types.Object) -> tuple[Biome, ...]:
    stored = root.get(BIOME_LIST)
    tables = [*stored.to_dict().values()] if isinstance(stored, IDPropertyGroup) else []
    return checked_biomes(tables, f"The glade {root.name!r}", {})


def store_biomes(root: bpy.types.Object, biomes: Sequence[Biome]) -> None:
    if biomes or BIOME_LIST in root:
        root[BIOME_LIST] = {biome.name: asdict(biome) for biome in biomes}
        root.update_tag()
