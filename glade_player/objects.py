"""The objects: all that has slots.

Those that stand still are culled piece by piece, and others whole.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .camera import NO_BOXES, View, packed_boxes
from .cells import mesh_pieces, moved_boxes
from .folder import Entry
from .glade import Glade
from .materials import Materials
from .maths import Array
from .meshes import Draw, Mesh, Model, Morphing, Part
from .moving import Limbs, Movers, copies, skin
from .sprites import Sprites, suits_sprites

EVERYWHERE = packed_boxes(np.zeros((1, 3)), np.zeros((1, 3)), np.inf)


class Piece(NamedTuple):
    entry: Entry
    draw: Draw
    box: Array
    # If it moves, what its box is worked out from on each frame.
    limbs: Limbs | None = None


def object_pieces(materials: Materials, models: Sequence[Model], glade: Glade) -> list[Piece]:
    """The objects' pieces, in the order of their materials, so that few draws change state."""
    pieces, slots = [], glade.moment(0).slots
    for entry in glade.index["objects"]:
        run = slice(entry["first"], entry["first"] + entry["count"])
        is_still = glade.still_slots[run].all() and not entry["skinned"]
        for part in models[entry["model"]][0][1]:
            skinned = ["SKINNED"] * entry["skinned"]
            if entry["shapes"]:
                pieces.append(_whole(entry, Morphing(materials, part, entry["shapes"]), *skinned))
            elif entry["sprites"] and suits_sprites(materials.context, part):
                pieces.append(_whole(entry, Sprites(materials, part), "SPRITES"))
            elif is_still and entry["sway"] is not None:
                pieces += _bounded(materials, entry, part, slots[run])
            else:
                whole = _whole(entry, Mesh(materials, part), *skinned)
                pieces.append(whole._replace(limbs=_limbs(entry, part)))
    return sorted(pieces, key=lambda piece: piece.draw.mesh.part.material)


def _whole(entry: Entry, mesh: Mesh, *defines: str) -> Piece:
    first, count = int(entry["first"]), 1 if entry["skinned"] else entry["count"]
    hiders = entry["needs"], entry["shown"]
    draw = Draw(mesh, frozenset(defines), first, count, 0, mesh.triangles, *hiders)
    return Piece(entry, draw, EVERYWHERE)


def _limbs(entry: Entry, part: Part) -> Limbs | None:
    if entry["sway"] is None:
        return None
    if entry["skinned"]:
        pulls = np.hsplit(part.vertices[:, -8:], 2)
        return skin(part.points, pulls[0], pulls[1], entry["first"], entry["sway"])
    return copies(part.points, entry["first"], entry["count"], entry["sway"])


def _bounded(materials: Materials, entry: Entry, part: Part, slots: Array) -> Iterator[Piece]:
    cut = mesh_pieces(part.triangles, part.points)
    whole, start = _whole(entry, Mesh(materials, part, triangles=np.concatenate(cut))).draw, 0
    for triangles in cut:
        box = _box(part.points.take(triangles.ravel(), axis=0), slots, entry["sway"])
        yield Piece(entry, whole._replace(start=start, triangles=len(triangles)), box)
        start += len(triangles)


def _box(points: Array, slots: Array, sway: float) -> Array:
    """One box round the points in all the slots."""
    boxes = moved_boxes(points, slots[:, :3, :3], slots[:, :3, 3], sway)
    low, high = (boxes[:3] - boxes[4:7]).min(axis=1), (boxes[:3] + boxes[4:7]).max(axis=1)
    return packed_boxes(low[None], high[None], sway)


class Boxes:
    """Where the pieces are on this frame."""

    def __init__(self, pieces: Sequence[Piece], *, culling: bool) -> None:
        self.now = np.hstack(
            [NO_BOXES, *(piece.box if culling else EVERYWHERE for piece in pieces)]
        )
        moving = {at: piece.limbs for at, piece in enumerate(pieces) if piece.limbs and culling}
        self._moving, self._movers = np.array([*moving], int), Movers([*moving.values()])

    def follow(self, slots: Array) -> None:
        self.now[:, self._moving] = self._movers.boxes(slots)


class Objects:
    """The pieces that one pass may draw, with its `defines`. Each has its number in `boxes`."""

    def __init__(self, pieces: Mapping[int, Piece], boxes: Boxes, defines: Sequence[str]) -> None:
        draws = (piece.draw for piece in pieces.values())
        self.draws = [draw._replace(defines=draw.defines.union(defines)) for draw in draws]
        self._boxes, self._numbers = boxes, np.array([*pieces], int)

    def seen(self, view: View) -> list[Draw]:
        """The draws of the pieces in view. Neighbouring pieces of a mesh share one."""
        draws: list[Draw] = []
        last = -1
        for number in view.sees(self._boxes.now)[self._numbers].nonzero()[0].tolist():
            draw = self.draws[number]
            if draw.start and last == number - 1:
                before = draws.pop()
                draw = before._replace(triangles=before.triangles + draw.triangles)
            draws.append(draw)
            last = number
        return draws
