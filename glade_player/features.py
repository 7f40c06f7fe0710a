"""A large land's paths, streams and buildings: pieces of objects, which come with their cells."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .camera import NO_BOXES, View, packed_boxes
from .folder import Entry
from .materials import Defines, Materials
from .maths import Array, lengths
from .meshes import Draw, Mesh, Part

# Metres by which a piece may have sunk while some of it still shows.
SINKING = 8.0


class _Resident(NamedTuple):
    entry: Entry
    draw: Draw
    box: Array
    until: float


class Features:
    def __init__(self, materials: Materials) -> None:
        self._materials = materials
        # By what orders them, so that few draws change state, and a frame is the same every time.
        self._resident: dict[tuple[int, int], _Resident] = {}
        self._ordered: tuple[list[_Resident], Array, Array] | None = None
        # It rises whenever the pieces change.
        self.revision = 0

    def host(self, piece: Entry) -> Callable[[], None]:
        folder = self._materials.folder
        entry, mesh = (
            folder.index["objects"][piece["object"]],
            Mesh(self._materials, Part(piece, folder)),
        )
        draw = Draw(mesh, frozenset(), entry["first"], 1, 0, mesh.triangles)
        low, high = np.array([piece["low"]]) - (0, 0, SINKING), np.array([piece["high"]])
        key = piece["material"], piece["vertex_table"][0]
        box = packed_boxes(low, high, entry["sway"] or 0)
        self._resident[key] = _Resident(entry, draw, box, piece["until"])
        self._ordered, self.revision = None, self.revision + 1

        def release() -> None:
            del self._resident[key]
            self._ordered, self.revision = None, self.revision + 1

        return release

    def seen(
        self, view: View, viewer: Array | None, flag: str | None, defines: Defines
    ) -> list[Draw]:
        """The pieces in view whose object has `flag` set, and that are in range of a `viewer`."""
        if not self._ordered:
            pieces = [self._resident[key] for key in sorted(self._resident)]
            boxes = np.hstack([NO_BOXES, *(piece.box for piece in pieces)])
            self._ordered = pieces, boxes, np.array([piece.until for piece in pieces])
        pieces, boxes, untils = self._ordered
        is_seen = view.sees(boxes)
        if viewer is not None:
            gaps = np.abs(boxes[:2] - viewer[:2, None]) - boxes[4:6]
            is_seen &= lengths(np.maximum(gaps, 0).T) < untils
        seen = (pieces[number] for number in is_seen.nonzero()[0].tolist())
        return [
            each.draw._replace(defines=defines) for each in seen if not flag or each.entry[flag]
        ]
