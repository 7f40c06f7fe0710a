"""Stones that are cut by planes, for the material "stone"."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.cut_solids import cut_solid
from ...geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, smoothstep, unit
from ...geometry.mesh import FLAT, Mesh, joined
from ...geometry.modelling import painted
from ..look.settings import Look


def weathered(mesh: Mesh, rock: float, moss: float | Array) -> Mesh:
    """A painted mesh with what the material "stone" reads.

    `rock` is 1 for facets and cracks, and 0 for wood. `moss` is how readily moss grows, up to 1.
    """
    count = len(mesh.positions)
    is_flat = mesh.attributes.get(FLAT, np.zeros(count, bool))
    return mesh.given(
        rock=np.full(count, float(rock)), moss=np.ones(count) * moss, **{FLAT: is_flat}
    )


def block(rng: np.random.Generator, halves: ArrayLike, sides: int, cuts: int, bevel: float) -> Mesh:
    """A block round the origin: leaning `sides`, a tilted top, and `cuts` off its shoulders."""
    bearings = TAU * (np.arange(sides) + rng.uniform(-0.25, 0.25, sides)) / sides
    shoulders = TAU * rng.random() + 2.4 * np.arange(cuts)
    normals = unit(
        np.vstack(
            [
                lifted(polar(bearings), rng.uniform(-0.08, 0.34, sides)),
                lifted(polar(shoulders), rng.uniform(0.6, 1.5, cuts)),
                lifted(rng.uniform(-0.22, 0.22, (2, 2)) * [[1], [0.1]], np.array([1, -1])),
            ]
        )
    )
    offsets = np.r_[rng.uniform(0.72, 0.92, sides), rng.uniform(0.84, 1.05, cuts), 0.86, 0.9]
    stretched = normals / np.asarray(halves)
    return cut_solid(stretched, offsets / np.linalg.norm(stretched, axis=1), bevel)


def strata(rng: np.random.Generator, halves: ArrayLike, beds: int, bevel: float) -> list[Mesh]:
    """Beds of rock that lie on one another round the origin. Each steps back toward -X."""
    width, depth, height = np.asarray(halves)
    tops = np.cumsum(rng.uniform(0.6, 1.4, beds))
    levels = height * (2 * np.r_[0, tops] / tops[-1] - 1)
    layers = []
    for bed in range(beds):
        left, thickness = 1 - 0.5 * bed / beds, levels[bed + 1] - levels[bed]
        size = (width * left, depth * (0.3 + 0.7 * left), 0.66 * thickness)
        layer = block(rng, size, 5 + bed % 2, 1 + 2 * (bed == beds - 1), bevel)
        middle = (-0.75 * width * (1 - left), depth * rng.uniform(-0.1, 0.1), 0.5 * thickness)
        layers.append(moved(layer, np.add(middle, (0, 0, levels[bed]))))
    return layers


def moved(mesh: Mesh, offset: ArrayLike) -> Mesh:
    return replace(mesh, positions=mesh.positions + np.asarray(offset))


def stone(shape: Mesh, look: Look, rng: np.random.Generator, moss: float) -> Mesh:
    """A solid in a tone of its own, warm or cool, that darkens toward its underside."""
    heights = shape.positions[:, 2]
    rise = (heights - heights.min()) / np.ptp(heights)
    tint = blend((1.06, 1.06, 1.02), (1.34, 1.18, 0.88), rng.random(1)) * rng.uniform(0.95, 1.25)
    colours = linear_rgb(look.rock) * tint * (0.72 + 0.45 * rise[:, None])
    return weathered(
        painted(shape, colours).given(**shape.attributes), 1, moss * (0.5 + 0.5 * rise)
    )


def bedded(stones: list[Mesh], look: Look, reach: float) -> Mesh:
    """Stones as one mesh, stained by the soil up to `reach` over the ground at a height of 0."""
    mesh = joined(stones)
    colours = mesh.attributes["colour"].copy()
    soil = 0.3 * (linear_rgb(look.valley) + linear_rgb(look.bark))
    damp = 0.55 * smoothstep(reach, -0.5 * reach, mesh.positions[:, 2])
    colours[:, :3] = blend(colours[:, :3], soil, damp)
    return mesh.given(colour=colours)


def boulder(look: Look, draws: Array, cuts: int = 4, moss: float = 0.55) -> Mesh:
    """A boulder about 1 in radius, round the origin. `draws` holds a few random numbers."""
    rng = np.random.default_rng((np.abs(draws) * 2**20).astype(np.int64))
    return stone(block(rng, (0.98, 0.98, 0.78), 6, cuts, 0.09), look, rng, moss)
