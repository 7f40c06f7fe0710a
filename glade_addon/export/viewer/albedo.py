"""The unlit colour of one of Glade's materials, from its nodes, so that no formula is repeated.

It is the colour of the BSDF that Cycles would use: the `albedo` output of its surface group.
"""

from typing import Any

import numpy as np

from ....node_groups.translate.expressions import Substitution, constant, in_order, parameter
from ...shapes.maths import Array
from ..sampling.snapshot import Snapshot
from .points import Points, evaluated, is_by_uv

_TEXEL = parameter("texel", "texel")


class Albedo:
    """The first image that is mapped by UVs alone is its `texture`.

    That is too fine for vertices, so the caller says which texel to use.
    """

    def __init__(self, material: Any, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        lobes, _ = snapshot.shading.lobes(material, "CYCLES")
        solid = [lobe for lobe in lobes if lobe.kind != "clear"]
        colour = solid[0].colour if solid else constant((0, 0, 0))
        self.is_cutout = len(solid) < len(lobes)
        weights = [lobe.weight for lobe in lobes]
        self._lookup = next(filter(is_by_uv, in_order([colour, *weights])), None)
        self.texture = self._lookup and self._lookup.detail.image
        self._colour = Substitution({self._lookup: _TEXEL}.get)(colour)

    def at(self, points: Points, texels: Array) -> Array:
        """Rows of RGB. Either argument may have a single row, which then serves every row."""
        colours = evaluated(self._colour, points, self._snapshot, {_TEXEL: texels})
        return np.broadcast_to(colours, (max(len(points.surface.positions), len(texels)), 3))

    def uvs(self, points: Points) -> Array | None:
        if self._lookup is None:
            return None
        return evaluated(self._lookup.operands[0], points, self._snapshot)[:, :2]
