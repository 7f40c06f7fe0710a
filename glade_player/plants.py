"""The scatters: still instances, which go to the graphics card once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .cells import Cells, crowd_cells, plant_cells
from .detail import SIDES, Scatter
from .folder import Entry
from .materials import Defines, Materials
from .maths import Array
from .meshes import Mesh, Model, Part
from .quality import Quality
from .rows import axes_of, read_rows, tile_counts
from .textures import Table

# A crowd's mesh holds as many copies of its model as make about this many vertices.
BATCH_VERTICES = 128


@dataclass(frozen=True)
class Level:
    """One level of detail of one scatter."""

    meshes: Sequence[Mesh]
    defines: Defines


@dataclass(frozen=True)
class Planting:
    entry: Entry
    scatter: Scatter
    levels: Sequence[Level]


class Plants:
    """The scatters on the graphics card. The shadow pass draws `casters` in their place."""

    def __init__(self, materials: Materials, models: Sequence[Model], quality: Quality) -> None:
        self._materials, self._quality, folder = materials, quality, materials.folder
        self.plantings: list[Planting] = []
        self.casters: list[Planting] = []
        tables, first = [], 0
        for entry in folder.index["scatters"]:
            model, stand_in = models[entry["model"]], entry["shadow_model"]
            rows, cells = _in_cells(entry, model, read_rows(folder, entry))
            self.plantings.append(caster := self._planting(entry, model, rows, cells, first))
            if stand_in is not None and quality.detail_levels:
                caster = self._planting(entry, models[stand_in], rows, cells, first)
            self.casters.append(caster)
            tables.append(rows)
            first += len(rows)
        self.rows = Table(materials.context, 2 * first, "u4")
        self.rows.write(np.frombuffer(b"".join(table.tobytes() for table in tables), "<u4"))

    def _planting(
        self, entry: Entry, model: Model, rows: Array, cells: Cells, first: int
    ) -> Planting:
        crowd, levels, copies = bool(entry["zones"]), [], []
        blends = {self._materials.surfaces[part.material].entry["blend"] for part in model[0][1]}
        crown = not crowd and "cutout" in blends
        for number, (_, parts) in enumerate(model):
            vertices = sum(len(part.vertices) for part in parts)
            copies.append(max(BATCH_VERTICES // max(vertices, 1), 1) if crowd else 1)
            wanted = {
                "SCATTERED": True,
                "CROSS_FADE": not crowd and len(model) > 1,
                "CULLED": crowd and self._quality.culling,
                "BY_VERTEX": number >= self._quality.fine_levels,
            }
            meshes = [
                Mesh(self._materials, part, copies[-1], _from_each_side(part) if crown else None)
                for part in parts
            ]
            levels.append(Level(meshes, frozenset(filter(wanted.get, wanted))))
        starts, axes = [start for start, _ in model], axes_of(rows) if crown else None
        return Planting(entry, Scatter(first, cells, entry["zones"], starts, copies, axes), levels)


def _in_cells(entry: Entry, model: Model, rows: Array) -> tuple[Array, Cells]:
    points = np.concatenate([part.points for _, parts in model for part in parts])
    if entry["zones"]:
        return crowd_cells(rows, tile_counts(entry), points)
    return rows, plant_cells(rows, points, entry["sway"])


def _from_each_side(part: Part) -> Array:
    """The triangles once for each of SIDES, the nearest to that side first."""
    # By its first vertex, so that a card's two triangles stay together and share their vertices.
    places = part.points[part.triangles[:, 0]]
    return part.triangles[np.argsort(-SIDES @ places.T, kind="stable")]
