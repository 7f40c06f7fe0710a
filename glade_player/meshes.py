"""Parts of models on the graphics card."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import moderngl
import numpy as np

from .curves import Row
from .folder import Entry, Folder
from .materials import Defines, Encoded, Materials, Program
from .maths import Array


class Part:
    """Triangles of one material."""

    def __init__(self, entry: Entry, folder: Folder) -> None:
        self.material: int = entry["material"]
        channels = folder.index["materials"][self.material]["channels"]
        # Each field's width in floats.
        self.fields = {"position": 3, "normal": 3}
        self.fields |= {f"data{number}": 4 for number in range(channels)}
        if entry["skinned"]:
            self.fields |= {"joints": 4, "weights": 4}
        shape = entry["vertices"], sum(self.fields.values())
        self.vertices: Array = folder.table(entry["vertex_table"], "f4").reshape(shape)
        self.points = self.vertices[:, :3]
        shape = entry["triangles"], 3
        self.triangles: Array = folder.table(entry["triangle_table"], "u4").reshape(shape)
        if self.triangles.max() >= len(self.vertices):
            raise ValueError("a triangle has a vertex that is not there")
        self._shapes = (
            folder.table(entry["shape_table"], "f4") if entry["shape_table"] else np.empty(0)
        )

    def shapes(self, count: int) -> Array:
        """What each shape key adds to the position and the normal, indexed [key, vertex, 6]."""
        return self._shapes.reshape(count, len(self.vertices), 6)


# By level of detail: the distance at which it starts, and its parts.
Model = list[tuple[float, list[Part]]]


def read_models(folder: Folder) -> list[Model]:
    def parts(level: Entry) -> list[Part]:
        return [Part(part, folder) for part in level["parts"] if part["triangles"]]

    return [
        [(float(level["from"]), parts(level)) for level in model["lods"]]
        for model in folder.index["models"]
    ]


class Variant(NamedTuple):
    """A mesh, bound to one of its material's programs. `shape` has its uniforms there."""

    program: Program
    array: moderngl.VertexArray
    shape: Encoded


class Mesh:
    """Copies of a part in one buffer: instances of a few vertices each would idle the card.

    `triangles` takes the place of the part's own: the same in another order, or in several.
    """

    mode, corners = moderngl.TRIANGLES, 3

    def __init__(
        self, materials: Materials, part: Part, copies: int = 1, triangles: Array | None = None
    ) -> None:
        self._context = context = materials.context
        self.part, self.material = part, materials.surfaces[part.material]
        self.triangles = copies * len(part.triangles)
        self.blended = self.material.entry["blend"] == "blended"
        # Any large stride suits a single copy, and the same one need not be sent again.
        self._shape = {
            "stride": len(part.vertices) if copies > 1 else 1 << 30,
            "extent": np.abs(part.points).max(axis=0).tolist(),
        }
        starts = np.arange(copies, dtype="u4")[:, None, None] * len(part.vertices)
        self._vertices = context.buffer(np.tile(part.vertices, (copies, 1)))
        self._indices = context.buffer(part.triangles + starts if triangles is None else triangles)
        self._variants: dict[Program, Variant] = {}

    def variant(self, defines: Defines) -> Variant:
        program = self.material.program(defines)
        if program not in self._variants:
            array, shape = self._bind(program.compiled), program.encoded(self._shape)
            self._variants[program] = Variant(program, array, shape)
        return self._variants[program]

    def _bind(self, program: moderngl.Program) -> moderngl.VertexArray:
        fields = self.part.fields
        read = [name for name in fields if program.get(name, None)]
        layout = " ".join(f"{n}f" if name in read else f"{n}x4" for name, n in fields.items())
        return self._context.vertex_array(program, [(self._vertices, layout, *read)], self._indices)


class Morphing(Mesh):
    """A mesh with shape keys. `weights` names the uniform of each."""

    def __init__(self, materials: Materials, part: Part, weights: Sequence[str]) -> None:
        super().__init__(materials, part)
        self._names, self._shapes = weights, part.shapes(len(weights))
        self._weights: list[float] = []

    def follow(self, uniforms: Mapping[str, Row]) -> None:
        weights = [uniforms[name][0] for name in self._names]
        if weights != self._weights:
            self._weights, vertices = weights, self.part.vertices.copy()
            vertices[:, :6] += np.tensordot(np.array(weights, "f4"), self._shapes, 1)
            self._vertices.write(vertices)


class Draw(NamedTuple):
    """A span of a mesh's triangles, once for each of `instances` runs or slots from `first` on."""

    mesh: Mesh
    defines: Defines
    first: int
    instances: int
    start: int
    triangles: int
    # A uniform that hides it while it is 0.
    needs: str | None = None
    # A uniform that hides it while it is below a half.
    shown: str | None = None
