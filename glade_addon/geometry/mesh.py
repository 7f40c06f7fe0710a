"""Meshes as arrays, and the few ways in which Glade makes them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .maths import Array, lifted, polar, turns

# A hidden attribute. A face shades flat if it is true at all of its vertices.
FLAT = ".glade_flat"


@dataclass(frozen=True)
class Mesh:
    """A mesh as arrays.

    `faces` holds one array per face size, and `uvs` a pair per corner, in the same order.
    `attributes` are per vertex; one with four columns is a colour. `weights` are by bone.
    """

    positions: Array
    faces: Sequence[Array] = ()
    attributes: Mapping[str, Array] = field(default_factory=dict)
    uvs: Array | None = None
    weights: Mapping[str, Array] = field(default_factory=dict)

    def picked(self, rows: Array) -> "Mesh":
        """The vertices in these rows, as loose points."""
        return Mesh(self.positions[rows], (), {k: v[rows] for k, v in self.attributes.items()})

    def where(self, is_shown: Array) -> "Mesh":
        """The mesh with only the faces that have a vertex that `is_shown`.

        It keeps no UVs or weights.
        """
        faces = [part[is_shown[part].any(axis=1)] for part in self.faces]
        is_used = np.zeros(len(self.positions), bool)
        for part in faces:
            is_used[part] = True
        numbers = np.cumsum(is_used) - 1
        return replace(self.picked(is_used), faces=[numbers[part] for part in faces])

    def given(self, **attributes: Array) -> "Mesh":
        return replace(self, attributes={**self.attributes, **attributes})


def joined(meshes: Sequence[Mesh]) -> Mesh:
    """One mesh from several that have the same attributes."""
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)])
    uvs = [mesh.uvs for mesh in meshes if mesh.uvs is not None]
    return Mesh(
        np.concatenate([mesh.positions for mesh in meshes]),
        [part + start for mesh, start in zip(meshes, starts, strict=False) for part in mesh.faces],
        {k: np.concatenate([mesh.attributes[k] for mesh in meshes]) for k in meshes[0].attributes},
        np.concatenate(uvs) if uvs else None,
        {
            bone: np.concatenate([m.weights.get(bone, np.zeros(len(m.positions))) for m in meshes])
            for bone in dict.fromkeys(bone for mesh in meshes for bone in mesh.weights)
        },
    )


def repeated_faces(faces: Sequence[Array], count: int, size: int) -> list[Array]:
    """The faces of `count` copies of a mesh of `size` vertices, one copy after another."""
    starts = size * np.arange(count)[:, None, None]
    return [(part + starts).reshape(-1, part.shape[1]) for part in faces]


def inside_out(mesh: Mesh) -> Mesh:
    """The mesh with its faces flipped, by reversing their corners."""
    ends = np.cumsum([part.size for part in mesh.faces])
    corners = zip(np.split(np.arange(ends[-1]), ends[:-1]), mesh.faces, strict=True)
    order = np.concatenate([run.reshape(part.shape)[:, ::-1].ravel() for run, part in corners])
    uvs = None if mesh.uvs is None else mesh.uvs[order]
    return replace(mesh, faces=[part[:, ::-1] for part in mesh.faces], uvs=uvs)


def appended(points: Mesh, more: Mesh) -> Mesh:
    """Join two sets of loose points. An attribute that one lacks is zero there."""

    def filled(part: Mesh) -> Mesh:
        every = {**points.attributes, **more.attributes}.items()
        blank = {k: np.zeros((len(part.positions), *v.shape[1:]), v.dtype) for k, v in every}
        return Mesh(part.positions, (), {**blank, **part.attributes})

    return joined([filled(points), filled(more)])


def rgba(colours: Array) -> Array:
    return lifted(colours, 1.0)


def grid_quads(rows: int, columns: int) -> Array:
    row_starts = np.arange(rows - 1, dtype=np.int32)[:, None] * columns
    first = (row_starts + np.arange(columns - 1, dtype=np.int32)).reshape(-1, 1)
    return first + np.array([0, 1, columns + 1, columns], np.int32)


def ring_quads(rings: int, sides: int) -> Array:
    """The quads between rings of vertices that close on themselves."""
    ring, side = np.divmod(grid_quads(rings, sides + 1), sides + 1)
    return ring * sides + side % sides


def capped(rings: Array, bottom: Array, top: Array) -> Mesh:
    """A closed surface through `rings`, indexed [ring, side], from one pole to the other."""
    count, sides = rings.shape[:2]
    side, following = np.arange(sides), (np.arange(sides) + 1) % sides
    last, pole = (count - 1) * sides, np.full(sides, count * sides)
    fans = [[pole, following, side], [pole + 1, last + side, last + following]]
    return Mesh(
        np.vstack([rings.reshape(-1, 3), bottom, top]),
        [ring_quads(count, sides), np.concatenate(fans, axis=1).T],
    )


def lathe(radii: Array, heights: Array) -> Mesh:
    """A closed surface round Z. Both arrays broadcast to [ring, side]; the end rings are poles."""
    radii, heights = np.broadcast_arrays(radii, heights)
    rings = lifted(polar(turns(radii.shape[1]), radii), heights)
    return capped(rings[1:-1], rings[0].mean(axis=0), rings[-1].mean(axis=0))
