"""A fairy's way in at her door and out again, as points and stops of her route."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ....geometry.curves import rounded
from ....geometry.maths import UP, Array, distance, lifted, polar
from ....geometry.space_curves import SpaceCurve
from ....recipe.routes import Route, Stop
from .fliers import ENTER, Flier
from .journeys import course_at
from .legs import heading_of, wrapped
from .surroundings import Surroundings

# How far behind its sill she stops, in a home of size 1.
DEPTH = 0.85


@dataclass(frozen=True)
class Door:
    """The `foot` and `size` of a house, its door's sill, and the level direction that leads out."""

    foot: Array
    sill: Array
    outward: Array
    size: float

    def holds(self, place: Array) -> bool:
        """Whether a place is in the house, or at its sill."""
        away, up = distance(place[:2], self.foot[:2]), place[2] - self.foot[2]
        return bool(away < 1.25 * self.size and up < 2 * self.size)


def ending_at_door(route: Route, door: Door, flier: Flier) -> Route:
    """A route that goes on to a doorstep, where the creature lands, waves and goes in."""
    curve, out = route.curve, lifted(door.outward, 0.0)
    step = door.sill + out * max(0.25 * door.size, 0.9 * flier.reach) + UP * flier.sole
    aside = np.cross(UP, out)
    aside *= np.sign((curve.points[-1] - step) @ aside) or 1
    before = step + (out + 0.6 * aside) * (door.size + flier.reach) + UP * 0.4 * door.size
    inside = door.sill - out * DEPTH * door.size + UP * 0.3 * door.size
    # A NURBS misses its points, unless they are repeated.
    added = np.repeat([before, step, inside], (1, 3, 3) if curve.curve == "nurbs" else 1, axis=0)
    # From the step she flies straight in, and from within straight out.
    straight = rounded(np.array([[*(before - step), *(inside - step)], [*(step - inside)] * 2]) / 3)
    handles = (*(curve.handles or [()] * len(curve.points)), (), *straight)
    curve = replace(
        curve,
        points=(*curve.points, *rounded(added)),
        closed=route.loop,
        handles=handles if curve.curve == "bezier" else (),
        weights=curve.weights and (*curve.weights, *[1.0] * len(added)),
    )
    line, rows = curve.traced(route.loop)
    at = len(route.curve.points) + 2
    turn = wrapped(float(heading_of(out)) - course_at(line, rows[at - 1], flier))
    stops = Stop(at, "wave", 3.0, round(np.degrees(turn), 0)), Stop(len(rows), ENTER, 2.0)
    return replace(route, curve=curve, stops=(*route.stops, *stops))


def without_ending(route: Route) -> Route | None:
    """A route without what `ending_at_door` added, or None if it does not end like that."""
    curve, count = route.curve, len(route.curve.points)
    kept = count - (7 if curve.curve == "nurbs" else 3)
    if kept < 1 or [stop.at for stop in route.stops if stop.action == ENTER] != [count]:
        return None
    parts = {name: getattr(curve, name)[:kept] for name in ("points", "handles", "weights")}
    stops = tuple(stop for stop in route.stops if stop.at <= kept)
    return replace(route, curve=replace(curve, **parts), stops=stops)


def moved_with_door(route: Route, old: Door, new: Door, flier: Flier) -> Route:
    """A route whose way in at one door now leads in at another.

    That way is each point of an Enter, and the two places before it.
    """
    curve, points = route.curve, np.array(route.curve.points)
    places = np.cumsum(np.r_[0, distance(np.diff(points, axis=0), 0) > 0])
    rows = (stop.at - 1 for stop in route.stops if stop.action == ENTER)
    entries = np.array([places[row] for row in rows if old.holds(points[row])])
    is_moved = np.isin(places, entries[:, None] - np.arange(3))
    turn = float(heading_of(new.outward) - heading_of(old.outward))
    cos, sin = np.cos(turn), np.sin(turn)
    matrix = np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)]) * new.size / old.size
    points[is_moved] = new.sill + (points[is_moved] - old.sill) @ matrix
    handles = tuple(
        rounded([(np.reshape(each, (2, 3)) @ matrix).ravel()])[0] if each and moves else each
        for each, moves in zip(curve.handles, is_moved, strict=False)
    )
    moved = replace(curve, points=rounded(points), handles=handles)

    def facing_as_before(stop: Stop) -> Stop:
        traced = (each.traced(route.loop) for each in (curve, moved))
        before, now = (course_at(line, rows[stop.at - 1], flier) for line, rows in traced)
        swing = wrapped(np.radians(stop.turn) + before + turn - now)
        return replace(stop, turn=round(float(np.degrees(swing)), 0))

    stops = (facing_as_before(s) if s.turn and is_moved[s.at - 1] else s for s in route.stops)
    return replace(route, curve=moved, stops=tuple(stops))


def round_before_door(route: Route, door: Door, flier: Flier, around: Surroundings) -> Route:
    """A turn in the air before a house, to which `ending_at_door` can add."""
    radius = door.size + 2 * flier.reach
    bearings = np.arctan2(*door.outward[::-1]) + np.array([-2.0, -0.7, 0.7])
    ring = door.sill[:2] + door.outward * 1.6 * radius + polar(bearings, radius)
    heights = np.array([0.7, 1.0, 0.8]) * door.size + flier.sole
    curve = SpaceCurve(rounded(around.ground.above(lifted(ring, heights))))
    # The turn is as large as the house asks, so a tiny fairy must hurry to fit it in a loop.
    speed = round(1.6 * door.size, 2) if 1.6 * door.size > flier.cruise else 0.0
    return replace(route, curve=curve, stops=(), speed=route.speed or speed)


def with_ways_out(route: Route, doors: Sequence[Door]) -> Route:
    """A route that leaves each home by its door, and not through the wall."""
    for at in sorted({stop.at for stop in route.stops if stop.action == ENTER}, reverse=True):
        curve, inside = route.curve, np.array(route.curve.points[at - 1])
        door = next((door for door in doors if door.holds(inside)), None)
        if not door or not (route.loop or curve.closed or at < len(curve.points)):
            continue
        out, count = lifted(door.outward, 0.0) * door.size, 3 if curve.curve == "nurbs" else 1
        place = np.r_[door.sill[:2], inside[2]] + 0.4 * out
        rows = {"points": rounded([place])[0], "handles": (*-0.4 * out, *0.3 * out), "weights": 1.0}
        parts = {
            name: (own := getattr(curve, name)) and (*own[:at], *[row] * count, *own[at:])
            for name, row in rows.items()
        }
        stops = tuple(replace(stop, at=stop.at + count * (stop.at > at)) for stop in route.stops)
        route = replace(route, curve=replace(curve, **parts), stops=stops)
    return route
