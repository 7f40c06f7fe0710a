"""The things that a game developer knows by name, and which of them an object is a part of."""

from dataclasses import dataclass

from bpy.types import Object

from ....node_groups.group import title
from ...rebuild import tags

BUILDINGS, BRIDGES, CREATURES, OBJECTS = "Buildings", "Bridges", "Creatures", "Objects"
_CROSSING_ROLES = ("bridge", "steps", "stepping_stones", "gate")
_CREATURE_ROLES = ("dragon", "fairy", "snake")


@dataclass(frozen=True)
class Owner:
    """`key` tells it from all others, and stays the same whatever else is added or removed."""

    key: str
    group: str
    name: str
    obj: Object


def owner_of(obj: Object) -> Owner | None:
    """The building, bridge or creature that it is a part of. An artist's object is its own."""
    role = obj.get(tags.ROLE, "")
    if not role:
        return Owner(f"object/{obj.name}", OBJECTS, obj.name, obj)
    if role in _CROSSING_ROLES and tags.CROSSING in obj:
        # The feature that made it, the one that it crosses, and which crossing of theirs it is.
        maker, crossed = obj[tags.MADE_BY], obj[tags.CROSSING].split()[-1].replace(".", "-")
        label = crossed if crossed.startswith(f"{maker}-") else f"{maker} {crossed}"
        return Owner(f"{role}/{label}", BRIDGES, f"{title(role)} {label}", obj)
    if role in _CREATURE_ROLES:
        return Owner(f"creature/{tags.key_or_name(obj)}", CREATURES, obj.name, obj)
    if tags.FEATURE in obj and obj.type != "CURVE" and role != "pond":
        return Owner(f"{role}/{obj[tags.FEATURE]}", BUILDINGS, feature_name(obj), obj)
    is_part = obj.parent and obj.parent.get(tags.ROLE) not in (None, "root")
    return owner_of(obj.parent) if obj.parent and is_part else None


def feature_name(handle: Object) -> str:
    """A handle's name with its id, in place of a number that depends on the other features."""
    number = handle[tags.FEATURE]
    stem = tags.stem(handle.name).rstrip("0123456789").rstrip() or title(handle[tags.ROLE])
    return f"{stem} {number}" if number else stem
