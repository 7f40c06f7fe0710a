"""The base land, on which features are laid."""

import numpy as np

from ..geometry.maths import Array, smoothstep
from .ground import Ground
from .landforms import LANDFORMS
from .landforms.composer import Composition
from .relief import Relief, continued, from_image, from_map, from_mesh
from .settings import Terrain

HORIZON = 800.0
MARGIN = 96


def base_land(seed: int, terrain: Terrain, composition: Composition, own: Relief) -> Ground:
    """The land before any feature: the landform's, or the artist's where they give one."""
    axis = _axis(terrain)
    heights = LANDFORMS[terrain.landform](seed, terrain, composition, axis)
    if own.image is not None:
        pictured = from_image(own.image.values, axis, terrain.size, own.image.stretch)
        heights = continued(pictured * own.image.scale, heights)
    if own.sculpted:
        heights = heights + from_map(own.sculpted, axis)
    covered = None
    if own.mesh:
        meshed = from_mesh(own.mesh, axis)
        heights, covered = continued(meshed, heights), ~np.isnan(meshed)
    return Ground(axis, MARGIN, heights, composition.woods(seed, axis), covered, own=own.mesh)


def placed_nodes(axis: Array, matrix: Array | None) -> tuple[Array, Array]:
    """The x and y of each node of the grid, after a `matrix` if there is one."""
    x, y = axis[None], axis[:, None]
    if matrix is None:
        return x, y
    east, north = (row[0] * x + row[1] * y + row[3] for row in matrix[:2])
    return east, north


def _axis(terrain: Terrain) -> Array:
    half = terrain.size / 2
    steps = np.geomspace(1, 70, MARGIN)
    beyond = half + HORIZON * np.cumsum(steps) / steps.sum()
    return np.concatenate([-beyond[::-1], np.linspace(-half, half, terrain.resolution), beyond])


def steepness(normals: Array) -> Array:
    """1 where the ground is bare rock."""
    return smoothstep(0.78, 0.68, normals[..., 2])
