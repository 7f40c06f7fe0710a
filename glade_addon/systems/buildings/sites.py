"""Which way each kind of building faces, and what it covers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...geometry.maths import TAU, Array
from ...place.footprints import REACH, Footprint
from ...place.kinds import PATH, WATER, mask_of
from ...place.spots import SIGHT, Spot, nearest, spot_of

# In metres at size 1: a cottage from front to back, and a mill from gable to gable and across.
COTTAGE_DEPTH, MILL_LENGTH, MILL_DEPTH = 3.5, 4.4, 3.8
# How far the plan of a house reaches past its walls, and how much further for its doorsteps.
APRON, PORCH = 0.35, 0.6
# From a mill's wall to the middle of its wheel, and from there back to the water's edge.
WHEEL_GAP, WHEEL_WADE = 1.25, 0.8
# Metres from its spot within which a mill finds a stream, and a jetty finds water.
MILL_SIGHT, JETTY_SIGHT = 8.0, 25.0
# How far a jetty starts inland.
LANDING = 1.3
# The sides of a house, anticlockwise from its front.
FRONT, RIGHT, BACK, LEFT = range(4)
_STEP = 0.05


@dataclass(frozen=True)
class MillSpot(Spot):
    """A watermill's spot. Its house has its middle at x = `middle`, and the wheel on its right.

    `stream` is the key of the stream that the wheel stands in.
    """

    middle: float = 0.0
    door: int = FRONT
    stream: str = ""

    @property
    def wheel(self) -> Array:
        """The 2D middle of its wheel, in its own space."""
        return np.array([self.middle + MILL_LENGTH / 2 + WHEEL_GAP, 0])

    @cached_property
    def box(self) -> Array:
        corners = np.vstack([part.box for part in self._parts])
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def distance(self, points: Array, reach: float = REACH) -> Array:
        return np.min([part.distance(points, reach) for part in self._parts], axis=0)

    @cached_property
    def _parts(self) -> tuple[Spot, Spot]:
        """The house, and the race that its wheel keeps clear of reeds and stones."""
        house = Spot(self.at, self.turn, self.size, self.facing, self.plan, self.rounding)
        x = float(self.wheel[0])
        return house, replace(house, plan=(x - WHEEL_GAP, -1.7, x + 0.8, 1.7), rounding=0.3)


def aim_home(home: Footprint, seen: Sequence[Footprint]) -> Footprint:
    return _facing_path(home, seen, 1.55, 1.55, 1.55)


def aim_circle(circle: Footprint, seen: Sequence[Footprint]) -> Footprint:
    radius = circle.settings.radius + 0.2
    return _facing_path(circle, seen, radius, radius, radius)


def aim_windmill(windmill: Footprint, seen: Sequence[Footprint]) -> Footprint:
    return _facing_path(windmill, seen, 3.3, 3.3, 3.3)


def aim_lighthouse(lighthouse: Footprint, seen: Sequence[Footprint]) -> Footprint:
    spot = spot_of(_facing_path(lighthouse, seen, 2.6, 2.6, 2.0))
    return replace(lighthouse, shape=replace(spot, plan=(-2.6, -2.6 - PORCH, 2.6, 2.6)))


def aim_cottage(cottage: Footprint, seen: Sequence[Footprint]) -> Footprint:
    half_length = cottage.settings.length / 2
    x, y = half_length + 2 * APRON, COTTAGE_DEPTH / 2 + APRON
    spot = spot_of(_facing_path(cottage, seen, x, y, 3 * APRON))
    return replace(cottage, shape=replace(spot, plan=(-x, -y - PORCH, x, y)))


def aim_mill(mill: Footprint, seen: Sequence[Footprint]) -> Footprint:
    """Turn a mill's wheel to a stream, step it to the bank, and put its door toward the path."""
    x, y = MILL_LENGTH / 2 + APRON, MILL_DEPTH / 2 + APRON
    spot = spot_of(_facing_path(mill, seen, x, y, APRON))
    at, scale, streams = np.array(spot.at), spot.size[0], [f for f in seen if f.kind == "stream"]
    shift, door, sight = 0.0, FRONT, MILL_SIGHT * max(abs(scale), 1)
    if mill.settings.faces_stream and (stream := nearest(streams, at, sight)):
        spot = replace(spot, facing=_bearing(stream.way * np.sign(scale)))
        if span := _water_along([stream.footprint], at, spot.axes[0], sight / abs(scale) + 2):
            wheel = span[0] + min(WHEEL_WADE, (span[1] - span[0]) / 2)
            shift = wheel - WHEEL_GAP - MILL_LENGTH / 2
        house = spot.on_map(np.array([shift, 0]))
        if mill.settings.faces_path and (path := nearest(_masked(seen, PATH), house, SIGHT)):
            across, along = spot.axes @ path.way / np.abs(spot.size[:2])
            door = max((-along, FRONT), (along, BACK), (-across, LEFT))[1]
    left, front, back = (PORCH * (door == side) for side in (LEFT, FRONT, BACK))
    plan = (shift - x - left, -y - front, shift + x, y + back)
    placed = MillSpot(spot.at, spot.turn, spot.size, spot.facing, plan, 2 * APRON, shift, door)
    under = nearest(streams, placed.on_map(placed.wheel), 0)
    return replace(mill, shape=replace(placed, stream=under.footprint.key if under else ""))


