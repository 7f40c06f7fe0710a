"""A butterfly of unit wingspan: a body, and a right wing that hinges on the Y axis."""

import numpy as np

from ....geometry.maths import blend, lifted, linear_rgb, polar
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import both_sides, loft, painted, sheet

COLOURS = ("#ffb13d", "#5ab8ff", "#fff08a", "#ff8fc0")
INK = "#33243a"


def butterfly_body() -> Mesh:
    body = [(0, -0.24, 0, 0.005), (0, -0.12, 0, 0.028), (0, 0.06, 0, 0.036), (0, 0.15, 0, 0.02)]
    feeler = [(0.01, 0.14, 0, 0.005), (0.04, 0.26, 0.04, 0.004), (0.1, 0.33, 0.05, 0.011)]
    return painted(joined([loft(body, 6, 2), both_sides([loft(feeler, 4, 2)])]), INK)


def butterfly_wing(colour: str) -> Mesh:
    out, around = np.meshgrid(np.linspace(0, 1, 4), np.linspace(0, 1, 11))
    uvs = np.stack([out, around], axis=-1).reshape(-1, 2)
    colours = blend(linear_rgb("#fff6e6"), linear_rgb(colour), np.minimum(2.5 * uvs[:, 0], 1))
    lobes = []
    for first, last, reach, peak in ((-0.15, 1.15, 0.58, 1.7), (-1.45, -0.05, 0.42, 0.9)):
        outline = 0.5 + 0.5 * np.abs(np.sin(np.pi * around**peak)) ** 0.5
        fan = polar(first + (last - first) * around, out * reach * outline)
        lobes.append(painted(sheet(lifted(fan, 0.01 * peak)), colours, "spots", uvs))
    return joined(lobes)
