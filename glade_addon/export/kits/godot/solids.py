"""The solids as Godot's shapes, in cells of their own: a server with no camera needs them too."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ....geometry.maths import Array, lifted, polar, turns
from ....geometry.solids.prisms import COLUMNS, DEPTH, HALVES, MIDDLE, ROUND, SLOPE, TOP, TURN
from ...level.footings import FOOTINGS
from ...packing.cells import Cell, Piece
from ...runtime import Runtime
from .axes import y_up
from .cells import cell_bytes

# Metres from a cell within which it must be solid. It is read well before that.
REACH = 12
# Godot makes a body's shapes between two frames.
_MOST_SHAPES, _MOST_FACES = 64, 2000
_SQUARE = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)], float)
# Its sides lie as far outside the circle as inside.
_OCTAGON = polar(turns(8), 1.04)


def write_solids(runtime: Runtime, files: dict[str, bytes]) -> list[dict[str, Any]]:
    """Write the cells of solids, and list them as the index's `cells` are."""
    listed = []
    for name, cell in runtime.cells.named():
        if found := [piece for piece in cell.pieces if piece["kind"] == "solids"]:
            bodies = [body for piece in found for body in _bodies(piece, runtime)]
            files[file := f"solids/{name}.res"] = cell_bytes(bodies)
            low, high = (np.array([piece[end] for piece in found]) for end in ("low", "high"))
            listed.append(Cell([], low.min(axis=0), high.max(axis=0), REACH).entry(file))
    return listed


def _bodies(piece: Piece, runtime: Runtime) -> Iterator[Piece]:
    """A body has `posts`, `hulls` and `faces`, and in that order the `materials` of its shapes."""
    owner, blocks = piece["owner"] or "", runtime.blocks
    body = {"kind": "body", "owner": owner, "posts": b"", "hulls": [], "faces": b""}
    if piece["prism_table"]:
        rows = blocks.numbers(piece["prism_table"], "f8")
        for start in range(0, len(rows), _MOST_SHAPES):
            yield body | _shapes(rows[start : start + _MOST_SHAPES])
        return
    vertices = y_up(blocks.numbers(piece["vertex_table"], "f4")).astype("<f4")
    clockwise = vertices[blocks.numbers(piece["triangle_table"], "i4")[:, ::-1]]
    for start in range(0, len(clockwise), _MOST_FACES):
        faces = clockwise[start : start + _MOST_FACES].tobytes()
        yield body | {"faces": faces, "materials": bytes([piece["material"]])}


def _shapes(rows: Array) -> dict[str, Any]:
    """A post is a trunk's capsule: its middle, its radius and its height."""
    radii = rows[:, HALVES].mean(axis=1).clip(0.02)
    is_post = (rows[:, ROUND] > 0) & (rows[:, DEPTH] > 5 * radii)
    is_post &= (rows[:, COLUMNS] == FOOTINGS.index("wood")) & (
        np.ptp(rows[:, HALVES], 1) < radii / 4
    )
    # Its round foot is all under the ground.
    heights = rows[:, DEPTH] + radii
    middles = y_up(lifted(rows[:, MIDDLE], rows[:, TOP] - heights / 2))
    materials = np.r_[rows[is_post, COLUMNS], rows[~is_post, COLUMNS]]
    return {
        "posts": np.c_[middles, radii, heights][is_post].astype("<f4").tobytes(),
        "hulls": [y_up(_hull(row)).astype("<f4").tobytes() for row in rows[~is_post]],
        "materials": materials.astype("u1").tobytes(),
    }


def _hull(row: Array) -> Array:
    """A prism's corners, as rings from the top down. A round one has a bevel, as a stone has."""
    halves, depth = row[HALVES].clip(0.02), max(row[DEPTH], 0.04)
    bevel = min(0.3 * halves.min(), depth / 3)
    rings = [(0.7, 0), (1, bevel), (1, depth)] if row[ROUND] else [(1, 0), (1, depth)]
    axes = polar(row[TURN] + np.array([0, np.pi / 2]))
    outline = (_OCTAGON if row[ROUND] else _SQUARE) * halves @ axes
    return np.vstack(
        [
            lifted(row[MIDDLE] + share * outline, row[TOP] + share * outline @ row[SLOPE] - down)
            for share, down in rings
        ]
    )
