"""The records by which a composer knows its own handles, and what the artist has done to them.

A composed handle is an ordinary one, with a record of each part as the composer left it.
"""

import json
from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import Object, Scene

from ..recipe.merging import SHAPE, Parts, parts_of
from . import tags
from .edits.differences import Difference, differences_in
from .edits.finding import is_edited_at_all, label_of
from .edits.parking import homes_of
from .edits.records import recorded
from .feet import forget_foot
from .handles import feature_id, feature_of, handles
from .ledger import Ledger
from .stored_biomes import read_biomes
from .stored_layers import read_layers

# On the root: the plan's landform and reads, and by id a record of each feature that it gave.
PLAN = "glade_plan"
# On the root: under "layers" by id and "biomes" by name, the record of each that the plan gave.
PLANNED_LISTS = "glade_planned_lists"
# Starts the key by which the list of edits knows a composed feature, layer or biome.
PREFIX = "composed/"
# What a rebuild writes on any handle, or what its shape tells of.
_FOLLOWED = ("location", "rotation_euler", "scale", "delta_rotation", "data", "splines")


def composed_handles(scene: Scene) -> dict[int, Object]:
    """By id, the handles that a composer made, with those that are parked."""
    return {feature_id(o): o for o in scene.objects if tags.COMPOSED in o and not o.library}


def mark_composed(root: Object, obj: Object, landform: str) -> None:
    """Record a new handle as the composer's."""
    unusual = json.dumps({each.path: _value(each) for each in _differences(obj)})
    left = parts_of(feature_of(root, obj))
    obj[tags.COMPOSED] = {"landform": landform, "left": left, "unusual": unusual}


def artists_parts(now: Parts, left: Parts) -> set[str]:
    """The keys of the parts that are no longer as the composer left them."""
    return {key for key, value in now.items() if value != left.get(key, value)}


def edited_keys(root: Object, obj: Object) -> set[str]:
    """What the artist has changed, of all that a recipe says of a composed feature."""
    edited = artists_parts(parts_of(feature_of(root, obj)), obj[tags.COMPOSED]["left"])
    # Blender keeps a curve in Edit mode apart, and would write it over any other.
    return edited | {SHAPE} if obj.mode != "OBJECT" else edited


def edits_of_handle(ledger: Ledger, root: Object, obj: Object) -> list[str]:
    """The names of all the parts of a composed handle that are the artist's."""
    parts = sorted(key.strip("()") for key in edited_keys(root, obj))
    parts += [each.path for each in _artists_differences(obj)]
    if homes_of(ledger, obj) != [_home(ledger)]:
        parts.append("collections")
    if tags.SEAT in obj and abs(obj.location.z - obj[tags.SEAT][2]) > 0.01:
        parts.append("location")
    if obj.data and tags.ID in obj.data and is_edited_at_all(ledger, obj.data):
        parts.append("data")
    return [*dict.fromkeys(label_of(obj, part) for part in parts)]


def is_needed(obj: Object) -> bool:
    """Whether something of the artist's has a handle as its parent or its target."""
    holders = bpy.types.Collection | bpy.types.Scene | bpy.types.Screen | bpy.types.WindowManager
    users = bpy.data.user_map(subset=[obj])[obj]
    return any(tags.ID not in user and not isinstance(user, holders) for user in users)


def hand_handle_back(ledger: Ledger, root: Object, obj: Object) -> None:
    """Drop the artist's changes to a composed handle, except its name, at the next rebuild."""
    obj.animation_data_clear()
    for difference in [*_artists_differences(obj)][::-1]:
        difference.revert()
    if tags.PARKED not in obj and (home := _home(ledger)):
        for other in obj.users_collection:
            other.objects.unlink(obj)
        home.objects.link(obj)
    forget_foot(obj)
    record = obj[tags.COMPOSED]
    record["left"] = {}
    record["reset"] = True
    outdate_plan(root)


def deleted_entries(scene: Scene, root: Object) -> dict[str, tuple[Any, str]]:
    """By name, each entry of this landform that the artist deleted: its table, and its key."""
    if PLAN not in root:
        return {}
    lists, standing = root[PLANNED_LISTS], (*composed_handles(scene).values(), *handles(scene))
    tables = (
        (root[PLAN]["features"], {str(feature_id(obj)) for obj in standing}),
        (lists["layers"], {str(layer.id) for layer in read_layers(root)}),
        (lists["biomes"], {biome.name for biome in read_biomes(root)}),
    )
    return {
        record["name"]: (table, key)
        for table, held in tables
        for key, record in table.items()
        if key not in held and record["landform"] == root[PLAN]["landform"]
    }


def restore_entries(scene: Scene, root: Object, keys: list[str]) -> None:
    """Have the next rebuild give these deleted entries again, if the plan still has them."""
    for name, (table, key) in deleted_entries(scene, root).items():
        if PREFIX + name in keys:
            del table[key]
            outdate_plan(root)


def outdate_plan(root: Object) -> None:
    root[PLAN]["built"] = ""


def _home(ledger: Ledger) -> bpy.types.Collection | None:
    return ledger.blocks.get(("collections", "features"))


def _differences(obj: Object) -> Iterator[Difference]:
    curve = differences_in(obj.data) if isinstance(obj.data, bpy.types.Curve) else []
    return (each for each in (*differences_in(obj), *curve) if not each.path.startswith(_FOLLOWED))


def _artists_differences(obj: Object) -> Iterator[Difference]:
    left = json.loads(obj[tags.COMPOSED]["unusual"])
    return (each for each in _differences(obj) if left.get(each.path) != _value(each))


def _value(difference: Difference) -> str:
    value = getattr(difference.owner, difference.name, None)
    return repr(recorded(value)) if isinstance(value, bpy.types.ID | str | int | float) else ""
