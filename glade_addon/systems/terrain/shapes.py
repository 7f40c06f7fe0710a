"""The land's colours and its two meshes."""

import numpy as np

from ...geometry.discs import disc_nodes
from ...geometry.maths import Array, blend, lifted, linear_rgb, smoothstep, stream
from ...geometry.mesh import Mesh, grid_quads, rgba
from ...geometry.noise import fractal
from ...place.fine_grid import Nodes
from ...place.footprints import COMPOSED, REACH
from ...place.ground import Ground
from ...place.kinds import PATH, WATER, mask_of
from ...place.land import steepness
from ...recipe.biomes import Biome
from ..look.settings import Look
from .faces import land_faces

# The hidden attribute that gives each vertex its node of the grid.
NODE = ".glade_node"


def open_to_sky(ground: Ground, crowns: Array) -> Array:
    """A map of how much snow reaches the ground. `crowns` has rows of x, y and radius."""
    openness = np.ones(ground.heights.shape)
    for discs, nodes, away in disc_nodes(ground.axis, ground.axis, crowns[:, :2], crowns[:, 2]):
        radii = crowns[discs, 2]
        np.minimum.at(openness.reshape(-1), nodes, 0.22 + 0.78 * smoothstep(0.25, 1, away / radii))
    return openness


def clear_of_water(ground: Ground, shore: Array) -> Array:
    """How much snow lies so far outside the water."""
    # On a coarse grid it keeps further back, or the land that it lifts would rise through water.
    setback = 1.4 * max(np.diff(ground.grid.axis).min() - 0.4, 0)
    return smoothstep(-0.3, 0.25, shore - min(setback, 5))


def _hollows(ground: Ground) -> Array:
    """A map of how readily water stands: from 0, to 1 where flat and low."""
    steps, heights = max(round(1.5 / np.diff(ground.axis).min()), 1), ground.heights
    around = sum(np.roll(heights, by, axis) for by in (-steps, steps) for axis in (0, 1))
    flat = smoothstep(0.975, 0.995, ground.normals[..., 2])
    return flat * smoothstep(-0.03, 0.03, around / 4 - heights)


def hollows_at(ground: Ground, points: Array) -> Array:
    """The same at 2D points, from the ground near them alone."""
    offsets = 1.5 * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])[:, None]
    heights = ground.heights_at((points + offsets).reshape(-1, 2)).reshape(5, -1)
    grades = np.hypot(heights[1] - heights[2], heights[3] - heights[4]) / 3
    flat = smoothstep(0.23, 0.1, grades) * smoothstep(0, 1, ground.mask_at(WATER, points))
    return flat * smoothstep(-0.03, 0.03, heights[1:].mean(axis=0) - heights[0])


def grass_warmth(seed: int, ground: Ground) -> Array:
    """A map of how pale the grass is: dark valleys, green slopes and pale tops, in patches."""
    axis = ground.axis
    far = smoothstep(40, 110, np.hypot(axis[None], axis[:, None]))
    patches = fractal(stream(seed, "patches"), axis / 6.5, axis / 6.5, 3)
    fields = fractal(stream(seed, "fields"), axis / 45, axis / 45, 2)
    rise = np.tanh(ground.heights / (2 + 25 * far))
    return 1.15 * patches * (1 - far) + (0.2 + fields) * far + 0.25 * rise - 0.75 * ground.woods


def patch_colours(seed: int, points: Array, look: Look) -> Array:
    """The grass's colour at 2D points on any surface, in the same patches as on the ground."""
    steps = np.arange(256) / 16
    patches = fractal(stream(seed, "patches"), steps, steps, 3, period=16)
    column, row = (points / 6.5 * 16).astype(int).T % 256
    return greens_at(1.15 * patches[row, column] + 0.1, look)


def greens_at(warmth: Array, look: Look | Biome) -> Array:
    colours = blend(linear_rgb(look.meadow), linear_rgb(look.sunny), smoothstep(0, 0.55, warmth))
    return blend(colours, linear_rgb(look.valley), smoothstep(0.02, -0.6, warmth))


def _worn(ground: Ground, nodes: Array) -> Array:
    """How far paths have worn the ground at nodes, which exports give to engines as a mask.

    A drawn path has a crisp mesh of its own, so here it is narrowed until that mesh covers it.
    """
    outside, order = np.full(len(nodes), REACH), np.argsort(nodes, kind="stable")
    ordered = nodes[order]
    for path in (each for each in ground.footprints if mask_of(each) == PATH and len(nodes)):
        reach = ground.reaches[path.key]
        inset = 0 if path.id == COMPOSED else 0.1 + 0.6 * reach.spacing
        rows = order[np.searchsorted(ordered, reach.nodes).clip(max=len(nodes) - 1)]
        is_there = nodes[rows] == reach.nodes
        rows = rows[is_there]
        outside[rows] = np.minimum(outside[rows], reach.distance[is_there] + inset)
    return smoothstep(0.4, -0.4, outside)


def _bare_rock(normals: Array, undrawn: Array) -> Array:
    """How far rock shows. A bank that a drawn feature made stays green until it is a wall."""
    natural = np.minimum(steepness(normals), steepness(undrawn))
    return np.maximum(natural, smoothstep(0.5, 0.4, normals[..., 2]))


def with_plain_rock(greens: Array, ground: Ground, undrawn: Ground, look: Look) -> Array:
    """The colours for a material that draws no rock. `undrawn` has no drawn features."""
    axis = ground.axis
    # Far slopes stay green: through the haze, plain rock would only muddy them.
    near = smoothstep(60, 30, np.hypot(axis[None], axis[:, None]) - ground.half_size)
    return blend(greens, linear_rgb(look.rock), _bare_rock(ground.normals, undrawn.normals) * near)


def land_mesh(ground: Ground, greens: Array, look: Look, is_square: bool) -> Mesh:
    """The detailed square, or else the hills."""
    grid, inner = ground.grid, slice(ground.margin, len(ground.axis) - 1 - ground.margin)
    shown = np.full((len(ground.axis) - 1,) * 2, not is_square)
    shown[inner, inner] = is_square
    if (covered := ground.covered) is not None:
        shown &= ~(covered[1:, 1:] & covered[1:, :-1] & covered[:-1, 1:] & covered[:-1, :-1])
    numbers, faces = land_faces(grid, shown)
    nodes = Nodes(grid, numbers)
    shore = ground.node_mask(WATER, nodes)
    path = _worn(ground, numbers) * smoothstep(-0.3, 0, shore)
    colours = rgba(nodes.between(greens)).astype(np.float32)
    for swatch, share in (
        # The material draws the path's crisp edge, where `path` is one half.
        (look.path, smoothstep(0.3, 0.8, path)),
        (look.sand, smoothstep(0.22, 0, shore)),
    ):
        some = np.nonzero(share)
        colours[some] = blend(colours[some], rgba(linear_rgb(swatch)), share[some])
    hollows = nodes.between(_hollows(ground)) * smoothstep(0, 1, shore)
    # The land's edge is tucked under the artist's mesh.
    heights = ground.node_heights(nodes) - (0 if covered is None else 0.03 * covered.take(numbers))
    attributes = {"colour": colours, "path": path, "hollow": hollows, NODE: numbers}
    return Mesh(lifted(grid.points(numbers), heights).astype(np.float32), faces, attributes)


def height_field(axis: Array, heights: Array) -> Mesh:
    positions = np.empty((*heights.shape, 3), np.float32)
    positions[..., 0], positions[..., 1], positions[..., 2] = axis, axis[:, None], heights
    return Mesh(positions.reshape(-1, 3), [grid_quads(*heights.shape)])
