"""The snake's closed track: over the ground, up a helix round the trunk, and down beside it."""

import numpy as np

from ....geometry.maths import (
    TAU,
    UP,
    Array,
    distance,
    interpolated,
    lifted,
    polar,
    smoothstep,
    unit,
)
from ....geometry.mesh import Mesh
from ....place.ground import Ground

POINTS = 700
# How far from the trunk it roams, and the angle in which that distance shrinks by a factor of e.
ROAM = 2.6
EASE = 0.45
# Radians between the way up and the way down.
LAG = 2.4
GAP = 0.025


def snake_track(ground: Ground, foot: Array, stem: Array | None, top: float, turns: float) -> Mesh:
    """The track as evenly spaced points, each with the `up` of the snake's back.

    `stem` holds the trunk's rings in glade space. The snake climbs to `top` metres above `foot`.
    """
    if stem is None:
        bearing = np.linspace(0, TAU, POINTS, endpoint=False)
        points = ground.seat(foot[:2] + polar(bearing, ROAM + 0.2 * np.sin(12 * bearing)))
        return Mesh(_even(points), attributes={"up": np.tile(UP, (POINTS, 1))})

    bearing, climb, roam = _unrolled(turns).T
    bearing -= np.pi / 2
    climbed, outward, axis = foot[2] + top * climb, polar(bearing), stem.mean(axis=1)
    on_trunk = smoothstep(0.02, 0.16, climb)
    points = lifted(foot[:2] + outward, climbed)
    # The roots' reach depends on the height of the soil, and that on the reach.
    for _ in range(3):
        height = points[:, 2]
        centre = np.stack([np.interp(height, axis[:, 2], axis[:, i]) for i in (0, 1)], axis=-1)
        flat = centre + outward * (_bark(stem, centre, height, outward) + GAP + roam)[:, None]
        soil = ground.seat(flat)[:, 2]
        points = lifted(flat, np.maximum(soil + (climbed - soil) * on_trunk, soil))
    up = unit(lifted(outward * on_trunk[:, None], 1 - on_trunk))
    track = _even(np.c_[points, up])
    return Mesh(track[:, :3], attributes={"up": unit(track[:, 3:])})


def _unrolled(turns: float) -> Array:
    """The track unrolled, as rows of bearing, share of the climb, and distance from the bark."""
    approach = 1.3
    end = approach + TAU * turns
    angle = np.linspace(0, end, 240)

    def climb(angle: Array) -> Array:
        return np.logaddexp(0, 4 * (angle - approach)) / 4 / (end - approach)

    up = np.c_[angle, climb(angle), ROAM * np.exp(-angle / EASE)]
    down = (up - (LAG, 0, 0))[::-1]
    up = up[angle < end - LAG]
    half = np.linspace(0, np.pi, 30)[:, None]
    bend = up[-1] + (down[0] - up[-1]) * (1 - np.cos(half)) / 2 + np.sin(half) * (0.5, 0, 0)
    home = np.linspace(down[-1], up[0], 90)
    home[:, 2] += 0.16 * np.sin(np.linspace(0, 5 * TAU, len(home)))
    return _smoothed(_even(np.vstack([up, bend, down, home]), (0.9, 2, 1)), 7)


def _bark(stem: Array, centre: Array, height: Array, outward: Array) -> Array:
    """How far the trunk reaches toward each point: the most among the vertices near it."""
    level_cut = [
        [np.interp(height, side[:, 2], side[:, i]) for i in (0, 1)] for side in stem.swapaxes(0, 1)
    ]
    ring = np.transpose(level_cut, (2, 0, 1)) - centre[:, None]
    reach = np.einsum("psi,pi->ps", ring, outward)
    return _smoothed(np.where(reach > 0.94 * distance(ring, 0), reach, 0).max(axis=1), 4)


def _even(rows: Array, metric: tuple[float, float, float] = (1, 1, 1)) -> Array:
    """A closed line, resampled at equal steps of its first three columns."""
    ring = np.vstack([rows, rows[:1]])
    run = np.r_[0, np.cumsum(distance(np.diff(ring[:, :3], axis=0) * metric, 0))]
    at = np.linspace(0, run[-1], POINTS, endpoint=False)
    return interpolated(at, run, ring)


def _smoothed(rows: Array, reach: int) -> Array:
    return np.mean([np.roll(rows, step, axis=0) for step in range(-reach, reach + 1)], axis=0)
