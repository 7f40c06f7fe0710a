"""The base land, on which features are laid."""

from math import ceil, log2

import numpy as np

from ..geometry.maths import Array, smoothstep
from ..recipe.toml import SMALL_LAND
from .detail import Detail
from .ground import Ground
from .horizon import MARGIN, beyond_edge, is_open, round_map
from .landforms import LANDFORMS
from .landforms.composer import Composition
from .relief import Relief, continued, from_map, from_mesh
from .settings import Terrain

# In metres: a refined land's widest cell, and the widest that it has along a feature.
WIDEST_CELL, FINE_CELL = 4.0, 0.5


def base_land(
    seed: int, terrain: Terrain, composition: Composition, own: Relief, split: int = 1
) -> Ground:
    """The land before any feature: the landform's, or the artist's where they give one."""
    axis = _axis(terrain)
    heights = LANDFORMS[terrain.landform](seed, terrain, composition, axis)
    if own.image is not None:
        pictured = own.image.on(axis, terrain.size)
        heights = (
            round_map(seed, pictured, axis) if is_open(terrain) else continued(pictured, heights)
        )
    if own.sculpted:
        heights = heights + from_map(own.sculpted, axis)
    covered = None
    if own.mesh:
        meshed = from_mesh(own.mesh, axis)
        heights, covered = continued(meshed, heights), ~np.isnan(meshed)
    woods, refined = composition.woods(seed, axis), Detail.none(axis, 1 if own.mesh else split)
    return Ground(axis, MARGIN, heights, woods, covered, own=own.mesh, refined=refined)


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


def _axis(terrain: Terrain) -> Array:
    half = terrain.size / 2
    beyond = half + beyond_edge(terrain)
    return np.concatenate([-beyond[::-1], np.linspace(-half, half, terrain.resolution), beyond])


def steepness(normals: Array) -> Array:
    """1 where the ground is bare rock."""
    return smoothstep(0.78, 0.68, normals[..., 2])
