"""The unlit colour of one of Glade's materials, from its nodes, so that no formula is repeated.

It is the colour of the BSDF that Cycles would use: the `albedo` output of its surface group.
"""

import numpy as np
from bpy.types import Material

from ....node_groups.translate.dependence import is_by_uv, lookups
from ....node_groups.translate.expressions import Substitution, constant, in_order, parameter
from ...geometry.maths import Array
from ...rebuild import tags
from ..sampling.points import Points, evaluated
from ..sampling.snapshot import Snapshot

_TEXEL = parameter("texel", "texel")


class Albedo:
    """Evaluates the unlit colour of one of Glade's materials.

    Its `texture` is the first image that is mapped by UVs alone, preferring one that cuts it out.
    That is too fine for vertices, so the caller says which texel to use. `coarse` has the artist's
    other images, which are read only at the vertices.
    """

    def __init__(self, material: Material | None, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        lobes, _ = snapshot.shading.lobes(material, "CYCLES")
        solid = [lobe for lobe in lobes if lobe.kind != "clear"]
        colour = solid[0].colour if solid else constant((0, 0, 0))
        self.is_cutout = len(solid) < len(lobes)
        weights = [lobe.weight for lobe in lobes]
        self._lookup = next(filter(is_by_uv, in_order([*weights, colour])), None)
        self.texture = self._lookup and self._lookup.detail.image
        self._colour = Substitution({self._lookup: _TEXEL}.get)(colour)
        self._weight = Substitution({self._lookup: _TEXEL}.get)(
            solid[0].weight if solid else constant(1)
        )
        images = (each.detail.image for formula in (colour, *weights) for each in lookups(formula))
        self.coarse = {image for image in images if image != self.texture and tags.KEY not in image}

    def coverage(self, points: Points, texels: Array) -> Array:
        """For each texel, how solid it makes a cutout. `points` has one vertex."""
        if texels[:, 3].min() < 1:
            # An image's own alpha stays smooth, for the viewer to cut.
            return texels[:, 3]
        weights = evaluated(self._weight, points, self._snapshot, {_TEXEL: texels})
        return np.broadcast_to(weights[:, 0], len(texels))

    def at(self, points: Points, texels: Array) -> Array:
        """The colour as rows of RGB.

        Either argument may have a single row, which then serves all.
        """
        colours = evaluated(self._colour, points, self._snapshot, {_TEXEL: texels})
        return np.broadcast_to(colours, (max(len(points.surface.positions), len(texels)), 3))

    def uvs(self, points: Points) -> Array | None:
        if self._lookup is None:
            return None
        return evaluated(self._lookup.operands[0], points, self._snapshot)[:, :2]
