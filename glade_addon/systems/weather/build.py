"""Falling rain and snow, and keys for a whole spell of either."""

from typing import cast

import bpy
from bpy.types import Action, NlaStrip, Object

from ...blender.compat import action_curves
from ...blender.keys import played_strips
from ...errors import InputError
from ...geometry.maths import stream
from ...rebuild.reads import Stage
from ...rebuild.root import editable_root, live_path, live_property, read_recipe
from ...rebuild.steps import step
from ...recipe import SETTINGS
from ..build import CAMERA_ONLY, Build
from . import roofs
from .settings import Weather
from .shapes import SPELLS, drops

__all__ = ["key_weather", "roofs"]


@step("weather", Stage.LIFE)
def build_weather(build: Build) -> None:
    weather = build.recipe[Weather]
    if not weather.enabled or not weather.drops:
        return
    for key in ("rain", "snow"):
        shape = drops(stream(build.recipe.seed, key), weather.drops)
        mesh = build.mesh(key, key.title(), shape, build.library.material(key))
        folder = build.folder("Weather")
        build.object(key, key.title(), "precipitation", folder, mesh, seen_by=CAMERA_ONLY)


def key_weather(scene: bpy.types.Scene, kind: str, first: int, last: int) -> None:
    """Key the before, during and after of a spell of "rain" or "snow" between two frames."""
    root = editable_root(scene)
    before = read_recipe(root)
    if last - first < 24:
        raise InputError(f"A spell of {kind} needs at least 24 frames, not {first} to {last}.")
    action = root.animation_data.action if root.animation_data else None
    curves = {curve.data_path: curve for curve in action_curves(action)} if action else {}
    paths = {key: live_path(key) for key in SPELLS[kind]}
    for key, path in paths.items():
        # The active action holds its first and last values, so it covers a strip on every frame.
        if strip := _strip_with(root, path, besides=action):
            raise InputError(
                f"{SETTINGS[key].label} has keys in the NLA strip {strip.name!r}, which new keys "
                "would hide. Mute the strip, or make its action the active one."
            )
        if path in curves and any(first <= p.co.x <= last for p in curves[path].keyframe_points):
            raise InputError(
                f"{SETTINGS[key].label} already has keys between frames {first} and {last}. "
                "Delete them, or choose other frames."
            )
    for key, path in paths.items():
        usual = curves[path].evaluate(first) if path in curves else before.value(key)
        for share, value in SPELLS[kind][key]:
            root[live_property(key)] = float(cast(float, usual) if value is None else value)
            root.keyframe_insert(path, frame=round(first + share * (last - first)), group="Weather")
    root.update_tag()


def _strip_with(root: Object, path: str, besides: Action | None) -> NlaStrip | None:
    """A strip that plays keys on this data path, from any action but one."""
    for strip in played_strips(root):
        curves = action_curves(strip.action) if strip.action and strip.action != besides else ()
        if any(curve.data_path == path and not curve.mute for curve in curves):
            return strip
    return None
