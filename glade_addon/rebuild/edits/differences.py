"""Finds all that differs from untouched Blender data, in whatever Blender's RNA shows.

Glade records what it writes. Whatever else is unusual in one of its blocks is the artist's, so
nobody has to think of each kind of edit beforehand.
"""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import bpy_struct

from ...blender.compat import REPEATED_SETTINGS
from .. import tags
from .records import is_alike, modifier_path, recorded
from .schema import schema_of
from .specimens import Usual, comparable, kind_of, usual_values
from .values import undriven

# The only lists that Glade fills. An item in any other is the artist's.
_FILLED = {
    *("material_slots", "modifiers", "constraints", "splines", "bezier_points", "bones"),
    *("slots", "layers", "strips", "channelbags", "fcurves", "keyframe_points"),
    *("variables", "targets"),
}
_WITH_CUSTOM_PROPERTIES = bpy.types.ID, bpy.types.PoseBone, bpy.types.Bone


@dataclass(frozen=True)
class Difference:
    """One unusual thing in a block: the property `name` of `owner`, or an `item` that it holds.

    `path` leads there from the block.
    """

    path: str
    owner: Any
    name: str
    item: Any = None

    def revert(self) -> None:
        """Restore the usual value, as far as Blender lets a script."""
        owner, name = self.owner, self.name
        with suppress(AttributeError, TypeError, RuntimeError):
            if name not in owner.bl_rna.properties:
                del owner[name]
            elif self.item is not None:
                getattr(owner, name).remove(self.item)
            elif name == "asset_data":
                owner.asset_clear()
            elif name in schema_of(type(owner)).values:
                setattr(owner, name, _settable(owner, name))
            else:
                owner.property_unset(name)


def differences_in(
    struct: bpy_struct, known: Container[str] = (), driven: Mapping[str, set[int]] | None = None
) -> list[Difference]:
    """All that is unusual in a struct and its parts.

    `known` holds the paths that have a record, and `driven` the components that drivers set.
    """
    return [*_Search(usual_values(), known, driven or {}).within(struct, "")]


@dataclass(frozen=True)
class _Search:
    usual: Usual
    known: Container[str]
    driven: Mapping[str, set[int]]

    def within(self, struct: bpy_struct, prefix: str) -> Iterator[Difference]:
        schema, usual = schema_of(type(struct)), self.usual[kind_of(struct)]
        for name, value in zip(schema.values, schema.read(struct), strict=False):
            if value not in usual[name] and self._is_unusual(prefix + name, value, usual[name]):
                yield Difference(prefix + name, struct, name)
        for name in schema.parts:
            part = getattr(struct, name)
            if kind_of(part) in self.usual:
                yield from self.within(part, f"{prefix}{name}.")
            elif part is not None and not _is_idle(part):
                yield Difference(prefix + name, struct, name)
        for name in schema.lists:
            for index, item in enumerate(getattr(struct, name)):
                if name == "nla_tracks" and item.name in item.id_data.get(tags.TRACKS, ()):
                    continue  # The aspect "tracks" watches it.
                path = prefix + _item_path(name, index, item)
                if self._is_glades(name, path, item):
                    yield from self.within(item, f"{path}.")
                else:
                    yield Difference(path, struct, name, item)
        if schema.added or isinstance(struct, _WITH_CUSTOM_PROPERTIES):
            yield from _added(struct, prefix, self.known)

    def _is_unusual(self, path: str, value: object, usual: list[object]) -> bool:
        if path in self.known:
            return False
        now, driven = comparable(value), self.driven.get(path, ())
        return not any(is_alike(undriven(now, driven), undriven(each, driven)) for each in usual)

    def _is_glades(self, name: str, path: str, item: bpy_struct) -> bool:
        if isinstance(item, bpy.types.Modifier):
            return f"{path}.type" in self.known and kind_of(item) in self.usual
        return name in _FILLED and kind_of(item) in self.usual


def _item_path(name: str, index: int, item: Any) -> str:
    if isinstance(item, bpy.types.Modifier):
        return modifier_path(item.name)
    return f'{name}["{item.name}"]' if name == "bones" else f"{name}[{index}]"


def _is_idle(part: bpy_struct) -> bool:
    """Whether these are the settings that Blender leaves behind when a collider is switched off."""
    return isinstance(part, bpy.types.CollisionSettings) and not part.use


def _added(struct: bpy_struct, prefix: str, known: Container[str]) -> Iterator[Difference]:
    """Yield the custom properties, and the properties of add-ons, that have no record."""
    declared = struct.bl_rna.properties
    if isinstance(struct, _WITH_CUSTOM_PROPERTIES):
        for name, value in struct.items():
            path = f'{prefix.removesuffix(".")}["{name}"]'
            # An add-on that is switched off leaves an empty group.
            is_left_over = hasattr(value, "to_dict") and not len(value)
            is_left_over |= (getattr(struct, "id_type", ""), name) == REPEATED_SETTINGS
            if not (name in declared or name.startswith("glade_") or path in known or is_left_over):
                yield Difference(path, struct, name)
    for name in schema_of(type(struct)).added:
        if name in declared and _is_set(struct, declared[name]):
            yield Difference(prefix + name, struct, name)


def _is_set(struct: bpy_struct, declared: Any) -> bool:
    if not struct.is_property_set(declared.identifier):
        return False
    value = getattr(struct, declared.identifier)
    if isinstance(value, bpy.types.PropertyGroup):
        return any(_is_set(value, each) for each in value.bl_rna.properties if each.is_runtime)
    if declared.type in ("POINTER", "COLLECTION"):
        return bool(value)
    usual = declared.default_array if getattr(declared, "is_array", False) else declared.default
    return not is_alike(recorded(value), recorded(usual))


def _settable(struct: bpy_struct, name: str) -> Any:
    """The usual value of a property, in the form that Blender takes."""
    usual, now = usual_values()[kind_of(struct)][name], getattr(struct, name)
    if isinstance(now, bpy.types.ID):
        return None
    return type(now)(usual[0]) if isinstance(now, set) or hasattr(now, "col") else usual[0]
