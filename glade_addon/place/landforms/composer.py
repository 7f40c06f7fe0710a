"""Composes a clearing: its features, where its landmarks and cameras are, and what stays open.

A seed takes one of the stagings, mirrors it or not, and moves everything in it a little.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...geometry.curves import Spline, rounded
from ...geometry.maths import (
    TAU,
    Array,
    distance,
    distance_to_segment,
    smoothstep,
    stream,
    unit,
)
from ...geometry.noise import grid_noise
from ..settings import Terrain
from .round_pond import SHORE_WAVES, RoundPond
from .stagings import Framing, Point, staging_of

VISTA_SPREAD = 0.11
RISE_DISTANCE = (65.0, 95.0)
LANDING_RADIUS = 5.8
WINDMILL_RADIUS = 4.0


@dataclass(frozen=True)
class Disc:
    centre: Array
    radius: float

    def clearance(self, points: Array) -> Array:
        return distance(points, self.centre) - self.radius


@dataclass(frozen=True)
class Shot:
    """A composed camera. The last coordinate of `eye` and `subject` is height above the ground."""

    eye: Array
    subject: Array
    lens: float


@dataclass(frozen=True)
class Brief:
    """What the composer must find room for."""

    pond_size: float = 1.0
    has_pond: bool = True
    has_home: bool = True
    has_circle: bool = True
    has_dragon: bool = True
    has_windmill: bool = True
    windmill_size: float = 1.0
    landing_shift: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class Stand:
    """The 2D points that another landform has found for the clearing's middle and its far rise."""

    middle: Array
    rise: Array


@dataclass(frozen=True)
class Composition:
    # If not, it has no features and no woods, and only finds places for what is switched on.
    is_composed: bool
    clearing: float
    side: int
    great_tree: Array
    framing_tree: Array
    pond: RoundPond
    has_pond: bool
    landing: Disc
    # Over the pond, which mirrors them.
    fairy_ring: Disc
    rise: Array
    # In a clearing, only if the artist has moved it off its rise.
    windmill: Disc | None
    home: Disc | None
    circle: Disc | None
    path_knots: Array
    path_width: float
    shots: dict[str, Shot]
    # Round the fairies, on the side of the pond that is away from the landmarks.
    orbit: Disc
    middle: Array
    # The ground that another landform must level, for what is switched on.
    pads: tuple[Disc, ...]

    @property
    def landmarks(self) -> list[Disc]:
        """The discs of the landmarks that stand on level ground of their own."""
        return [disc for disc in (self.windmill, self.home, self.circle) if disc]

    @property
    def path(self) -> Spline:
        """The path as a Bézier curve. It is the same line as `path_x` gives."""
        thirds = np.diff(self.path_knots[:, 1]) / 3
        before, after = np.r_[thirds[0], thirds], np.r_[thirds, thirds[-1]]
        handles = np.c_[0 * before, -before, 0 * after, after]
        return Spline(rounded(self.path_knots), handles=rounded(handles))

    def beyond_clearing(self, axis: Array) -> Array:
        """A map of the distance outside the clearing's edge."""
        steps = axis.astype(np.float32)
        return np.hypot(steps[None], steps[:, None]) - np.float32(self.clearing)

    def woods(self, seed: int, axis: Array) -> Array:
        """A map of how thickly trees stand, from 0 to 1."""
        outside, steps = self.beyond_clearing(axis), axis.astype(np.float32)
        vista = smoothstep(5, -2, self.vista_clearance(steps[None], steps[:, None]))
        wooded = grid_noise(seed, "woods", axis / 70, 2) + 0.45 * smoothstep(60, 15, outside)
        woods = smoothstep(-0.1, 0.08, wooded) * smoothstep(0, 9, outside)
        return woods * (1 - vista * smoothstep(150, 110, outside)) * self.is_composed

    def path_x(self, y: Array) -> Array:
        """The path's x at each y. It runs south to north, and turns smoothly at each knot."""
        xs, ys = self.path_knots.T
        return _eased(ys, xs, y)

    def path_clearance(self, x: Array, y: Array) -> Array:
        """About the distance outside the planned path, which is what tree sites are chosen by."""
        if self.path_width == 0:
            return np.full(np.broadcast(x, y).shape, 1e3)
        slope = (self.path_x(y + 0.1) - self.path_x(y - 0.1)) / 0.2
        beyond = np.maximum(np.maximum(y - self.path_knots[-1, 1], self.path_knots[0, 1] - y), 0)
        return np.hypot((x - self.path_x(y)) / np.hypot(1, slope), beyond) - self.path_width / 2

    def pond_clearance(self, x: Array, y: Array) -> Array:
        """About the distance outside the planned pond. It is negative in the water."""
        outside = self.pond.distance(np.stack(np.broadcast_arrays(x, y), axis=-1))
        return outside if self.has_pond else np.full_like(outside, 1e3)

    def vista_clearance(self, x: Array, y: Array) -> Array:
        """Distance outside the wedge through which the wide shot sees the far rise."""
        eye = self.shots["wide"].eye[:2]
        ahead = unit(self.rise - eye)
        along = (x - eye[0]) * ahead[0] + (y - eye[1]) * ahead[1]
        across = (x - eye[0]) * ahead[1] - (y - eye[1]) * ahead[0]
        return np.abs(across) - VISTA_SPREAD * along

    def sight_clearance(self, points: Array) -> Array:
        """Distance outside the strips through which the cameras see their subjects."""
        lines = ((s.eye[:2], (s.eye[:2] + 2 * s.subject[:2]) / 3) for s in self.shots.values())
        return np.min([distance_to_segment(points, *line) for line in lines], axis=0) - 1

    def clearance(self, points: Array) -> Array:
        """Distance to the nearest thing that plants keep off, sight lines and flight included."""
        orbit = np.abs(self.orbit.clearance(points))
        reserved = [self.pond_clearance(*points.T), self.landing.clearance(points)]
        reserved += [disc.clearance(points) - 0.6 * disc.radius for disc in self.landmarks]
        return np.min(
            [self.path_clearance(*points.T), orbit, *reserved, self.sight_clearance(points)], axis=0
        )


