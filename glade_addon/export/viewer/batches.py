"""Merged plants, of which only the positions are stored for every one.

Instancing would be smaller still, but Godot reads neither EXT_mesh_gpu_instancing nor
KHR_mesh_quantization. So plants that look alike are dealt out to a few batches. Each batch is a
primitive with positions of its own, and all read the same normals, colours, UVs and indices.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...geometry.maths import Array
from .gltf import y_up
from .primitives import MeshWriter, Primitive, combined

# A further batch costs draw calls, so there is one for each so many triangles.
TRIANGLES_IN_A_BATCH = 10_000
# Godot takes 256 primitives in a mesh.
_MOST_PRIMITIVES = 256


@dataclass(frozen=True)
class Alike:
    """Plants, and the `positions` of their likes, indexed [batch, vertex]. The first are theirs."""

    primitive: Primitive
    positions: Array


def batch_count(triangles: float, most: int) -> int:
    return int(min(max(triangles // TRIANGLES_IN_A_BATCH, 1), most))


def moved(primitive: Primitive, origins: Array, groups: Array, sizes: Array | int) -> Alike:
    """The first plant of each group, which has `sizes` vertices, in the place of each member."""
    offsets = (origins[groups] - origins[groups[0]]).astype(np.float32)
    return Alike(primitive, primitive.surface.positions + offsets.repeat(sizes, axis=1))


def write_batches(meshes: MeshWriter, found: Iterable[Alike]) -> list[list[dict[str, Any]]]:
    """Write the plants, and return the glTF primitives of each batch."""
    by_layout: dict[object, list[Alike]] = defaultdict(list)
    # With the largest groups first, each batch reads the start of what the first one does.
    for alike in sorted(found, key=lambda alike: -len(alike.positions)):
        one = alike.primitive
        is_card = "face_normal" in one.surface.attributes
        by_layout[one.material, one.borrows_normals, is_card].append(alike)
    batches: dict[int, list[dict[str, Any]]] = defaultdict(list)
    for alikes in by_layout.values():
        sides = meshes.primitives(combined([alike.primitive for alike in alikes]))
        batches[0] += sides
        for batch in range(1, len(alikes[0].positions)):
            batches[batch] += _batch(meshes, sides, alikes, batch)
    return list(batches.values())


def in_meshes(batches: Iterable[Sequence[dict[str, Any]]]) -> list[list[dict[str, Any]]]:
    """The primitives of all batches, in as few meshes as can hold them."""
    parts = [part for batch in batches for part in batch]
    return [parts[at : at + _MOST_PRIMITIVES] for at in range(0, len(parts), _MOST_PRIMITIVES)]


def _batch(
    meshes: MeshWriter, sides: Sequence[dict[str, Any]], alikes: Sequence[Alike], batch: int
) -> list[dict[str, Any]]:
    document, alikes = meshes.document, [each for each in alikes if len(each.positions) > batch]
    positions = np.vstack([alike.positions[batch] for alike in alikes])
    corners = sum(alike.primitive.surface.triangles.size for alike in alikes)
    attributes = {"POSITION": document.positions(y_up(positions))} | {
        name: document.first_rows(accessor, len(positions))
        for name, accessor in sides[0]["attributes"].items()
        if name != "POSITION"
    }
    return [
        side | {"attributes": attributes, "indices": document.first_rows(side["indices"], corners)}
        for side in sides
    ]
