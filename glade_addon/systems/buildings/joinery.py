"""Doors, windows and timber frames. Each is on a wall that faces -Y, with its face at y = 0."""

import numpy as np

from ...geometry.maths import Array, linear_rgb
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import box, ellipsoid, moved, painted, turned
from ..magic.home import GLOW, TIMBER, lantern, pane
from .carpentry import beams, blocks, edges, points, shades
from .masonry import arch

SILL, DOOR_HALF, DOOR_SPRING = 0.24, 0.42, 1.5
IRON, LEAVES, BLOOMS = "#3a3438", "#4f9a48", ("#f08cb4", "#fff2dc", "#f5c04a")
# Where a door's lantern hangs, from the middle of its foot.
LANTERN = (0.86, -0.46, 2.02)


def door(colour: str, rng: np.random.Generator) -> Mesh:
    across = np.linspace(-0.8, 0.8, 5) * DOOR_HALF
    tops = DOOR_SPRING + np.sqrt((DOOR_HALF + 0.07) ** 2 - across**2)
    planks = beams(
        points(across, -0.16, SILL),
        points(across, -0.16, tops),
        0.155,
        0.06,
        shades(colour, 5, rng),
    )
    straps = beams(
        points(-0.42, -0.2, (0.55, 1.25)), points(0.05, -0.2, (0.55, 1.25)), 0.055, 0.02, IRON
    )
    bracket = beams(
        points(LANTERN[0], 0, (2.04, 1.75)),
        points(LANTERN[0], (-0.54, -0.3), 2.04),
        0.05,
        0.05,
        TIMBER,
        (1, 0, 0),
    )
    return joined(
        [
            painted(box((0, -0.08, 1.05), (2 * DOOR_HALF + 0.04, 0.15, 1.65)), IRON),
            planks,
            straps,
            painted(ellipsoid((0.27, -0.22, 0.95), 0.045, 6), "#f0c050", "polished"),
            moved(pane(0.12), (0, -0.17, 1.58)),
            arch(DOOR_HALF, SILL - 0.2, DOOR_SPRING, rng),
            bracket,
            moved(lantern(), LANTERN),
        ]
    )


def porch(walls: str, roof: str, colour: str, rng: np.random.Generator) -> Mesh:
    """A door under a small gable, which reaches back into a round tower."""
    eaves, ridge, half = 2.1, 2.68, 0.88
    gable = Mesh(points((-half, half, 0), 0, (eaves, eaves, ridge)), [np.array([[0, 1, 2]])])
    body = joined([box((0, 0.5, eaves / 2 - 0.4), (2 * half, 1, eaves + 0.8)), gable])
    # Each course of tiles lies on the one below.
    slope, side = np.tile(np.linspace(0, 0.95, 4), 2), np.repeat([-1, 1], 4)
    starts = points(side * half * slope, 0.32, ridge + 0.1 - (ridge - eaves) * slope)
    ends = starts + points(0.42 * half * side, 0, -0.33 * (ridge - eaves))
    tiles = beams(starts, ends, 0.09, 1.3, shades(roof, 8, rng))
    tips = points((-1.2 * half, 1.2 * half), -0.2, ridge - 1.2 * (ridge - eaves))
    boards = beams(points(0, -0.2, ridge), tips, 0.13, 0.12, TIMBER)
    return joined([painted(body, walls), tiles, boards, door(colour, rng)])


def window(colour: str, rng: np.random.Generator, has_flowers: bool = True) -> Mesh:
    """A window round the origin, with open shutters, and a little askew."""
    x, z = 0.27, 0.33
    uprights, rails = np.array([-x, 0, x]), np.array([-z, 0.05, z])
    thick = np.array([0.07, 0.035, 0.07])
    slats = (np.array([[-1], [1]]) * (x + np.array([0.11, 0.24]))).ravel()
    swing = -0.13 - 0.25 * (np.abs(slats) - x)
    parts = [
        painted(box((0, -0.05, 0), (2 * x, 0.16, 2 * z)), GLOW, "lamp"),
        beams(points(uprights, -0.11, -z), points(uprights, -0.11, z), thick, 0.1, TIMBER),
        beams(points(-x - 0.04, -0.11, rails), points(x + 0.04, -0.11, rails), thick, 0.11, TIMBER),
        blocks((0, -0.11, -z - 0.06), edges((2 * x + 0.24, 0.28, 0.07)), TIMBER),
        beams(
            points(slats, swing + 0.03, -z),
            points(slats, swing + 0.03, z),
            0.122,
            0.09,
            shades(colour, 4, rng),
        ),
    ]
    if has_flowers:
        parts.append(moved(_window_box(rng), (0, -0.25, -z - 0.18)))
    return turned(joined(parts), 1, rng.uniform(-0.05, 0.05))


def _window_box(rng: np.random.Generator) -> Mesh:
    def tufts(count: int, y: float, z: float, size: float, colours: Array) -> Mesh:
        centres = points(np.linspace(-0.3, 0.3, count), y, z) + rng.uniform(
            -0.045, 0.045, (count, 3)
        )
        return blocks(centres, edges(np.full(3, size), 1, rng.uniform(0, 3, count)), colours, True)

    blooms = np.array([*map(linear_rgb, BLOOMS)])[rng.integers(0, 2, 8) + rng.integers(0, 2)]
    return joined(
        [
            blocks((0, 0, 0), edges((0.74, 0.2, 0.16)), "#94683f"),
            tufts(6, -0.02, 0.1, 0.16, shades(LEAVES, 6, rng, 0.25)),
            tufts(8, -0.09, 0.19, 0.065, blooms),
        ]
    )


def frame(
    length: float, bottom: float, top: float, openings: list[float], rng: np.random.Generator
) -> Mesh:
    """Posts, plates and braces that leave room for a door or a window at each of the `openings`."""
    half = length / 2
    bays = np.sort([-half, *openings, half])
    between = ((bays[1:] + bays[:-1]) / 2)[1:-1]
    posts = np.r_[-half + 0.04, between, half - 0.04]
    lean = rng.uniform(-0.05, 0.05, len(posts)) * (np.abs(posts) < half - 0.1)
    starts = [points(posts, 0, bottom), points(-half - 0.12, -0.012, top)]
    ends = [points(posts + lean, 0, top), points(half + 0.12, -0.012, top)]
    for side, room in ((-1, bays[1] + half), (1, half - bays[-2])):
        # A brace takes what the nearest opening leaves of its corner.
        run = float(np.clip(room - 0.45, 0.35, 0.9))
        low = top - run if room < 1.3 else bottom
        starts.append(points(side * half, 0.012, low))
        ends.append(points(side * (half - run), 0.012, top))
    starts, ends = np.vstack(starts), np.vstack(ends)
    widths = np.r_[np.full(len(posts) + 1, 0.17), 0.12, 0.12] * rng.uniform(0.9, 1.1, len(starts))
    return beams(starts, ends, widths, 0.13, shades(TIMBER, len(starts), rng))
