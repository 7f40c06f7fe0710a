"""Runs a material's formulas at points of a mesh, with numpy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ....node_groups.translate import inputs
from ....node_groups.translate.arrays import evaluate
from ....node_groups.translate.dependence import parameters_of
from ....node_groups.translate.expressions import Expression
from ....node_groups.translate.inputs import Attribute
from ...geometry.maths import Array, unit
from ...geometry.triangles import Spots
from .snapshot import Snapshot
from .surfaces import UNDEFORMED, Surface

# Vertex colours cannot follow the eye, so all is coloured as seen from this far above the root.
EYE_HEIGHT = 14.0


@dataclass(frozen=True)
class Points:
    """A surface's vertices, where they stand in the glade."""

    surface: Surface
    matrix: Array
    tint: Array

    def chosen(self, vertices: Array) -> "Points":
        return replace(self, surface=self.surface.chosen(vertices, self.surface.triangles[:0]))

    def between(self, spots: Spots, formula: Expression) -> "Points":
        """Spots on its triangles, with the attributes that the formula reads."""
        surface = self.surface
        corners = surface.triangles[spots.triangles]

        def mixed(rows: Array) -> Array:
            return np.einsum("sc,scv->sv", spots.shares, rows[corners])

        read = {getattr(leaf.detail, "name", "") for leaf in parameters_of(formula)} | {UNDEFORMED}
        between = replace(
            surface,
            positions=mixed(surface.positions),
            normals=unit(mixed(surface.normals)),
            triangles=surface.triangles[:0],
            attributes={n: mixed(rows) for n, rows in surface.attributes.items() if n in read},
        )
        return replace(self, surface=between)

    def rows(self, leaf: Expression) -> Array:
        """A shader input's value at each vertex, or once for all. Everything is seen face on."""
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


def evaluated(
    formula: Expression,
    points: Points,
    snapshot: Snapshot,
    known: Mapping[Expression, Array] | None = None,
) -> Array:
    """A formula's value on the current frame, at each point or once for all.

    `known` has some inputs' rows.
    """

    def given(leaf: Expression) -> Array:
        if leaf.operation == "uniform":
            return snapshot.uniform_now(leaf.detail).astype(np.float32)[:, None]
        rows = known[leaf] if known and leaf in known else points.rows(leaf)
        if leaf.kind == "vector" and rows.shape[1] == 2:
            rows = np.pad(rows, ((0, 0), (0, 1)))
        return np.ascontiguousarray(rows.T, np.float32)

    return np.nan_to_num(evaluate(formula, given, snapshot.pixels).T)
