"""The root empty: the origin of glade space, and the one place where settings are stored."""

import uuid
from collections.abc import Mapping
from math import isfinite, isnan

import bpy
from bpy.types import Object

from ..blender.keys import animated_paths
from ..blender.typed import present, property_ui
from ..errors import InputError
from ..recipe import FORMAT, SETTINGS, Recipe, Value, check_format, checked
from ..recipe.declaration import channels_of, swatch_of
from . import tags
from .stored_biomes import read_biomes
from .stored_layers import read_layers

VERSION = "glade_format"
PRESET = "glade_preset"
BUILD_SETTINGS = "glade_settings"
_MOST_WRAPS = 1000


def find_root(scene: bpy.types.Scene) -> bpy.types.Object | None:
    roots = [obj for obj in scene.objects if obj.get(tags.ROLE) == "root"]
    return tags.original(roots) if roots else None


def instanced_root(scene: bpy.types.Scene) -> tuple[Object | None, Object | None]:
    """The root of a glade that the scene shows as a collection instance, and that instance."""
    for obj in scene.objects:
        if (shown := obj.instance_collection) and shown.get(tags.KEY) == "glade":
            return next((o for o in shown.all_objects if o.get(tags.ROLE) == "root"), None), obj
    return None, None


def required_root(scene: bpy.types.Scene) -> Object:
    root = find_root(scene)
    if root is None:
        raise InputError(f"The scene {scene.name!r} has no glade. Create one first.")
    return root


def editable_root(scene: bpy.types.Scene) -> Object:
    root = required_root(scene)
    check_editable(root)
    return root


def check_readable(root: Object) -> None:
    check_format(root.get(VERSION), _source(root))


def check_editable(root: Object) -> None:
    check_readable(root)
    if library := present(
        root.override_library.reference if root.override_library else root
    ).library:
        raise InputError(f"This glade is linked from {library.filepath}. Change it there.")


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


def live_path(key: str) -> str:
    """The data path by which keys and drivers name that property."""
    return f'["{live_property(key)}"]'


def is_in_palette(key: str) -> bool:
    """Whether a setting is a swatch of the palette, which has a property to key like a live one."""
    return key.startswith("look.") and SETTINGS[key].kind == "swatch"


def read_value(root: bpy.types.Object, key: str) -> Value:
    """A setting's value. One that the file does not hold has the value from before it existed."""
    declared = SETTINGS[key]
    if is_in_palette(key) and (shown := _unkeyed_swatch(root, key)):
        return shown
    if not declared.live:
        # A section that is newer than the file stays off in it.
        formerly = False if key.endswith(".enabled") else declared.formerly
        stored = root[BUILD_SETTINGS].get(key, formerly)
        return (stored[0], stored[1]) if declared.kind == "range" else stored
    value = root.get(live_property(key))
    if not isinstance(value, int | float) or isnan(value):
        return declared.default
    # Keys and drivers can overshoot the limits.
    low, high = declared.limits
    if declared.wraps and isfinite(value):
        value = declared.wrapped(value)
    within = min(max(value, low), high)
    return {"switch": bool, "integer": int}.get(declared.kind, float)(within)


def keyed_swatches(root: Object) -> list[str]:
    """The keys of the palette's swatches that are keyed or driven."""
    paths = animated_paths(root)
    return [key for key in filter(is_in_palette, SETTINGS) if live_path(key) in paths]


def _unkeyed_swatch(root: Object, key: str) -> str | None:
    """The colour in a swatch's own property. While that is keyed, meshes keep their last colour."""
    channels = root.get(live_property(key))
    is_colour = hasattr(channels, "typecode") and len(channels) == 3 and not isnan(sum(channels))
    if not is_colour or live_path(key) in animated_paths(root):
        return None
    return swatch_of(channels)


def read_recipe(root: bpy.types.Object) -> Recipe:
    """The glade's settings, layers and biomes, without its features, which are in the handles."""
    check_readable(root)
    values = {key: read_value(root, key) for key in SETTINGS}
    recipe = Recipe(preset=root.get(PRESET, ""), layers=read_layers(root), biomes=read_biomes(root))
    return recipe.changed(values, _source(root))


def store_values(root: bpy.types.Object, values: Mapping[str, object]) -> None:
    """Check settings and store them on the root, either all or none."""
    check_readable(root)
    source = _source(root)
    for key, value in {k: checked(k, given, source) for k, given in values.items()}.items():
        if SETTINGS[key].live:
            _write_live(root, key, value)
        else:
            root[BUILD_SETTINGS][key] = value
        if is_in_palette(key):
            _write_swatch(root, key, str(value))
    root.update_tag()


def restore_live_properties(root: bpy.types.Object) -> None:
    """Give the root each live property that it lacks, since drivers need them all."""
    for key, declared in SETTINGS.items():
        if declared.live and live_property(key) not in root:
            _write_live(root, key, declared.default)
    for key in filter(is_in_palette, SETTINGS):
        # The panel changes only the property, and this is the colour to keep once that is keyed.
        if root[BUILD_SETTINGS].get(key) != (colour := read_value(root, key)):
            root[BUILD_SETTINGS][key] = colour
        if live_property(key) not in root:
            _write_swatch(root, key, str(colour))


def _write_swatch(root: Object, key: str, colour: str) -> None:
    declared, name = SETTINGS[key], live_property(key)
    root[name] = channels_of(colour)
    hints = {"subtype": "COLOR_GAMMA", "min": 0, "max": 1, "soft_min": 0, "soft_max": 1}
    described = f"{declared.label}: {declared.tooltip}"
    default = channels_of(str(declared.default))
    property_ui(root, name).update(**hints, description=described, default=default)


def _write_live(root: Object, key: str, value: Value) -> None:
    declared, name = SETTINGS[key], live_property(key)
    root[name] = value
    hints: dict[str, object] = {"description": declared.tooltip, "default": declared.default}
    if declared.kind != "switch":
        low, high = declared.limits
        # Blender holds keyed values within the hard limits.
        beyond = _MOST_WRAPS * (high - low) if declared.wraps else 0
        hints |= {"min": low - beyond, "max": high + beyond, "soft_min": low, "soft_max": high}
        hints |= {"precision": 2, "step": min(high - low, 100)} if declared.kind == "number" else {}
    property_ui(root, name).update(**hints)


def _source(root: bpy.types.Object) -> str:
    return f"In {bpy.data.filepath or 'this file'}, the glade {root.name!r}"
