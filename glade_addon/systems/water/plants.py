"""The models of reeds and water lilies. Each row is x, y, z and then random numbers."""

import numpy as np

from ...geometry.arcs import arcs
from ...geometry.maths import TAU, Array, lifted, linear_rgb, polar, turns
from ...geometry.mesh import Mesh, joined, rgba
from ...geometry.plant_parts import LANCE, blades, in_flower, leaves, toned, tubes
from ..layers.greenery import greens
from ..look.settings import Look

# Of all reeds, and of all lily pads.
WITH_HEADS, IN_FLOWER = 0.28, 0.25
VELVET = ("#5e3424", "#8a5236", "#a46a44")
_BLADE = ((0, 0.55), (0.35, 1), (0.6, 0.9), (0.77, 0.68), (0.9, 0.38), (1, 0))
_CATKIN = ((0.8, 0), (0.815, 1), (0.945, 1), (0.96, 0))
_RIM = np.linspace(0.14, TAU - 0.14, 17)


def reeds(look: Look, rows: Array) -> Mesh:
    """Arching blades, and straight stems with a brown head."""
    green, feet = greens(look), rows[:, :3]
    height, kind, droop, turn = 0.9 + 0.75 * rows[:, 5], *rows[:, 6:9].T
    has_head, bearing = kind < WITH_HEADS, TAU * (turn + 0.25)
    curl = np.where(has_head, 0.2, 0.45 + 1.1 * droop**1.5)
    lines = arcs(feet, bearing, height * (1 + 0.07 * curl), 0, curl, 2)

    def swaying(parts: Mesh, own: Array) -> Mesh:
        each = len(parts.positions) // max(int(own.sum()), 1)
        foot, tall = feet[own, 2].repeat(each), height[own].repeat(each)
        rise = np.clip((parts.positions[:, 2] - foot) / tall, 0, 1)
        return parts.given(rise=rise, blade_height=0.4 * tall)

    flags = blades(lines[~has_head], _BLADE, 0.058, green)
    stalks = tubes(lines[has_head], ((0, 1), (0.5, 0.85), (0.88, 0.6), (1.05, 0)), 0.022, green)
    heads = tubes(lines[has_head], _CATKIN, 0.062, VELVET[:1] * 8 + VELVET, 6)
    flags = toned(flags, 0.8 + 0.3 * kind[~has_head])
    return joined([swaying(flags, ~has_head), swaying(stalks, has_head), swaying(heads, has_head)])


def lilies(look: Look, rows: Array) -> Mesh:
    """Notched pads with veins and a lifted rim, some in flower."""
    blooming = rows[rows[:, 6] < IN_FLOWER]
    hubs = arcs(blooming[:, :3] + (0, 0, 0.012), TAU * blooming[:, 7], 0.04)
    low, high = linear_rgb(look.blossom_low), linear_rgb(look.blossom_high)
    rings = (
        (8, 0.15, 1.4, (low, low, high)),
        (8, 0.14, 1.05, (low, high, "#fff8f0")),
        (5, 0.11, 0.7, (high, "#fff8f0")),
    )
    petals = [
        leaves(hubs.branches(0, turns(n) + lean, reach, lean, -0.6), LANCE, 0.06, hues, 0.5, False)
        for n, reach, lean, hues in rings
    ]
    hearts = tubes(hubs, ((0, 0), (1.2, 1), (1.4, 0)), 0.055, ("#f09c10", "#ffd83c"), 5)
    return joined([_pads(look, rows), in_flower(*petals, hearts)])


def _pads(look: Look, rows: Array) -> Mesh:
    green, count, is_vein = greens(look), len(_RIM), np.arange(len(_RIM)) % 2
    youth, size, turn = rows[:, 4], 0.15 + 0.12 * rows[:, 5], TAU * rows[:, 7]
    # Two rings and the middle. The rim waves a little, and never dips under the water.
    reach, bearing = np.r_[np.ones(count), np.full(count, 0.82), 0], np.r_[_RIM, _RIM, 0]
    lift = np.r_[0.07 + 0.04 * np.sin(3 * _RIM), np.zeros(count + 1)]
    points = lifted(polar(bearing + turn[:, None], reach), lift) * size[:, None, None]
    edge, middle = np.arange(count - 1), np.full(count - 1, 2 * count)
    inner = edge + count
    corners = [(edge, edge + 1, inner + 1), (edge, inner + 1, inner), (inner, inner + 1, middle)]
    faces = np.hstack(corners).T + len(reach) * np.arange(len(rows))[:, None, None]
    colours = [*[green.fresh] * count, *np.outer(0.68 + 0.1 * is_vein, green.mid), 0.9 * green.mid]
    # The material draws a vein, as it does a midrib, to every other point of the inner ring.
    across = np.tile(np.r_[np.zeros(count), 0.5 * is_vein, 0.5], len(rows))
    attributes = {"colour": np.tile(rgba(np.array(colours)), (len(rows), 1))}
    pads = Mesh((points + rows[:, None, :3]).reshape(-1, 3), [faces.reshape(-1, 3)], attributes)
    return toned(
        pads.given(across=across, petal=0 * across), (0.9 + 0.5 * youth[:, None]) ** (1.6, 1, 0)
    )
