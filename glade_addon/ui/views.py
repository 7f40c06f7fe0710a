"""Turns a declared setting into a Blender property that stores nothing itself."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, cast

import bpy
import numpy as np
from bpy import props
from bpy.types import PropertyGroup, Scene

from ...node_groups.group import title
from ..errors import InputError
from ..recipe import SETTINGS, Range, Setting
from ..recipe.declaration import channels_of, swatch_of
from . import values
from .messages import show_error

# The units that Blender can show inside a field without converting the value.
BLENDER_UNITS = {"m": "LENGTH", "s": "TIME_ABSOLUTE"}

Reader = Callable[[Scene], Any]
Writer = Callable[[Scene, Any], object]


def enum_items(tooltips: Mapping[str, str]) -> list[tuple[str, str, str]]:
    return [(name, title(name), tooltip) for name, tooltip in tooltips.items()]


@cache
def lasting_items(*items: tuple[object, ...]) -> list[tuple[object, ...]]:
    """A menu's items, kept for good, as Blender needs their strings to outlive the call."""
    return [*items]


def view(kind: Any, read: Reader, write: Writer, **options: Any) -> Any:
    """A property that calls `read(scene)` and `write(scene, value)`, and cannot be keyframed."""

    def get(group: PropertyGroup) -> object:
        return read(cast(Scene, group.id_data))

    def set_(group: PropertyGroup, value: object) -> None:
        try:
            write(cast(Scene, group.id_data), value)
        except InputError as error:  # Blender would print a traceback, and pass nothing on.
            show_error(error)

    return kind(get=get, set=set_, options=set(), **options)


def choice_view(tooltips: Mapping[str, str], read: Reader, write: Writer, **options: Any) -> Any:
    words = list(tooltips)
    return view(
        props.EnumProperty,
        lambda scene: words.index(read(scene)),
        lambda scene, index: write(scene, words[index]),
        items=enum_items(tooltips),
        **options,
    )


def setting_view(key: str) -> Any:
    return declared_view(
        SETTINGS[key],
        lambda scene: values.read(scene, key),
        lambda scene, value: values.write(scene, key, value),
    )


def declared_view(declared: Setting, read: Reader, write: Writer) -> Any:
    low, high = declared.limits
    shared = {"name": declared.label, "description": declared.tooltip, "default": declared.default}
    match declared.kind:
        case "switch":
            return view(props.BoolProperty, read, write, **shared)
        case "integer":
            return view(
                props.IntProperty,
                read,
                lambda scene, value: write(scene, int(min(max(value, low), high))),
                **{"min": int(low), "max": int(high)} | shared,
            )
        case "number" if declared.wraps:
            return view(
                props.FloatProperty,
                read,
                lambda scene, value: write(scene, declared.wrapped(_shortest_decimal(value))),
                **_number_options(declared) | shared | {"min": -1e4, "max": 1e4},
                soft_min=low,
                soft_max=high,
            )
        case "number":
            return view(
                props.FloatProperty,
                read,
                lambda scene, value: write(scene, min(max(_shortest_decimal(value), low), high)),
                **_number_options(declared) | shared,
            )
        case "choice":
            return choice_view(declared.choices, read, write, **shared)
        case "file":
            return view(
                props.StringProperty,
                read,
                lambda scene, path: write(scene, path and bpy.path.abspath(path)),
                subtype="FILE_PATH",
                **shared,
            )
        case "text":
            return view(props.StringProperty, read, write, **shared)
        case "range":
            return view(
                props.FloatVectorProperty,
                read,
                lambda scene, pair: write(scene, _range(pair, read(scene), declared)),
                size=2,
                **_number_options(declared) | shared | {"unit": "NONE"},
            )
        case "swatch":
            return view(
                props.FloatVectorProperty,
                lambda scene: channels_of(read(scene)),
                lambda scene, channels: write(scene, swatch_of(channels)),
                **shared | {"default": channels_of(str(declared.default))},
                subtype="COLOR_GAMMA",
                min=0,
                max=1,
            )


def _number_options(declared: Setting) -> dict[str, Any]:
    low, high = declared.limits
    magnitude = math.floor(math.log10(np.abs(declared.default).max() or high - low))
    return {
        "min": low,
        "max": high,
        "unit": BLENDER_UNITS.get(declared.unit, "NONE"),
        "precision": 3 if high < 1 else 2,
        # In hundredths: a click changes the default's second digit.
        "step": min(10.0 ** (magnitude + 1), 100),
    }


def _shortest_decimal(value: float) -> float:
    """What was typed, before Blender made it 32-bit: 0.1, not 0.10000000149."""
    return float(str(np.float32(value)))


def _range(pair: Iterable[float], before: Range, declared: Setting) -> Range:
    """A range from a dragged pair. An end that is dragged past the other takes that one along."""
    first, last = np.clip([_shortest_decimal(end) for end in pair], *declared.limits).tolist()
    if declared.wraps:
        return first, last
    return (min(first, last), last) if first == before[0] else (first, max(first, last))
