"""Controls that an animator can take over, and the keys that Glade puts on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

import bpy
import numpy as np
from bpy.types import Action, FCurve, FModifierCycles, Object

from ...blender.compat import writable_curves
from ...blender.typed import property_ui
from ...geometry.digests import digest
from ...geometry.keys import Keys
from ...rebuild import tags
from ..build import Build
from .clock import fps_of
from .settings import Timeline


@dataclass(frozen=True)
class Control:
    """A custom property that an animator can set or key."""

    value: float
    tooltip: str
    limits: tuple[float, float] = (-1000.0, 1000.0)


def add_controls(build: Build, obj: Object, controls: Mapping[str, Control]) -> None:
    """Give an object its controls.

    Each is the artist's once it differs from the value that Glade last gave it.
    """

    def write(names: list[str]) -> None:
        for name in names:
            control = controls[name]
            obj[name] = obj[tags.CONTROLS][name] = float(control.value)
            low, high = control.limits
            hints = {"min": low, "max": high, "default": float(control.value)}
            property_ui(obj, name).update(description=control.tooltip, **hints)
        obj.update_tag()

    def write_all() -> None:
        # Another call may have given it more.
        for name, given in obj[tags.CONTROLS].items():
            obj[name] = given
        write(list(controls))

    if tags.CONTROLS not in obj:
        obj[tags.CONTROLS] = {}
    write(
        [name for name in controls if name not in obj or obj[name] == obj[tags.CONTROLS].get(name)]
    )
    build.ledger.write(obj, "controls", None, write_all)


def keyed_action(
    build: Build, key: str, name: str, channels: Mapping[str, Keys], repeats: bool, still: float = 0
) -> Action:
    """An action on the controls that `channels` names. A repeat goes on from where it ended.

    With the timeline off, it holds the values of the second `still`.
    """
    fps = fps_of(build)
    if not build.recipe[Timeline].enabled:
        channels = {control: keys.held(still) for control, keys in channels.items()}

    def write() -> None:
        curves = writable_curves(action)
        curves.clear()
        for control, keys in channels.items():
            _write_curve(curves.new(f'["{control}"]'), keys, fps, repeats)

    action = build.ledger.block("actions", key, lambda: bpy.data.actions.new(name))
    arrays = (part for keys in channels.values() for part in vars(keys).values())
    build.ledger.write(action, "keys", digest(fps, repeats, *arrays), write)
    return action


def _write_curve(curve: FCurve, keys: Keys, fps: float, repeats: bool) -> None:
    # Handles a third of the way to the next key make a Bézier span the same as a Hermite one.
    thirds = np.diff(keys.seconds) / 3
    reaches = zip(np.r_[thirds[0], thirds], np.r_[thirds, thirds[-1]], strict=True)
    curve.keyframe_points.add(len(keys.seconds))
    rows = zip(curve.keyframe_points, keys.seconds, keys.values, keys.slopes, reaches, strict=True)
    for point, seconds, value, slope, (back, ahead) in rows:
        point.handle_left_type = point.handle_right_type = "FREE"
        point.handle_left, point.co, point.handle_right = (
            (1 + (seconds + step) * fps, value + slope * step) for step in (-back, 0, ahead)
        )
    if repeats:
        cycles = cast(FModifierCycles, curve.modifiers.new("CYCLES"))
        cycles.name = "Cycles"  # Without this, it would be named in the language of the interface.
        cycles.mode_before = cycles.mode_after = "REPEAT_OFFSET"
    curve.update()
