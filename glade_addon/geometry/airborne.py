"""Motes, wisps, petals and shafts of light: quads with no size, which their materials open."""

import numpy as np

from .maths import Array, lifted
from .mesh import Mesh, rgba


def quads(anchors: Array, ranks: Array, **values: Array | float) -> Mesh:
    """A quad with no size at each anchor.

    The attribute `corner` holds each corner's x and y, from -1 to 1, and its quad's rank.
    """
    count = len(anchors)
    corners = np.tile([(-1.0, -1.0), (1, -1), (1, 1), (-1, 1)], (count, 1))
    attributes = {"corner": lifted(corners, ranks.repeat(4))}
    for name, value in values.items():
        each = (
            rgba(np.broadcast_to(value, (count, 3))) if name == "colour" else value * np.ones(count)
        )
        attributes[name] = each.repeat(4, axis=0)
    return Mesh(anchors.repeat(4, axis=0), [np.arange(4 * count).reshape(-1, 4)], attributes)
