"""Keys on an object's visibility, and how a scratch object is held against them."""

from typing import cast

from bpy.types import FCurve, Object

from ...blender.keys import animated_paths
from ...blender.typed import present

_RENDER_VISIBILITY = {"hide_render", "visible_camera"}


def has_keyed_visibility(obj: Object) -> bool:
    return bool(obj.animation_data and animated_paths(obj) & _RENDER_VISIBILITY)


def hold(obj: Object, **values: bool) -> None:
    """Set properties of a scratch object, whatever its keys and drivers say."""
    animated = animated_paths(obj)
    for path, value in values.items():
        setattr(obj, path, value)
        if path in animated:
            # A driver overrides the action, which is the artist's and cannot be changed.
            obj.driver_remove(path)
            curve = cast(FCurve, obj.driver_add(path))
            present(curve.driver).expression = str(int(value))
