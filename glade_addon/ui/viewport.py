"""Shows the glade in a 3D view: from above, through its camera, or as a preview."""

from copy import copy
from math import radians
from typing import Any, cast

from bpy.types import Context, Scene, Space, SpaceView3D
from mathutils import Quaternion, Vector

from ..blender.compat import EEVEE, SOLID_SHOWS_ATTRIBUTES
from ..blender.typed import present
from ..rebuild import tags
from ..rebuild.root import read_value, required_root
from ..render.overrides import assign

# An overview looks north, as the maps do. It aims east of the middle, since the sidebar covers
# that side of the view. Lengths are in widths of the land.
_TILT, _DISTANCE, _ASIDE, _NEARER = radians(40), 1.2, 0.2, 0.06
# The far hills are within this many metres.
_CLIP_END = 8000

# By the address of a previewing view: what its parts were set to before.
_before: dict[int, dict[str, dict[str, object]]] = {}


def find_view(context: Context) -> SpaceView3D | None:
    """The 3D view that the user is in, or else the largest."""
    if context.area and context.area.type == "VIEW_3D":
        return cast(SpaceView3D, context.area.spaces.active)
    areas = [a for a in context.screen.areas if a.type == "VIEW_3D"] if context.screen else []
    largest = max(areas, key=lambda a: a.width * a.height, default=None)
    return cast(SpaceView3D, largest.spaces.active) if largest else None


def show_overview(view: SpaceView3D, scene: Scene) -> None:
    """Look down at the whole land, with the horizon in reach."""
    root, eye = required_root(scene), present(view.region_3d)
    size, scale = cast(float, read_value(root, "terrain.size")), root.matrix_world.median_scale
    lands = (obj for obj in scene.objects if obj.get(tags.ROLE) == "terrain")
    heights = [corner[2] for obj in lands for corner in cast(Any, obj.bound_box)] or [0]
    # Most of a land lies low.
    middle = Vector((_ASIDE * size, -_NEARER * size, (3 * min(heights) + max(heights)) / 4))
    eye.view_perspective, eye.view_location = "PERSP", root.matrix_world @ middle
    eye.view_rotation = root.matrix_world.to_quaternion() @ Quaternion((1, 0, 0), _TILT)
    eye.view_distance = _DISTANCE * size * scale
    # Depth gets coarser with the square of the distance. With a nearer start, lakes flicker.
    view.clip_start = max(view.clip_start, min(0.1 + (size / 350) ** 2, 3) * scale)
    view.clip_end = max(view.clip_end, _CLIP_END * scale, 3 * eye.view_distance)


def suit_solid_shading(view: SpaceView3D) -> None:
    """Show the land's colours, in an even light. An outline round every leaf turns a wood black."""
    shading: Any = view.shading
    if shading.type != "SOLID":
        return
    shading.show_object_outline = False
    for line in ("relationship_lines", "floor", "axis_x", "axis_y"):
        setattr(view.overlay, f"show_{line}", False)
    if shading.studio_light == "Default":
        shading.studio_light = "paint.sl"
    if SOLID_SHOWS_ATTRIBUTES:
        shading.color_type = "VERTEX"


def look_through_camera(view: Space | None) -> None:
    """Show a choice of camera in the view where it was made. A script has none."""
    if isinstance(view, SpaceView3D):
        present(view.region_3d).view_perspective = "CAMERA"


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
