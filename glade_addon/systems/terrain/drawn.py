"""Reads the land as it is drawn, wherever that may differ from what Glade worked out."""

from typing import Any

import numpy as np

from ...geometry.maths import Array
from ...geometry.triangles import Triangles
from ...place.land import MARGIN
from ...rebuild import tags
from ...rebuild.digests import digest
from ...rebuild.edits import layers
from ...rebuild.ledger import Ledger
from ...rebuild.links import READINGS
from ...rebuild.object_digests import object_stamp, root_stamp
from ...rebuild.placement import LAND, glade_matrix, lineage
from ...rebuild.remembering import remembered
from ...rebuild.surfaces import read_surfaces
from .sculpting import AXIS, applied_to, is_remeshed


class DrawnLand:
    """Each answer is of the present moment, because a rebuild changes the land midway."""

    def __init__(self, ledger: Ledger, root: Any) -> None:
        self._ledger, self._root = ledger, root

    def part(self, role: str) -> Any:
        """The object of the "terrain" or the "hills", or None."""
        obj = self._ledger.blocks.get(("objects", role))
        return obj if obj and obj.type == "MESH" else None

    def matrix(self, role: str) -> Array:
        """From the space in which Glade shapes this part to the glade's."""
        obj = self.part(role)
        placed = np.array(glade_matrix(self._root, obj)) if obj else np.eye(4)
        return (placed @ applied_to(self._root, role)).round(6)

    def stamp(self, role: str) -> str:
        """Empty while this part is drawn just as Glade worked it out."""
        if not self._is_reshaped(role):
            return ""
        obj, root = self.part(role), self._root
        is_apart = root not in lineage(obj)
        return digest(object_stamp(obj), is_apart and root_stamp(root), root.get(READINGS))

    def triangles(self, role: str) -> Triangles | None:
        """In glade space, or None while this part is drawn just as Glade worked it out."""

        def read() -> Triangles:
            surfaces = read_surfaces(self._root, [self.part(role)], scene.frame_start)
            return Triangles.joined([surface.triangles for surface in surfaces])

        scene, stamp = self._ledger.scene, self.stamp(role)
        return remembered(f"drawn {role}", stamp, read) if stamp else None

    def shape_digest(self, role: str) -> str:
        drawn = self.triangles(role)
        return digest(drawn.corners) if drawn else ""

    def resolution(self, wanted: int) -> int:
        """The land keeps its grid while that carries the artist's UVs, weights or paint."""
        for mesh in filter(None, (self._ledger.blocks.get(("meshes", role)) for role in LAND)):
            held = len(mesh.get(AXIS, ())) - 2 * MARGIN
            is_other = held > 0 and held != wanted and not is_remeshed(mesh)
            if is_other and {*layers.edited_layers(mesh)} - {layers.POSITION}:
                return held
        return wanted

    def is_remeshed(self) -> bool:
        terrain = self.part("terrain")
        return bool(terrain) and (tags.ID not in terrain.data or is_remeshed(terrain.data))

    def _is_reshaped(self, role: str) -> bool:
        if not (obj := self.part(role)):
            return False
        mesh = obj.data
        return bool(
            obj.modifiers
            or obj.constraints
            or mesh.shape_keys
            or mesh.get(tags.RESHAPED, True)
            or not np.array_equal(self.matrix(role), np.eye(4))
            or layers.has_edited(mesh, layers.POSITION, layers.TOPOLOGY)
        )
