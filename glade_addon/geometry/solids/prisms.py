"""Upright prisms with a sloping top: the one simple shape of an export's solids."""

import numpy as np

from ..maths import Array, lifted, polar
from ..neighbours import pairs_within

# A row's columns. TOP is the top's height at the middle, and SLOPE its rise for each metre east
# and north. The underside is DEPTH below the top. ROUND is 1 for an ellipse and 0 for a rectangle.
MIDDLE, TOP, HALVES, TURN, SLOPE, DEPTH, ROUND = np.s_[0:2, 2, 3:5, 5, 6:8, 8, 9]
COLUMNS = 10
NONE = np.empty((0, COLUMNS))


def prisms(
    middles: Array,
    tops: Array,
    halves: Array,
    turns: Array | float,
    slopes: Array | float,
    depths: Array,
    is_round: Array | bool,
) -> Array:
    rows = np.empty((len(middles), COLUMNS))
    rows[:, MIDDLE], rows[:, TOP], rows[:, HALVES], rows[:, TURN] = middles, tops, halves, turns
    rows[:, SLOPE], rows[:, DEPTH], rows[:, ROUND] = slopes, depths, is_round
    return rows


def placed_copies(rows: Array, matrices: Array) -> Array:
    """A model's level prisms for each of its copies. One that is tipped over gets another top."""
    along = polar(rows[:, TURN])
    axes = np.zeros((len(rows), 3, 3))
    axes[:, 0, :2] = along * rows[:, HALVES][:, :1]
    axes[:, 1, :2] = along[:, ::-1] * (-1, 1) * rows[:, HALVES][:, 1:]
    axes[:, 2, 2] = rows[:, DEPTH] / 2
    centres = lifted(rows[:, MIDDLE], rows[:, TOP] - rows[:, DEPTH] / 2)
    turned = matrices[:, :3, :3].swapaxes(1, 2)
    centres = (centres @ turned + matrices[:, None, :3, 3]).reshape(-1, 3)
    axes = (axes @ turned[:, None]).reshape(-1, 3, 3)
    lengths = np.linalg.norm(axes, axis=2).clip(1e-9)
    every, up = np.arange(len(axes)), (np.abs(axes[..., 2]) / lengths).argmax(axis=1)
    first, second, upward = (axes[every, (up + step) % 3] for step in (1, 2, 0))
    rise = np.copysign(np.abs(upward[:, 2]).clip(1e-9), upward[:, 2])
    return prisms(
        centres[:, :2],
        centres[:, 2] + np.abs(rise),
        np.stack([np.hypot(*first[:, :2].T), np.hypot(*second[:, :2].T)], axis=-1),
        np.arctan2(first[:, 1], first[:, 0]),
        -upward[:, :2] / rise[:, None],
        2 * np.abs(rise),
        np.tile(rows[:, ROUND], len(matrices)) * (up == 2),
    )


def tops_at(rows: Array, points: Array) -> Array:
    """The highest top over each 2D point, or NaN where there is none."""
    found, radii = np.full(len(points), np.nan), np.linalg.norm(rows[:, HALVES], axis=1)
    for point, row, _ in pairs_within(points, rows[:, MIDDLE], radii):
        own = rows[row]
        away, along = points[point] - own[:, MIDDLE], polar(own[:, TURN])
        sides = np.stack([along, along[:, ::-1] * (-1, 1)], axis=1)
        shares = np.abs(np.einsum("pc,psc->ps", away, sides)) / own[:, HALVES].clip(1e-9)
        is_over = np.where(own[:, ROUND], np.linalg.norm(shares, axis=1), shares.max(axis=1)) <= 1
        np.fmax.at(found, point[is_over], (own[:, TOP] + (away * own[:, SLOPE]).sum(1))[is_over])
    return found
