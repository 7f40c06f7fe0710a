"""What grows and hangs on the fairy's home: roses, window boxes and a string of lights."""

from collections.abc import Callable

import numpy as np

from ...geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, stream, turns
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import ellipsoid, loft, painted

# The wall's radius at each height.
Wall = Callable[[Array], Array]
# Each stem is rows of a bearing from the door, a height, and how widely its leaves spread.
STEMS = (
    (
        (-0.62, 0.0, 0.1),
        (-0.56, 0.7, 0.04),
        (-0.45, 1.35, 0.07),
        (0.1, 1.55, 0.09),
        (0.55, 1.5, 0.03),
    ),
    ((1.6, 0.0, 0.2), (1.5, 0.8, 0.12), (1.75, 1.7, 0.06)),
    ((-1.5, 0.0, 0.2), (-1.7, 0.9, 0.13), (-2.3, 1.6, 0.06)),
)
LEAVES = ("#2a7048", "#7cbc50")
BLOOMS = ("#ff7aa8", "#ffe4ec")
SWAGS = 9


def roses(wall: Wall) -> Mesh:
    """Roses that climb the wall and arch over the door."""
    rng, spots = stream(0, "roses"), []
    for stem in map(np.array, STEMS):
        along = np.linspace(0, len(stem) - 1, 24 * len(stem))
        *middle, spread = (np.interp(along, range(len(stem)), each) for each in stem.T)
        spots.append(np.transpose(middle) + rng.normal(0, spread[:, None], (len(along), 2)))
    return _in_flower(wall, np.vstack(spots), 0.04, 7)


def window_flowers(wall: Wall, bearing: float, z: float) -> Mesh:
    """Flowers that spill from a box, whose top is at `z`."""
    spots = stream(0, "window box").uniform((-0.26, -0.03), (0.26, 0.09), (24, 2))
    return _in_flower(wall, spots + (bearing, z), 0.17, 2)


def string_of_lights(radius: float, z: float, cord: str, glow: str) -> Mesh:
    """Small lamps on a cord that hangs in swags round a rim."""
    angles = np.linspace(0, TAU, 4 * SWAGS + 1)
    points = lifted(polar(angles, radius), z - 0.17 * np.abs(np.sin(angles * SWAGS / 2)))
    hung = np.delete(points, np.s_[::4], axis=0) - (0, 0, 0.04)
    bulbs = joined([ellipsoid(point, (0.032, 0.032, 0.045), 5) for point in hung])
    line = loft(np.c_[points, np.full(len(points), 0.008)], 3, 1, (0, 0, 1))
    return joined([painted(line, cord), painted(bulbs, glow, "lamp")])


def _in_flower(wall: Wall, spots: Array, out: float, every: int) -> Mesh:
    leaves = _discs(wall, spots, out, (0.085, 0.055), 4, LEAVES)
    return joined([leaves, _discs(wall, spots[::every], out + 0.05, (0.05, 0.05), 6, BLOOMS)])


def _discs(
    wall: Wall,
    spots: Array,
    out: float,
    radii: tuple[float, float],
    sides: int,
    tones: tuple[str, str],
) -> Mesh:
    """Flat shapes at rows of bearing and height, each turned and tipped its own way."""
    yaw, tone, tilt = stream(len(spots), "discs").random((3, len(spots)))
    outline = polar(turns(sides)) * radii @ (1, 1j) * np.exp(1j * TAU * yaw[:, None])
    z = spots[:, 1:] + outline.imag
    away = wall(z) + out + 0.02 * tone[:, None] - outline.imag * (0.5 * tilt[:, None])
    points = lifted(polar(spots[:, :1] + outline.real / away - TAU / 4, away), z).reshape(-1, 3)
    fan = np.c_[np.zeros(sides - 2, int), np.arange(1, sides - 1), np.arange(2, sides)]
    faces = (fan + sides * np.arange(len(spots))[:, None, None]).reshape(-1, 3)
    colours = blend(linear_rgb(tones[0]), linear_rgb(tones[1]), tone)
    return painted(Mesh(points, [faces]), np.repeat(colours, sides, axis=0))
