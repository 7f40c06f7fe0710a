"""The world, the sun and the moon, all driven by the hour."""

import bpy
import numpy as np

from ....node_groups.shell import WORLD_LIGHT, scene_property
from ....node_groups.systems.weather import OVERCAST_DIMMING
from ...geometry.maths import Array
from ...rebuild.drivers import Driver
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import Build, Place
from ..look.scene_settings import is_borrowed
from . import daylight
from .hours import HOURS, by_hour, overcast
from .settings import Sky


@step("sky", Stage.LOOK)
def build_sky(build: Build) -> None:
    if not build.recipe[Sky].enabled:
        return
    # A world that the scene declines is dropped as unused, so it is made again when allowed.
    is_borrowed(build, "world")
    world = build.library.sky("worlds")
    # EEVEE's probe sees only the shade tint, and at its usual size takes an eighth of a draft.
    build.set(world, probe_resolution="128")
    _follow_daylight(build, world)
    turn, sunlight = build.recipe[Sky].turn, daylight.sunlight(HOURS, build.recipe[Sky].sun_tint)
    _build_lamp(build, "sun", *daylight.sun_angles(HOURS, turn), sunlight)
    _build_lamp(build, "moon", *daylight.moon_angles(HOURS, turn), daylight.moonlight(HOURS))


def _follow_daylight(build: Build, world: bpy.types.World) -> None:
    """Drive a property of the world by the hour and the cloud.

    The viewport works a world's light out again only when something of the world is driven.
    """
    name = scene_property(WORLD_LIGHT)
    if name in world:
        hour, cloud = by_hour(build, HOURS), overcast(build)
        driver = Driver(f"1 + 0 * {hour.expression}", {**hour.variables, **cloud.variables})
        build.drive(world, {f'["{name}"]': driver})


def _build_lamp(build: Build, role: str, elevation: Array, bearing: Array, light: Array) -> None:
    name = f"Glade {role.title()}"
    lamp = build.ledger.block("lights", role, lambda: bpy.data.lights.new(name, "SUN"))
    # At a strength of pi, a white surface that faces the lamp shows the lamp's colour.
    strength = overcast(build, f"pi * (1 - {OVERCAST_DIMMING} * {{}})")
    shines = (light.max(axis=1) > 0) * 1.0
    build.drive(
        lamp,
        {"energy": strength, "color": by_hour(build, light), "use_shadow": by_hour(build, shines)},
    )
    build.set(lamp, type="SUN")
    if lamp.type == "SUN":
        build.set(lamp.type_recast(), angle=0)
    aim = np.stack([np.pi / 2 - elevation, 0 * elevation, bearing + np.pi / 2], axis=-1)
    obj = build.object(role, name, role, build.home(), lamp, place=Place((0, 0, 16)))
    build.drive(obj, {"rotation_euler": by_hour(build, aim)})
