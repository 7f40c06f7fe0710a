"""The source points from which grass grows, and the template that each blade copies."""

import numpy as np

from ..recipe.sections import Grass
from .ground import Ground
from .layout import Layout
from .maths import Array, distance, smoothstep, stream, unit
from .mesh import Mesh, grid_quads, rgba
from .terrain import steepness

SPREAD = 0.14
TILE = 6.25
MOST_TILES = 16
CELLS = 256
CARD_WIDTH = 6.0


def source_points(
    seed: int, grass: Grass, layout: Layout, ground: Ground, turf: Array, trunks: Array
) -> Mesh:
    """Points that together grow exactly `grass.blades`. `trunks` has rows of x, y and radius."""
    rng = stream(seed, "grass")
    count = -(-grass.blades // grass.blades_per_point)
    half = ground.half_size - SPREAD
    cell = 2 * half / CELLS
    steps = (np.arange(CELLS) + 0.5) * cell - half
    centres = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    density = _focus(centres, layout, grass.focus)
    soil = 1.001 - steepness(ground.sample(ground.normals, centres))
    chances = np.cumsum(density * soil)

    points, chosen = np.empty((0, 2)), np.empty(0, np.intp)
    # Rejected points are drawn again. Only a meadow that is all path and trunks runs out of tries.
    for _ in range(64):
        missing = count - len(points)
        if not missing:
            break
        evenly = (np.arange(missing) + rng.random(missing)) / missing
        cells = np.searchsorted(chances, evenly * chances[-1])
        drawn = centres[cells] + rng.uniform(-cell / 2, cell / 2, (missing, 2))
        free = can_grow(drawn, layout, ground, trunks, SPREAD + 0.3 * rng.random(missing) ** 2)
        points, chosen = np.vstack([points, drawn[free]]), np.r_[chosen, cells[free]]

    trodden = 0.4 + 0.6 * smoothstep(0, 1.5, layout.path_clearance(*points.T))
    # Short on the bank, so that it hides little of the water.
    trodden *= 0.35 + 0.65 * smoothstep(0, 3, layout.pond_clearance(*points.T))
    rim = 0.35 + 0.65 * smoothstep(half, 0.85 * half, np.abs(points).max(axis=1))
    left = grass.blades - grass.blades_per_point * np.arange(len(points))
    attributes = {
        "ground_normal": unit(ground.sample(ground.normals, points)),
        "colour": rgba(ground.sample(turf, points)),
        "height": trodden * rim,
        "width": np.clip(density[chosen] ** -0.42, 0.55, 2) * (1 + 0.6 * grass.focus),
        "blades": np.minimum(left, grass.blades_per_point),
    }
    return Mesh(ground.seat(points), attributes=attributes)


def can_grow(
    points: Array, layout: Layout, ground: Ground, trunks: Array, margin: float | Array
) -> Array:
    """Whether each point is in the square, and clear of the path, the water and the trunks."""
    free = (
        np.minimum(layout.path_clearance(*points.T), layout.pond_clearance(*points.T) - 0.1)
        > margin
    )
    free &= np.abs(points).max(axis=1, initial=0) < ground.half_size
    return free & ~_inside_any(points, trunks, SPREAD)


def _focus(points: Array, layout: Layout, focus: float) -> Array:
    """Relative density, 1 on average, highest just in front of the composed cameras."""
    nearness = np.zeros(len(points))
    for shot in layout.shots.values():
        foreground = shot.eye[:2] + 4 * unit(shot.subject[:2] - shot.eye[:2])
        nearness = np.maximum(nearness, 1 / (1 + (distance(points, foreground) / 5.5) ** 2.4))
    return 1 - focus + focus * nearness / nearness.mean()


def _inside_any(points: Array, discs: Array, margin: float) -> Array:
    order = np.argsort(points[:, 0])
    xs, inside = points[order, 0], np.zeros(len(points), bool)
    for x, y, radius in discs + np.array([0, 0, margin]):
        strip = order[slice(*np.searchsorted(xs, (x - radius, x + radius)))]
        inside[strip] |= distance(points[strip], (x, y)) < radius
    return inside


def tiles(points: Mesh, size: float) -> dict[tuple[int, int], Mesh]:
    """The points by column and row, counted from the origin so that a tile keeps its ground."""
    cells = np.floor(points.positions[:, :2] / max(TILE, size / MOST_TILES)).astype(int)
    codes = cells @ (4 * MOST_TILES, 1)
    order = np.argsort(codes, kind="stable")
    runs = np.split(order, np.flatnonzero(np.diff(codes[order])) + 1) if len(order) else []
    return {
        (int(cells[run[0], 0]), int(cells[run[0], 1])): Mesh(
            points.positions[run],
            attributes={name: values[run] for name, values in points.attributes.items()},
        )
        for run in runs
    }


def template(grass: Grass) -> Mesh:
    """One blade of unit width (X), bend (Y) and height (Z), which each blade scales."""
    return _blade(grass) if grass.style == "blades" else _crossed_quads()


def _blade(grass: Grass) -> Mesh:
    rise = np.linspace(0, 1, grass.segments + 1) ** 0.8
    width = np.interp(rise, (0, 0.4, 0.75, 1), (grass.base_width, 1, 0.66, 0))
    x, z = np.outer(width, (-0.5, 0.5)).ravel()[:-1], np.repeat(rise, 2)[:-1]
    faces = [grid_quads(grass.segments, 2), np.arange(len(z) - 3, len(z))[None]]
    return Mesh(np.stack([x, z**grass.bend_power, z], axis=-1), faces, {"rise": z})


def _crossed_quads() -> Mesh:
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)] * 2, float)
    across, z = corners[:, 0] - 0.5, corners[:, 1]
    y = across * np.repeat((0.7, -0.7), 4) + 0.5 * z
    positions = np.stack([across * CARD_WIDTH, y, z], axis=-1)
    return Mesh(positions, [np.arange(8).reshape(2, 4)], {"rise": z}, corners)
