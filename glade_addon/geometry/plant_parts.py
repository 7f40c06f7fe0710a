"""The kit of small plants: stems, blades, leaves and florets along arcs, coloured foot to tip.

Each part has the attributes that the material "flowers" reads. `across` is 0.5 on a leaf's midrib,
and `petal` is 1 on what flowers.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .arcs import Arcs
from .maths import (
    GOLDEN_ANGLE,
    Array,
    blend,
    interpolated,
    lifted,
    linear_rgb,
    polar,
    smoothstep,
    turns,
)
from .mesh import Mesh, grid_quads, joined, rgba, ring_quads

# Rows of a share of the length, and a share of the greatest width there.
Outline = Sequence[tuple[float, float]]
# Swatches or linear colours, evenly spaced from foot to tip.
Colours = Sequence[str | Array]

SLIVER: Outline = ((0, 1), (1, 0))
DIAMOND: Outline = ((0, 0), (0.55, 1), (1, 0))
LANCE: Outline = ((0, 0), (0.3, 1), (0.68, 0.8), (1, 0))
STRAP: Outline = ((0, 0.6), (0.35, 1), (0.62, 0.9), (0.83, 0.55), (1, 0))
# Metres that a stem starts under the ground, so that no gap shows on a slope.
ROOTED = 0.04
_SHADED = (0.58, 0.66, 0.8)


def tuft(count: int, radius: float, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """Feet spread evenly over a disc, the bearing of each, and how far out it is, from 0 to 1."""
    order = np.arange(count)
    out = np.sqrt((order + 0.5) / count)
    bearing = order * GOLDEN_ANGLE + rng.uniform(0, 7) + rng.normal(0, 0.2, count)
    return lifted(polar(bearing, radius * out), -ROOTED), bearing, out


def tubes(
    lines: Arcs, outline: Outline, width: ArrayLike, colours: Colours, sides: int = 3, rows: int = 0
) -> Mesh:
    """Round forms, such as buds and bells. They are open at an end that has a width.

    The material paints so many zigzag `rows` of florets or seeds round them.
    """
    at, girth = np.array(outline).T
    outward = polar(turns(sides)) @ lines.frames(at)[..., :2, :]
    radii = np.reshape(width, (-1, 1)) * girth / 2
    points = lines.points(at)[:, :, None] + outward * radii[..., None, None]
    across = (rows > 0) * (-1 - rows * (at[:, None] - at[0]) - 0.5 * (np.arange(sides) % 2))
    return _skin(points, ring_quads(len(at), sides), at, girth, colours, across)


def stems(lines: Arcs, width: ArrayLike, colours: Colours, steps: int = 3) -> Mesh:
    """Round stems that taper, with their rings closest where they bend most."""
    at = np.linspace(0, 1, steps + 1) ** (1 / lines.late**0.75)
    return tubes(lines, [(share, 1 - 0.45 * share) for share in at], width, colours)


def blades(
    lines: Arcs, outline: Outline, width: ArrayLike, colours: Colours, veined: bool = True
) -> Mesh:
    """Strips that follow their arcs. The material shades the fold of a `veined` one."""
    at, girth = np.array(outline).T
    halves = (np.reshape(width, (-1, 1)) * girth / 2)[..., None] * (-1, 1)
    points = lines.points(at)[:, :, None] + lines.side[:, None, None] * halves[..., None]
    across = veined * (0.5 + girth[:, None] * (-0.5, 0.5))
    return _skin(points, grid_quads(len(at), 2), at, girth, colours, across)


def beaded(lines: Arcs, width: ArrayLike, colours: Colours, rows: int) -> Mesh:
    """Small, flat spikes, across which the material paints so many `rows` of florets."""
    across = -1 - rows * np.array([0, 0.55, 0.55, 1]) - (0, 0.4, 0, 0)
    return blades(lines, DIAMOND, width, colours).given(across=np.tile(across, len(lines)))


def leaves(
    lines: Arcs,
    outline: Outline,
    width: ArrayLike,
    colours: Colours,
    cup: float = 0.3,
    veined: bool = True,
) -> Mesh:
    """Leaves or petals of any outline, which starts and ends on the midrib and may turn back.

    The edges rise by `cup` times their distance from the midrib.
    """
    half = np.array(outline)
    at, aside = np.vstack([half, half[-2:0:-1] * (1, -1), (0.45, 0)]).T
    offsets = np.c_[-cup * np.abs(aside), aside, 0 * aside][:, None] @ lines.frames(at)
    points = lines.points(at) + offsets[:, :, 0] * np.reshape(width, (-1, 1, 1)) / 2
    rim = np.arange(len(at) - 1)
    fan = np.c_[rim, np.full(len(rim), len(rim)), np.roll(rim, -1)]
    return _copies(points, fan, _ramp(colours, at), veined * (0.5 + 0.9 * aside))


def florets(
    lines: Arcs,
    count: int,
    length: ArrayLike,
    lean: ArrayLike,
    curl: ArrayLike = 0,
    span: tuple[float, float] = (0, 0.9),
) -> Arcs:
    """Arcs that spiral up a stretch of each line, for the grains or the flowers of a spike."""
    turn = GOLDEN_ANGLE * np.arange(count) + np.arange(len(lines))[:, None]
    return lines.branches(np.linspace(*span, count), turn, length, lean, curl)


def toned(parts: Mesh, tones: ArrayLike) -> Mesh:
    """Equal runs of a mesh, such as its leaves, each multiplied by a number or a colour."""
    each = np.column_stack([np.asarray(tones)])
    factors = each.repeat(len(parts.positions) // max(len(each), 1), axis=0)
    return parts.given(colour=rgba(np.minimum(parts.attributes["colour"][:, :3] * factors, 1)))


def in_flower(*parts: Mesh) -> Mesh:
    """Parts that are there only in the plant's months."""
    whole = joined(parts)
    return whole.given(petal=np.ones(len(whole.positions)))


