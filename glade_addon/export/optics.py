"""Cameras and lamps as glTF describes them."""

from math import atan, pi
from typing import Any

LIGHT_TYPES = {"SUN": "directional", "POINT": "point"}


def describe_camera(camera: Any, scene: Any) -> dict[str, object]:
    render = scene.render
    aspect = (
        render.resolution_x * render.pixel_aspect_x / (render.resolution_y * render.pixel_aspect_y)
    )
    corner, *others = camera.view_frame(scene=scene)
    half_height = max(abs(corner.y - other.y) for other in others) / 2
    clipping = {"znear": camera.clip_start, "zfar": camera.clip_end}
    if camera.type == "ORTHO":
        size = {"xmag": half_height * aspect, "ymag": half_height}
        return {"name": camera.name, "type": "orthographic", "orthographic": size | clipping}
    view = {"yfov": 2 * atan(half_height / -corner.z), "aspectRatio": aspect}
    return {"name": camera.name, "type": "perspective", "perspective": view | clipping}


def describe_light(light: Any) -> dict[str, object] | None:
    """None for a lamp that is dark, such as the moon by day, or of a type that is not exported.

    Viewers have no exposure for daylight in lux, so a sun keeps Blender's strength as it is.
    """
    brightest = max(light.color)
    if light.type not in LIGHT_TYPES or brightest <= 0 or light.energy <= 0:
        return None
    return {
        "name": light.name,
        "type": LIGHT_TYPES[light.type],
        "color": [max(channel, 0) / brightest for channel in light.color],
        "intensity": light.energy * brightest / (1 if light.type == "SUN" else 4 * pi),
    }
