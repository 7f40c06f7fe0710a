"""The land's colours and its two meshes."""

import numpy as np

from ...geometry.maths import Array, blend, linear_rgb, smoothstep, stream
from ...geometry.mesh import Mesh, grid_quads, rgba
from ...geometry.noise import fractal
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from ...place.land import steepness
from ..look.settings import Look

# The hidden attribute that gives each vertex its node of the grid.
NODE = ".glade_node"


def open_to_sky(ground: Ground, crowns: Array) -> Array:
    """How much snow reaches the ground. `crowns` has rows of x, y and radius."""
    openness = smoothstep(-0.3, 0.25, ground.mask(WATER))
    for x, y, radius in crowns:
        columns, rows = (
            slice(*np.searchsorted(ground.axis, (c - radius, c + radius))) for c in (x, y)
        )
        away = np.hypot(ground.axis[columns] - x, ground.axis[rows, None] - y)
        sheltered = 0.22 + 0.78 * smoothstep(0.25 * radius, radius, away)
        openness[rows, columns] = np.minimum(openness[rows, columns], sheltered)
    return openness


def _hollows(ground: Ground) -> Array:
    """From 0 to 1: how readily water stands, where the ground is flat and low."""
    steps = max(round(1.5 / np.diff(ground.axis).min()), 1)
    around = sum(np.roll(ground.heights, s, axis) for s in (-steps, steps) for axis in (0, 1)) / 4
    flat = smoothstep(0.975, 0.995, ground.normals[..., 2]) * smoothstep(0, 1, ground.mask(WATER))
    return flat * smoothstep(-0.03, 0.03, around - ground.heights)


def turf_colours(seed: int, ground: Ground, look: Look) -> Array:
    """The colour of the grass cover: dark valleys, green slopes and pale tops, in broad patches."""
    axis = ground.axis
    far = smoothstep(40, 110, np.hypot(axis[None], axis[:, None]))
    patches = fractal(stream(seed, "patches"), axis / 6.5, axis / 6.5, 3)
    fields = fractal(stream(seed, "fields"), axis / 45, axis / 45, 2)
    rise = np.tanh(ground.heights / (2 + 25 * far))
    warmth = 1.15 * patches * (1 - far) + (0.2 + fields) * far + 0.25 * rise - 0.75 * ground.woods
    return _greens(warmth, look)


def patch_colours(seed: int, points: Array, look: Look) -> Array:
    """The same greens and patches, at 2D points on any surface."""
    steps = np.arange(256) / 16
    patches = fractal(stream(seed, "patches"), steps, steps, 3, period=16)
    column, row = (points / 6.5 * 16).astype(int).T % 256
    return _greens(1.15 * patches[row, column] + 0.1, look)


def _greens(warmth: Array, look: Look) -> Array:
    colours = blend(linear_rgb(look.meadow), linear_rgb(look.sunny), smoothstep(0, 0.55, warmth))
    return blend(colours, linear_rgb(look.valley), smoothstep(0.02, -0.6, warmth))


def land_meshes(ground: Ground, turf: Array, look: Look) -> tuple[Mesh, Mesh]:
    """The detailed square, and the hills round it."""
    axis, count = ground.axis, len(ground.axis)
    # Far slopes stay green: through the haze, rock would only muddy them.
    near = smoothstep(60, 30, np.hypot(axis[None], axis[:, None]) - ground.half_size)
    rock = steepness(ground.normals) * near
    path = smoothstep(0.4, -0.4, ground.mask(PATH))
    # The material draws the path's crisp edge, where `path` is one half.
    trodden = smoothstep(0.3, 0.8, path)
    colours = blend(blend(turf, linear_rgb(look.rock), rock), linear_rgb(look.path), trodden)
    colours = blend(colours, linear_rgb(look.sand), smoothstep(0.22, 0, ground.mask(WATER)))
    maps = {"path": path, "hollow": _hollows(ground), NODE: np.arange(count * count)}
    attributes = {"colour": rgba(colours).reshape(-1, 4)} | {k: v.ravel() for k, v in maps.items()}
    covered = np.zeros((count, count), bool) if ground.covered is None else ground.covered
    # The land's edge is tucked under the artist's mesh.
    whole = height_field(axis, ground.heights - 0.03 * covered)
    shown = ~(covered[1:, 1:] & covered[1:, :-1] & covered[:-1, 1:] & covered[:-1, :-1])

    inner = slice(ground.margin, count - 1 - ground.margin)
    in_square = np.zeros((count - 1, count - 1), bool)
    in_square[inner, inner] = True

    def part(chosen: Array) -> Mesh:
        quads = whole.faces[0][chosen.ravel()]
        used = np.zeros(count * count, bool)
        used[quads] = True
        kept = {name: values[used] for name, values in attributes.items()}
        return Mesh(whole.positions[used], [(np.cumsum(used) - 1)[quads]], kept)

    return part(in_square & shown), part(~in_square & shown)


def height_field(axis: Array, heights: Array) -> Mesh:
    positions = np.empty((*heights.shape, 3), np.float32)
    positions[..., 0], positions[..., 1], positions[..., 2] = axis, axis[:, None], heights
    return Mesh(positions.reshape(-1, 3), [grid_quads(*heights.shape)])
