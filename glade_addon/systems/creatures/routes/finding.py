"""Finds routes: a round with a landing on any land, and heights for a stroke."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from ....geometry.curves import Spline, flattened, rounded
from ....geometry.maths import GOLDEN_ANGLE, TAU, Array, distance, interpolated, lifted, polar, unit
from ....geometry.space_curves import SpaceCurve, metres_along
from ....recipe.routes import AIRBORNE, MOST_POINTS, Route, Stop
from .fliers import Flier
from .footing import footings
from .journeys import plan_journey
from .surroundings import Surroundings, clashes

_SITES, _BEARINGS, _RAISINGS = 500, 12, 8
# Of a round: how far each point is through the turn, and its share of the height.
_ROUND = np.array([(0, 0), (0.07, 0.4), (0.24, 0.9), (0.42, 1), (0.6, 1), (0.77, 0.8), (0.93, 0.3)])


@dataclass(frozen=True)
class Round:
    """What a found route should be like: metres of its `radius` and `height`, and its stops."""

    radius: float
    height: float
    stops: tuple[tuple[str, float], ...]
    # 1 to turn left, or -1.
    spin: int = 1


def landing_site(
    around: Surroundings, flier: Flier, near: Array, taken: Array, within: float
) -> Array | None:
    """A level, dry and open 2D point near another, and away from those that are `taken`."""
    tries, half = np.arange(_SITES), around.ground.half_size
    points = near + polar(GOLDEN_ANGLE * tries, within * (tries / _SITES) ** 0.8)
    points = points[(np.abs(points).max(axis=1) < half) | (tries == 0)]
    under = lifted(points, -np.inf)
    places, pitch, bank, flaws = footings(around, flier, under, np.zeros(len(points)))
    room = around.room(points, 0.25 * flier.reach, 2 * flier.reach) / flier.reach
    ring = (points[:, None] + polar(TAU * np.arange(8) / 8, flier.reach)).reshape(-1, 2)
    rise = around.ground.floor(ring).reshape(-1, 8).max(axis=1) - places[:, 2] + flier.sole
    apart = distance(points[:, None], taken).min(axis=1, initial=np.inf)
    is_open = (room > 0.9) & (rise < 0.3 * flier.reach) & (apart > 2.4 * flier.reach)
    is_open &= around.ground.is_free(points, 0.2 * flier.reach) | (tries[: len(points)] == 0)
    scores = room.clip(0, 1.3) - 2 * np.hypot(pitch, bank) - 2.5 * distance(points, near) / within
    scores[0] += 1
    good = np.flatnonzero((flaws < 0.5) & is_open)
    return points[good[scores[good].argmax()]] if len(good) else None


def found_round(
    route: Route, site: Array, wanted: Round, flier: Flier, around: Surroundings
) -> Route:
    """A loop through a 2D `site`, on the side where it climbs least. With no stops, it stays up."""
    floor = around.ground.above(np.r_[site, 0])[2] + flier.sole
    bearings = TAU * np.arange(_BEARINGS)[:, None] / _BEARINGS
    rings = polar(bearings + wanted.spin * TAU * _ROUND[:, 0], wanted.radius)
    rings += site - rings[:, :1]
    tops = around.tops(rings.reshape(-1, 2), flier.reach).reshape(_BEARINGS, -1)
    shares = _ROUND[:, 1] if wanted.stops else np.ones(len(_ROUND))
    usual = floor + wanted.height * shares
    heights = np.maximum(usual, tops + flier.reach * np.minimum(shares, 0.6))
    # A tree beside the landing costs most, as it calls for a steep climb.
    climbs = (heights - usual)[:, 1:] @ (1 / shares[1:])
    strays = (np.abs(rings).max(axis=2) - around.ground.half_size).clip(0).sum(axis=1)
    best = int(np.argmin(climbs + strays + 0.05 * distance(rings.mean(axis=1), 0)))
    points = lifted(rings[best], heights[best])
    points[0, 2] = floor if wanted.stops else points[0, 2]
    # It starts in the air, on the far side.
    curve = SpaceCurve(rounded(np.roll(points, 4, axis=0)), closed=True)
    stops = tuple(Stop(5, action, max(round(seconds, 1), 0.5)) for action, seconds in wanted.stops)
    return cleared(replace(route, curve=curve, stops=stops, loop=True), flier, around)


def landing_once(route: Route, seconds: float, flier: Flier, around: Surroundings) -> Route:
    """A found round, changed to circle for at least about `seconds`, and then to land and stay."""
    points, at = np.array(route.curve.points), route.stops[0].at
    high = lifted(points[:, :2], points[:, 2].max())
    laps = int(seconds * flier.cruise / route.curve.rough_length()) + 1
    circling = np.tile(high, (min(laps, MOST_POINTS // len(points) - 1), 1))
    handles = route.curve.handles and (*[()] * len(circling), *route.curve.handles[:at])
    curve = SpaceCurve(rounded(np.vstack([circling, points[:at]])), handles=handles)
    stops = tuple(replace(stop, at=len(curve.points)) for stop in route.stops)
    return cleared(replace(route, curve=curve, stops=stops, loop=False), flier, around)


def over_stroke(
    route: Route,
    stroke: Spline,
    height: float,
    stops: tuple[str, ...],
    flier: Flier,
    around: Surroundings,
) -> Route:
    """A route over a curve on the map, clear of what stands there, with `stops` at its end."""
    points, line = np.array(stroke.points), flattened(stroke)[:, :2]
    marks = [int(distance(line, point).argmin()) for point in points]
    along = metres_along(line)
    longest = max(7 * flier.reach, along[-1] / 40)
    # A long span gets more points, to carry it over the hills and the trees.
    if marks == sorted(marks):
        ends = along[[*marks, *[-1] * stroke.closed]]
        spans = itertools.pairwise(ends)
        at = np.concatenate(
            [np.linspace(a, b, int((b - a) / longest) + 1, False) for a, b in spans]
        )
        # One just before a landing lets it come down steeply, between the trees.
        last = [ends[-1] - 1.3 * flier.reach] * bool(stops and ends[-1] - at[-1] > 3 * flier.reach)
        points = interpolated(np.r_[at, last, [ends[-1]] * (not stroke.closed)], along, line)
    places = around.ground.above(lifted(points, height + flier.sole))
    if any(action not in AIRBORNE for action in stops):
        rise = np.minimum(0.6 * distance(points, points[-1]), height)
        places[-2, 2] -= height - rise[-2]
        places[-1, 2] = around.floor(points[-1:], np.inf)[0] + flier.sole
    curve = SpaceCurve(rounded(places), stroke.closed)
    own = tuple(Stop(len(points), action) for action in stops)
    return cleared(replace(route, curve=curve, stops=own, loop=stroke.closed), flier, around)


def cleared(route: Route, flier: Flier, around: Surroundings) -> Route:
    """The route, with its points raised until the creature and its wings hit nothing.

    Where that is not enough, it comes down more steeply to its landing.
    """
    count = len(route.curve.points)
    landings = [*{stop.at - 1 for stop in route.stops if stop.action not in AIRBORNE}]
    beside = {
        (at + way) % count: at
        for at in landings
        for way in (-1, 1)
        if route.curve.closed or 0 <= at + way < count
    }
    for _ in range(_RAISINGS):
        points = np.array(route.curve.points)
        places = _clashing(route, points[landings], flier, around)
        if not len(places):
            break
        away = distance(places[:, None, :2], points[:, :2])
        away[:, landings] = np.inf
        wanted, rises = around.tops(places[:, :2], flier.reach) + flier.reach, np.zeros(count)
        # A point that is well over the clash already cannot help by going higher.
        for nearest, share in zip(np.argsort(away, axis=1).T, (1, 0.5), strict=False):
            lacks = np.minimum(wanted - places[:, 2], wanted + flier.reach - points[nearest, 2])
            np.maximum.at(rises, nearest, lacks * share)
        points[:, 2] += rises * ~np.isin(np.arange(count), landings)
        for row, at in beside.items():
            if distance(places[:, :2], points[at, :2]).min() < 3 * flier.reach:
                points[row, :2] += 0.4 * (points[at, :2] - points[row, :2])
        curve = SpaceCurve(rounded(points), route.curve.closed)
        route = replace(route, curve=_with_shafts(curve, beside, flier))
    return route


def _clashing(route: Route, landings: Array, flier: Flier, around: Surroundings) -> Array:
    """Where a route hits something, or away from its `landings`, where a wing tip does."""
    line = plan_journey(route, flier, around, None).line
    aloft = distance(line[:, None, :2], landings[:, :2]).min(1, initial=np.inf) > flier.reach
    found = clashes(line, flier, around)
    if aloft.any():
        found += clashes(line[aloft], replace(flier, reach=2 * flier.reach), around)
    return np.reshape([clash.place for clash in found], (-1, 3))


def _with_shafts(curve: SpaceCurve, beside: dict[int, int], flier: Flier) -> SpaceCurve:
    """Straighten each steep way to or from a landing, which automatic handles would swing wide."""
    points, offsets, shaped = np.array(curve.points), curve.handle_offsets(), set()
    for row, at in beside.items():
        up, is_after = points[row] - points[at], (row - at) % len(points) == 1
        if up[2] > 1.5 * distance(up[:2], 0):
            inward, outward = np.s_[:3, 3:] if is_after else np.s_[3:, :3]
            offsets[at, outward] = up * (0.4, 0.4, 0)
            offsets[row, inward], offsets[row, outward] = -up / 3, unit(up) * flier.reach
            shaped |= {row, at}
    handles = tuple(tuple(each) * (row in shaped) for row, each in enumerate(offsets.tolist()))
    return replace(curve, handles=handles).tidied()
