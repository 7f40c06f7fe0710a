"""Every setting, its limits, and TOML in and out. No bpy."""

from .declaration import Range, Setting, Value, setting, settings_of
from .entries import FEATURE_KINDS, Feature, LayerEntry, feature_kind, layer_list
from .model import FORMAT, SECTIONS, SETTINGS, Recipe, check_format, checked, section
from .toml import DEFAULT_PRESET, apply_assignment, load_preset, load_recipe, presets, recipe_text

__all__ = [
    "DEFAULT_PRESET",
    "FEATURE_KINDS",
    "FORMAT",
    "SECTIONS",
    "SETTINGS",
    "Feature",
    "LayerEntry",
    "Range",
    "Recipe",
    "Setting",
    "Value",
    "apply_assignment",
    "check_format",
    "checked",
    "feature_kind",
    "layer_list",
    "load_preset",
    "load_recipe",
    "presets",
    "recipe_text",
    "section",
    "setting",
    "settings_of",
]