def aim_jetty(jetty: Footprint, seen: Sequence[Footprint]) -> Footprint:
    """Run a jetty toward -Y and out over the water, from its spot or the shore behind that."""
    spot, settings, waters = spot_of(jetty), jetty.settings, _masked(seen, WATER)
    at, start, end = np.array(spot.at), -LANDING / 2, settings.length
    if water := nearest(waters, at, JETTY_SIGHT):
        if settings.faces_water:
            spot = replace(spot, facing=_bearing(water.way, TAU / 4))
        reach = (max(JETTY_SIGHT, -water.away) + 2) / spot.size[1] + 2 * settings.length
        if span := _water_along(waters, at, -spot.axes[1], reach):
            start = min(start, span[0] - LANDING)
            end = span[0] + min(settings.length, 0.6 * (span[1] - span[0]))
    plan = (-settings.width / 2, -end, settings.width / 2, -start)
    return replace(jetty, shape=replace(spot, plan=plan))


def _facing_path(
    building: Footprint, seen: Sequence[Footprint], x: float, y: float, rounding: float
) -> Footprint:
    """A building's footprint with its front to the nearest path.

    Its plan reaches `x` and `y` to each side.
    """
    spot = replace(spot_of(building), plan=(-x, -y, x, y), rounding=rounding)
    paths = _masked(seen, PATH) if building.settings.faces_path else []
    if path := nearest(paths, np.array(spot.at), SIGHT):
        spot = replace(spot, facing=_bearing(path.way, TAU / 4))
    return replace(building, shape=spot)


def _masked(footprints: Sequence[Footprint], mask: str) -> list[Footprint]:
    return [each for each in footprints if mask_of(each) == mask]


def _bearing(way: Array, added: float = 0.0) -> float:
    """A direction's bearing, rounded so that an edit far along a curve rebuilds no building."""
    return round(float(np.arctan2(way[1], way[0]) + added), 3)


def _water_along(
    waters: Sequence[Footprint], start: Array, step: Array, reach: float
) -> tuple[float, float] | None:
    """After how many steps a line enters and leaves the water that it starts in or first meets."""
    count = min(int(reach / _STEP), 4000)
    along = np.arange(-count, count + 1) * max(_STEP, reach / 4000)
    points, is_wet = start + along[:, None] * step, np.zeros(len(along), bool)
    for water in waters:
        rows = water.rows_within(points)
        is_wet[rows] |= water.shape.distance(points[rows]) < 0
    first, past = np.flatnonzero(np.diff(np.r_[False, is_wet, False])).reshape(-1, 2).T
    ahead = np.flatnonzero(past > count)
    return (float(along[first[ahead[0]]]), float(along[past[ahead[0]] - 1])) if len(ahead) else None