def favourite_shots(active: str) -> tuple[str, ...]:
    """The shots before which the grass is thickest, given the one that starts out active."""
    return tuple(dict.fromkeys(("wide", "tree", "meadow", active)))


def compose(
    seed: int,
    terrain: Terrain,
    brief: Brief,
    landmarks: Mapping[str, Array],
    stand: Stand | None = None,
) -> Composition:
    """Plan a glade, keeping the `landmarks` that the artist has placed, such as the "pond".

    With a `stand`, it only finds places there for what is switched on.
    """
    is_composed = terrain.compose and not stand
    middle = stand.middle if stand else np.zeros(2)
    rng, staging = stream(seed, "layout"), staging_of(seed, terrain.staging)
    side = 1 if (seed + terrain.mirrored) % 2 else -1
    radius = terrain.clearing
    # A wide clearing moves the forest back, but trees keep their size and so does the picture.
    stage = 15 * (radius / 15) ** 0.5 if radius > 15 else radius
    scale = min(stage / 15, 1.15)

    def spot(point: Point, play: float = 0.015, origin: Array = middle) -> Array:
        return origin + (point + rng.uniform(-play, play, 2)) * (side * stage, stage)

    def disc(name: str, planned: Array, radius: float) -> Disc:
        return Disc(landmarks.get(name, planned), radius)

    shift = brief.landing_shift
    pond = disc("pond", spot(staging.pond), 0.255 * stage * brief.pond_size)
    followed = {
        "landing": disc("landing", spot(staging.landing) + shift, LANDING_RADIUS),
        "home": disc("home", spot(staging.home), 1.75 * scale),
        "circle": disc("circle", spot(staging.circle), 2.5 * scale),
    }
    mill = landmarks.get("windmill", stand.rise if stand and brief.has_windmill else None)
    windmill = None if mill is None else Disc(mill, WINDMILL_RADIUS * brief.windmill_size)
    great_tree, framing_tree = spot(staging.great_tree, 0.04), spot(staging.framing_tree, 0.03)
    for name, moved in (("pond", pond), ("landing", followed["landing"]), ("windmill", windmill)):
        if moved and name in landmarks:
            great_tree, framing_tree = _clear_of(moved, great_tree), _clear_of(moved, framing_tree)

    def shot(name: str, framing: Framing) -> Shot:
        origin = followed[name].centre if name in followed else middle
        eye, subject = spot(framing.eye, 0, origin), spot(framing.subject, 0.01, origin)
        heights = framing.eye_height, framing.subject_height
        return Shot(np.r_[eye, heights[0]], np.r_[subject, heights[1]], framing.lens)

    shots = {name: shot(name, framing) for name, framing in staging.shots.items()}
    rise = np.array([side * rng.uniform(*staging.rise), radius + rng.uniform(*RISE_DISTANCE)])
    knots = [spot(knot, 0.035) for knot in ((-0.3, -4), *staging.path)]
    knots += _knots_along_vista(rng, shots["wide"].eye[:2], rise, radius, side)
    phases = stream(seed, "shore").uniform(0, TAU, len(SHORE_WAVES))
    wanted = {"landing": brief.has_dragon, "home": brief.has_home, "circle": brief.has_circle}
    pads = [*(followed[name] for name in wanted if wanted[name]), *filter(None, [windmill])]
    return Composition(
        is_composed=is_composed,
        clearing=radius,
        side=side,
        great_tree=great_tree,
        framing_tree=framing_tree,
        pond=RoundPond(pond.centre, pond.radius, phases),
        has_pond=brief.has_pond and is_composed,
        landing=followed["landing"],
        fairy_ring=Disc(pond.centre - (0, 0.05 * stage), 0.15 * stage),
        rise=stand.rise if stand else rise,
        windmill=windmill,
        path_knots=np.array(knots),
        path_width=terrain.path_width * is_composed,
        shots=shots,
        home=followed["home"] if brief.has_home else None,
        circle=followed["circle"] if brief.has_circle else None,
        orbit=Disc(pond.centre - (0, 0.18 * stage), 0.38 * stage),
        middle=middle,
        pads=tuple(pads) if stand else (),
    )


def _knots_along_vista(
    rng: np.random.Generator, eye: Array, rise: Array, clearing: float, side: int
) -> list[Array]:
    """The knots of a path that winds about the line of sight to the far rise, and ends there."""
    ys = clearing + np.array([5, 22, 48])
    winding = side * np.array([-2.5, 3, -4.5]) * rng.uniform(0.4, 1.3, 3)
    return [*np.c_[np.interp(ys, (eye[1], rise[1]), (eye[0], rise[0])) + winding, ys], rise]


def _clear_of(disc: Disc, tree: Array) -> Array:
    """A landmark tree, moved aside if it would stand in the disc."""
    away = tree - disc.centre + 1e-6
    return disc.centre + unit(away) * max(float(np.hypot(*away)), 1.25 * disc.radius + 1.5)


def _eased(knots: Array, values: Array, at: Array) -> Array:
    index = np.clip(np.searchsorted(knots, at) - 1, 0, len(knots) - 2)
    share = smoothstep(knots[index], knots[index + 1], at)
    return values[index] + (values[index + 1] - values[index]) * share
