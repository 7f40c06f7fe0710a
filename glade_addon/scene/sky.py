"""The world, the sun and the moon, all driven by the hour."""

import bpy
import numpy as np

from ...node_groups.builder import Graph
from ...node_groups.shell import draw_world
from ..compat import shader_tree
from ..shapes import daylight
from ..shapes.maths import Array
from .build import Build, Place
from .drivers import HOURS, by_hour


def build_sky(build: Build) -> None:
    if not build.recipe.sky.enabled:
        return

    def draw() -> None:
        with Graph(shader_tree(world), build.library):
            draw_world()
        # The sky gives no light, so EEVEE has no sun to extract from it.
        world.sun_threshold = 0

    world = build.ledger.block("worlds", "sky", lambda: bpy.data.worlds.new("Glade Sky"))
    build.ledger.write(world, "nodes", "sky", draw)
    _build_lamp(build, "sun", *daylight.sun_angles(HOURS), daylight.sunlight(HOURS))
    _build_lamp(build, "moon", *daylight.moon_angles(HOURS), daylight.moonlight(HOURS))


def _build_lamp(build: Build, role: str, elevation: Array, bearing: Array, light: Array) -> None:
    def configure() -> None:
        # At a strength of pi, a white surface that faces the lamp shows the lamp's colour.
        lamp.type, lamp.energy, lamp.angle = "SUN", np.pi, 0

    name = f"Glade {role.title()}"
    lamp = build.ledger.block("lights", role, lambda: bpy.data.lights.new(name, "SUN"))
    shines = (light.max(axis=1) > 0) * 1.0
    build.drive(
        lamp, {"color": by_hour(build.root, light), "use_shadow": by_hour(build.root, shines)}
    )
    build.ledger.write(lamp, "lamp", role, configure)
    aim = np.stack([np.pi / 2 - elevation, 0 * elevation, bearing + np.pi / 2], axis=-1)
    obj = build.object(role, name, role, build.home(), lamp, place=Place((0, 0, 16)))
    build.drive(obj, {"rotation_euler": by_hour(build.root, aim)})
