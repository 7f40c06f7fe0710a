"""How a kind of building says what it is made of."""

from dataclasses import dataclass

import bpy
import numpy as np

from ....node_groups.group import title
from ...geometry.mesh import Mesh
from ...geometry.modelling import moved
from ...rebuild import tags
from ...rebuild.feet import foot_of, frame_of
from ...rebuild.placement import BUILDING
from ..build import Place
from ..features.plots import FOLDER, Plot
from .yards import Yard


def pivot_key(building: str) -> str:
    return f"{building}/pivot"


@dataclass(frozen=True)
class Parts:
    plot: Plot
    yard: Yard
    handle: bpy.types.Object
    # Whether it was duplicated together with its lamps and sails, which are now the artist's.
    has_copies: bool

    @property
    def folder(self) -> bpy.types.Collection:
        return self.plot.build.folder(FOLDER)

    def body(
        self, shape: Mesh, extent: tuple[float, ...] = (), material: str = "props"
    ) -> bpy.types.Object | None:
        """Make the model, and return the empty on its floor, unless it needs no parts there.

        With an `extent` it keeps rain off, and dragons away, as a tree of that size does.
        """
        build, footprint, origin = self.plot.build, self.plot.footprint, self.yard.origin
        key, name = footprint.key, title(footprint.kind)
        mesh = build.mesh(key, name, moved(shape, origin), build.library.material(material))
        if self.handle.type != "MESH":
            build.object(f"{key}/model", name, "model", self.folder, mesh, parent=self.handle)
        # Where the artist has applied the handle's transform, the floor has moved with its mesh.
        frame = frame_of(self.handle)
        scale = float(np.sqrt(abs(np.linalg.det(frame))))
        location = np.r_[frame @ origin[:2], scale * origin[2]] + foot_of(self.handle)[:]
        place = Place(location, (0, 0, np.arctan2(-frame[0, 1], frame[1, 1])), scale)
        pivot = build.object(
            pivot_key(key), f"{name} Floor", BUILDING, self.folder, parent=self.handle, place=place
        )
        if pivot:
            build.set(pivot, empty_display_size=0.01)
            if extent:
                pivot[tags.EXTENT] = extent
        return None if self.has_copies else pivot
