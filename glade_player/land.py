"""The land: one small grid, drawn for each quarter of a patch. Patches are layers of a texture."""

from collections.abc import Callable

import moderngl
import numpy as np

from .camera import View
from .folder import Entry
from .land_plan import LandPlan
from .materials import UNITS, Defines, Materials
from .maths import Array
from .meshes import Draw, Mesh

# Growing stalls a frame, so a land of over so many cells starts with all that it is likely to need.
_FIRST_LAYERS, _MANY_CELLS, _LAYERS_OF_MANY = 128, 32, 1024


class Land:
    """The patches that are resident."""

    def __init__(self, materials: Materials, entry: Entry) -> None:
        self.materials, self.entry, self.plan = materials, entry, LandPlan(entry)
        side, channels = entry["side"] + 1, materials.surfaces[entry["material"]].entry["channels"]
        self._size = side * (2 + channels), side
        self._free: list[int] = []
        self._texture: moderngl.TextureArray | None = None
        self._grow()

    def host(self, piece: Entry) -> Callable[[], object]:
        rows = self.materials.folder.table(piece["table"], "f4").reshape(*self._size[::-1], 4)
        if not self._free:
            self._grow()
        if not (self._free and self._texture):
            return lambda: None  # The card has no more layers, so its parent stands in.
        forget = self.plan.add(piece, self._free[-1])
        layer = self._free.pop()
        self._texture.write(np.ascontiguousarray(rows), (0, 0, layer, *self._size, 1))
        return lambda: (forget(), self._free.append(layer))

    def use(self) -> None:
        assert self._texture
        self._texture.use(UNITS["land"])

    def _grow(self) -> None:
        context, last = self.materials.context, self._texture
        held = last.layers if last else 0
        is_large = len(self.materials.folder.index["cells"]) > _MANY_CELLS
        wanted = max(2 * held, _LAYERS_OF_MANY if is_large else _FIRST_LAYERS)
        layers = min(wanted, context.info["GL_MAX_ARRAY_TEXTURE_LAYERS"])
        if layers > held:
            self._texture = context.texture_array((*self._size, layers), 4, dtype="f4")
            self._texture.filter = moderngl.NEAREST, moderngl.NEAREST
            self._free += reversed(range(held, layers))
            if last:
                self._texture.write(last.read(), (0, 0, 0, *self._size, held))
                last.release()


class LandMesh(Mesh):
    """The grid of a quarter, with the instances of one pass.

    It has the detail that the viewer would see from `lift` metres higher.
    """

    def __init__(self, land: Land, defines: Defines, lift: float, *, culling: bool) -> None:
        self._lift = np.array([0, 0, lift])
        entry, context, half = land.entry, land.materials.context, land.entry["side"] // 2
        self._land, self.defines, self._culling = land, defines | {"LAND"}, culling
        self._context, self.material = context, land.materials.surfaces[entry["material"]]
        self.triangles, self.blended = 2 * half**2, False
        woods = entry["woods"] or {"from": 1, "to": 2, "data": [0] * 16, "mask": [0] * 16}
        self._shape = {
            "land_lift": [lift],
            "land_woods": [woods["from"], woods["to"]],
            "land_wood_data": woods["data"],
            "land_wood_mask": woods["mask"],
        }
        rows, columns = np.divmod(np.arange((half + 1) ** 2), half + 1)
        firsts = np.flatnonzero((rows < half) & (columns < half))[:, None]
        self._vertices = context.buffer(np.c_[columns, rows, 0 * rows].astype("f4"))
        self._indices = context.buffer(
            (firsts + np.array([0, 1, half + 2, 0, half + 2, half + 1])).astype("u4")
        )
        self._instances = context.buffer(reserve=16, dynamic=True)
        self._variants = {}
        self._asked, self._draws = (), list[Draw]()

    def seen(self, view: View, viewer: Array) -> list[Draw]:
        plan = self._land.plan
        if (asked := (view.matrix.tobytes(), viewer.tobytes(), plan.revision)) != self._asked:
            self._asked, self._draws = asked, []
            if len(rows := plan.drawn(viewer + self._lift, view if self._culling else None)):
                self._instances.orphan(rows.nbytes)
                self._instances.write(rows)
                self._draws = [Draw(self, self.defines, 0, len(rows), 0, self.triangles)]
        self._land.use()
        return self._draws

    def _bind(self, program: moderngl.Program) -> moderngl.VertexArray:
        buffers = [(self._vertices, "3f", "position"), (self._instances, "4f/i", "joints")]
        return self._context.vertex_array(program, buffers, self._indices)
