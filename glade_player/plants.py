"""The scatters: still instances, which go to the graphics card once, or with their cell."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arena import Arena
from .camera import NO_BOXES
from .cells import Cells, crowd_cells, plant_cells
from .detail import SIDES, Planner, Scatter
from .folder import Entry
from .materials import Defines, Materials
from .maths import Array
from .meshes import Mesh, Model, Part
from .quality import Quality
from .rows import ROW, STEPS, axes_of, read_rows, tile_counts
from .textures import Table

# A crowd's mesh holds as many copies of its model as make about this many vertices.
BATCH_VERTICES = 128
# Shadows are cast by the last mesh that starts within this many metres.
CASTING_DISTANCE = 40
# Growing a table stalls a frame, so it starts with room for so many of a large land's rows.
_STREAMED_ROWS = 250_000
_NOTHING = np.zeros(0, ROW), Cells(np.zeros(0, int), NO_BOXES), slice(0, 0)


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
        scatters, self._arena = folder.index["scatters"], Arena()
        whole = sum(entry["count"] for entry in scatters if entry["table"])
        self._room = min(
            sum(each["count"] for each in scatters if not each["table"]), _STREAMED_ROWS
        )
        self.rows = Table(materials.context, 2 * (whole + self._room), "u4")
        self._bounds = [_bounds(models[entry["model"]]) for entry in scatters]
        # By scatter: each planner that draws it, its number there, and how that planner sees it.
        self._planners: list[list[tuple[Planner, int, Scatter]]] = [[] for _ in scatters]
        for number, entry in enumerate(scatters):
            model, stand_in = models[entry["model"]], entry["shadow_model"]
            rows, cells, run = self._uploaded(number, entry) if entry["table"] else _NOTHING
            self.plantings.append(caster := self._planting(entry, model, rows, cells, run.start))
            if stand_in is not None and quality.detail_levels:
                caster = self._planting(entry, models[stand_in], rows, cells, run.start)
            self.casters.append(_as_caster(caster) if quality.detail_levels else caster)

    def planner(self, plantings: Mapping[int, Planting]) -> Planner:
        """A planner for some scatters, by their place in the index. It gets their pieces too."""
        planner = Planner([planting.scatter for planting in plantings.values()], self._room)
        for own, (number, planting) in enumerate(plantings.items()):
            self._planners[number].append((planner, own, planting.scatter))
        return planner

    def host(self, piece: Entry) -> Callable[[], None]:
        """Take in a cell's share of a scatter."""
        rows, cells, run = self._uploaded(piece["scatter"], piece)
        added, axes = [], None if piece["rank"] is None else axes_of(rows)
        for planner, number, scatter in self._planners[piece["scatter"]]:
            own = None if scatter.axes is None else axes
            more = replace(scatter, first=run.start, cells=cells, axes=own, until=piece["until"])
            added.append((planner, planner.add(number, more)))

        def release() -> None:
            self._arena.free(run)
            for planner, cells in added:
                planner.remove(cells)

        return release

    def _uploaded(self, number: int, piece: Entry) -> tuple[Array, Cells, slice]:
        """The rows of a scatter or of a piece of it, their cells, and where they lie in `rows`."""
        folder, bounds = self._materials.folder, self._bounds[number]
        entry, rows = folder.index["scatters"][number], read_rows(folder, piece)
        if entry["zones"]:
            rows, cells = crowd_cells(rows, tile_counts(piece), bounds)
        else:
            rows["rank"] = round(piece.get("rank", 0) * STEPS)
            cells = plant_cells(rows, bounds, entry["sway"])
        run = self._arena.claim(len(rows))
        self.rows.write(rows.view("<u4"), 2 * run.start)
        return rows, cells, run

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
        near = self._materials.folder.index["quality"]["fine_crowns"]
        is_soft = all(mesh.material.entry["has_grain"] for mesh in levels[0].meshes)
        if near and is_soft and len(model) > 1 and crown and self._quality.fine_levels == 1:
            levels.insert(1, replace(levels[0], defines=levels[0].defines | {"BY_VERTEX"}))
            starts.insert(1, near)
            copies.insert(1, 1)
        return Planting(entry, Scatter(first, cells, entry["zones"], starts, copies, axes), levels)


def _as_caster(planting: Planting) -> Planting:
    """With one level, so that no shadow changes as the camera moves."""
    scatter = planting.scatter
    meshes = [
        number
        for number, level in enumerate(planting.levels)
        if scatter.starts[number] <= CASTING_DISTANCE
        and not any(mesh.material.entry["impostor"] for mesh in level.meshes)
    ]
    number = max(meshes, default=0)
    level = planting.levels[number]
    return Planting(
        planting.entry,
        replace(scatter, starts=[0], copies=[scatter.copies[number]]),
        [replace(level, defines=level.defines - {"CROSS_FADE", "BY_VERTEX"})],
    )


def _bounds(model: Model) -> Array:
    points = np.concatenate([part.points for _, parts in model for part in parts])
    return np.array([points.min(axis=0), points.max(axis=0)])


def _from_each_side(part: Part) -> Array:
    """The triangles once for each of SIDES, the nearest to that side first."""
    # By its first vertex, so that a card's two triangles stay together and share their vertices.
    places = part.points[part.triangles[:, 0]]
    return part.triangles[np.argsort(-SIDES @ places.T, kind="stable")]
