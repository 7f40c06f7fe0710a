"""The sheet that carries the ground's materials over the artist's own mesh."""

import numpy as np

from ...geometry.maths import Array, lifted
from ...geometry.mesh import Mesh, rgba
from ...place.ground import Ground
from .shapes import Weights

# Metres by which it clears the mesh. A path's earth lies higher still.
_CLEARANCE = 0.01
# No material shows below this weight.
_LEAST = 0.03


def draped_sheet(ground: Ground, weights: Weights, greens: Array) -> Mesh | None:
    """The cells of the grid that are on the artist's mesh and have some material, if any."""
    maps = [each > _LEAST for name, each in weights.items() if name != "broadleaf"]
    if ground.covered is None or not maps:
        return None
    is_wanted = _corners(np.any(maps, axis=0)).any(axis=0) & _corners(ground.covered).all(axis=0)
    if not is_wanted.any():
        return None
    side, (rows, columns) = len(ground.axis), np.nonzero(is_wanted)
    cells = (rows * side + columns)[:, None] + np.array([0, 1, side + 1, side])
    nodes, corners = np.unique(cells, return_inverse=True)
    quads, flat = corners.reshape(-1, 4), ground.axis[np.c_[nodes % side, nodes // side]]
    # A mesh with more detail than the grid bulges between the nodes.
    middles = flat[quads].mean(axis=1)
    bulges = ground.floor(middles) - ground.heights_at(middles)
    lifts = np.zeros(len(nodes))
    np.maximum.at(lifts, quads, bulges[:, None])
    positions = lifted(flat, ground.heights.take(nodes) + lifts + _CLEARANCE)
    colours = rgba(greens.reshape(-1, 3)[nodes])
    return Mesh(positions, [quads], {"colour": colours, "openness": np.ones(len(nodes))})


def _corners(values: Array) -> Array:
    return np.stack([values[1:, 1:], values[1:, :-1], values[:-1, 1:], values[:-1, :-1]])
