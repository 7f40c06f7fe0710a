"""Turns a recipe into ordinary Blender data, and keeps what the artist makes of it."""

from ..rebuild.root import find_root, live_property, read_recipe, read_value
from ..systems.cameras.build import cameras
from ..systems.look.scene_settings import SCENE_SETTINGS
from ..systems.weather.build import key_weather
from .glade import (
    create,
    edited_parts,
    is_due,
    open_build,
    rebuild,
    reconnect,
    remove,
    reset,
    write_values,
)

__all__ = [
    "SCENE_SETTINGS",
    "cameras",
    "create",
    "edited_parts",
    "find_root",
    "is_due",
    "key_weather",
    "live_property",
    "open_build",
    "read_recipe",
    "read_value",
    "rebuild",
    "reconnect",
    "remove",
    "reset",
    "write_values",
]
