"""Timbers and stones, each modelled once and placed many times."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.maths import Array, lifted, linear_rgb, unit
from ...geometry.mesh import Mesh, repeated_faces
from ...geometry.modelling import box, closed, painted

# The height of the ground under each 2D point, in a model's own space.
Footing = Callable[[Array], Array]

_BOX = box((0, 0, 0), (1, 1, 1))
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
# A block whose edges are worn round. Its broad faces are toward Z.
_COBBLE = closed(
    np.array(
        [
            lifted(_SQUARE * share, z)
            for share, z in ((0.8, -0.5), (1, -0.3), (1, 0.36), (0.84, 0.48), (0.7, 0.5))
        ]
    )
)


def shades(colour: str, count: int, rng: np.random.Generator, spread: float = 0.12) -> Array:
    """Colours round a swatch, some lighter, some darker and some warmer."""
    light, warmth = rng.uniform(-spread, spread, (2, count, 1))
    return linear_rgb(colour) * (1 + light + warmth * (0.4, 0, -0.4))


def blocks(centres: ArrayLike, axes: Array, colours: str | Array, is_worn: bool = False) -> Mesh:
    """A block at each centre. `axes` has its three edges as rows, in right-handed order."""
    one, centres = _COBBLE if is_worn else _BOX, np.reshape(centres, (-1, 3))
    count, size = len(centres), len(one.positions)
    positions = one.positions @ np.broadcast_to(axes, (count, 3, 3)) + centres[:, None]
    faces = repeated_faces(one.faces, count, size)
    colours = colours if isinstance(colours, str) else np.repeat(colours, size, axis=0)
    return painted(Mesh(positions.reshape(-1, 3), faces), colours)


def edges(sizes: ArrayLike, axis: int = 2, angles: ArrayLike = 0.0) -> Array:
    """The axes of blocks of these sizes, each turned about one axis of space."""
    sizes, angles = np.reshape(sizes, (-1, 3)), np.ravel(angles)
    turns = np.tile(np.eye(3), (len(angles), 1, 1))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    turns[:, a, a] = turns[:, b, b] = np.cos(angles)
    turns[:, a, b], turns[:, b, a] = np.sin(angles), -np.sin(angles)
    return sizes[:, :, None] * turns


def beams(
    starts: ArrayLike,
    ends: ArrayLike,
    width: ArrayLike,
    depth: ArrayLike,
    colours: str | Array,
    facing: ArrayLike = (0, 1, 0),
) -> Mesh:
    """Squared timbers from each start to its end. Their depth lies toward `facing`."""
    starts, ends = np.broadcast_arrays(np.reshape(starts, (-1, 3)), np.reshape(ends, (-1, 3)))
    along = ends - starts
    across = unit(np.cross(np.asarray(facing), along))
    through = unit(np.cross(along, across))
    rows = across * np.reshape(width, (-1, 1)), through * np.reshape(depth, (-1, 1)), along
    return blocks((starts + ends) / 2, np.stack(rows, axis=1), colours)


def points(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Array:
    """Rows of coordinates, from three arrays that broadcast."""
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).reshape(-1, 3).astype(float)


def reaching_down(mesh: Mesh, footing: Footing) -> Mesh:
    """The mesh with all that is under its floor let down as far as the ground falls away."""
    positions = mesh.positions.copy()
    under = np.flatnonzero(positions[:, 2] < -0.02)
    positions[under, 2] += np.minimum(footing(positions[under, :2]), 0)
    return replace(mesh, positions=positions)
