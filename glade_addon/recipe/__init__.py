"""Every setting, its limits, and TOML in and out. No bpy."""

from .declaration import Setting, Value, setting, settings_of
from .model import FORMAT, SECTIONS, SETTINGS, Recipe, check_format, checked, section
from .toml import DEFAULT_PRESET, apply_assignment, load_preset, load_recipe, presets, recipe_text

__all__ = [
    "DEFAULT_PRESET",
    "FORMAT",
    "SECTIONS",
    "SETTINGS",
    "Recipe",
    "Setting",
    "Value",
    "apply_assignment",
    "check_format",
    "checked",
    "load_preset",
    "load_recipe",
    "presets",
    "recipe_text",
    "section",
    "setting",
    "settings_of",
]
