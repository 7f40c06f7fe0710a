"""Walls of laid stones, chimneys and doorsteps. A wall faces -Y, and its face is at y = 0."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...geometry.maths import TAU, Array, blend, linear_rgb
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import box, moved, painted, turned
from ..layers.forms import spun
from .carpentry import Footing, blocks, edges, points, shades

STONE, MORTAR, MOSS, CLAY = "#c0b49c", "#857a68", "#7fa24e", "#b9653f"
COURSE = 0.27
# The most courses in a wall. Any deeper foundation is plain.
_MOST_COURSES = 26
_RISER, _TREAD, _MOST_STEPS = 0.19, 0.24, 30


def stonework(
    length: float, top: float, bottom: float, rng: np.random.Generator, stone: float = 0.5
) -> Mesh:
    """Courses from `top` down past `bottom`. Each keeps its stones however deep the wall goes."""
    across = max(round(length / stone), 1) + 1
    draws = rng.random((6, _MOST_COURSES, across + 1))
    colours = shades(STONE, _MOST_COURSES * across, rng, 0.2)
    count = int(np.clip(np.ceil((top - bottom) / COURSE), 1, _MOST_COURSES))
    shift, drop, thick, tilt, tall, damp = draws[:, :count]
    rows = np.arange(count)[:, None]
    joints = (np.arange(across + 1) - 0.25 - 0.5 * (rows % 2) + 0.4 * (shift - 0.5)) / (across - 1)
    joints[:, 0], joints[:, -1] = 0, 1
    joints = (joints.clip(0, 1) - 0.5) * (length + 0.1)
    z = top - COURSE * (rows + 0.5) + 0.03 * (drop[:, 1:] - 0.5)
    centres = points((joints[:, 1:] + joints[:, :-1]) / 2, 0.03, z)
    sizes = points(
        np.diff(joints) + 0.01, COURSE * (0.98 + 0.14 * tall[:, 1:]), 0.17 + 0.1 * thick[:, 1:]
    )
    axes = edges(sizes, 2, 0.09 * (tilt[:, 1:] - 0.5)) @ edges((1, 1, 1), 0, TAU / 4)
    mossy = 0.55 * (damp[:, 1:] > 0.72 + 0.5 * z.clip(0)).ravel()
    colours = blend(colours[: len(centres)], linear_rgb(MOSS), mossy)
    return blocks(centres, axes, colours, is_worn=True)


def round_stonework(
    radius: Callable[[Array], Array], top: float, rng: np.random.Generator, size: float
) -> Mesh:
    """Courses round a tower, from `top` down to its floor. `radius` gives its radius at heights.

    Each stone is `size` times as large as those of a cottage.
    """
    girth = TAU * float(radius(np.zeros(1))[0])
    flat = stonework(girth / size, top / size, 0, rng)
    x, y, z = size * flat.positions.T
    out, bearings = radius(z) - 0.7 * y, TAU * x / girth
    # The ends meet at the front, behind the door.
    return replace(flat, positions=points(-out * np.sin(bearings), out * np.cos(bearings), z))


def stone_box(
    length: float,
    depth: float,
    top: float,
    bottom: float,
    rng: np.random.Generator,
    stone: float = 0.5,
) -> Mesh:
    """Four walls round the origin, and the mortar behind them."""
    sides = [
        on_side(stonework(wide, top, bottom, rng, stone), side, length, depth)
        for side, wide in enumerate((length, depth) * 2)
    ]
    core = box((0, 0, (top + bottom) / 2 - 0.02), (length + 0.03, depth + 0.03, top - bottom))
    return joined([painted(core, MORTAR), *sides])


def on_side(mesh: Mesh, side: int, length: float, depth: float) -> Mesh:
    """A part of a wall, put on one of the four sides of a house, anticlockwise from its front."""
    return turned(moved(mesh, (0, -(depth, length)[side % 2] / 2, 0)), 2, side * TAU / 4)


def chimney(bottom: float, top: float, rng: np.random.Generator) -> Mesh:
    slab = blocks((0, 0, top + 0.04), edges((0.84, 0.84, 0.14)), STONE, is_worn=True)
    pot = spun(
        [(0, 0), (0.17, 0), (0.13, 0.3), (0.17, 0.33), (0.16, 0.42), (0.11, 0.41), (0, 0.2)], 9, 1
    )
    pot = turned(painted(pot, CLAY), 1, 0.1, (0, 0, top + 0.06))
    return joined([stone_box(0.55, 0.55, top, bottom, rng, 0.55), slab, pot])


def arch(half: float, sill: float, spring: float, rng: np.random.Generator) -> Mesh:
    """The stones round a doorway whose round head starts at the height `spring`."""
    angles, radius = np.linspace(0.17, np.pi - 0.17, 7), half + 0.12
    head = points(radius * np.cos(angles), -0.1, spring + radius * np.sin(angles))
    courses = np.linspace(sill, spring, 9)[1::2]
    long = 0.25 + 0.12 * (np.arange(4) % 2)
    jambs = points(np.array([[-1], [1]]) * (half + long / 2), -0.1, courses)
    sizes = np.vstack(
        [
            points(0.28 + 0.1 * (np.arange(7) == 3), 0.45 * radius + 0.05, 0.3),
            points(np.tile(long, 2), (spring - sill) / 4 + 0.02, 0.3),
        ]
    )
    axes = edges(sizes, 2, np.r_[angles, np.zeros(8)]) @ edges((1, 1, 1), 0, TAU / 4)
    return blocks(np.vstack([head, jambs]), axes, 1.12 * shades(STONE, 15, rng), is_worn=True)


def doorsteps(sill: float, footing: Footing, rng: np.random.Generator) -> Mesh:
    """As many as it takes to reach the ground."""
    number, slip = np.arange(_MOST_STEPS), rng.uniform(-1, 1, (2, _MOST_STEPS))
    y, tops = -0.35 - _TREAD * number, sill - _RISER * number
    ground = np.min([footing(points(x, y - 0.2, 0)[:, :2]) for x in (-0.7, 0.7)], axis=0)
    colours = 1.1 * shades(STONE, _MOST_STEPS, rng)
    shown = np.cumprod((tops > ground + 0.03) | (number == 0)).astype(bool)
    centres = points(0.05 * slip[0], y, tops - 0.11)
    sizes = points(1.45 - 0.1 * number.clip(0, 3), 0.62, 0.22)
    treads = blocks(centres[shown], edges(sizes, 2, 0.06 * slip[1])[shown], colours[shown], True)
    feet = points(centres[:, 0], y, np.minimum(ground, tops - 0.2) - 0.2)
    under = points(sizes[:, 0] - 0.2, 0.45, tops - 0.1 - feet[:, 2])
    piers = (feet + under * (0, 0, 0.5))[shown]
    return joined([treads, blocks(piers, edges(under[shown]), 0.75 * colours[shown])])


def lowest(footing: Footing, length: float, depth: float) -> float:
    """A height that is under the ground all over a rectangle round the origin."""
    steps: Array = np.linspace(-0.5, 0.5, 11)
    ground = footing(points(steps * (length + 0.4), steps[:, None] * (depth + 0.4), 0)[:, :2])
    return min(float(ground.min()), 0) - 0.25