def plant(parts: Sequence[Mesh], pliancy: float = 0.5) -> Mesh:
    """A whole plant, which gives way to the wind by `pliancy` times as much as grass as tall.

    Its lower parts are darker and cooler, as they stand in the shade of the rest.
    """
    whole = joined(parts)
    heights = np.maximum(whole.positions[:, 2], 0)
    top = heights.max()
    whole = toned(whole, blend(_SHADED, (1, 1, 1), smoothstep(0.1, 0.8, heights / top)))
    return whole.given(rise=heights / top, blade_height=np.full(len(heights), pliancy * top))


def _ramp(colours: Colours, shares: Array) -> Array:
    stops = np.array([linear_rgb(each) if isinstance(each, str) else each for each in colours])
    places = np.linspace(0, 1, len(stops))
    return interpolated(shares, places, stops)


def _skin(
    points: Array, quads: Array, at: Array, girth: Array, colours: Colours, across: Array
) -> Mesh:
    """Surfaces through points indexed [part, ring, side]. A ring of no girth is one vertex."""
    count, rings, sides = points.shape[:3]
    is_kept = ((girth[:, None] > 0) | (np.arange(sides) == 0)).ravel()
    triangles = (np.cumsum(is_kept) - 1)[np.vstack([quads[:, :3], quads[:, [0, 2, 3]]])]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    return _copies(
        points.reshape(count, rings * sides, 3)[:, is_kept],
        triangles,
        _ramp(colours, at.repeat(sides)[is_kept]),
        np.broadcast_to(across, (rings, sides)).ravel()[is_kept],
    )


def _copies(points: Array, triangles: Array, colours: Array, across: Array) -> Mesh:
    """Parts that differ only in their points, which are indexed [part, vertex]."""
    count, size = points.shape[:2]
    faces = (triangles + size * np.arange(count)[:, None, None]).reshape(-1, 3)
    attributes = {
        "colour": np.tile(rgba(colours), (count, 1)),
        "across": np.tile(across, count),
        "petal": np.zeros(count * size),
    }
    return Mesh(points.reshape(-1, 3), [faces], attributes)
