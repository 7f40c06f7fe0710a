"""The grass and flowers of a large land, which the vertex shader grows round the eye."""

import sys
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count

import moderngl
import numpy as np

from .camera import View
from .folder import Entry
from .glade import Moment
from .materials import UNITS, Defines, Materials
from .maths import Array
from .meshes import Mesh, Model
from .quality import Quality
from .sward_plan import Crop, Planner, tiles_of
from .textures import Table

# A mesh holds as many copies of its model as make about this many vertices.
BATCH_VERTICES = 96


class Sward:
    """Distances are multiplied by `scale`."""

    def __init__(
        self, materials: Materials, models: Sequence[Model], quality: Quality, scale: float
    ) -> None:
        self._context, self._folder, self._quality = materials.context, materials.folder, quality
        self._entries: list[Entry] = self._folder.index["swards"]
        self._planners: list[Planner] = []
        self._meshes: list[list[list[Mesh]]] = []
        for entry in self._entries:
            starts, levels = zip(*models[entry["model"]], strict=True)
            sizes = (sum(len(part.vertices) for part in parts) for parts in levels)
            copies = [max(BATCH_VERTICES // max(size, 1), 1) for size in sizes]
            self._planners.append(Planner(Crop(entry["zones"], starts, copies), scale))
            pairs = zip(levels, copies, strict=True)
            self._meshes.append([[Mesh(materials, p, n) for p in parts] for parts, n in pairs])
        patterns = [self._folder.table(entry["table"], "f4") for entry in self._entries]
        self._firsts = np.cumsum([0, *map(len, patterns)]).tolist()
        self._pattern = Table(self._context, self._firsts[-1], "f4")
        self._pattern.write(np.vstack([np.empty((0, 4), "f4"), *patterns]))
        self._runs, self._room = Table(self._context, 0, "f4"), 0
        # By a number of its own, each resident cell's maps and its uniform.
        self._cells: dict[int, tuple[moderngl.Texture, list[float]]] = {}
        self._numbers = count()
        self._asked = b""
        self._batches: list[list[int]] = []

    def host(self, piece: Entry) -> Callable[[], object]:
        if not self._entries:
            return lambda: None
        side, number = piece["samples"], next(self._numbers)
        columns = self._folder.columns(piece["map_table"], "f4").reshape(-1, 4, side * side)
        texels = columns.swapaxes(1, 2).astype("f2", order="C")
        tiles = tiles_of(piece, self._entries, self._folder.table(piece["tile_table"], "f4"))
        maps = self._context.texture((side, side * len(texels)), 4, texels, dtype="f2")
        maps.repeat_x = maps.repeat_y = False
        self._cells[number] = maps, [*piece["low"], piece["base"], (side - 1) / piece["size"]]
        for planner, own in zip(self._planners, tiles, strict=True):
            planner.cells[number] = own
        self._forget()
        return lambda: self._release(number)

    def draw(self, view: View, moment: Moment, counts: Counter[str]) -> None:
        if not self._cells:
            return
        if (asked := view.matrix.tobytes()) != self._asked:
            self._asked = asked
            self._plan(view, view.eye)
        self._pattern.texture.use(UNITS["sward_pattern"])
        self._runs.texture.use(UNITS["sward_runs"])
        for cell, level, first, instances, crop in self._batches:
            entry, (maps, place) = self._entries[crop], self._cells[cell]
            if not moment.shows(entry["shown"]):
                continue
            maps.use(UNITS["sward_maps"])
            own = {"sward_cell": place, "sward_crop": (self._firsts[crop], entry["layer"], 1)}
            for mesh in self._meshes[crop][level]:
                program, array, shape = mesh.variant(self._defines(level))
                mesh.material.use(program)
                program.set(shape + program.encoded(own))
                program.first.write(first.to_bytes(4, sys.byteorder))
                array.render(mesh.mode, instances=instances)
                counts["draw calls"] += 1
                counts["triangles"] += instances * mesh.triangles

    def compile(self) -> None:
        for levels in self._meshes:
            for level, meshes in enumerate(levels):
                for mesh in meshes:
                    mesh.variant(self._defines(level))

    def _defines(self, level: int) -> Defines:
        flags = {"CULLED": self._quality.culling, "BY_VERTEX": level >= self._quality.fine_levels}
        return frozenset(("SWARD", *filter(flags.get, flags)))

    def _plan(self, view: View, viewer: Array) -> None:
        plans = [planner.plan(view, viewer, self._quality.culling) for planner in self._planners]
        self._batches, first = [], 0
        for crop, (runs, batches) in enumerate(plans):
            self._batches += [[*row, crop] for row in (batches + (0, 0, first, 0)).tolist()]
            first += len(runs)
        if first > self._room:
            self._runs, self._room = Table(self._context, 2 * first, "f4"), 2 * first
        self._runs.write(np.vstack([runs for runs, _ in plans]))

    def _release(self, number: int) -> None:
        self._cells.pop(number)[0].release()
        for planner in self._planners:
            del planner.cells[number]
        self._forget()

    def _forget(self) -> None:
        self._asked = b""
        for planner in self._planners:
            planner.forget()
