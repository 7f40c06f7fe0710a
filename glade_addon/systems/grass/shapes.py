"""The template that each blade copies, and what all grass has in common."""

import numpy as np

from ...geometry.maths import Array, unit
from ...geometry.mesh import Mesh, grid_quads, rgba
from .settings import Grass

SPREAD = 0.14
CARD_WIDTH = 6.0
BLADES_ON_SURFACES = 4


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
        "id": rng.integers(2**31, size=len(positions)),
    }
    return Mesh(positions, attributes=attributes)


def nearness(points: Array, watched: Array) -> Array:
    """How near each 2D point is to the watched points: 1 at any, and toward 0 far from all."""
    nearest = np.full(len(points), np.inf)
    for x, y in watched:
        nearest = np.minimum(nearest, (points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2)
    return 1 / (1 + (nearest / 5.5**2) ** 1.2)


def foreground(eyes: Array, headings: Array) -> Array:
    """The 2D points at which cameras see grass the largest."""
    return eyes[..., :2] + 4 * unit(headings)[..., :2]


def spaced(points: Array) -> Array:
    """The 2D points, rounded to three metres so that a camera's nudge moves no blade."""
    return np.unique(np.round(points / 3), axis=0) * 3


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
