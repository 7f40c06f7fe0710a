"""The custom properties by which Glade knows its own data, whatever it is called."""

import re
from collections.abc import Iterable
from typing import TypeVar

import bpy

from .edits.roster import Roster

_Block = TypeVar("_Block", bound=bpy.types.ID)

ROLE = "glade_role"
ID = "glade_id"
KEY = "glade_key"
NAME = "glade_name"
SYSTEM = "glade_system"
# The records of what Glade left in a block: digests by aspect, values by path, digests of drivers
# by path, digests of a mesh's parts, and the key of an object's collection.
ASPECT_DIGESTS = "glade_prints"
VALUES = "glade_values"
DRIVERS = "glade_drivers"
MESH_PARTS = "glade_layers"
FOLDER = "glade_folder"
# By name, the value that Glade gave each of an object's controls.
CONTROLS = "glade_controls"
# On an object that no system asks for, but that holds work or is needed by some.
UNWANTED = "glade_unwanted"
# On a parked object, the collections that it goes back to. On other data: Glade keeps it saved.
PARKED = "glade_parked"
# Where an object was last put on the ground: x, y and the ground's height.
SEAT = "glade_seat"
# On a generated tree, bush or prop: how many of its kind came before it, when it last had a site.
RANK = "glade_rank"
# At scale 1: the radius of a tree's foot, the radius of its crown, and its height.
EXTENT = "glade_extent"
# The values of the design that the artist planted or painted, or the kind of a generated flower.
DESIGN, KIND = "glade_design", "glade_kind"
# On a layer's object, or on one of its copies: the layer's name.
LAYER = "glade_layer"
# On a layer's object: the role that each of its copies would have as an object.
COPY_ROLE = "glade_copy_role"
# On a copy that was picked from a layer or dragged from the library: its built-in asset.
ASSET = "glade_asset"
# On an object from the asset library, until it joins a glade: its asset, or its biome.
LIBRARY_ASSET, LIBRARY_BIOME = "glade_library_asset", "glade_library_biome"
# On all that such an object brings with it.
LIBRARY_DATA = "glade_library_data"
# On painted points: whether they are on the glade's ground or on a mesh.
PATCH = "glade_patch"
# On what is painted or planted on a mesh: that mesh.
SURFACE = "glade_surface"
# On a mesh of land: whether it differs from the land that the settings give.
RESHAPED = "glade_reshaped"
# On a mesh of land: whether the artist has sculpted it with Blender's own tools.
SCULPTED = "glade_sculpted"
# On a feature's handle: its id, which alone makes the object a handle, and its settings by key.
FEATURE, FEATURE_SETTINGS = "glade_feature", "glade_feature_settings"
# On a curve of the artist's that was made a feature: the values that it gets back, by name.
LENT = "glade_lent"
# On the root: by a feature's kind and id, the names of its crossings, one to a line.
CROSSINGS = "glade_crossings"
# On a handle that is a mesh: x and y of each point of its outline, in its own space.
OUTLINE = "glade_outline"
# On a handle that was just made or reshaped, until a rebuild has laid it on the ground.
UNPLACED = "glade_unplaced"
# On a handle at a spot: the radians that Glade has added to the artist's own turn.
FACING = "glade_facing"
# On a lamp, sails or the like that were duplicated together with their building.
COPIED_PART = "glade_copied_part"
# On a crossing: its name in the setting `styles` of the feature that made it.
CROSSING = "glade_crossing"
# On what a feature has made: that feature's id.
MADE_BY = "glade_made_by"
# On a bridge or steps: "wood" or "stone".
MADE_OF = "glade_made_of"
# On what a feature has made: something that the artist should know of that feature.
NOTICE = "glade_notice"
# On a handle, and for the layers on the root: what each recipe file gave. See recipe/merging.py.
RECIPES = "glade_recipes"
# On a handle that a landform's composer made: how it left it. See rebuild/composed.py.
COMPOSED = "glade_composed"
# On a route's curve: its settings and stops, which alone make it a route, and what it looks at.
ROUTE, LOOK_AT = "glade_route", "glade_look_at"
# On a motion root or a mount: the names of the NLA tracks that Glade has laid.
TRACKS = "glade_tracks"
LEDGER = (
    ID,
    KEY,
    NAME,
    SYSTEM,
    ASPECT_DIGESTS,
    VALUES,
    DRIVERS,
    MESH_PARTS,
    FOLDER,
    CONTROLS,
    UNWANTED,
    RANK,
)


def original(copies: Iterable[_Block]) -> _Block:
    """Of blocks with the same tags, the one that Glade made.

    A glade that was just appended, copied or updated has no roster. There the names decide.
    """
    first, *others = copies
    if not others:
        return first
    listed = Roster(first.get(ID, "")).blocks

    def doubt(block: _Block) -> tuple[object, ...]:
        is_numbered = block.name != stem(block.name)
        return block not in listed, block.name != block.get(NAME), is_numbered, block.session_uid

    return min(first, *others, key=doubt)


def key_or_name(block: bpy.types.ID) -> str:
    """What Glade knows a block by: the key of its own data or of a species, or else its name."""
    return (
        block.get(KEY, block.name) if ID in block or block.id_type == "COLLECTION" else block.name
    )


def stem(name: str) -> str:
    """A name without the number that Blender adds to make it unique."""
    return re.sub(r"\.\d{3,}$", "", name)


def strip(block: bpy.types.ID) -> None:
    """Leave no trace of Glade on a block."""
    for name in [name for name in block.keys() if name.startswith("glade_")]:  # noqa: SIM118
        del block[name]
