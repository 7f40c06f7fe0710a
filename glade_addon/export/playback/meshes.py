"""Models as tables of vertices, with just the attributes that their shaders read."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from ...geometry.maths import Array
from ..impostors.baking import Impostor
from ..packing.blocks import FINEST, Block, Blocks
from ..sampling.skins import Skin
from ..sampling.surfaces import Surface
from .precision import FINE, Precision
from .shaders import Drawing, Shaders

# A run of fewer vertices is not worth a block of its own.
_FEWEST_IN_A_GRID = 2048


class Meshes:
    def __init__(self, shaders: Shaders, blocks: Blocks) -> None:
        self._shaders, self._blocks = shaders, blocks
        self.models: list[dict[str, Any]] = []

    def add(
        self,
        name: str,
        lods: Mapping[float, Sequence[Surface]],
        drawing: Drawing,
        skin: Skin | None = None,
    ) -> int:
        """Add a model, and return its place in the index. `lods` is by where each level starts."""
        levels = []
        for start, surfaces in lods.items():
            precision = Precision(surfaces, start)
            parts = [self._part(surface, drawing, skin, precision) for surface in surfaces]
            levels.append({"from": start, "parts": parts})
        self.models.append({"name": name, "lods": levels})
        return len(self.models) - 1

    def level_alone(self, model: int, start: float) -> int | None:
        """Add a model that shares the tables of another's level, if one starts there."""
        name, lods = self.models[model]["name"], self.models[model]["lods"]
        for level in (each for each in lods if each["from"] == start):
            self.models.append({"name": name, "lods": [{**deepcopy(level), "from": 0}]})
            return len(self.models) - 1
        return None

    def loose_parts(
        self, whole: Sequence[Surface], pieces: Sequence[Surface], drawing: Drawing
    ) -> list[dict[str, object]]:
        """Parts that belong to no model. They share their steps, or seams would open."""
        precision = Precision(whole, 0)
        return [self._part(piece, drawing, None, precision) for piece in pieces]

    def add_impostors(
        self, model: int, lods: Mapping[float, Sequence[Impostor]], drawing: Drawing
    ) -> None:
        for start, impostors in lods.items():
            precision = Precision([each.surface for each in impostors], start)
            parts = [
                self._part(each.surface, replace(drawing, impostor=each), None, precision)
                for each in impostors
            ]
            self.models[model]["lods"].append({"from": start, "parts": parts})

    def add_shapes(self, model: int, offsets: Sequence[Array]) -> None:
        """Give each part of a model its shape keys, which are indexed [key, vertex, 6]."""
        for part, own in zip(self.models[model]["lods"][0]["parts"], offsets, strict=True):
            part["shape_table"] = self._blocks.table(Block.of(own.reshape(-1, 6), FINEST))

    def _part(
        self, surface: Surface, drawing: Drawing, skin: Skin | None, precision: Precision
    ) -> dict[str, object]:
        material, stored = self._shaders.use(surface.material, drawing)
        count, triangles = len(surface.positions), surface.triangles
        padding = np.zeros((count, -sum(each.width for each in stored) % 4), np.float32)
        columns = [surface.positions, surface.normals, *map(surface.read, stored), padding]
        steps = precision.steps(surface, stored) + [1] * padding.shape[1]
        if skin:
            columns += skin.pulls(surface)
            # Weights that miss 1 pull a vertex toward the glade's origin, by a share of the way.
            steps += [1] * 4 + [1 / FINE / 16] * 4
        rows = np.hstack(columns, dtype=np.float32)
        if count == 2 * len(triangles):  # Loose quads, such as leaf cards.
            vertices = [Block.of(rows, steps, fold=4)]
        else:
            runs = _grids(triangles, count)
            vertices = [Block.of(rows[run], steps, grid=width) for run, width in runs]
        return {
            "material": material,
            "vertices": count,
            "triangles": len(triangles),
            "skinned": skin is not None,
            "vertex_table": self._blocks.table(*vertices),
            "triangle_table": self._blocks.table(Block.of(triangles, 1, fold=2)),
            "shape_table": None,
        }


def _grids(triangles: Array, count: int) -> list[tuple[slice, int | None]]:
    """Runs of vertices, each with the width of the grid that it mostly forms, if it does.

    Land with a hole in it has three: before the hole, beside it and after it.
    """
    first, second, third = triangles.T
    low = np.minimum(np.minimum(first, second), third)
    widths = np.zeros(count, int)
    # A triangle of a grid reaches one line on and one vertex along.
    widths[low] = np.maximum(np.maximum(first, second), third) - low - 1
    starts = range(0, count, _FEWEST_IN_A_GRID)
    usual = [int(np.bincount(widths[at:][:_FEWEST_IN_A_GRID].clip(0)).argmax()) for at in starts]
    changes = [n for n in range(1, len(usual) - 1) if usual[n - 1] != usual[n] == usual[n + 1] > 1]
    return [
        (slice(start * _FEWEST_IN_A_GRID, end * _FEWEST_IN_A_GRID), usual[start] or None)
        for start, end in pairwise([0, *changes, len(usual)])
    ]
