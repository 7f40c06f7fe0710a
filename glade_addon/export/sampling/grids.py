"""Land that is still a grid. Merging its cells costs a small part of what simplifying would."""

from dataclasses import dataclass
from math import isqrt

import bpy
import numpy as np

from ...blender.meshes import read_attribute, read_values
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from .surfaces import has_only_point_values, read_attributes

# The most vertices that fit the desktop profile's largest mesh, and that less room for the rims.
MOST_UNMERGED, MERGED_VERTICES = 300_000, 250_000
# The hills are a frame round the square, so they fill only a part of their grid.
_MOST_PLACES_A_VERTEX = 8


@dataclass(frozen=True)
class Grid:
    """A mesh whose quads are each one cell, and whose vertices each have a row and a column.

    Any further faces and vertices are those of split cells, which merging leaves alone.
    """

    mesh: Mesh
    rows: Array
    columns: Array

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.rows.max()) + 1, int(self.columns.max()) + 1

    def merged(self) -> Mesh:
        """The mesh with each block of vertices merged into its middle one.

        Rims stay, so that no seam opens.
        """
        (quads, *others), shape = self.mesh.faces, self.shape
        number = np.full(shape, -1, np.int32)
        number[self.rows, self.columns] = np.arange(len(self.rows))
        is_there, faces_round = number >= 0, np.bincount(quads.ravel(), minlength=len(self.rows))
        is_inner = is_there & (faces_round[number] == 4)

        by_row, by_column = blocks = self._blocks(is_there)
        middles = np.ix_(*(block.middles for block in blocks))
        is_whole = np.logical_and.reduceat(
            np.logical_and.reduceat(is_inner, by_row.firsts), by_column.firsts, axis=1
        )
        block = by_row.of_line[self.rows], by_column.of_line[self.columns]
        target = np.where(is_whole[block], number[middles][block], number[self.rows, self.columns])
        target = np.r_[target, len(target) : len(self.mesh.positions)]

        corners = target[quads]
        is_new = corners != np.roll(corners, 1, axis=1)
        sizes, is_kept = is_new.sum(axis=1), target == np.arange(len(target))
        faces = (corners[sizes == n][is_new[sizes == n]].reshape(-1, n) for n in (3, 4))
        kept, renumbered = self.mesh.picked(is_kept), np.cumsum(is_kept) - 1
        return Mesh(
            kept.positions, [renumbered[part] for part in (*faces, *others)], kept.attributes
        )

    def _blocks(self, is_there: Array) -> tuple["_Blocks", "_Blocks"]:
        """The blocks of rows and of columns.

        They are of one width in metres, so wide cells stay.
        """
        lines = [
            np.bincount(line, self.mesh.positions[: len(line), axis]) / np.bincount(line).clip(1)
            for line, axis in ((self.rows, 1), (self.columns, 0))
        ]
        distances = [np.cumsum(np.abs(np.diff(at, prepend=at[0])) + 1e-6) for at in lines]
        width = min(float(np.median(np.diff(each))) for each in distances)
        while True:
            rows, columns = (_Blocks(each // width) for each in distances)
            if is_there[np.ix_(rows.middles, columns.middles)].sum() <= MERGED_VERTICES:
                return rows, columns
            width *= 1.05


class _Blocks:
    """Runs of neighbouring rows, or of columns, that have the same code."""

    def __init__(self, codes: Array) -> None:
        _, self.firsts, self.of_line, counts = np.unique(
            codes, return_index=True, return_inverse=True, return_counts=True
        )
        self.middles = self.firsts + counts // 2


def read_grid(mesh: bpy.types.Mesh, corners: int | None = None) -> Grid | None:
    """A mesh as a grid, or None if its faces were changed or hold values that merging loses.

    If some of its cells are split, only its first so many vertices are the `corners` of cells.
    """
    if not has_only_point_values(mesh):
        return None
    positions = read_attribute(mesh.attributes["position"])
    vertices = read_attribute(mesh.attributes[".corner_vert"])
    starts = read_values(mesh.polygons, "loop_start", 1, np.int32)
    sizes = np.diff(starts, append=len(vertices))
    faces = {
        n: vertices[starts[sizes == n, None] + np.arange(n)] for n in np.unique(sizes).tolist()
    }
    quads = faces.get(4, np.empty((0, 4), int))
    is_whole = quads.max(axis=1) < (corners or len(positions))
    faces[4], quads = quads[~is_whole], quads[is_whole]
    others = [each for each in faces.values() if len(each)]
    if others and not corners:
        return None
    rows, columns = _places(positions[:corners], None if corners else len(quads))
    for lines, steps in ((rows, (0, 0, 1, 1)), (columns, (0, 1, 1, 0))):
        if (lines[quads] - lines[quads[:, :1]] != np.array(steps, np.int8)).any():
            return None
    grid = Grid(Mesh(positions, [quads, *others], read_attributes(mesh, "POINT")), rows, columns)
    return grid if np.prod(grid.shape) <= _MOST_PLACES_A_VERTEX * len(positions) else None


def _places(positions: Array, quads: int | None) -> tuple[Array, Array]:
    """Each vertex's row and column.

    A whole square goes by the order of its vertices, so that it may be sculpted in any direction.
    """
    side = isqrt(len(positions))
    if side**2 == len(positions) and quads in (None, (side - 1) ** 2):
        return np.divmod(np.arange(len(positions), dtype=np.int32), side)
    x, y, _ = positions.T
    return np.searchsorted(np.unique(y), y), np.searchsorted(np.unique(x), x)
