"""The source points from which grass grows, and the template that each blade copies."""

import numpy as np

from ...geometry.maths import Array, distance, smoothstep, stream, unit
from ...geometry.mesh import Mesh, grid_quads, rgba
from ...place.ground import Ground
from ...place.land import steepness
from ...place.landforms.composer import Composition, favourite_shots
from ...place.relief import grid_points
from .settings import Grass

SPREAD = 0.14
CELLS = 256
# Beyond the square, grass grows where a camera's path is at least this near: within about 25 m.
VERGE, VERGE_WIDTH = 0.025, 25.0
CARD_WIDTH = 6.0
BLADES_ON_SURFACES = 4


def source_points(
    seed: int,
    grass: Grass,
    composition: Composition,
    ground: Ground,
    turf: Array,
    trunks: Array,
    watched: Array | None = None,
    shot: str = "wide",
) -> Mesh:
    """Points that together grow exactly `grass.blades`. `trunks` has rows of x, y and radius.

    They gather round the `watched` 2D points, even beyond the square, or else before the shots.
    """
    rng = stream(seed, "grass")
    count = -(-grass.blades // grass.blades_per_point)
    half = ground.half_size - SPREAD
    centres, cell = _cells(half, watched)
    near = nearness(centres, _foregrounds(composition, shot) if watched is None else watched)
    inner = smoothstep(half, 0.85 * half, np.abs(centres).max(axis=1))
    verge = smoothstep(VERGE, 3 * VERGE, near) * (watched is not None)
    in_meadow = inner + verge > 0
    # Relative to an even meadow that fills the square.
    even = (2 * half / cell) ** 2
    density = in_meadow * (1 - grass.focus) * even / in_meadow.sum()
    density += in_meadow * grass.focus * near * even / near[in_meadow].sum()
    soil = 1.001 - steepness(ground.sample(ground.normals, centres))
    chances = np.cumsum(density * soil)

    points, chosen = np.empty((0, 2)), np.empty(0, np.intp)
    # Rejected points are drawn again. Only a meadow that is all path and trunks runs out of tries.
    for _ in range(64):
        missing = count - len(points)
        if not missing:
            break
        evenly = (np.arange(missing) + rng.random(missing)) / missing
        cells = np.searchsorted(chances, evenly * chances[-1])
        drawn = centres[cells] + rng.uniform(-cell / 2, cell / 2, (missing, 2))
        free = can_grow(drawn, composition, trunks, SPREAD + 0.3 * rng.random(missing) ** 2)
        points, chosen = np.vstack([points, drawn[free]]), np.r_[chosen, cells[free]]

    trodden = 0.4 + 0.6 * smoothstep(0, 1.5, composition.path_clearance(*points.T))
    # Short on the bank, so that it hides little of the water.
    trodden *= 0.35 + 0.65 * smoothstep(0, 3, composition.pond_clearance(*points.T))
    for disc in composition.landmarks:
        trodden *= 0.35 + 0.65 * smoothstep(0, 2, disc.clearance(points))
    rim = 0.35 + 0.65 * np.maximum(inner, verge)[chosen]
    left = grass.blades - grass.blades_per_point * np.arange(len(points))
    attributes = {
        "ground_normal": unit(ground.sample(ground.normals, points)),
        "colour": rgba(ground.sample(turf, points)),
        "height": trodden * rim,
        "width": np.clip(density[chosen] ** -0.42, 0.55, 2) * (1 + 0.6 * grass.focus),
        "blades": np.minimum(left, grass.blades_per_point),
        "id": _identities(rng, len(points)),
    }
    return Mesh(ground.seat(points), attributes=attributes)


def points_on(rng: np.random.Generator, positions: Array, normals: Array, soil: Array) -> Mesh:
    """Source points on any surface, whose own colour there is `soil`."""
    ones = np.ones(len(positions))
    attributes = {
        "ground_normal": normals,
        "soil": rgba(soil),
        "colour": rgba(soil),
        "height": ones,
        "width": ones,
        "blades": np.full(len(positions), BLADES_ON_SURFACES),
        "id": _identities(rng, len(positions)),
    }
    return Mesh(positions, attributes=attributes)


def _identities(rng: np.random.Generator, count: int) -> Array:
    """A point's blades are drawn from its own number, so erasing one point moves no other's."""
    return rng.integers(2**31, size=count)


def can_grow(
    points: Array, composition: Composition, trunks: Array, margin: float | Array
) -> Array:
    """Whether each point is clear of the path, the water, the trunks and the fairy's home."""
    room = np.minimum(
        composition.path_clearance(*points.T), composition.pond_clearance(*points.T) - 0.14
    )
    if composition.home:  # Its cap overhangs its foot.
        room = np.minimum(room, composition.home.clearance(points) + 0.3 * composition.home.radius)
    return (room > margin) & ~inside_any(points, trunks, SPREAD)


def nearness(points: Array, watched: Array) -> Array:
    """From 1 at any of the watched points, toward 0 far from them all."""
    nearest = np.full(len(points), np.inf)
    for x, y in watched:
        nearest = np.minimum(nearest, (points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2)
    return 1 / (1 + (nearest / 5.5**2) ** 1.2)


def foreground(eyes: Array, headings: Array) -> Array:
    """The 2D points at which cameras see grass the largest."""
    return eyes[..., :2] + 4 * unit(headings)[..., :2]


def _foregrounds(composition: Composition, active: str) -> Array:
    shots = (composition.shots[name] for name in favourite_shots(active))
    return np.array([foreground(shot.eye, shot.subject - shot.eye) for shot in shots])


def _cells(half: float, watched: Array | None) -> tuple[Array, float]:
    """The centres of a grid over all that may be meadow, and the side of a cell."""
    reach = half if watched is None else max(half, np.abs(watched).max() + VERGE_WIDTH)
    count = CELLS if reach == half else 2 * CELLS
    steps = ((np.arange(count) + 0.5) * 2 / count - 1) * reach
    return grid_points(steps, steps), 2 * reach / count


def inside_any(points: Array, discs: Array, margin: float) -> Array:
    order = np.argsort(points[:, 0])
    xs, inside = points[order, 0], np.zeros(len(points), bool)
    discs = discs + np.array([0, 0, margin])
    low, high = points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)
    in_reach = (discs[:, :2] + discs[:, 2:] > low) & (discs[:, :2] - discs[:, 2:] < high)
    for x, y, radius in discs[in_reach.all(axis=1)]:
        strip = order[slice(*np.searchsorted(xs, (x - radius, x + radius)))]
        inside[strip] |= distance(points[strip], (x, y)) < radius
    return inside


def template(grass: Grass) -> Mesh:
    """One blade of unit width (X), bend (Y) and height (Z), which each blade scales."""
    return _blade(grass) if grass.style == "blades" else _crossed_quads()


def _blade(grass: Grass) -> Mesh:
    rise = np.linspace(0, 1, grass.segments + 1) ** 0.8
    width = np.interp(rise, (0, 0.4, 0.75, 1), (grass.base_width, 1, 0.66, 0))
    x, z = np.outer(width, (-0.5, 0.5)).ravel()[:-1], np.repeat(rise, 2)[:-1]
    faces = [grid_quads(grass.segments, 2), np.arange(len(z) - 3, len(z))[None]]
    return Mesh(np.stack([x, z**grass.bend_power, z], axis=-1), faces, {"rise": z})


def _crossed_quads() -> Mesh:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)] * 2, float)
    across, z = corners[:, 0] - 0.5, corners[:, 1]
    y = across * np.repeat((0.7, -0.7), 4) + 0.5 * z
    positions = np.stack([across * CARD_WIDTH, y, z], axis=-1)
    return Mesh(positions, [np.arange(8).reshape(2, 4)], {"rise": z}, corners)
