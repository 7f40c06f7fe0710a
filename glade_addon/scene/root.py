"""The root empty: the origin of glade space, and the one place where settings are stored."""

import uuid
from collections.abc import Mapping
from typing import Any

import bpy

from ..errors import InputError
from ..recipe import FORMAT, SETTINGS, Recipe, Value, check_format, checked
from . import tags

VERSION = "glade_format"
PRESET = "glade_preset"
BUILD_SETTINGS = "glade_settings"


def find_root(scene: bpy.types.Scene) -> bpy.types.Object | None:
    roots = [obj for obj in scene.objects if obj.get(tags.ROLE) == "root"]
    return tags.original(roots) if roots else None


def editable_root(scene: bpy.types.Scene) -> Any:
    root = find_root(scene)
    if root is None:
        raise InputError(f"The scene {scene.name!r} has no glade. Create one first.")
    if root.library:
        raise InputError(f"This glade is linked from {root.library.filepath}. Change it there.")
    return root


def new_root() -> bpy.types.Object:
    root = bpy.data.objects.new("Glade", None)
    root.empty_display_type, root.empty_display_size = "ARROWS", 2
    root[tags.ROLE], root[tags.KEY], root[tags.NAME] = "root", "root", root.name
    root[tags.ID] = uuid.uuid4().hex
    root[VERSION], root[BUILD_SETTINGS] = FORMAT, {}
    return root


def live_property(key: str) -> str:
    """The name of the root's custom property that holds a live setting."""
    return key.replace(".", "_")


def read_value(root: bpy.types.Object, key: str) -> Value:
    """A setting that the file does not hold has its default."""
    declared = SETTINGS[key]
    if not declared.live:
        return root[BUILD_SETTINGS].get(key, declared.default)
    value = root.get(live_property(key), declared.default)
    # Keys and drivers can overshoot the limits.
    low, high = declared.limits
    return type(declared.default)(min(max(value, low), high))


def read_recipe(root: bpy.types.Object) -> Recipe:
    source = _checked_source(root)
    values = {key: read_value(root, key) for key in SETTINGS}
    return Recipe(preset=root.get(PRESET, "")).changed(values, source)


def write_values(root: bpy.types.Object, values: Mapping[str, object]) -> None:
    """Store settings, all or none. Build settings show at the next rebuild."""
    source = _checked_source(root)
    for key, value in {k: checked(k, given, source) for k, given in values.items()}.items():
        if SETTINGS[key].live:
            _write_live(root, key, value)
        else:
            root[BUILD_SETTINGS][key] = value
    root.update_tag()


def write_recipe(root: bpy.types.Object, recipe: Recipe) -> None:
    write_values(root, recipe.values())
    root[PRESET] = recipe.preset


def restore_live_properties(root: bpy.types.Object) -> None:
    """Drivers need every live property to exist."""
    for key, declared in SETTINGS.items():
        if declared.live and live_property(key) not in root:
            _write_live(root, key, declared.default)


def _write_live(root: Any, key: str, value: Value) -> None:
    declared, name = SETTINGS[key], live_property(key)
    root[name] = value
    hints: dict[str, Any] = {"description": declared.tooltip, "default": declared.default}
    if declared.kind != "switch":
        low, high = declared.limits
        hints |= {"min": low, "max": high, "soft_min": low, "soft_max": high}
        hints |= {"precision": 2, "step": min(high - low, 100)} if declared.kind == "number" else {}
    root.id_properties_ui(name).update(**hints)


def _checked_source(root: bpy.types.Object) -> str:
    source = f"The glade {root.name!r} in {bpy.data.filepath or 'this file'}"
    check_format(root.get(VERSION), source)
    return source
