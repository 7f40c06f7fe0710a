"""What lies under the pointer, and the ring that shows it."""

from collections.abc import Sequence
from typing import Any

import gpu
import numpy as np
from bpy.types import Context, Depsgraph, Object
from bpy_extras import view3d_utils
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from ..authoring.painting.targets import Hit, cast, is_land, targets
from ..blender.typed import present, scene_of, view_layer_of
from ..geometry.maths import TAU, Array
from ..rebuild.links import linked
from ..recipe.brush import Brush
from ..systems.paint.brush import Dab
from .roots import root_of

_SIDES = 48
_COLOURS = {"erase": (1.0, 0.4, 0.35), "terrain": (0.45, 0.7, 1.0), "flowers": (1.0, 0.65, 0.9)}
_USUAL = (1.0, 1.0, 1.0)


def visible_targets(context: Context) -> list[Object]:
    return targets(view_layer_of(context), context.space_data)


def visible_ground(context: Context) -> list[Object]:
    """The glade's land and the artist's own ground, or with neither, any mesh."""
    root, visible = root_of(scene_of(context)), visible_targets(context)
    own = root and linked(scene_of(context), root, "ground")
    return [obj for obj in visible if is_land(obj) or obj == own] or visible


def under_pointer(
    context: Context, depsgraph: Depsgraph, objects: list[Object], pixel: Any
) -> Hit | None:
    return cast(depsgraph, objects, *ray_through(context, pixel))


def ray_through(context: Context, pixel: Any) -> tuple[Vector, Vector]:
    """The start and the direction, in the world, of the line of sight through a pixel."""
    view = context.region, context.region_data, pixel
    # Without a clamp, an orthographic view starts its rays too far away to be exact.
    start = view3d_utils.region_2d_to_origin_3d(*view, clamp=context.space_data.clip_end)
    return start, view3d_utils.region_2d_to_vector_3d(*view)


def draw_ring(
    context: Context, pixel: Any, brush: Brush, scale: float, objects: list[Object] | None = None
) -> None:
    """Draw the brush's rim, and a ring where its fading starts, more solid if it is stronger."""
    region, depsgraph = context.region, present(view_layer_of(context).depsgraph)
    pixel = (pixel[0] - region.x, pixel[1] - region.y)
    if not (hit := under_pointer(context, depsgraph, objects or visible_targets(context), pixel)):
        return
    layer = "" if brush.layer_name else brush.layer
    colour = _COLOURS.get(brush.mode if layer != "terrain" else "") or _COLOURS.get(layer, _USUAL)
    for share, alpha in ((1, 1.0), (max(1 - brush.falloff, 0.03), 0.15 + 0.7 * brush.strength)):
        ring = _on_surface(depsgraph, hit, brush.radius * scale * share)
        seen = [view3d_utils.location_3d_to_region_2d(region, context.region_data, p) for p in ring]
        if all(point is not None for point in seen):
            line = np.array(seen) + (region.x, region.y)
            draw_line(line, (0, 0, 0, 0.35 * alpha), 4)
            draw_line(line, (*colour, alpha), 2)


def _on_surface(depsgraph: Depsgraph, hit: Hit, radius: float) -> list[Any]:
    flat = Dab(hit.point, hit.normal, radius, 1, 0).disc(np.linspace(0, TAU, _SIDES + 1))
    lift = hit.normal * radius
    found = [cast(depsgraph, [hit.target], point + lift, -hit.normal) for point in flat]
    return [
        on.point if on and np.linalg.norm(on.point - point) < radius else point
        for on, point in zip(found, flat, strict=True)
    ]


def draw_line(line: Array, colour: Sequence[float], width: float) -> None:
    if len(line) < 2:
        return
    shader: Any = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    points = np.c_[line, np.zeros(len(line))].tolist()
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width)
    shader.uniform_float("color", colour)
    gpu.state.blend_set("ALPHA")
    batch_for_shader(shader, "LINE_STRIP", {"pos": points}).draw(shader)
    gpu.state.blend_set("NONE")
