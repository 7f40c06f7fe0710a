"""Adds painted points to patches, up to the brush's density."""

from functools import cached_property

import numpy as np
from bpy.types import Object

from ...blender.meshes import read_points
from ...geometry.holds import HOLD, LEFT
from ...geometry.maths import Array, linear_rgb, transformed, transformed_normals
from ...geometry.mesh import Mesh, appended
from ...geometry.sparse_maps import cell_codes, cells_at
from ...geometry.triangles import Spots, is_gentle
from ...place.kinds import WATER
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ...rebuild.surfaces import Surface
from ...recipe.brush import Brush
from ...recipe.designs import FlowerDesign
from ...systems.build import Build
from ...systems.flowers.build import FLOWERS_IN_A_TILE, flower_stack
from ...systems.flowers.drifts import flowers_on
from ...systems.grass.build import BLADES_IN_A_TILE, grass_stack
from ...systems.grass.shapes import BLADES_ON_SURFACES, points_on
from ...systems.paint.cover import Cover
from ...systems.paint.designs import design_of, remember_design
from ...systems.paint.holding import to_parent
from ...systems.paint.patches import ON_GROUND, SEAT, new_patch, surface_colours
from ...systems.terrain.colours import ground_colours
from ...systems.terrain.ground import ground_of
from .canvas import Canvas

# New points join a patch that is within this many metres of them.
PATCH_REACH = 2.0


class Sower:
    """Makes the points that a stroke adds.

    A `surface` is the artist's mesh, or None for the glade's ground.
    """

    def __init__(
        self, build: Build, brush: Brush, flower: FlowerDesign, patches: list[Canvas]
    ) -> None:
        self.build, self.brush, self.flower, self.patches = build, brush, flower, patches
        sown = sum(len(patch.positions) for patch in patches)
        self.rng = np.random.default_rng([build.recipe.seed, sown])
        self.is_grass = brush.layer == "grass"
        # The density and the most in one patch, both counted in source points.
        self.density = brush.density / BLADES_ON_SURFACES if self.is_grass else brush.flower_density
        self.most = BLADES_IN_A_TILE // BLADES_ON_SURFACES if self.is_grass else FLOWERS_IN_A_TILE

    def on_ground(self, flat: Array) -> Mesh:
        """Points for those of the 2D places that have room."""
        ground = ground_of(self.build)
        flat = flat[ground.distance(WATER, flat) > 0.1]
        normals = ground.normals_at(flat)
        positions, soil = ground.seat(flat), ground.sample(ground_colours(self.build), flat)
        return self._points(positions, normals, soil, {SEAT: positions[:, 2]})

    def on_surface(self, surface: Surface, spots: Spots, toward: Array | None = None) -> Mesh:
        """Points for those of the spots that have room, on the side that `toward` points to."""
        positions, normals = spots.of(surface.triangles.corners), surface.normals(spots, toward)
        holds = {HOLD: surface.faces.first_holds(spots)}
        points = self._points(positions, normals, surface.soil(spots), holds)
        if not self.is_grass:
            return points
        colours = surface_colours(self.build, points.positions, points.attributes["soil"])
        return points.given(colour=colours, openness=np.ones(len(colours)))

    def sow(self, points: Mesh, surface: Object | None) -> None:
        """Add points, given in glade space, to one patch."""
        if not len(points.positions):
            return
        patch = self._patch_for(points.positions, surface)
        to_patch = patch.matrix.inverted_safe()
        points = Mesh(transformed(to_patch, points.positions), (), points.attributes)
        if self.is_grass:
            normals = transformed_normals(to_patch, points.attributes["ground_normal"])
            points = points.given(ground_normal=normals)
        if surface:
            points.attributes[HOLD][:, LEFT] = transformed(to_parent(patch.obj), points.positions)
        patch.touch()
        patch.replace(appended(read_points(patch.mesh), points))
        self._cover.lay_on(patch.obj, patch.positions)

    def _points(
        self, positions: Array, normals: Array, soil: Array, more: dict[str, Array]
    ) -> Mesh:
        rows = np.flatnonzero(is_gentle(normals, self.brush.slope))
        rows = rows[self._vacant(positions[rows], normals[rows])]
        if self.is_grass:
            points = points_on(self.rng, positions[rows], normals[rows], soil[rows])
        else:
            draws = self.rng.random((len(rows), 5))
            points = flowers_on(positions[rows], linear_rgb(self.flower.colour), draws)
        return points.given(**{name: values[rows] for name, values in more.items()})

    def _vacant(self, positions: Array, normals: Array) -> Array:
        """The rows of the positions whose cells are free, one to a cell.

        So strokes fill up to the density, and do not pile up.
        """
        if not len(positions):
            return np.empty(0, np.intp)
        low, high, size = positions.min(axis=0), positions.max(axis=0), self.density**-0.5
        radius = float(np.linalg.norm(high - low)) / 2 + 2 * size
        near = [p.positions for p in self._of_this_kind if p.is_near((low + high) / 2, radius)]
        # Cells are taller than they are wide, or a gentle slope would cut twice as many.
        cell = size * np.array([1, 1, 4 if np.abs(normals[:, 2]).mean() > 0.6 else 1])
        taken = cell_codes(cells_at(np.vstack([np.empty((0, 3)), *near]) / cell, 1))
        codes, rows = np.unique(cell_codes(cells_at(positions / cell, 1)), return_index=True)
        return rows[~np.isin(codes, taken)]

    @property
    def _of_this_kind(self) -> list[Canvas]:
        return [p for p in self.patches if self.is_grass or design_of(p.obj) == self.flower]

    def _patch_for(self, positions: Array, surface: Object | None) -> Canvas:
        for patch in self._of_this_kind:
            on = None if patch.obj[tags.PATCH] == ON_GROUND else patch.obj.parent or patch.obj
            has_room = len(patch.positions) + len(positions) <= self.most
            if on == surface and has_room and patch.is_near(positions.mean(axis=0), PATCH_REACH):
                return patch
        obj, stack = new_patch(self.build, self.brush.layer, surface), self._stack
        if not self.is_grass:
            remember_design(obj, self.flower)
        with self.build.ledger.working_for("patches"):
            self.build.modify(obj, stack)
        self.patches.append(Canvas(self.build.root, obj, is_new=True))
        return self.patches[-1]

    @cached_property
    def _stack(self) -> list[Modifier]:
        with self.build.ledger.working_for("blades" if self.is_grass else "blooms"):
            if self.is_grass:
                return grass_stack(self.build)
            return flower_stack(self.build, self.flower)

    @cached_property
    def _cover(self) -> Cover:
        return Cover(self.build)
