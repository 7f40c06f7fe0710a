"""Fill and Clear, on a whole mesh or on one of its vertex groups."""

import numpy as np
from bpy.types import Object

from ...blender.typed import mesh_data, present
from ...errors import InputError
from ...geometry.maths import Array
from ...geometry.sparse_maps import CELL, cells_at, distinct
from ...place.relief import grid_points
from ...place.tiles import tiles
from ...rebuild import tags
from ...rebuild.surfaces import Surface, group_weights, nearest_on, surface_of
from ...systems.build import Build
from ...systems.paint.patches import ON_GROUND
from ..budget import check_budget, painted_cost
from .masking import MaskStroke
from .plants import PlantStroke
from .targets import is_land

MOST_POINTS = {"grass": 1_250_000, "flowers": 100_000}
MOST_CLEARED_AREA = 20_000
# Of a mask, within the bounds of what is filled or cleared at once.
MOST_CELLS = 4_000_000
# Random tries for each cell, which leave few empty.
_TRIES = 3


def fill(stroke: PlantStroke, evaluated: Object, group: str) -> None:
    sower, target, layer = stroke.sower, present(evaluated.original), stroke.brush.layer
    surface, weights = _weighted(stroke.build, evaluated, group)
    shape = surface.triangles
    areas = shape.areas * (weights.max(axis=1) > 0) * shape.gentler_than(stroke.brush.slope)
    if not areas.any():
        raise InputError(
            f"No face of {target.name!r}{group and f' in {group!r}'} is under the slope limit of "
            f"{stroke.brush.slope:g}°. If its normals point down or inward, flip them."
        )
    if areas.sum() * sower.density > MOST_POINTS[layer]:
        raise InputError(
            f"{target.name!r} has {areas.sum():,.0f} m², and at this density Fill takes at most "
            f"{MOST_POINTS[layer] / sower.density:,.0f}. Lower the density, or use a vertex group."
        )
    design = None if sower.is_grass else sower.flower
    added = painted_cost(stroke.build.recipe, round(areas.sum() * sower.density), design)
    check_budget(stroke.build, [added])
    spots = shape.scatter(sower.rng, round(_TRIES * sower.density * areas.sum()), areas)
    # This many tries leave plants in the share of the cells that the weight asks for.
    wanted = -np.log1p(-np.minimum(spots.of(weights), 0.999)) / _TRIES
    spots = spots[sower.rng.random(len(spots)) < wanted]
    if is_land(target):
        points = sower.on_ground(spots.of(shape.corners)[:, :2])
    else:
        points = sower.on_surface(surface, spots)
    flat = points.positions[:, :2]
    for tile in tiles(flat, flat, sower.most, {}).values():
        sower.sow(points.picked(tile.rows), None if is_land(target) else target)


def clear(stroke: PlantStroke, evaluated: Object, group: str) -> None:
    """Erase the plants on a mesh or on its vertex group, with a stroke that erases."""
    target, name = present(evaluated.original), stroke.map_for(present(evaluated.original))
    surface, weights = _weighted(stroke.build, evaluated, group)
    shape, generated = surface.triangles, stroke.tiles[name]
    areas = shape.areas * (weights.max(axis=1) > 0)
    if generated and areas.sum() > MOST_CLEARED_AREA:
        raise InputError(
            f"{target.name!r} has {areas.sum():,.0f} m², and Clear erases generated plants from at "
            f"most {MOST_CLEARED_AREA:,}. Use a vertex group, or set their number to 0."
        )

    def weights_at(points: Array) -> Array:
        polygons, found = nearest_on(evaluated, stroke.to_glade(evaluated), points)
        on_it = np.linalg.norm(found - points, axis=1) < CELL
        return on_it * np.clip(surface.spots_on(polygons, found).of(weights) * 1.001, 0, 1)

    for patch in stroke.patches:
        on_land = patch.obj[tags.PATCH] == ON_GROUND
        if is_land(target) if on_land else patch.obj.parent == target:
            stroke.change_patch(patch, weights_at(patch.positions))
    if generated:
        spots = shape.scatter(stroke.sower.rng, round(2 * _TRIES * areas.sum() / CELL**2), areas)
        growing = np.vstack([tile.positions for tile in generated])
        inside = [
            spots.of(shape.corners)[spots.of(weights) > 0.5],
            growing[weights_at(growing) > 0.5],
        ]
        cells = distinct(cells_at(np.vstack(inside)[:, : 3 if name.startswith("level") else 2]))
        stroke.change_map(name, cells, lambda points: np.ones(len(points)), generated)


def cover(stroke: MaskStroke, evaluated: Object, group: str) -> None:
    """Do a stroke's work wherever a mesh or its vertex group is, seen from above."""
    target, cell = present(evaluated.original), stroke.mask.cell
    if not stroke.can_paint(target):
        raise InputError(f"Select the glade's terrain, or your own Ground, not {target.name!r}.")
    surface, weights = _weighted(stroke.build, evaluated, group)
    corners = surface.triangles.corners[weights.max(axis=1) > 0, :, :2].reshape(-1, 2)
    if not len(corners):
        raise InputError(f"The vertex group {group!r} of {target.name!r} has no weight.")
    low, high = np.floor(corners.min(axis=0) / cell), np.ceil(corners.max(axis=0) / cell) + 1
    if (count := (high - low).prod()) > MOST_CELLS:
        raise InputError(
            f"{target.name!r} spans {count * cell**2:,.0f} m², and Fill and Clear take at most "
            f"{MOST_CELLS * cell**2:,.0f} of {stroke.subject.label}. Use a vertex group."
        )
    cells = grid_points(*map(np.arange, low, high)).astype(np.int32)
    rows, spots = surface.triangles.crossings(cells * cell)
    shares = np.zeros(len(cells))
    np.maximum.at(shares, rows, spots.of(weights).round(3))
    stroke.change(cells, shares)


def _weighted(build: Build, evaluated: Object, group: str) -> tuple[Surface, Array]:
    """The surface, and the weight at each corner of its triangles."""
    if not mesh_data(evaluated).polygons:
        raise InputError(f"{evaluated.name!r} has no faces.")
    if group and group not in evaluated.vertex_groups:
        raise InputError(f"{evaluated.name!r} has no vertex group {group!r}.")
    surface = surface_of(
        evaluated, build.root.matrix_world.inverted_safe() @ evaluated.matrix_world
    )
    if not group:
        return surface, np.ones(surface.vertices.shape)
    return surface, group_weights(evaluated, evaluated.vertex_groups[group].index)[surface.vertices]
