"""The land: its heights, its colours and its two meshes."""

import numpy as np

from ..geometry.maths import Array, smoothstep, stream
from ..geometry.noise import fractal
from .ground import Ground
from .landforms.composer import Disc, Layout
from .relief import Relief, continued, from_image, from_map, from_mesh
from .settings import Terrain

HORIZON = 800.0
MARGIN = 96
POND_DEPTH = 0.9
# Each range of hills: distance from the clearing's edge, depth, and share of the full height.
RANGES = ((165, 50, 0.3), (330, 85, 0.72), (570, 125, 1.55))


def shape_ground(
    seed: int, terrain: Terrain, layout: Layout, own: Relief, matrix: Array | None = None
) -> Ground:
    """With a `matrix`, the pond is dug where it will be once the land has been moved by it."""
    axis = _axis(terrain)
    x, y = axis[None].astype(np.float32), axis[:, None].astype(np.float32)
    outside = np.hypot(x, y) - np.float32(layout.clearing)

    def noise(name: str, width: float, octaves: int) -> Array:
        return fractal(stream(seed, name), axis / width, axis / width, octaves)

    def mound(centre: Array, width: float) -> Array:
        # A Gaussian is separable too.
        east, north = (np.exp(-(((axis - at) / width) ** 2)).astype(np.float32) for at in centre)
        return north[:, None] * east

    levelled = 0.3 + 0.7 * smoothstep(-4, 10, outside)
    # Far cells are too wide for fine noise.
    swells = swell_heights(seed, terrain, axis) * levelled * smoothstep(160, 60, outside)
    bowl = 0.9 * smoothstep(-4, 14, outside) + 0.5 * mound(layout.shots["wide"].eye[:2], 7)
    knoll = 0.45 * mound(layout.great_tree, 4.5)
    rolling = 3.5 * noise("rolling", 55, 2) * smoothstep(12, 60, outside)
    rise = mound(layout.rise, 26)
    near = terrain.relief * (bowl + knoll + rolling * (1 - rise) + 3.6 * rise)

    winding = outside * (1 + 0.25 * noise("ranges", 300, 2))
    peaks = np.maximum(0.8 + 0.75 * noise("peaks", 260, 4), 0.1)
    ranges = sum(share * np.exp(-(((winding - at) / depth) ** 2)) for at, depth, share in RANGES)
    heights = swells + near + terrain.hills * peaks * ranges * smoothstep(20, 70, outside)

    shore = layout.pond_clearance(*((x, y) if matrix is None else placed_nodes(axis, matrix)))
    for disc in (layout.landing, *layout.landmarks):
        heights = _levelled(axis, heights, disc)
    if own.image is not None:
        pictured = from_image(own.image.values, axis, terrain.size, own.image.stretch)
        pictured = pictured * own.image.scale
        heights = continued(pictured, heights)
    if own.sculpted:
        heights = heights + from_map(own.sculpted, axis)
    covered = None
    if own.mesh:
        heights, water, covered = _banked_on(from_mesh(own.mesh, axis), heights, shore)
    else:
        water = _natural_level(heights, shore)
        heights = _dug(heights, shore, water)

    open_vista = smoothstep(5, -2, layout.vista_clearance(x, y)) * smoothstep(150, 110, outside)
    woods = smoothstep(-0.1, 0.08, noise("woods", 70, 2) + 0.45 * smoothstep(60, 15, outside))
    woods *= smoothstep(0, 9, outside) * (1 - open_vista)
    return Ground(axis, MARGIN, heights, woods, shore, water, covered)


def placed_nodes(axis: Array, matrix: Array | None) -> tuple[Array, Array]:
    """The x and y of each node of the grid, after a `matrix` if there is one."""
    x, y = axis[None], axis[:, None]
    if matrix is None:
        return x, y
    east, north = (row[0] * x + row[1] * y + row[3] for row in matrix[:2])
    return east, north


def _levelled(axis: Array, heights: Array, disc: Disc) -> Array:
    """Flat across the middle of `disc`, at the height of its centre."""
    away = np.hypot(axis[None] - disc.centre[0], axis[:, None] - disc.centre[1])
    level = heights.flat[away.argmin()]
    return level + (heights - level) * smoothstep(0.6 * disc.radius, 1.5 * disc.radius, away)


def _natural_level(heights: Array, shore: Array) -> float:
    rim = np.abs(shore) <= np.abs(shore).min() + 1
    return float(np.percentile(heights[rim], 20)) - 0.16


def _banked_on(own: Array, generated: Array, shore: Array) -> tuple[Array, float, Array]:
    """The artist's mesh is never cut, so its pond is held by a bank that stands on it."""
    heights = continued(own, generated)
    water = float(heights[shore <= max(shore.min(), 0.1)].max()) + 0.03
    banked = _dug(heights, shore, water)
    banked = np.where(shore < 0, banked, np.maximum(banked, heights))
    return banked, water, ~np.isnan(own) & (banked < heights + 0.01)


def dug_share(shore: Array) -> Array:
    """How far the pond, and not the land, decides the height."""
    return smoothstep(1.9, 0, shore)


def _dug(heights: Array, shore: Array, water: float) -> Array:
    """The heights with the pond's basin and a bank all round it."""
    basin = np.where(shore < 0, -POND_DEPTH * np.tanh(-shore / 1.6), 0.16 * np.tanh(shore / 0.5))
    banked = heights + np.maximum(water + 0.16 - heights, 0) * smoothstep(5, 2, shore)
    return banked + (water + basin - banked) * dug_share(shore)


def swell_heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    cells = axis / terrain.swell
    return terrain.relief * fractal(stream(seed, "terrain"), cells, cells, terrain.octaves)


def _axis(terrain: Terrain) -> Array:
    half = terrain.size / 2
    steps = np.geomspace(1, 70, MARGIN)
    beyond = half + HORIZON * np.cumsum(steps) / steps.sum()
    return np.concatenate([-beyond[::-1], np.linspace(-half, half, terrain.resolution), beyond])


def steepness(normals: Array) -> Array:
    """1 where the ground is bare rock."""
    return smoothstep(0.78, 0.68, normals[..., 2])
