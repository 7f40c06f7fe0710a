"""Leaf cards, which are thinned and trimmed where a solid mesh would be simplified."""

from dataclasses import replace

import numpy as np

from ....node_groups.translate.inputs import DEFAULT_UV, Attribute
from ...geometry.maths import Array, stream
from .surfaces import Surface

# Cards hide one another, so those that stay need not make up all the area that leaves.
GROWTH = 0.3
# The share of a texture's opaque texels that trimming may cut off on each side.
CUT_OFF = 0.004


def is_cards(surface: Surface) -> bool:
    """Whether a surface is all loose quads, each on four vertices in a row.

    A flat-shaded box is not.
    """
    count = len(surface.positions)
    if count % 4 or count != 2 * len(surface.triangles) or len(np.unique(surface.points)) < count:
        return False
    return not np.ptp(surface.triangles.reshape(-1, 6) // 4, axis=1).any()


def fewer_cards(surface: Surface, share: float) -> Surface:
    """A share of a surface's quads, each a little larger. A smaller share is a subset."""
    quads = surface.positions.reshape(-1, 4, 3)
    centres = quads.mean(axis=1, keepdims=True)
    grown = (centres + (quads - centres) * share**-GROWTH).reshape(-1, 3)
    order = stream(0, "cards").permutation(len(quads))
    kept = np.isin(surface.triangles[:, 0] // 4, order[: max(round(share * len(quads)), 1)])
    return replace(surface, positions=grown).with_triangles(kept)


def trimmed(surface: Surface, opaque: Array, cut_off: float = CUT_OFF) -> Surface:
    """Each quad cut down to the smallest rectangle round the `opaque` texels, indexed [y, x]."""
    uvs = surface.read(Attribute(DEFAULT_UV, "uv")).reshape(-1, 4, 2)
    is_whole = np.isin(uvs.round(3), (0, 1)).all() and np.allclose(uvs.mean(axis=1), 0.5, atol=1e-3)
    if not (is_whole and opaque.any()):
        return surface
    texels = (np.argwhere(opaque)[:, ::-1] + 0.5) / opaque.shape[::-1]
    low, high = np.quantile(texels, (cut_off, 1 - cut_off), axis=0)
    inner = low + uvs * (high - low)
    # Each new corner is a bilinear blend of the old ones.
    weights = (1 - np.abs(inner[:, :, None] - uvs[:, None])).prod(axis=-1)

    def moved(values: Array) -> Array:
        return (weights @ values.reshape(len(uvs), 4, -1)).reshape(values.shape).astype(np.float32)

    attributes = {name: moved(values) for name, values in surface.attributes.items()}
    return replace(surface, positions=moved(surface.positions), attributes=attributes)
