"""The snake, lying straight along Y behind its nose, with its belly at zero and its head raised."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import filled, laid_on, oval, stroke
from ....geometry.maths import Array, blend, linear_rgb, smoothstep, turns
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import both_sides, closed, loft, painted, ring_values, sheet
from .settings import Snake

GIRTH = 0.12
SIDES = 12
RINGS = 90
# How far behind the nose the neck ends and where it leaves the ground, and how high it rears.
NAPE, THROAT, REARED = 0.24, 0.85, 0.14
DIAMOND = 0.36
PALE, INK = "#fff0c4", "#1c1826"
# x, y, z, half width, half depth.
HEAD = [
    (0, -0.42, 0.075, 0.04, 0.04),
    (0, -0.36, 0.085, 0.11, 0.09),
    (0, -0.26, 0.095, 0.15, 0.115),
    (0, -0.15, 0.085, 0.13, 0.098),
    (0, -0.05, 0.07, 0.088, 0.064),
    (0, 0, 0.065, 0.03, 0.025),
]


def snake_model(snake: Snake) -> Mesh:
    behind = np.linspace(snake.length, NAPE, RINGS)[:, None]
    rings = _skin(snake, behind, np.pi / 2 + turns(SIDES))
    under = smoothstep(-0.2, -0.6, np.cos(np.pi / 2 + turns(SIDES))) + 0 * behind
    colours = blend(linear_rgb(snake.skin), linear_rgb(PALE), under)
    body = painted(closed(rings), ring_values(colours, SIDES))
    head = _head(snake)
    head = replace(head, positions=head.positions + (0, 0, REARED))
    return joined([body, *_diamonds(snake), head])


def _skin(snake: Snake, behind: Array, around: Array, proud: float = 0) -> Array:
    """Points on the body. `around` is the angle from its spine."""
    taper = np.sin(np.pi / 2 * np.clip(2.2 * (1 - behind / snake.length), 0.04, 1))
    radius = GIRTH * taper * (0.68 + 0.32 * smoothstep(0.35, 1.3, behind))
    height = 0.9 * radius + REARED * smoothstep(THROAT, NAPE, behind)
    side, up = (radius + proud) * np.sin(around), (0.9 * radius + proud) * np.cos(around)
    return np.stack(np.broadcast_arrays(side, -behind, height + up), axis=-1)


def _diamonds(snake: Snake) -> list[Mesh]:
    """The diamonds on the snake's back, each with a pale heart.

    They are shapes of their own, so that their edges are crisp.
    """
    u, v = np.meshgrid(*[np.linspace(-0.5, 0.5, 7)] * 2)
    return [
        painted(
            sheet(
                _skin(snake, middle + DIAMOND / 2 * size * (u + v), 1.75 * size * (v - u), proud)
            ),
            colour,
        )
        for middle in np.arange(0.58, snake.length - DIAMOND / 2, DIAMOND)
        for size, proud, colour in ((1, 0.004, snake.markings), (0.3, 0.007, PALE))
    ]


def _head(snake: Snake) -> Mesh:
    skull = loft(HEAD, 20, 3)

    def drawn(
        shape: Mesh, origin: tuple[float, ...], facing: tuple[float, ...], depth: int
    ) -> Mesh:
        return laid_on(skull, shape, origin, facing, 0.002 * depth)

    eye, side = ((0.115, -0.185, 0.132), (1, 0.4, 0.6)), ((0, 0, 0.06), (1, 0, 0))
    smile = [
        (-0.28, 0.015, 0.001),
        (-0.22, -0.012, 0.005),
        (-0.12, -0.016, 0.005),
        (-0.01, 0, 0.003),
    ]
    fork = [(0, -0.02, 0.055, 0.009), (0.002, 0.08, 0.035, 0.008), (0.03, 0.16, 0.06, 0.001)]
    face = [
        painted(drawn(filled(oval(0, 0, 0.062, 0.055)), *eye, 1), snake.markings),
        painted(drawn(filled(oval(0, 0, 0.052, 0.045)), *eye, 2), "#fffbe8", "radiant"),
        painted(drawn(filled(oval(0.008, 0, 0.031, 0.038)), *eye, 3), INK),
        painted(drawn(filled(oval(0, 0.016, 0.011, 0.011, 8)), *eye, 4), "#ffffff", "radiant"),
        painted(drawn(stroke(smile), *side, 2), INK),
        painted(loft(fork, 4, 2), "#e0405a"),
    ]
    chin = smoothstep(0.06, 0.035, skull.positions[:, 2])
    colours = blend(linear_rgb(snake.skin), linear_rgb(PALE), chin)
    blaze = drawn(filled(oval(0, 0, 0.1, 0.045, 12)), (0, -0.25, 0.2), (0.01, 0, 1), 3)
    return joined([painted(skull, colours), painted(blaze, snake.markings), both_sides(face)])
