"""Where each kind of small life keeps itself, and its mesh there."""

import numpy as np

from ....geometry.airborne import quads
from ....geometry.maths import TAU, Array, blend, distance, interpolated, lifted, linear_rgb, polar
from ....geometry.mesh import Mesh
from ....place.footprints import Course, Footprint, Level, Shape
from ....place.ground import Ground
from ....place.kinds import STRUCTURE, WATER, mask_of
from ..butterflies.shapes import COLOURS
from . import models
from .circuits import HABITS, highest_under, on_circuits, widest_reach
from .settings import Birds, Dragonflies, Fish, WildlifeFeature

NONE = Mesh(np.empty((0, 3)))
# Water is opaque, so fish are drawn this many metres over it, and under its lily pads.
_AFLOAT = 0.005
_SHOAL = 4
_TRIES = 1500
# By name: two swatches, the radius of its glow, its height and how far it wanders, in metres.
_LIGHTS = {
    "fireflies": ("#b8ff6a", "#ffc44a", 0.09, 1.1, 0.9),
    "wisps": ("#58d8ff", "#c78cff", 0.24, 1.2, 0.8),
}


def flocks(rng: np.random.Generator, birds: Birds, ground: Ground, loop: float) -> Mesh:
    """Flocks round the middle of the land."""
    habit, count = HABITS[birds.kind], min(birds.flocks, birds.count)
    turn = TAU * (np.arange(count) + rng.random(count)) / count
    middles = polar(turn, ground.half_size * rng.uniform(0.15, 0.6, count))
    reaches = widest_reach(habit, loop) * rng.uniform(0.7, 1, count)
    heights = birds.height * rng.uniform(1, 1.4, count) + habit.bob
    middles = lifted(middles, highest_under(ground, middles, reaches) + heights)
    model = models.bird(models.PLUMAGES[birds.kind])
    return on_circuits(rng, habit, [model], middles, reaches, birds.count, birds.size)


