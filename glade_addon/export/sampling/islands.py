"""The loose pieces of a mesh, such as twigs."""

import numpy as np

from ...geometry.loose_parts import part_numbers
from ...geometry.maths import Array
from .surfaces import Surface

# The pieces that go may hold no more than this share of the area.
MOST_LOST = 0.4


def islands(surface: Surface) -> Array:
    """The number of the loose piece that each triangle of a surface is in."""
    return part_numbers(surface.points[surface.triangles])


def largest_islands(surface: Surface, triangles: float) -> Surface:
    """A surface without its smallest pieces, so that about this many triangles are left."""
    a, b, c = surface.positions[surface.triangles].swapaxes(0, 1)
    numbers = islands(surface)
    areas = np.bincount(numbers, np.linalg.norm(np.cross(b - a, c - a), axis=1))
    order = np.argsort(areas, kind="stable")
    is_spare = np.cumsum(np.bincount(numbers)[order]) <= len(numbers) - triangles
    is_slight = np.cumsum(areas[order]) < MOST_LOST * areas.sum()
    return surface.with_triangles(~np.isin(numbers, order[is_spare & is_slight]))
