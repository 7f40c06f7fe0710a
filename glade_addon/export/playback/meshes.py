"""Models as interleaved vertices, with just the attributes that their shaders read."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...geometry.maths import Array
from ..sampling.skins import Skin
from ..sampling.surfaces import Surface
from .shaders import Drawing, Shaders

MESH_FILE = "runtime/meshes.bin"


class Meshes:
    def __init__(self, shaders: Shaders) -> None:
        self._shaders = shaders
        self.models: list[dict[str, Any]] = []
        self.buffer = bytearray()

    def add(
        self,
        name: str,
        lods: Mapping[float, Sequence[Surface]],
        drawing: Drawing,
        skin: Skin | None = None,
    ) -> int:
        """Add a model, and return its place in the index. `lods` is by where each level starts."""
        levels = [
            {"from": start, "parts": [self._part(surface, drawing, skin) for surface in surfaces]}
            for start, surfaces in lods.items()
        ]
        self.models.append({"name": name, "lods": levels})
        return len(self.models) - 1

    def add_shapes(self, model: int, offsets: Sequence[Array]) -> None:
        """Give each part of a model its shape keys, which are indexed [key, vertex, 6]."""
        for part, own in zip(self.models[model]["lods"][0]["parts"], offsets, strict=True):
            part["shape_offset"] = self._append(np.nan_to_num(own).astype("<f4").tobytes())

    def _part(self, surface: Surface, drawing: Drawing, skin: Skin | None) -> dict[str, object]:
        material, stored = self._shaders.use(surface.material, drawing)
        padding = np.zeros((len(surface.positions), -sum(each.width for each in stored) % 4))
        columns = [surface.positions, surface.normals, *map(surface.read, stored), padding]
        if skin:
            columns += skin.pulls(surface)
        return {
            "material": material,
            "vertex_offset": self._append(
                np.nan_to_num(np.hstack(columns)).astype("<f4").tobytes()
            ),
            "vertices": len(surface.positions),
            "index_offset": self._append(surface.triangles.astype("<u4").tobytes()),
            "triangles": len(surface.triangles),
            "skinned": skin is not None,
            "shape_offset": None,
        }

    def _append(self, content: bytes) -> int:
        self.buffer += content
        return len(self.buffer) - len(content)
