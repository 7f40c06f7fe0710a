"""The source points from which the grass grows."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...geometry.digests import deep_digest
from ...geometry.maths import Array, smoothstep, unit
from ...geometry.mesh import Mesh, rgba
from ...place.cells import layer_key
from ...place.density_map import SquareGrid
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from ...place.land import steepness
from ...place.landforms.composer import Composition, favourite_shots
from ...place.sampler import Sample, exactly
from .land import Land
from .settings import Grass
from .shapes import SPREAD, foreground, nearness, spaced

# Along a side of the map of the grass's density.
SQUARES = 256
# Beyond the square, grass grows where a camera's path is at least this near: within about 25 m.
VERGE, VERGE_WIDTH = 0.025, 25.0
# Metres over which the grass thickens from the edge of a path or a pond.
FRINGE = 0.3
# A camera has no foreground of grass from this many metres up, and has enough at this nearness.
AERIAL, SERVED = 12.0, 0.6


class Spread(NamedTuple):
    """Maps on `grid`. `thickness` is a multiple of `even`, which is in blades on each m².

    `depth` falls to 0 at the meadow's rim.
    """

    grid: SquareGrid
    thickness: Array
    depth: Array
    even: float


@dataclass(frozen=True)
class Sowing:
    """The points that grow `grass.blades` on land with no drawn features, a row for each."""

    sample: Sample
    # Whether it is one of those, and not an extra that a trunk hides.
    is_counted: Array
    # It stands wherever the land is at least this fertile.
    least_fertility: Array
    height: Array
    width: Array
    blades: Array

    @cached_property
    def digest(self) -> str:
        return deep_digest([getattr(self, each.name) for each in fields(self)])

    def points(self, rows: Array, land: Land, greens: Array) -> Mesh:
        """Those of the rows that the land, as it really is, has room for."""
        flat = self.sample.points[rows]
        is_kept = land.is_clear_of_trunks(flat) & (
            _fertility(land, flat) >= self.least_fertility[rows]
        )
        rows, flat, ground = rows[is_kept], flat[is_kept], land.ground
        attributes = {
            "ground_normal": unit(ground.sample(ground.normals, flat)),
            "colour": rgba(ground.sample(greens, flat)),
            "height": trodden(land, flat) * self.height[rows],
            "width": self.width[rows],
            "blades": self.blades[rows],
            # A point's blades are drawn from its own number, so erasing one moves no other's.
            "id": (self.sample.ids[rows] >> np.uint32(1)).astype(np.int32),
        }
        return Mesh(ground.seat(flat), attributes=attributes)


def spread_of(
    grass: Grass,
    planned: Land,
    watched: Array | None = None,
    shot: str = "wide",
    others: Sequence[tuple[Array, Array]] = (),
) -> Spread:
    """How a counted meadow shares out its blades.

    They gather round the `watched` 2D points, even beyond the square, or else before the shots.
    They also gather before the `others`, which are the eyes and the headings of more cameras.
    """
    half, composition = planned.ground.half_size - SPREAD, planned.composition
    favoured = _foregrounds(composition, shot) if watched is None else watched
    if len(neglected := _neglected(planned.ground, favoured, others)):
        watched = favoured = np.vstack([favoured, neglected])
    reach = half if watched is None else max(half, np.abs(watched).max() + VERGE_WIDTH)
    grid = SquareGrid(reach, SQUARES if reach == half else 2 * SQUARES)
    centres = grid.centres
    near = nearness(centres, favoured)
    inner = smoothstep(half, 0.85 * half, np.abs(centres).max(axis=1))
    depth = np.maximum(inner, smoothstep(VERGE, 3 * VERGE, near) * (watched is not None))
    # Relative to even grass that fills the square.
    even, is_grown = (2 * half / grid.step) ** 2, depth > 0
    thickness = is_grown * (1 - grass.focus) * even / is_grown.sum()
    thickness += is_grown * grass.focus * near * even / near[is_grown].sum()
    return Spread(grid, thickness, depth, grass.blades / (2 * half) ** 2)


def sow(seed: int, grass: Grass, planned: Land, spread: Spread) -> Sowing:
    """Count out the meadow's points."""
    grid, thickness, depth, _ = spread
    centres = grid.centres
    field = thickness * _soil(planned.ground, centres)

    def density(points: Array) -> Array:
        return grid.read(field, points) * _fringe(planned, points)

    count, (cells, most) = -(-grass.blades // grass.blades_per_point), grid.cells_of(field)
    key = layer_key(seed, "grass")
    found = exactly(count, key, cells, density, most, planned.is_clear_of_trunks)
    points, cutoff = found.points, found.needs.max(initial=0)
    spare = count * grass.blades_per_point - grass.blades
    return Sowing(
        sample=found,
        is_counted=planned.is_clear_of_trunks(points),
        least_fertility=_fertility(planned, points) * (found.needs / cutoff) * (1 - 1e-9),
        height=height_at_rim(grid.read(depth, points)),
        width=np.clip(grid.read(thickness, points) ** -0.42, 0.55, 2) * (1 + 0.6 * grass.focus),
        blades=grass.blades_per_point - spare * (found.needs == cutoff),
    )


def height_at_rim(depth: Array) -> Array:
    return 0.35 + 0.65 * depth


def soil(normals: Array) -> Array:
    """The share of its plants that ground of this slope holds."""
    return 1.001 - steepness(normals)


def _soil(ground: Ground, points: Array) -> Array:
    return soil(ground.sample(ground.normals, points))


def _fringe(land: Land, points: Array) -> Array:
    return np.sqrt(np.clip((land.room(points) - SPREAD) / FRINGE, 0, 1))


def _fertility(land: Land, points: Array) -> Array:
    return _soil(land.ground, points) * _fringe(land, points)


def trodden(land: Land, points: Array) -> Array:
    """The share of its height that grass has in its biome, and by paths, water and landmarks."""
    share = 0.4 + 0.6 * smoothstep(0, 1.5, land.ground.distance(PATH, points, 1.5))
    # Short on the bank, so that it hides little of the water.
    share *= 0.35 + 0.65 * smoothstep(0, 3, land.ground.distance(WATER, points, 3.0))
    for disc in land.composition.landmarks:
        share *= 0.35 + 0.65 * smoothstep(0, 2, disc.clearance(points))
    if land.grass_heights is not None:
        share *= land.ground.sample(land.grass_heights, points)
    return share


def _foregrounds(composition: Composition, active: str) -> Array:
    shots = (composition.shots[name] for name in favourite_shots(active))
    return np.array([foreground(shot.eye, shot.subject - shot.eye) for shot in shots])


def _neglected(ground: Ground, favoured: Array, cameras: Sequence[tuple[Array, Array]]) -> Array:
    """The foregrounds of the cameras that would see thin grass."""
    found = [np.empty((0, 2))]
    for eyes, headings in cameras:
        is_on_land = np.abs(eyes[:, :2]).max(axis=1) < ground.axis[-1]
        is_low = np.abs(eyes[:, 2] - ground.sample(ground.heights, eyes[:, :2])) < AERIAL
        found.append(foreground(eyes, headings)[is_low & is_on_land])
    points = spaced(np.vstack(found))
    return points[nearness(points, favoured) < SERVED]
