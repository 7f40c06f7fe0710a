"""Stones that are cut by planes, for the material "stone"."""

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.cut_solids import cut_solid
from ...geometry.maths import TAU, UP, Array, blend, lifted, linear_rgb, polar, smoothstep, unit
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
    return cut_solid(*_planes(rng, halves, sides, cuts), bevel)


def strata(rng: np.random.Generator, halves: ArrayLike, beds: int, bevel: float) -> list[Mesh]:
    """One block, split into beds. Some have weathered back, and each steps back toward -X."""
    normals, offsets = _planes(rng, halves, 7, 3)
    height = np.asarray(halves)[2]
    joints = height * (np.linspace(-0.75, 0.75, beds + 1) + rng.uniform(-0.1, 0.1, beds + 1))
    joints[[0, -1]] = -2 * height, 2 * height
    solids = []
    for bed in range(beds):
        worn = rng.uniform(0, 0.2, len(offsets)) + 0.45 * bed / beds * normals[:, 0].clip(0)
        planes = np.vstack([normals, UP, -UP])
        ends = joints[bed + 1], 0.2 * bevel - joints[bed]
        left = offsets * (1 - worn * np.hypot(*normals[:, :2].T))
        solids.append(cut_solid(planes, np.r_[left, ends], bevel))
    return solids


def _planes(
    rng: np.random.Generator, halves: ArrayLike, sides: int, cuts: int
) -> tuple[Array, Array]:
    """The normals and the offsets of a block's planes."""
    bearings = TAU * (np.arange(sides) + rng.uniform(-0.22, 0.22, sides)) / sides
    shoulders = TAU * rng.random() + 2.4 * np.arange(cuts)
    normals = np.vstack(
        [
            lifted(polar(bearings), rng.uniform(-0.08, 0.42, sides)),
            lifted(polar(shoulders), rng.uniform(0.7, 1.7, cuts)),
            lifted(polar(TAU * rng.random(), 0.22), 1.0),
            (0.01, 0.02, -1),
        ]
    )
    offsets = np.r_[rng.uniform(0.7, 0.88, sides), rng.uniform(0.76, 0.96, cuts), 0.78, 0.7]
    stretched = unit(normals) / np.asarray(halves)
    return unit(stretched), offsets / np.linalg.norm(stretched, axis=1)


def stone(shape: Mesh, look: Look, rng: np.random.Generator, moss: float) -> Mesh:
    """A solid in a tone of its own, warm or cool, that darkens toward its underside."""
    heights = shape.positions[:, 2]
    rise = (heights - heights.min()) / np.ptp(heights)
    tint = blend((1.06, 1.06, 1.02), (1.34, 1.18, 0.88), rng.random(1)) * rng.uniform(0.95, 1.25)
    colours = linear_rgb(look.rock) * tint * (0.62 + 0.6 * rise[:, None])
    return weathered(
        painted(shape, colours).given(**shape.attributes), 1, moss * (0.35 + 0.75 * rise)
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
