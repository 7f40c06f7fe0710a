"""What shines and turns on a fairy's home and a summoning circle, composed or placed."""

from collections.abc import Sequence

import numpy as np
from bpy.types import Collection, Object

from ...geometry.airborne import quads
from ...geometry.maths import TAU, Array, lifted, linear_rgb, polar, smoothstep
from ...geometry.mesh import Mesh
from ...rebuild.drivers import Driver
from ..authored import glade_scale
from ..build import CAMERA_ONLY, NO_SHADOW, Build, Place
from ..sky.hours import HOURS, by_hour
from ..sky.lamps import point_lamp
from ..timeline.clock import clock
from ..timeline.settings import Timeline
from ..timeline.waves import fitted
from . import circle, home
from .settings import Magic

MOTES = 70
LANTERN_LIGHT = (1.0, 0.52, 0.14)
# Radians a second.
RUNES_SPEED = 0.3


def light_home(build: Build, key: str, house: Object, size: float, folder: Collection) -> None:
    for name, (location, watts) in home.LAMPS.items():
        night_lamp(build, f"{key}/{name}", house, location, watts * size**2, LANTERN_LIGHT, folder)


def wake_circle(
    build: Build,
    key: str,
    stones: Object,
    magic: Magic,
    radius: float,
    rng: np.random.Generator,
    folder: Collection,
) -> None:
    """Give a circle its turning runes, its motes and its light."""

    def part(role: str, shape: Mesh, seen_by: frozenset[str]) -> Object | None:
        name = _name_for(own := f"{key}/{role}")
        mesh = build.mesh(own, name, shape, build.library.material(role))
        return build.object(own, name, role, folder, mesh, parent=stones, seen_by=seen_by)

    runes = part("runes", circle.rune_rings(magic, radius), NO_SHADOW)
    turning = Driver(f"{fitted(RUNES_SPEED, build.recipe[Timeline]):.7f} * {clock(build)}")
    build.drive(runes, {"rotation_euler": [None, None, turning]})

    draws, colour = rng.random((MOTES, 4)), linear_rgb(magic.runes)
    reach = circle.RUNES_REACH * radius * np.sqrt(draws[:, 1])
    sizes = {"radius": 0.06 + 0.08 * draws[:, 2], "travel": 1.5 + 2.5 * draws[:, 2], "wander": 0.2}
    motes = quads(lifted(polar(TAU * draws[:, 0], reach), 0.3), draws[:, 3], colour=colour, **sizes)
    part("motes", motes, CAMERA_ONLY)
    night_lamp(build, key, stones, (0, 0, 1.0), 170, tuple(colour.tolist()), folder)


def night_lamp(
    build: Build,
    key: str,
    parent: Object,
    location: Sequence[float] | Array,
    watts: float,
    colour: Sequence[float],
    folder: Collection,
) -> None:
    name = _name_for(key := f"{key}/light")
    lamp = point_lamp(build, key, name, watts, colour)
    watts *= glade_scale(build) ** 2
    build.drive(lamp, {"energy": by_hour(build, watts * smoothstep(3.6, 6.2, np.abs(HOURS - 12)))})
    build.object(key, name, "lamp", folder, lamp, parent=parent, place=Place(location))


def _name_for(key: str) -> str:
    """A name for the object with a key such as "home/7/front/light", without the feature's id."""
    return " ".join(word for word in key.replace("_", "/").split("/") if not word.isdigit()).title()
