"""A stroke on grass or flowers.

Paint is kept on painted points, and in a map for generated ones.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain

import numpy as np
from bpy.types import Depsgraph, Object
from mathutils import Matrix

from ...blender.meshes import read_points
from ...errors import InputError
from ...geometry.maths import Array, linear_rgb
from ...geometry.mesh import Mesh
from ...geometry.sparse_maps import CELL, CellMap, cells_in_square, cells_round
from ...rebuild import tags
from ...rebuild.disposal import dispose
from ...rebuild.placement import plant_sources
from ...rebuild.surfaces import Surface, hits_on, surface_of
from ...recipe.brush import Brush
from ...recipe.designs import FlowerDesign
from ...systems.authored import link
from ...systems.build import Build
from ...systems.paint.brush import Dab, painted
from ...systems.paint.cover import map_name, write_paint
from ...systems.paint.holding import hold_patches
from ...systems.paint.maps import load_map, save_map
from ...systems.paint.patches import patches
from ...systems.sward.extent import is_sward
from .canvas import Canvas, paint_of
from .sowing import Sower
from .targets import is_land

_OPPOSITES = {"add": "erase", "erase": "add"}
# Tries for each free cell in one dab at full strength.
_TRIES = 1.5


class PlantStroke:
    def __init__(self, build: Build, brush: Brush, flower: FlowerDesign, inverted: bool) -> None:
        if not build.recipe.value(f"{brush.layer}.enabled"):
            raise InputError(f"The glade's {brush.layer} section is switched off. Tick it first.")
        self.build, self.brush, self.inverted = build, brush, inverted
        self.mode = _OPPOSITES.get(brush.mode, brush.mode) if inverted else brush.mode
        sources = plant_sources(build.scene, brush.layer)
        self.patches = [Canvas(build.root, obj) for obj in sources if tags.PATCH in obj]
        # Generated tiles, by the name of the map that holds their paint.
        self.tiles: dict[str, list[Canvas]] = defaultdict(list)
        for obj in (obj for obj in sources if tags.PATCH not in obj and self.mode != "add"):
            self.tiles[map_name(obj)].append(Canvas(build.root, obj))
        self.sower = Sower(build, brush, flower, self.patches)
        self._had = set(build.ledger.blocks)
        self._maps: dict[str, CellMap] = {}
        self._surfaces: dict[Object, Surface] = {}

    def dab(self, dab: Dab, target: Object, depsgraph: Depsgraph) -> None:
        if self.mode == "add":
            self._add(dab, target, depsgraph)
            return
        for patch in self.patches:
            if patch.is_near(dab.centre, dab.radius):
                self.change_patch(patch, dab.weights(patch.positions))
        name = self.map_for(target)
        centre = dab.centre if name.startswith("level") else dab.centre[:2]
        tiles = [tile for tile in self.tiles[name] if tile.is_near(centre, dab.radius + CELL)]
        if len(centre) == 2:
            self.change_map(name, cells_in_square(centre, dab.radius), dab.weights, tiles)
        elif tiles:
            near = np.vstack([tile.positions for tile in tiles])
            near = near[np.abs(near - centre).max(axis=1) < dab.radius + CELL]
            self.change_map(name, cells_round(near), dab.weights, tiles)

    def finish(self) -> None:
        for name, changed in self._maps.items():
            save_map(self.build.root, name, changed)
        for patch in self.patches:
            if not len(patch.positions):
                patch.remove()
        hold_patches(self.build, [obj for obj in patches(self.build.scene) if not obj[tags.PATCH]])

    def cancel(self) -> None:
        for canvas in chain(self.patches, *self.tiles.values()):
            canvas.restore()
        ledger = self.build.ledger
        dispose(ledger, {ledger.blocks[address] for address in ledger.blocks.keys() - self._had})

    def map_for(self, target: Object) -> str:
        is_ground = is_land(target) or target == link(self.build, "ground")
        return self.brush.layer if is_ground else f"level_{self.brush.layer}"

    def to_glade(self, evaluated: Object) -> Matrix:
        return self.build.root.matrix_world.inverted_safe() @ evaluated.matrix_world

    def change_patch(self, patch: Canvas, weights: Array) -> None:
        if not weights.any():
            return
        patch.touch()
        points = read_points(patch.mesh)
        if self.mode == "erase":
            patch.replace(points.picked(self.sower.rng.random(len(weights)) >= weights))
        else:
            write_paint(patch.mesh, self._painted(paint_of(points), weights))

    def change_map(
        self, name: str, cells: Array, weigh: Callable[[Array], Array], tiles: list[Canvas]
    ) -> None:
        if name not in self._maps:
            self._maps[name] = load_map(self.build.root, name)
        weights, before = weigh(cells * CELL), self._maps[name]
        cells, weights = cells[weights > 0], weights[weights > 0]
        after = self._maps[name] = before.written(cells, self._painted(before.read(cells), weights))
        for tile in tiles:
            tile.touch()
            paint = after.nearest(tile.positions)
            if is_sward(tile.obj):
                # Its plants were grown from the map as it was, so they take only what is new.
                held = paint_of(read_points(tile.mesh))
                is_new = (paint != before.nearest(tile.positions)).any(axis=1)
                paint = self._painted(held, weigh(tile.positions[:, :2]) * is_new)
            write_paint(tile.mesh, paint)

    def _painted(self, paint: Array, weights: Array) -> Array:
        return painted(paint, weights, self.mode, self.inverted, linear_rgb(self.brush.colour))

    def _add(self, dab: Dab, target: Object, depsgraph: Depsgraph) -> None:
        places = dab.sprinkle(self.sower.rng, _TRIES * self.sower.density)
        if is_land(target):
            self.sower.sow(self.sower.on_ground(places[:, :2]), None)
        else:
            self.sower.sow(self._projected(dab, places, target, depsgraph), target)

    def _projected(self, dab: Dab, places: Array, target: Object, depsgraph: Depsgraph) -> Mesh:
        evaluated = target.evaluated_get(depsgraph)
        matrix = self.to_glade(evaluated)
        if target not in self._surfaces:
            self._surfaces[target] = surface_of(evaluated, matrix)
        surface = self._surfaces[target]
        # From a little above the dab, which keeps it on its own floor.
        lift = dab.normal * min(dab.radius, 1.0)
        polygons, points = hits_on(
            evaluated, matrix, places + lift, -lift - dab.normal * dab.radius
        )
        polygons, points = polygons[polygons >= 0], points[polygons >= 0]
        return self.sower.on_surface(surface, surface.spots_on(polygons, points), dab.normal)
