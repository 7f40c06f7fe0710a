"""Land that the artist has reshaped with Blender's own tools, and how the rest adapts to it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..geometry.maths import Array, lifted, smoothstep, transformed, turns
from ..geometry.triangles import Triangles
from .footprints import Footprint, Level, Ring
from .ground import Ground
from .relief import from_mesh, grid_points

# Metres over which a deleted tree's shade fades from the ground.
SHADE_REACH = 5.0
# A gap of fewer metres than this, between the square and the hills, cannot be seen.
_HAIRLINE = 2e-3


@dataclass(frozen=True)
class Offsets:
    """How far some `nodes` of a grid were moved. A node is y × the length of `axis` + x."""

    axis: Array
    nodes: Array
    vectors: Array

    def on(self, axis: Array) -> Array:
        """The offsets on a grid with this axis, indexed [y, x]."""
        count = len(self.axis)
        field = np.zeros((count * count, 3), np.float32)
        field[self.nodes] = self.vectors
        field = field.reshape(count, count, 3)
        if np.array_equal(axis, self.axis):
            return field
        at = np.interp(axis, self.axis, np.arange(count))
        low = at.astype(int).clip(0, count - 2)
        share = (at - low).astype(np.float32)[:, None, None]
        for _ in "yx":
            field = (field[low] * (1 - share) + field[low + 1] * share).swapaxes(0, 1)
        return field

    def plus(self, nodes: Array, vectors: Array) -> "Offsets":
        every, rows = np.unique(np.r_[self.nodes, nodes], return_inverse=True)
        sums = np.zeros((len(every), 3), np.float32)
        np.add.at(sums, rows, np.vstack([self.vectors, vectors]))
        return Offsets(self.axis, every, sums)


def bend_to_meet(
    ground: Ground, own: Array, offsets: Array, matrix: Array, drawn: Triangles
) -> Array:
    """How far each node of the hills moves beyond its `own` offset, to meet the square's edge.

    The square has `offsets`, is then moved by `matrix`, and after its modifiers is `drawn`.
    """
    axis, square = ground.axis, ground.square
    is_edge = np.zeros(ground.heights.shape, bool)
    is_edge[square, square] = True
    is_edge[square, square][1:-1, 1:-1] = False
    flat = grid_points(axis, axis)[is_edge.ravel()]
    generated = lifted(flat, ground.heights[is_edge])
    edge = generated + offsets[is_edge]
    moved = transformed(matrix, edge)
    # From a hair inside the edge, which rounding could make a ray miss.
    top = drawn.span(transformed(matrix, edge * (1 - 1e-5, 1 - 1e-5, 1))[:, :2])[1]
    gaps = lifted(moved[:, :2], np.where(np.isnan(top), moved[:, 2], top))
    gaps -= generated + own[is_edge]
    field = np.zeros((*is_edge.shape, 3), np.float32)
    field[is_edge] = np.where(np.abs(gaps) < _HAIRLINE, 0, gaps)

    nearest = np.arange(len(axis)).clip(square.start, square.stop - 1)
    field = field[nearest][:, nearest]
    outside = np.hypot(axis - axis[nearest], (axis - axis[nearest])[:, None])
    reach = 4 + 8 * np.linalg.norm(field, axis=-1)
    return field * smoothstep(1, 0, outside / reach)[..., None]


# Given all features of a kind, the ground that they were laid on, and that ground as it is drawn.
Following = Callable[[list[Footprint], Ground, Ground], list[Footprint]]
_FOLLOWING: dict[str, Following] = {}


def follows_land(kind: str) -> Callable[[Following], Following]:
    """Declare how a kind's profiles and surfaces adapt to reshaped land, once ponds have."""

    def declare(follow: Following) -> Following:
        _FOLLOWING[kind] = follow
        return follow

    return declare


def as_drawn(ground: Ground, drawn: Triangles, has_basins: bool) -> Ground:
    """The ground with the heights of what is `drawn`. Each pond rises and sinks with its shore."""
    top = from_mesh(drawn, ground.axis)
    raised = replace(ground, heights=np.where(np.isnan(top), ground.heights, top), drawn=drawn)
    levels = {}
    for water in ground.footprints:
        if not (isinstance(water.profile, Level) and isinstance(shape := water.shape, Ring)):
            continue
        level = water.profile.height
        shore = shape.edge(turns(64))
        level += float(np.percentile(raised.seat(shore)[:, 2] - ground.seat(shore)[:, 2], 20))
        if not has_basins:
            columns, rows = (slice(*np.searchsorted(ground.axis, ends)) for ends in shape.box.T)
            is_wet = shape.distance(grid_points(ground.axis[columns], ground.axis[rows])) < 0
            bed = raised.heights[rows, columns].ravel()[is_wet]
            if len(bed) and np.median(bed) > level - 0.05:
                level = float(bed.max()) + 0.03
        levels[water.id] = level

    def moved(each: Footprint) -> Footprint:
        if not isinstance(each.profile, Level):
            return each
        return replace(each, profile=Level(levels[each.profile.body], each.profile.body))

    raised = replace(raised, footprints=tuple(map(moved, ground.footprints)))
    for kind, follow in _FOLLOWING.items():
        if own := raised.of_kind(kind):
            followed = {each.key: each for each in follow(own, ground, raised)}
            raised = replace(
                raised, footprints=tuple(followed.get(f.key, f) for f in raised.footprints)
            )
    return raised


def thinned_woods(ground: Ground, planned: Array, standing: Array) -> Array:
    """The map of the woods, faded where fewer trees stand than were planned. Both are 2D points."""

    def density(points: Array) -> Array:
        east, north = (
            np.exp(-(((ground.axis - at[:, None]) / SHADE_REACH) ** 2)) for at in points.T
        )
        return north.T @ east + 1e-3

    return ground.woods * np.minimum(density(standing) / density(planned), 1)