def shoals(
    rng: np.random.Generator, fish: Fish, ground: Ground, loop: float, within: Shape | None = None
) -> Mesh:
    """Fish in the still waters, or in as much of them as is `within` a shape."""
    habit, found = HABITS["fish"], [np.empty((0, 4))]
    for water in ground.footprints:
        if not isinstance(water.profile, Level):
            continue
        points = _inside(rng, within or water.shape, ground.half_size)
        room, level = -water.shape.distance(points), water.profile.at(points)
        depth = level - ground.heights_at(points)
        # Surf lifts the edge of the sea, and far out its water is too dark to see into.
        is_sea = _is_sea(water)
        room -= 0.4 + habit.size * fish.size + 3 * is_sea
        is_clear = (depth > 1.1) & (depth < 3) if is_sea else depth > 0.15
        rows = np.c_[points, level + _AFLOAT, room]
        found.append(rows[is_clear & (room > 0.25) & (ground.distance(STRUCTURE, points) > 0)])
    if not len(rows := np.vstack(found)):
        return NONE
    rows = rows[rng.integers(len(rows), size=-(-fish.count // _SHOAL))]
    shapes = [models.fish(fish.colour, is_patched) for is_patched in (False, False, True)]
    reaches = np.minimum(rows[:, 3], widest_reach(habit, loop))
    return on_circuits(rng, habit, shapes, rows[:, :3], reaches, fish.count, fish.size)


def over_water(rng: np.random.Generator, flies: Dragonflies, ground: Ground, loop: float) -> Mesh:
    """Dragonflies along the edges of fresh water."""
    found = [np.empty((0, 2))]
    for water in (f for f in ground.footprints if mask_of(f) == WATER and not _is_sea(f)):
        if isinstance(water.shape, Course):
            line = max(water.shape.lines, key=len)[:, :2]
            at = rng.uniform(0, len(line) - 1, _TRIES // 5)
            found.append(interpolated(at, np.arange(len(line)), line))
        else:
            points = _inside(rng, water.shape, ground.half_size)
            found.append(points[water.shape.distance(points) > -3])
    points = np.vstack(found)
    if not len(points := points[np.abs(points).max(axis=1) < ground.half_size]):
        return NONE
    points = points[rng.integers(len(points), size=flies.count)]
    shapes = [models.dragonfly(flies.colour)]
    return _hovering(rng, "dragonflies", shapes, points, ground, loop, flies.size)


def living_in(
    rng: np.random.Generator, haunt: Footprint, ground: Ground, loop: float
) -> tuple[Mesh, str]:
    """The mesh of what lives in one outline, and its material."""
    own: WildlifeFeature = haunt.settings
    points = _inside(rng, haunt.shape, np.inf)
    if not (own.count and len(points)):
        return NONE, ""
    points, name = points[rng.integers(len(points), size=own.count)], own.creature
    if name in _LIGHTS:
        mesh = _lights(rng, own, points, ground)
    elif name == "fish":
        mesh = shoals(rng, Fish(count=own.count, size=own.size), ground, loop, haunt.shape)
    elif name in models.PLUMAGES:
        mesh = _flock_over(rng, own, haunt.shape, ground, loop)
    else:
        is_dragonfly = name == "dragonflies"
        shapes = (
            [models.dragonfly(Dragonflies.colour)]
            if is_dragonfly
            else [*map(models.butterfly, COLOURS)]
        )
        mesh = _hovering(rng, name, shapes, points, ground, loop, own.size, own.height)
    if len(mesh.positions):
        mesh = mesh.given(colour=mesh.attributes["colour"] * (*linear_rgb(own.tint), 1))
    return mesh, HABITS[name].material if name in HABITS else "motes"


def _flock_over(
    rng: np.random.Generator, own: WildlifeFeature, shape: Shape, ground: Ground, loop: float
) -> Mesh:
    habit, (low, high) = HABITS[own.creature], shape.box
    middle = (low + high)[None] / 2
    reach = np.clip(distance(high[None], low) / 2**1.5, habit.reach / 4, None)
    reach = np.minimum(reach, widest_reach(habit, loop))
    height = highest_under(ground, middle, reach) + habit.height * own.height + habit.bob
    model = models.bird(models.PLUMAGES[own.creature])
    return on_circuits(rng, habit, [model], lifted(middle, height), reach, own.count, own.size)


def _hovering(
    rng: np.random.Generator,
    name: str,
    shapes: list[Mesh],
    points: Array,
    ground: Ground,
    loop: float,
    size: float,
    height: float = 1.0,
) -> Mesh:
    """An insect on a circuit of its own round each 2D point."""
    habit, count = HABITS[name], len(points)
    reaches = widest_reach(habit, loop) * rng.uniform(0.6, 1, count)
    heights = habit.bob + (habit.height - habit.bob) * height * rng.uniform(0.7, 1.5, count)
    middles = lifted(points, highest_under(ground, points, reaches) + heights)
    return on_circuits(rng, habit, shapes, middles, reaches, count, size)


def _lights(rng: np.random.Generator, own: WildlifeFeature, points: Array, ground: Ground) -> Mesh:
    first, second, radius, height, wander = _LIGHTS[own.creature]
    hue, rise, size, rank = rng.random((4, len(points)))
    floor = highest_under(ground, points, np.full(len(points), wander))
    anchors = lifted(points, floor + 0.3 + height * own.height * (0.3 + rise))
    colour = blend(linear_rgb(first), linear_rgb(second), hue**2)
    radii = radius * own.size * (0.7 + 0.6 * size)
    return quads(anchors, rank, colour=colour, radius=radii, wander=wander)


def _inside(rng: np.random.Generator, shape: Shape, half: float) -> Array:
    """Random 2D points inside a shape, no further than `half` from the origin along an axis."""
    low, high = np.clip(shape.box, -half, half)
    points = low + (high - low) * rng.random((_TRIES, 2))
    return points[shape.distance(points) < 0]


def _is_sea(water: Footprint) -> bool:
    return water.kind == "pond" and water.settings.sea
