"""A material's unlit colour, worked out from its own nodes, so that no formula is repeated here.

It is the colour of the BSDF that Cycles would use. For Glade's materials that is the `albedo`
output of their surface group.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....node_groups.translate import inputs
from ....node_groups.translate.arrays import evaluate
from ....node_groups.translate.expressions import (
    Expression,
    Substitution,
    constant,
    in_order,
    parameter,
)
from ....node_groups.translate.inputs import Attribute
from ...shapes.maths import Array, unit
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface

# Vertex colours cannot follow the eye, so all is coloured as seen from this far above the root.
EYE_HEIGHT = 14.0
_TEXEL = parameter("texel", "texel")


@dataclass(frozen=True)
class Points:
    """A surface's vertices, where they stand in the glade."""

    surface: Surface
    matrix: Array
    tint: Array

    def chosen(self, vertices: Array) -> "Points":
        return replace(self, surface=self.surface.chosen(vertices, self.surface.triangles[:0]))

    def rows(self, leaf: Expression) -> Array:
        """An input, at each vertex or once for all. Everything is seen face on."""
        surface, axes = self.surface, self.matrix[:3, :3]
        if isinstance(leaf.detail, Attribute):
            return surface.read(leaf.detail)
        if leaf is inputs.POSITION:
            return surface.positions @ axes.T + self.matrix[:3, 3]
        if leaf is inputs.MESH_NORMAL:
            return unit(surface.normals @ np.linalg.pinv(axes))
        if leaf is inputs.EYE:
            position = self.rows(inputs.POSITION)
            away = np.hypot(np.linalg.norm(position, axis=1, keepdims=True), EYE_HEIGHT)
            return position + self.rows(inputs.MESH_NORMAL) * away
        known = dict(zip((*inputs.AXES, inputs.ORIGIN), self.matrix[:3].T, strict=True)) | {
            inputs.LOCAL_POSITION: surface.positions,
            inputs.TINT: self.tint[:3],
            inputs.TINT_ALPHA: self.tint[3],
            inputs.FACING: 1,
            inputs.LIGHT: (1, 1, 1),
        }
        return np.atleast_2d(known.get(leaf, 0))


class Albedo:
    """The first image that is mapped by UVs alone is its `texture`.

    That is too fine for vertices, so the caller says which texel to use.
    """

    def __init__(self, material: Any, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._signals = {u.detail: signal for signal, u in snapshot.shading.uniforms.items()}
        lobes, _ = snapshot.shading.lobes(material, "CYCLES")
        solid = [lobe for lobe in lobes if lobe.kind != "clear"]
        colour = solid[0].colour if solid else constant((0, 0, 0))
        self.is_cutout = len(solid) < len(lobes)
        weights = [lobe.weight for lobe in lobes]
        self._lookup = next(filter(_is_by_uv, in_order([colour, *weights])), None)
        self.texture = self._lookup and self._lookup.detail.image
        self._colour = Substitution({self._lookup: _TEXEL}.get)(colour)

    def at(self, points: Points, texels: Array) -> Array:
        """Rows of RGB. Either argument may have a single row, which then serves every row."""
        colours = self._evaluated(self._colour, points, texels)
        return np.broadcast_to(colours, (max(len(points.surface.positions), len(texels)), 3))

    def uvs(self, points: Points) -> Array | None:
        if self._lookup is None:
            return None
        return self._evaluated(self._lookup.operands[0], points, np.empty(0))[:, :2]

    def _evaluated(self, formula: Expression, points: Points, texels: Array) -> Array:
        def given(leaf: Expression) -> Array:
            if leaf.operation == "uniform":
                return self._snapshot.now(self._signals[leaf.detail]).astype(np.float32)[:, None]
            rows = texels if leaf is _TEXEL else points.rows(leaf)
            if leaf.kind == "vector" and rows.shape[1] == 2:
                rows = np.pad(rows, ((0, 0), (0, 1)))
            return np.ascontiguousarray(rows.T, np.float32)

        return np.nan_to_num(evaluate(formula, given, self._snapshot.pixels).T)


def _is_by_uv(part: Expression) -> bool:
    if part.operation != "lookup":
        return False
    leaves = [e for e in in_order(part.operands) if e.operation in ("parameter", "uniform")]
    return bool(leaves) and all(getattr(leaf.detail, "part", "") == "uv" for leaf in leaves)
