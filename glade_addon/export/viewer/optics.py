"""Cameras and lamps as glTF describes them."""

from collections.abc import Sequence
from math import atan, pi
from typing import Any, cast

from bpy.types import Camera, Scene
from mathutils import Vector

from ...geometry.maths import Array
from ..sampling.motion import aspect_of


def describe_camera(camera: Camera, scene: Scene, scale: float) -> dict[str, object]:
    aspect = aspect_of(scene.render)
    corner, *others = cast(Sequence[Vector], camera.view_frame(scene=scene))
    half_height = max(abs(corner.y - other.y) for other in others) / 2
    clipping = {"znear": camera.clip_start * scale, "zfar": camera.clip_end * scale}
    if camera.type == "ORTHO":
        size = {"xmag": half_height * aspect * scale, "ymag": half_height * scale}
        return {"name": camera.name, "type": "orthographic", "orthographic": size | clipping}
    view = {"yfov": 2 * atan(half_height / -corner.z), "aspectRatio": aspect}
    return {"name": camera.name, "type": "perspective", "perspective": view | clipping}


def describe_light(light: Any, on_white: Array, scale: float) -> dict[str, object] | None:
    """A lamp as glTF describes it, or None for one that is dark, such as the moon by day.

    Viewers have no exposure for daylight in lux, so a sun keeps Blender's strength as it is.
    """
    brightest = float(on_white.max())
    if brightest <= 0:
        return None
    described: dict[str, object] = {
        "name": light.name,
        "type": {"SUN": "directional", "SPOT": "spot"}.get(light.type, "point"),
        "color": (on_white.clip(0) / brightest).tolist(),
        "intensity": brightest * pi,
    }
    if light.type == "SPOT":
        outer = min(light.spot_size / 2, pi / 2)
        # glTF wants the inner cone strictly within the outer.
        inner = outer * min(1 - light.spot_blend, 0.9999)
        described["spot"] = {"innerConeAngle": inner, "outerConeAngle": outer}
    if light.type != "SUN" and light.use_custom_distance and light.cutoff_distance:
        described["range"] = light.cutoff_distance * scale
    return described
