"""The base land, on which features are laid."""

from math import ceil, log2

import numpy as np

from ..geometry.maths import Array, smoothstep
from ..recipe.toml import SMALL_LAND
from .composing.survey import NODES, Survey
from .detail import Detail
from .ground import Ground
from .horizon import MARGIN, beyond_edge, is_open, round_map
from .landforms import STAGED_LANDFORMS, landform_named
from .landforms.composer import Composition, Disc
from .relief import Relief, continued, from_map, from_mesh
from .settings import Terrain

# Beyond the square, a survey has one of every so many nodes.
_SPARSE = 3
# In metres: a refined land's widest cell, and the widest that it has along a feature.
WIDEST_CELL, FINE_CELL = 4.0, 0.5


def base_land(
    seed: int, terrain: Terrain, composition: Composition, own: Relief, split: int = 1
) -> Ground:
    """The land before any feature: the landform's, or the artist's where they give one."""
    axis = _axis(terrain, terrain.resolution)
    if staged := STAGED_LANDFORMS.get(terrain.landform):
        heights = staged(seed, terrain, composition, axis)
    else:
        heights = landform_named(terrain.landform).heights(seed, terrain, axis)
    heights = _with_image(seed, heights, terrain, own, axis)
    for pad in composition.pads:
        heights = _with_pad(heights, pad, axis)
    if own.sculpted:
        heights = heights + from_map(own.sculpted, axis)
    covered = None
    if own.mesh:
        meshed = from_mesh(own.mesh, axis)
        heights, covered = continued(meshed, heights), ~np.isnan(meshed)
    woods, refined = composition.woods(seed, axis), Detail.none(axis, 1 if own.mesh else split)
    return Ground(axis, MARGIN, heights, woods, covered, own=own.mesh, refined=refined)


def surveyed(seed: int, terrain: Terrain, own: Relief) -> Survey:
    """The base land of one of COMPOSED_LANDFORMS on a coarse grid, less any sculpting."""
    half, before = terrain.size / 2, _axis(terrain, NODES)[:MARGIN:_SPARSE]
    axis = np.r_[before, np.linspace(-half, half, NODES), -before[::-1]]
    heights = landform_named(terrain.landform).heights(seed, terrain, axis)
    heights = _with_image(seed, heights, terrain, own, axis)
    if own.mesh:
        heights = continued(from_mesh(own.mesh, axis), heights)
    return Survey(axis, heights, own.image is not None or own.mesh is not None)


def _with_image(seed: int, heights: Array, terrain: Terrain, own: Relief, axis: Array) -> Array:
    if own.image is None:
        return heights
    pictured = own.image.on(axis, terrain.size)
    return round_map(seed, pictured, axis) if is_open(terrain) else continued(pictured, heights)


def _with_pad(heights: Array, pad: Disc, axis: Array) -> Array:
    """The land made level across a disc. It cuts as much as it fills, and blends in widely."""
    away = np.hypot(axis[None] - pad.centre[0], axis[:, None] - pad.centre[1])
    level = np.median(heights[away <= max(pad.radius, away.min())])
    return level + (heights - level) * smoothstep(0.8 * pad.radius, 1.2 * pad.radius + 5, away)


def resolution_of(terrain: Terrain) -> int:
    """The vertices along a side of the square. Each doubling keeps all that there were."""
    return (terrain.resolution - 1) * _doubling(terrain, WIDEST_CELL) + 1


def split_of(terrain: Terrain) -> int:
    """Into how many steps the side of a cell is split along a feature."""
    split = min(_doubling(terrain, FINE_CELL), round(WIDEST_CELL / FINE_CELL))
    # Cells of a metre or less hold a feature well, and halving them would slow every edit.
    return split if split > 2 else 1


def _doubling(terrain: Terrain, widest: float) -> int:
    """The power of two by which a refined land's cells are cut, to be no wider than that."""
    if not terrain.refine or terrain.size <= SMALL_LAND:
        return 1
    return 2 ** max(ceil(log2(terrain.size / (terrain.resolution - 1) / widest)), 0)


def placed_nodes(axis: Array, matrix: Array | None) -> tuple[Array, Array]:
    """The x and y of each node of the grid, after a `matrix` if there is one."""
    x, y = axis[None], axis[:, None]
    if matrix is None:
        return x, y
    east, north = (row[0] * x + row[1] * y + row[3] for row in matrix[:2])
    return east, north


def _axis(terrain: Terrain, nodes: int) -> Array:
    half = terrain.size / 2
    beyond = half + beyond_edge(terrain)
    return np.concatenate([-beyond[::-1], np.linspace(-half, half, nodes), beyond])


def steepness(normals: Array) -> Array:
    """1 where the ground is bare rock."""
    return smoothstep(0.78, 0.68, normals[..., 2])
