"""The earth of a drawn path: a sheet that lies on the ground, cut to the path's edge.

All paths cut their sheets from one lattice, which divides the ground's own triangles. So a sheet
follows the ground exactly, and at a junction each triangle goes to just one of the paths.
"""

from collections.abc import Sequence

import numpy as np

from ...geometry.clipping import clipped
from ...geometry.distances import outside_ribbon
from ...geometry.maths import Array, blend, counted_off, lifted, linear_rgb, smoothstep
from ...geometry.mesh import Mesh, rgba
from ...place.footprints import COMPOSED, Footprint, distance_to
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from ..look.settings import Look
from ..terrain.shapes import hollows_at
from .spans import Span
from .ways import beside, course_of, ways_of

# Metres: the lattice's widest step, the sheet's height over the ground, its worn fringe, and how
# far its edge wanders.
CELL, LIFT, FRINGE, WANDER = 0.27, 0.02, 0.14, 0.07


def dirt_sheet(
    path: Footprint, ground: Ground, look: Look, greens: Array | None, stairs: Sequence[Span] = ()
) -> Mesh:
    """With a map of `greens`, its fringe frays into grass. Without one, it is earth to the edge."""
    points, triangles = _lattice(path, ground)
    paths = sorted((path, *beside(path, ground, PATH)), key=lambda each: each.id)
    distances = np.array([_distance(each, points) for each in paths])
    # The land itself draws the composed path, so that one takes no triangles.
    claims = [
        d[triangles].mean(axis=1) + 9 * (p.id == COMPOSED)
        for p, d in zip(paths, distances, strict=True)
    ]
    is_own = np.argmin(np.round(claims, 3), axis=0) == [each.id for each in paths].index(path.id)
    wander = WANDER * _wander(points)
    drawn = distances[[each.id != COMPOSED for each in paths]].min(axis=0) + wander
    shore = distance_to(beside(path, ground, WATER), points)
    outside = np.maximum(drawn - FRINGE, 0.12 + wander - shore)
    values = np.c_[points, distances.min(axis=0) + wander]
    values, faces = clipped(values, triangles[is_own], outside)
    points, edge = values[:, :2], values[:, 2]

    earth = linear_rgb(look.path)
    if greens is None:
        worn, colours = (
            np.interp(edge, (-0.3, FRINGE), (1, 0.62)),
            np.tile(0.8 * earth, (len(edge), 1)),
        )
    else:
        worn = np.interp(edge, (-0.35, 0, FRINGE), (1, 0.66, 0.36))
        colours = blend(ground.sample(greens, points), earth, smoothstep(0.25, 0.8, worn))
    # Snow lifts it above any steps. There it is untrodden, so that no bare patch shows.
    for stair in stairs:
        worn *= smoothstep(-0.3, -0.05, outside_ribbon(stair.ribbon(1.0), points, 1)[0])
    attributes = {"colour": rgba(colours), "path": worn, "hollow": hollows_at(ground, points)}
    return Mesh(lifted(points, _draped(ground, points, faces) + LIFT), faces, attributes)


def _distance(path: Footprint, points: Array) -> Array:
    return np.min([outside_ribbon(line, points, 1)[0] for line in course_of(path).lines], axis=0)


def _wander(points: Array) -> Array:
    """Noise from -1 to 1 that depends on place alone, so that two paths agree on it."""
    waves = points @ np.array([(0.9, -0.7, 2.3, -3.1), (0.5, 1.3, -1.9, -2.6)])
    return np.sin(waves + 1.3 * np.sin(0.37 * waves[:, ::-1])) @ (0.35, 0.3, 0.2, 0.15)


def _lattice(path: Footprint, ground: Ground) -> tuple[Array, Array]:
    """The 2D points and the triangles of the lattice's cells near a path."""
    widths = np.diff(ground.grid.axis)
    nodes = np.r_[0, np.cumsum(np.ceil(widths / CELL - 1e-6))]
    axis = np.interp(np.arange(nodes[-1] + 1), nodes, ground.grid.axis)
    count, cells = len(axis), [np.empty(0, np.int64)]
    for way in ways_of(path, ground):
        stride = max(0.5, float(way.rows[:, 2].min()))
        along = np.linspace(0, way.length, int(way.length / stride) + 2)
        middles, reach = way.at(along), way.half(along)[:, None] + FRINGE + WANDER + stride / 2
        low = (np.searchsorted(axis, middles - reach).astype(np.int64) - 1).clip(0, count - 1)
        sides = np.searchsorted(axis, middles + reach).clip(0, count - 1) - low
        box, cell = counted_off(sides.prod(axis=1))
        row, column = np.divmod(cell, sides[box, 0])
        cells.append((low[box, 1] + row) * count + low[box, 0] + column)
    corners = np.unique(np.concatenate(cells))[:, None] + (0, 1, count + 1, count)
    used, quads = np.unique(corners.ravel(), return_inverse=True)
    triangles = quads.reshape(-1, 4)[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)
    return np.c_[axis[used % count], axis[used // count]], triangles


def _draped(ground: Ground, points: Array, faces: list[Array]) -> Array:
    """The ground's heights, raised wherever it would show through between them."""
    heights, raised = ground.floor(points), np.zeros(len(points))
    for part in faces:
        showing = ground.floor(points[part].mean(axis=1)) - heights[part].mean(axis=1) - LIFT / 4
        np.maximum.at(raised, part[showing > 0], 1.5 * showing[showing > 0, None].clip(0, 0.1))
    return heights + raised
