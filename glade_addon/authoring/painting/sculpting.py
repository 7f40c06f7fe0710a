"""A stroke that raises, lowers or smooths the glade's ground."""

from dataclasses import replace

import numpy as np
from bpy.types import Depsgraph, Object

from ...blender.meshes import read_attribute, read_values, update_attribute, write_attribute
from ...errors import InputError
from ...geometry.maths import Array, lifted, polar, transformed, turns
from ...geometry.sparse_maps import CELL, cells_in_square
from ...place.kinds import WATER
from ...place.relief import grid_points
from ...place.settings import Terrain
from ...rebuild.edits import mesh_parts
from ...rebuild.placement import LAND, with_roles
from ...recipe.brush import Brush
from ...systems.build import Build
from ...systems.paint.brush import Dab
from ...systems.paint.maps import SCULPTED, load_map, save_map
from ...systems.paint.patches import SEAT, is_on_ground
from ...systems.terrain.drawn import is_terrain_remeshed, land_matrix
from ...systems.terrain.ground import ground_of
from ...systems.terrain.sculpting import LEFT
from ...systems.water.shapes import dug_share
from .canvas import Canvas
from .targets import is_land

# The rise in one dab at full strength, as a share of the radius.
RISE = 0.07


class SculptStroke:
    """A stroke that moves the land and the grass as it goes.

    The rebuild that follows puts everything else on the new ground.
    """

    def __init__(self, build: Build, brush: Brush, inverted: bool) -> None:
        if not build.recipe[Terrain].enabled:
            raise InputError("The brush sculpts a glade's terrain, and this scene has none.")
        if is_terrain_remeshed(build):
            raise InputError(
                "The terrain was remeshed, so it is your own mesh now. "
                "Go on in Sculpt mode, or select it and press Reset Selected."
            )
        self.build, self.ground = build, ground_of(build)
        # The map lies in the terrain's own space, so that it moves with the terrain.
        self._to_glade = land_matrix(build, "terrain")
        self._to_map = np.linalg.pinv(self._to_glade)
        self.smooths = brush.sculpt == "smooth"
        self.sign = -1 if (brush.sculpt == "lower") != inverted else 1
        self.before = self.map = load_map(build.root, SCULPTED)
        self.shift = np.zeros(self.ground.heights.shape, np.float32)
        riders = with_roles(build.scene, *LAND, "grass", "flowers")
        self.riders = [
            Canvas(build.root, o, space=self._to_map.tolist())
            for o in riders
            if o.type == "MESH" and is_on_ground(o)
        ]
        # Where the vertices of each moved mesh were before the stroke.
        self._moved: dict[Canvas, Array] = {}

    def dab(self, dab: Dab, target: Object, depsgraph: Depsgraph) -> None:
        if not is_land(target):
            return
        dab = replace(dab, centre=transformed(self._to_map, dab.centre))
        cells = cells_in_square(dab.centre[:2], dab.radius)
        rise = self._rise(dab, cells * CELL) * dab.weights(cells * CELL)
        self.map = self.map.written(cells, self.map.read(cells) + rise[:, None])

        axis, reach = self.ground.axis, dab.radius + 2 * CELL
        columns, rows = (
            slice(*np.searchsorted(axis, (c - reach, c + reach))) for c in dab.centre[:2]
        )
        window = grid_points(axis[columns], axis[rows])
        change = self.map.smooth(window) - self.before.smooth(window)
        shore = self.ground.mask(WATER)[rows, columns]
        self.shift[rows, columns] = change.reshape(shore.shape) * (1 - dug_share(shore))
        for rider in self.riders:
            self._carry(rider, dab.centre[:2], reach + 1)

    def finish(self) -> None:
        save_map(self.build.root, SCULPTED, self.map)
        for rider, before in self._moved.items():
            mesh = rider.mesh
            after = read_values(mesh.vertices, "co", 3)
            write_attribute(mesh, "position", before)
            with mesh_parts.amending(mesh):
                write_attribute(mesh, "position", after)
            mesh_parts.outdate(mesh)
            # Without this, the next rebuild would take the move for one that was made by hand.
            if LEFT in mesh.attributes:
                write_attribute(mesh, LEFT, after)
            if seats := mesh.attributes.get(SEAT):
                write_attribute(mesh, SEAT, read_attribute(seats) + (after - before)[:, 2])

    def cancel(self) -> None:
        for rider, vertices in self._moved.items():
            update_attribute(rider.mesh, "position", vertices)

    def _rise(self, dab: Dab, points: Array) -> Array | float:
        if not self.smooths:
            return self.sign * RISE * dab.radius
        around = [self._heights(points + step) for step in polar(turns(8), 0.35 * dab.radius)]
        return 0.8 * (np.mean(around, axis=0) - self._heights(points))

    def _heights(self, points: Array) -> Array:
        sample, placed = self.ground.sample, transformed(self._to_glade, lifted(points, 0))
        return sample(self.ground.heights, placed[:, :2]) + sample(self.shift, points)

    def _carry(self, rider: Canvas, centre: Array, reach: float) -> None:
        if not rider.is_near(centre, reach):
            return
        rows = np.flatnonzero(np.abs(rider.positions[:, :2] - centre).max(axis=1) < reach)
        if not len(rows):
            return
        mesh = rider.mesh
        vertices = read_values(mesh.vertices, "co", 3)
        if rider not in self._moved:
            self._moved[rider] = vertices.copy()
        shift = self.ground.sample(self.shift, rider.positions[rows, :2])
        vertices[rows, 2] = self._moved[rider][rows, 2] + shift
        update_attribute(mesh, "position", vertices)
