"""The land's colours and its two meshes."""

import numpy as np

from ...geometry.maths import Array, blend, linear_rgb, smoothstep, stream
from ...geometry.mesh import Mesh, grid_quads, rgba
from ...geometry.noise import fractal
from ...place.footprints import COMPOSED, REACH
from ...place.ground import Ground
from ...place.kinds import PATH, WATER, mask_of
from ...place.land import steepness
from ...recipe.biomes import Biome
from ..look.settings import Look

# The hidden attribute that gives each vertex its node of the grid.
NODE = ".glade_node"


def open_to_sky(ground: Ground, crowns: Array) -> Array:
    """How much snow reaches the ground. `crowns` has rows of x, y and radius."""
    # On a coarse grid it keeps further back, or the land that it lifts would rise through water.
    setback = 1.4 * max(np.diff(ground.axis).min() - 0.4, 0)
    openness = smoothstep(-0.3, 0.25, ground.mask(WATER) - min(setback, 5))
    for x, y, radius in crowns:
        columns, rows = (
            slice(*np.searchsorted(ground.axis, (c - radius, c + radius))) for c in (x, y)
        )
        away = np.hypot(ground.axis[columns] - x, ground.axis[rows, None] - y)
        sheltered = 0.22 + 0.78 * smoothstep(0.25 * radius, radius, away)
        openness[rows, columns] = np.minimum(openness[rows, columns], sheltered)
    return openness


def _hollows(ground: Ground, span: slice) -> Array:
    """How readily water stands in a square span of nodes: from 0, to 1 where flat and low."""
    steps, index = (
        max(round(1.5 / np.diff(ground.axis).min()), 1),
        np.arange(len(ground.axis))[span],
    )
    heights, normals = ground.heights, ground.normals[span, span]
    around = sum(
        heights[span].take(index + s, axis=1, mode="wrap")
        + heights[:, span].take(index + s, axis=0, mode="wrap")
        for s in (-steps, steps)
    )
    flat = smoothstep(0.975, 0.995, normals[..., 2]) * smoothstep(
        0, 1, ground.mask(WATER)[span, span]
    )
    return flat * smoothstep(-0.03, 0.03, around / 4 - heights[span, span])


def hollows_at(ground: Ground, points: Array) -> Array:
    """The same at 2D points, from the ground near them alone."""
    offsets = 1.5 * np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])[:, None]
    heights = ground.sample(ground.heights, (points + offsets).reshape(-1, 2)).reshape(5, -1)
    grades = np.hypot(heights[1] - heights[2], heights[3] - heights[4]) / 3
    flat = smoothstep(0.23, 0.1, grades) * smoothstep(
        0, 1, ground.sample(ground.mask(WATER), points)
    )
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


def _worn(ground: Ground) -> Array:
    """A map of how far paths have worn the ground, which exports give to engines as a mask.

    A drawn path has a crisp mesh of its own, so here it is narrowed until that mesh covers it.
    """
    outside = np.full(ground.heights.shape, REACH)
    for path in (each for each in ground.footprints if mask_of(each) == PATH):
        reach = ground.reaches[path.key]
        inset = 0 if path.id == COMPOSED else 0.1 + 0.6 * reach.spacing
        outside.put(reach.nodes, np.minimum(outside.take(reach.nodes), reach.distance + inset))
    return smoothstep(0.4, -0.4, outside) * smoothstep(-0.3, 0, ground.mask(WATER))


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
    span = ground.square if is_square else slice(None)
    axis, window, every = ground.axis[span], (span, span), len(ground.axis)
    path = _worn(ground)[window]
    colours = rgba(greens[window]).astype(np.float32)
    for swatch, share in (
        # The material draws the path's crisp edge, where `path` is one half.
        (look.path, smoothstep(0.3, 0.8, path)),
        (look.sand, smoothstep(0.22, 0, ground.mask(WATER)[window])),
    ):
        some = np.nonzero(share)
        colours[some] = blend(colours[some], rgba(linear_rgb(swatch)), share[some])
    nodes = np.arange(every * every).reshape(every, every)[window]
    maps = {"path": path, "hollow": _hollows(ground, span), NODE: nodes}
    attributes = {"colour": colours.reshape(-1, 4)} | {k: v.ravel() for k, v in maps.items()}
    covered = np.zeros(nodes.shape, bool) if ground.covered is None else ground.covered[window]
    # The land's edge is tucked under the artist's mesh.
    whole = height_field(axis, ground.heights[window] - 0.03 * covered)
    shown = ~(covered[1:, 1:] & covered[1:, :-1] & covered[:-1, 1:] & covered[:-1, :-1])
    if not is_square:
        inner = slice(ground.margin, every - 1 - ground.margin)
        shown[inner, inner] = False
    if shown.all():
        return whole.given(**attributes)
    quads, used = whole.faces[0][shown.ravel()], np.zeros(nodes.size, bool)
    used[quads] = True
    kept = {name: values[used] for name, values in attributes.items()}
    return Mesh(whole.positions[used], [(np.cumsum(used) - 1)[quads]], kept)


def height_field(axis: Array, heights: Array) -> Mesh:
    positions = np.empty((*heights.shape, 3), np.float32)
    positions[..., 0], positions[..., 1], positions[..., 2] = axis, axis[:, None], heights
    return Mesh(positions.reshape(-1, 3), [grid_quads(*heights.shape)])
