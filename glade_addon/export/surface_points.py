"""What a material's input nodes read at the vertices of a mesh, in world space."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..shapes.maths import Array, lifted, unit
from .vertices import Vertices

# Vertex colours cannot follow the eye, so all is coloured as seen from this far above the root.
EYE_HEIGHT = 14.0


@dataclass(frozen=True)
class SurfacePoints:
    """Every value has a row per vertex, or one row for all."""

    vertices: Vertices
    matrix: Array
    world_to_glade: Array
    # The object, its instancer and the scene, as evaluated.
    obj: Any
    instancer: Any
    scene: Any

    def chosen(self, indices: Array) -> "SurfacePoints":
        return replace(self, vertices=self.vertices.chosen(indices))

    def position(self) -> Array:
        return self.vertices.positions() @ self.matrix[:3, :3].T + self.matrix[:3, 3]

    def normal(self) -> Array:
        return unit(self.vertices.normals @ np.linalg.inv(self.matrix[:3, :3]))

    def distance(self) -> Array:
        in_glade = self.position() @ self.world_to_glade[:3, :3].T + self.world_to_glade[:3, 3]
        return np.hypot(np.linalg.norm(in_glade, axis=1, keepdims=True), EYE_HEIGHT)

    def uv(self, name: str = "") -> Array:
        uvs = self.vertices.uvs(name)
        return np.zeros((1, 3)) if uvs is None else lifted(uvs[:, :2], 0.0)

    def attribute(self, kind: str, name: str) -> Array:
        """RGBA, as an Attribute node of this type gives it."""
        if kind == "GEOMETRY":
            values = self.vertices.attribute(name)
        else:
            owners = {"OBJECT": [self.obj], "INSTANCER": [self.instancer, self.obj]}
            values = _custom_property(owners.get(kind, [self.scene]), name)
        if values is None:
            return np.zeros((1, 4))
        width = values.shape[1]
        padded = np.tile(np.array([0, 0, 0, 1], np.float32), (len(values), 1))
        padded[:, : 3 if width == 1 else width] = values
        return padded


def _custom_property(owners: Sequence[Any], name: str) -> Array | None:
    found = (np.array(owner[name]).reshape(1, -1)[:, :4] for owner in owners if name in owner)
    return next((values for values in found if values.dtype.kind in "bif"), None)
