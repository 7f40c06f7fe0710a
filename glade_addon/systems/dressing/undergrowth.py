"""Rocks, fallen logs, ferns and lantern flowers. `draws` holds six random numbers."""

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, Array, blend, linear_rgb, polar, smoothstep
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import closed, loft, loft_rings, painted, turned
from ..look.settings import Look
from .forms import CREAM, boulder, plant_part, sized, spun

LEAFLETS = 9


def rocks(look: Look, draws: Array) -> Mesh:
    """A boulder, with two smaller ones at its foot."""
    size, group = 0.55 + 0.6 * draws[3] ** 2, []
    for index, share in enumerate((1, 0.55, 0.36)):
        rock = sized(
            boulder(look, np.roll(draws, index), 14), size * share * np.array([1.3, 1, 1.1])
        )
        placed = turned(rock, 2, index, (0.95 * size * (index > 0), 0, 0.3 * size * share))
        group.append(turned(placed, 2, 1.1 * index))
    return joined(group)


def fallen_log(look: Look, draws: Array) -> Mesh:
    """It lies along Y, with moss on its back and shelf fungi on its side."""
    half, girth = 1.3 + 0.5 * draws[0], 0.3 + 0.08 * draws[1]
    ys = np.linspace(-half, half, 5)
    rows = np.c_[0.1 * np.sin(1.5 * ys), ys, 0.8 * girth + 0.05 * ys, girth * (1 - 0.08 * ys)]
    rings = loft_rings(rows, 14, 3)
    spine = rings.mean(axis=1, keepdims=True)
    furrows = np.arange(14)[:, None] % 2
    trunk = closed(spine + (rings - spine) * (1 - 0.1 * furrows))
    x, y, z = trunk.positions.T
    moss = smoothstep(1.3, 1.55, z / girth + 0.35 * np.sin(2.5 * y + 9 * draws[2]) + x)
    bark = linear_rgb(look.bark) * (1 - 0.35 * (np.arange(len(z)) % 2))[:, None]
    colours = blend(bark, linear_rgb(look.meadow), moss)
    ends = [
        closed(spine[e] + (rings[e] - spine[e]) * 0.8 + [[(0, -0.02, 0)], [(0, 0.02, 0)]])
        for e in (0, -1)
    ]
    stub = loft(
        [(0, 0.4, girth, 0.12), (0.15, 0.55, 2.3 * girth, 0.08), (0.35, 0.6, 3.1 * girth, 0.05)], 6
    )
    shelf = spun([(0, 0), (0.16, 0.02), (0.1, 0.06), (0, 0.07)], 8, 1)
    shelves = [
        turned(shelf, 2, 0, (s * girth, at, girth * h))
        for s in (1, -1)
        for at, h in ((-0.5, 1.2), (-0.25, 0.9))
    ]
    return joined(
        [
            painted(trunk, colours),
            painted(joined(ends), look.path),
            painted(stub, look.bark),
            painted(joined(shelves), CREAM),
        ]
    )


def fern(look: Look, draws: Array) -> Mesh:
    """Arching fronds, whose leaflets are one triangle each."""
    size, count = 0.95 + 0.5 * draws[0], 9
    fronds = []
    for index in range(count):
        upright = index / count
        along = np.linspace(0.12, 1, LEAFLETS + 1)
        out = size * (0.85 - 0.45 * upright) * along**1.5
        up = size * (0.55 + 0.4 * upright) * np.sin(along * (2.2 - 0.5 * upright))
        rib = np.c_[out, 0 * along, up]
        width = 0.2 * size * np.sin(np.pi * along[:-1] ** 0.8)[:, None] + 0.02
        tips = [rib[1:] + width * (0, side, -0.3) for side in (1, -1)]
        steps = np.arange(LEAFLETS)
        faces = [np.c_[steps, steps + 1, steps + LEAFLETS * n + 1] for n in (1, 2)]
        frond = Mesh(np.vstack([rib, *tips]), [np.vstack(faces)])
        light = np.r_[along, along[1:], along[1:]] * (0.45 + 0.4 * upright)
        green = blend(linear_rgb(look.valley) * 0.8, linear_rgb(look.leaf_high), light)
        fronds.append(turned(plant_part(frond, green), 2, index * GOLDEN_ANGLE))
    whole = joined(fronds)
    rise = np.linalg.norm(whole.positions, axis=1) / size
    return whole.given(rise=rise, blade_height=np.full(len(rise), 0.22 * size))


def lantern_flowers(look: Look, colour: str, draws: Array) -> Mesh:
    """Crooked stems, each with a bell that lights up after dark."""
    bell = spun([(0, -0.07), (0.046, -0.095), (0.033, -0.06), (0.03, -0.02), (0, 0)], 6, 1)
    stems = []
    for index in range(4):
        height = 0.6 + 0.35 * draws[index]
        crook = np.array([(0, -0.1), (0.03, 0.6), (0.12, 0.97), (0.22, 1.0), (0.28, 0.92)]) * height
        stem = loft([(x, 0, z, 0.009) for x, z in crook], 3, 1, (0, 1, 0))
        hung = turned(bell, 2, 0, (crook[-1, 0], 0, crook[-1, 1]))
        flower = joined(
            [painted(stem, look.meadow), painted(hung, 0.75 * linear_rgb(colour), "lamp")]
        )
        bearing = TAU * draws[4] + index * GOLDEN_ANGLE
        stems.append(turned(flower, 2, bearing, (*polar(bearing, 0.12), 0)))
    return joined(stems)
