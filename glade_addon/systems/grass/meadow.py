"""The source points from which the meadow grows."""

import numpy as np

from ...geometry.maths import Array, smoothstep, unit
from ...geometry.mesh import Mesh, rgba
from ...place.cells import layer_key
from ...place.density_map import SquareGrid
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from ...place.land import steepness
from ...place.landforms.composer import Composition, favourite_shots
from ...place.sampler import exactly
from .land import Land
from .settings import Grass
from .shapes import SPREAD, foreground, nearness

# Along a side of the map of the meadow's density.
SQUARES = 256
# Beyond the square, grass grows where a camera's path is at least this near: within about 25 m.
VERGE, VERGE_WIDTH = 0.025, 25.0
# Metres over which the grass thickens from the edge of a path or a pond.
FRINGE = 0.3


def source_points(
    seed: int,
    grass: Grass,
    planned: Land,
    actual: Land,
    turf: Array,
    watched: Array | None = None,
    shot: str = "wide",
) -> tuple[Mesh, Array]:
    """The points on the `actual` land, and the 2D points that grow `grass.blades` on the `planned`.

    They gather round the `watched` 2D points, even beyond the square, or else before the shots.
    """
    half, composition = planned.ground.half_size - SPREAD, planned.composition
    reach = half if watched is None else max(half, np.abs(watched).max() + VERGE_WIDTH)
    grid = SquareGrid(reach, SQUARES if reach == half else 2 * SQUARES)
    centres = grid.centres
    near = nearness(centres, _foregrounds(composition, shot) if watched is None else watched)
    inner = smoothstep(half, 0.85 * half, np.abs(centres).max(axis=1))
    depth = np.maximum(inner, smoothstep(VERGE, 3 * VERGE, near) * (watched is not None))
    # Relative to an even meadow that fills the square.
    even, in_meadow = (2 * half / grid.step) ** 2, depth > 0
    thickness = in_meadow * (1 - grass.focus) * even / in_meadow.sum()
    thickness += in_meadow * grass.focus * near * even / near[in_meadow].sum()
    field = thickness * _soil(planned.ground, centres)

    def density(points: Array) -> Array:
        return grid.read(field, points) * _fringe(planned, points)

    count, (cells, most) = -(-grass.blades // grass.blades_per_point), grid.cells_of(field)
    key = layer_key(seed, "grass")
    found = exactly(count, key, cells, density, most, planned.is_clear_of_trunks)
    counted, cutoff = (
        found.points[planned.is_clear_of_trunks(found.points)],
        found.needs.max(initial=0),
    )
    is_kept = actual.is_clear_of_trunks(found.points)
    if actual.ground is not planned.ground:
        now, before = (_fertility(land, found.points) for land in (actual, planned))
        is_kept &= found.needs <= cutoff * (now / before)
    found = found[is_kept]

    points, ground = found.points, actual.ground
    spare = count * grass.blades_per_point - grass.blades
    widening = np.clip(grid.read(thickness, points) ** -0.42, 0.55, 2)
    attributes = {
        "ground_normal": unit(ground.sample(ground.normals, points)),
        "colour": rgba(ground.sample(turf, points)),
        "height": _trodden(actual, points) * (0.35 + 0.65 * grid.read(depth, points)),
        "width": widening * (1 + 0.6 * grass.focus),
        "blades": grass.blades_per_point - spare * (found.needs == cutoff),
        # A point's blades are drawn from its own number, so erasing one point moves no other's.
        "id": (found.ids >> np.uint32(1)).astype(np.int32),
    }
    return Mesh(ground.seat(points), attributes=attributes), counted


def _soil(ground: Ground, points: Array) -> Array:
    return 1.001 - steepness(ground.sample(ground.normals, points))


def _fringe(land: Land, points: Array) -> Array:
    return np.sqrt(np.clip((land.room(points) - SPREAD) / FRINGE, 0, 1))


def _fertility(land: Land, points: Array) -> Array:
    return _soil(land.ground, points) * _fringe(land, points)


def _trodden(land: Land, points: Array) -> Array:
    """The share of its height that grass has beside paths, water and landmarks."""
    share = 0.4 + 0.6 * smoothstep(0, 1.5, land.ground.distance(PATH, points))
    # Short on the bank, so that it hides little of the water.
    share *= 0.35 + 0.65 * smoothstep(0, 3, land.ground.distance(WATER, points))
    for disc in land.composition.landmarks:
        share *= 0.35 + 0.65 * smoothstep(0, 2, disc.clearance(points))
    return share


def _foregrounds(composition: Composition, active: str) -> Array:
    shots = (composition.shots[name] for name in favourite_shots(active))
    return np.array([foreground(shot.eye, shot.subject - shot.eye) for shot in shots])
