"""A rough picture from each viewpoint, made by walking away from the eye in a few columns."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, lifted, polar
from .scenery import ASPECT, Scenery, in_picture
from .trials import Trials, canopy_of, is_under_trees, targets_of

# Each column's place across the picture, from -1 on the left.
COLUMNS = np.linspace(-0.92, 0.92, 13)
_STEPS, _NEAREST = 40, 3.0
# Metres that one sees in a wood.
_WOOD_SIGHT = 90.0
# Metres: the heights of a meadow and of a forest's floor, which hide water from a low eye.
_GRASS, _BRACKEN = 0.6, 1.1
# The grade from which land that faces the eye is a wall.
_WALL = 0.6
# How high in the picture the skyline is best, and a subject under trees.
_SKYLINE, _LOW_THIRD = 0.4, -0.18


@dataclass(frozen=True)
class Sketches:
    """What each viewpoint sees. The larger arrays are indexed [viewpoint, column, step]."""

    trials: Trials
    eyes: Array
    targets: Array
    bearings: Array
    # The tangent of each pitch.
    tilts: Array
    is_under_trees: Array
    # Metres ahead at each step.
    depths: Array
    # How high in the picture all up to this step reaches, and the share of it that this step fills.
    reached: Array
    areas: Array
    nodes: Array
    is_wet: Array
    is_wooded: Array
    is_beyond: Array
    is_steep: Array

    def project(self, points: Array) -> tuple[Array, Array, Array, Array]:
        """By viewpoint and 3D point: its place across and up, its depth, and whether it shows."""
        x, y, z = (points[:, n] - self.eyes[:, n, None] for n in range(3))
        cos, sin = np.cos(self.bearings)[:, None], np.sin(self.bearings)[:, None]
        depth, spreads = np.maximum(x * cos + y * sin, 1e-3), self.trials.spreads[:, None]
        across = (x * sin - y * cos) / depth / spreads
        up = in_picture(z / depth, self.tilts[:, None], spreads)
        column = ((across + 1) / 2 * len(COLUMNS)).clip(0, len(COLUMNS) - 1).astype(np.intp)
        step = np.searchsorted(self.depths, 0.85 * depth).clip(1, len(self.depths)) - 1
        before = self.reached[np.arange(len(self.eyes))[:, None], column, step]
        shows = (np.abs(across) < 1) & (np.abs(up) < 1) & (up > before - 0.02)
        is_lost = self.is_under_trees[:, None] & (depth > _WOOD_SIGHT)
        return across, up, depth, shows & ~is_lost


def sketched(scenery: Scenery, trials: Trials) -> Sketches:
    """Turn each camera to put its subject on a third, and tilt it to leave a third for the sky."""
    eyes = lifted(trials.eyes, scenery.surface(trials.eyes) + trials.rises)
    targets, spreads = targets_of(scenery)[trials.subjects], trials.spreads
    toward = targets - eyes
    turn = np.arctan(trials.sides * spreads / 3)
    bearings = np.arctan2(toward[:, 1], toward[:, 0]) + turn
    ahead, depths = polar(bearings), np.geomspace(_NEAREST, 1.5 * scenery.axis[-1], _STEPS)
    right = ahead[:, ::-1] * (1, -1) * spreads[:, None]
    rays = ahead[:, None] + COLUMNS[:, None] * right[:, None]
    points = eyes[:, None, None, :2] + rays[:, :, None] * depths[:, None]
    places = scenery.places(points)
    nodes, is_inside = scenery.nearest(*places), is_under_trees(scenery, trials)
    woods = canopy_of(scenery).take(nodes)
    # Under trees, the wood closes the view only in the distance.
    woods[is_inside] *= depths > _WOOD_SIGHT
    is_wooded = woods > 0.4 * scenery.tree_height
    # Where crowns close over water, it is they that show.
    is_wet = scenery.is_wet.take(nodes) & ~is_wooded
    land = scenery.between(scenery.heights, *places)
    is_steep = np.diff(land, axis=2, prepend=land[..., :1]) > _WALL * np.diff(depths, prepend=0)
    tops = land + np.maximum(woods, (_BRACKEN if scenery.is_forest else _GRASS) * ~is_wet)
    rises = np.maximum.accumulate((tops - eyes[:, 2, None, None]) / depths, axis=2)

    above = np.array([each.height / 2 for each in scenery.subjects])[trials.subjects]
    subject, top = (toward[:, 2] + [0 * above, above]) / (np.hypot(*toward[:, :2].T) * np.cos(turn))
    top = np.maximum(top, _highest_sight(scenery, eyes, ahead, spreads))
    tilts = _tilts(rises, subject, top, spreads * ASPECT, is_inside)
    reached = in_picture(rises, tilts[:, None, None], spreads[:, None, None])
    areas = np.diff(reached.clip(-1, 1), axis=2, prepend=-1) / (2 * len(COLUMNS))
    is_beyond = np.maximum(np.abs(points[..., 0]), np.abs(points[..., 1])) > scenery.half_size
    return Sketches(
        *(trials, eyes, targets, bearings, tilts, is_inside, depths, reached, areas),
        *(nodes, is_wet, is_wooded, is_beyond, is_steep),
    )


def _highest_sight(scenery: Scenery, eyes: Array, ahead: Array, spreads: Array) -> Array:
    """The tangent of the highest top that is in each picture, as a tower's is over a cove."""
    heights = np.array([each.height for each in scenery.subjects])
    x, y, z = (targets_of(scenery) - eyes[:, None]).transpose(2, 0, 1)
    depth, across = x * ahead[:, :1] + y * ahead[:, 1:], x * ahead[:, 1:] - y * ahead[:, :1]
    is_within = (abs(across) < spreads[:, None] * depth) & (heights > 4)
    return np.where(is_within, (z + heights / 2) / np.maximum(depth, 1), -np.inf).max(axis=1)


def _tilts(rises: Array, subject: Array, top: Array, half_height: Array, is_inside: Array) -> Array:
    """The tangent of each pitch, from the elevations of the skyline, subject and highest top."""
    skyline = np.arctan(rises[:, 2:-2, -1])
    subject, half_height = np.arctan(subject), np.arctan(half_height)
    pitch = np.median(skyline, axis=1) - _SKYLINE * half_height
    # No summit is cut off, and the subject keeps away from the picture's foot and top.
    pitch = np.maximum(pitch, np.maximum(skyline.max(axis=1), np.arctan(top)) - 0.72 * half_height)
    pitch = pitch.clip(subject - 0.7 * half_height, subject + 0.36 * half_height)
    # Under trees a tall subject would otherwise lift the floor out of the picture.
    level = np.minimum(subject - _LOW_THIRD * half_height, np.maximum(subject, 0.45 * half_height))
    return np.tan(np.where(is_inside, level, pitch).clip(-1.2, 1.2))
