"""Falling rain and snow, and keys for a whole spell of either."""

from typing import cast

import bpy

from ...blender.compat import action_curves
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
