"""What each kind of building is made of."""

from collections.abc import Callable
from dataclasses import replace

import bpy
import numpy as np

from ...geometry.maths import Array
from ...geometry.mesh import joined
from ...geometry.modelling import moved
from ...rebuild.drivers import Driver
from ..build import Place
from ..creatures.routes.cast import doors_open
from ..look.settings import Look
from ..magic import circle, home
from ..magic.fittings import LANTERN_LIGHT, light_home, night_lamp, wake_circle
from ..magic.settings import Magic
from ..timeline.clock import clock
from ..timeline.settings import Timeline
from ..timeline.waves import fitted
from ..windmill.build import hang_sails
from ..windmill.settings import Windmill
from ..windmill.shapes import tower
from . import houses, lighthouse, wheel
from .carpentry import reaching_down
from .jetty import jetty
from .masonry import doorsteps
from .parts import Parts
from .sites import MillSpot

LANTERN_WATTS = 100
# As for a tree: the radius of the tower's foot, the radius that it shelters, and its height.
_WINDMILL_EXTENT = (3.0, 3.6, 13.0)


def _home(parts: Parts) -> None:
    build, footprint = parts.plot.build, parts.plot.footprint
    shape = home.home(Magic(roof=footprint.settings.roof), build.recipe[Look], doors_open(build))
    floor = parts.body(reaching_down(shape, parts.yard.footing), home.EXTENT)
    if floor and footprint.settings.lantern:
        light_home(build, footprint.key, floor, parts.yard.spot.size[2], parts.folder)


def _circle(parts: Parts) -> None:
    build, footprint = parts.plot.build, parts.plot.footprint
    magic, radius = Magic(runes=footprint.settings.runes), footprint.settings.radius
    stones = circle.standing_stones(parts.plot.random("stones"), magic, build.recipe[Look], radius)
    positions = stones.positions.copy()
    positions[:, 2] += parts.yard.footing(positions[:, :2])
    if floor := parts.body(replace(stones, positions=positions), material="stone"):
        rng = parts.plot.random("motes")
        wake_circle(build, footprint.key, floor, magic, radius, rng, parts.folder)


def _windmill(parts: Parts) -> None:
    footprint = parts.plot.footprint
    shape = tower(Windmill(walls=footprint.settings.walls, roof=footprint.settings.roof))
    footing, door = parts.yard.footing, np.array([0, -_WINDMILL_EXTENT[0], 0])
    steps = doorsteps(0.28, lambda flat: footing(flat + door[:2]), parts.plot.random("steps"))
    shape = joined([reaching_down(shape, footing), moved(steps, door)])
    if floor := parts.body(shape, _WINDMILL_EXTENT):
        hang_sails(parts.plot.build, footprint.key, floor, footprint.settings.speed, parts.folder)


def _cottage(parts: Parts) -> None:
    plot = parts.plot
    house = houses.cottage(plot.footprint.settings, parts.yard.footing, plot.random("house"))
    _light(parts, parts.body(house.mesh, house.extent), house.lamp)


def _water_mill(parts: Parts) -> None:
    plot, yard, spot = parts.plot, parts.yard, parts.yard.spot
    assert isinstance(spot, MillSpot)
    build, middle = plot.build, spot.wheel - yard.middle
    level = yard.water(middle[None])[0]
    # On dry land the wheel hangs just clear of the ground.
    foot = yard.footing(middle[None])[0] + 0.1 if np.isnan(level) else level - wheel.DIP
    radius = float(np.clip(0.5 - foot, *wheel.RADII))
    house = houses.mill(plot.footprint.settings, spot.door, yard.footing, plot.random("house"))
    trestle = wheel.trestle(middle[0], foot + radius, yard.footing)
    floor = parts.body(joined([house.mesh, trestle]), house.extent)
    _light(parts, floor, house.lamp)
    if not floor:
        return
    shape, place = wheel.wheel(radius, plot.random("wheel")), Place((*middle, foot + radius))
    turning = plot.add("wheel", "wheel", shape, "props", parent=floor, place=place)
    # Its lowest paddle goes with the current.
    speed = yard.current(middle) / radius
    speed = fitted(speed, build.recipe[Timeline]) if abs(speed) > 1e-3 else 0.0
    driver = Driver(f"{speed:.7f} * {clock(build)}")
    build.drive(turning, {"rotation_euler": [driver]})


def _lighthouse(parts: Parts) -> None:
    plot = parts.plot
    shape = lighthouse.lighthouse(plot.footprint.settings, parts.yard.footing, plot.random("tower"))
    _light(parts, parts.body(shape, lighthouse.EXTENT), lighthouse.LAMP)


def _jetty(parts: Parts) -> None:
    plot, yard, plan = parts.plot, parts.yard, parts.yard.spot.plan
    span, rng = (plan[1], plan[3]), plot.random("planks")
    shape, lamp = jetty(plot.footprint.settings, span, yard.footing, yard.water, rng)
    _light(parts, parts.body(shape), lamp)


def _light(parts: Parts, floor: bpy.types.Object | None, place: Array) -> None:
    footprint = parts.plot.footprint
    if floor and footprint.settings.lantern:
        watts = LANTERN_WATTS * parts.yard.spot.size[2] ** 2
        night_lamp(
            parts.plot.build, footprint.key, floor, place, watts, LANTERN_LIGHT, parts.folder
        )


BUILDERS: dict[str, Callable[[Parts], None]] = {
    "home": _home,
    "circle": _circle,
    "windmill": _windmill,
    "cottage": _cottage,
    "water_mill": _water_mill,
    "lighthouse": _lighthouse,
    "jetty": _jetty,
}
