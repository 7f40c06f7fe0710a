"""The snake, lying straight along Y behind its nose, with its belly at zero."""

import numpy as np

from ...recipe.sections import Snake
from ..maths import blend, linear_rgb, smoothstep, turns
from ..mesh import Mesh, joined
from ..modelling import both_sides, closed, ellipsoid, loft, painted, ring_values

GIRTH = 0.095
SIDES = 12
RINGS = 150


def snake_model(snake: Snake) -> Mesh:
    # Rings crowd toward the nose, where the form changes fastest.
    behind = snake.length * np.linspace(1, 0, RINGS)[:, None] ** 1.3
    head = np.interp(
        behind, (0, 0.02, 0.08, 0.18, 0.24, 0.33, 0.7), (0.2, 0.55, 0.9, 1.25, 1.15, 0.72, 1)
    )
    width = GIRTH * head * np.minimum(0.06 + 2.4 * (1 - behind / snake.length), 1)
    depth = np.minimum(width, 0.75 * GIRTH + 0.25 * width) * 0.85
    side, up = np.cos(turns(SIDES)), -np.sin(turns(SIDES))
    lift = 0.07 * smoothstep(0.5, 0, behind)
    rings = np.stack(np.broadcast_arrays(width * side, -behind, depth * (1 + up) + lift), axis=-1)

    diamonds = np.abs((behind / 0.42) % 1 - 0.5) * 1.7 + np.abs(side) * 0.75
    marked = smoothstep(0.72, 0.55, diamonds) * (behind > 0.3)
    back = blend(linear_rgb(snake.skin), linear_rgb(snake.markings), marked)
    colours = blend(back, linear_rgb("#fff0c4"), smoothstep(-0.2, -0.6, up) * np.ones_like(behind))
    fork = [(0, 0, 0.085, 0.005), (0.002, 0.06, 0.085, 0.005), (0.02, 0.11, 0.09, 0.001)]
    face = [
        painted(ellipsoid((0.07, -0.12, 0.185), 0.032, 8), "#fff6c8", "radiant"),
        painted(ellipsoid((0.085, -0.11, 0.189), 0.021, 8), "#16121c", "polished"),
        painted(loft(fork, 4, 1), "#e0405a"),
    ]
    return joined([painted(closed(rings), ring_values(colours, SIDES)), both_sides(face)])
