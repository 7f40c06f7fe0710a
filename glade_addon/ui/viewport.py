"""Turns a 3D view into a preview of the glade, and back."""

from copy import copy
from typing import Any, cast

from bpy.types import Context, Scene, Space, SpaceView3D

from ..blender.compat import EEVEE
from ..blender.typed import present
from ..render.overrides import assign

# By the address of a previewing view: what its parts were set to before.
_before: dict[int, dict[str, dict[str, object]]] = {}


def find_view(context: Context) -> SpaceView3D | None:
    """The 3D view that the user is in, or else the largest."""
    if context.area and context.area.type == "VIEW_3D":
        return cast(SpaceView3D, context.area.spaces.active)
    areas = [a for a in context.screen.areas if a.type == "VIEW_3D"] if context.screen else []
    largest = max(areas, key=lambda a: a.width * a.height, default=None)
    return cast(SpaceView3D, largest.spaces.active) if largest else None


def has_true_colours(view: Any) -> bool:
    return view.shading.color_type == "VERTEX"


def is_previewing(view: Space) -> bool:
    return view.as_pointer() in _before


def start_preview(view: SpaceView3D, scene: Scene) -> None:
    # Material Preview is drawn by EEVEE, whatever the scene's engine.
    shading = (
        {"type": "RENDERED", "use_scene_lights_render": True, "use_scene_world_render": True}
        if scene.render.engine == EEVEE
        else {"type": "MATERIAL", "use_scene_lights": True, "use_scene_world": True}
    )
    wanted = {
        "shading": shading | {"use_compositor": "ALWAYS"},
        "overlay": {"show_overlays": False},
        # A camera view overwrites the rotation, so that is remembered too.
        "region_3d": {
            "view_perspective": "CAMERA",
            "view_rotation": present(view.region_3d).view_rotation,
        },
    }
    _before[view.as_pointer()] = {
        part: {name: copy(getattr(getattr(view, part), name)) for name in values}
        for part, values in wanted.items()
    }
    _set(view, wanted)


def stop_preview(view: SpaceView3D) -> None:
    _set(view, _before.pop(view.as_pointer()))


def forget_previews() -> None:
    _before.clear()


def _set(view: SpaceView3D, parts: dict[str, Any]) -> None:
    for part, values in parts.items():
        assign(getattr(view, part), values)
