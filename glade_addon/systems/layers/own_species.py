"""The artist's species: collections that Make Species made, in this file or another."""

import bpy

from ...rebuild import tags
from .asset import OwnSpecies

# On a species' collection: its kind.
SPECIES = "glade_species"
TALL = 2.5


def all_species() -> dict[str, bpy.types.Collection]:
    """The species in this file by key, including appended and linked ones."""
    found = (collection for collection in bpy.data.collections if SPECIES in collection)
    return {collection[tags.KEY]: collection for collection in found}


def role_of(species: bpy.types.Collection) -> str:
    """The role of a species' copies, "tree" or "plant".

    Only what is as tall as a tree shelters the ground and stands in the dragon's way.
    """
    return "tree" if species[SPECIES] != "prop" and species[tags.EXTENT][2] > TALL else "plant"


def species_as_assets() -> dict[str, OwnSpecies]:
    """The artist's species as assets, by name."""
    return {species.name: _as_asset(species) for species in all_species().values()}


def _as_asset(species: bpy.types.Collection) -> OwnSpecies:
    foot, reach, height = species[tags.EXTENT]
    if species[SPECIES] == "prop":
        return OwnSpecies(key=species[tags.KEY], radius=reach, tilts=True)
    measured, role = (foot, reach, height), role_of(species)
    return OwnSpecies(key=species[tags.KEY], radius=foot, role=role, measured=measured)
