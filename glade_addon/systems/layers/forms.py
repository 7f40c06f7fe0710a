"""Forms that several props share."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.maths import TAU, Array, linear_rgb, turns
from ...geometry.mesh import Mesh, joined, lathe
from ...geometry.modelling import ellipsoid, painted, sized, spline, turned

CREAM = "#fbeed6"


def spun(profile: ArrayLike, sides: int, steps: int = 2, waves: float = 0.0) -> Mesh:
    """A mesh from rows of radius and height, smoothed and turned about Z.

    The widest part waves the most.
    """
    radii, heights = spline(profile, steps).T[..., None]
    ripple = (
        waves * (radii / radii.max()) ** 3 * (np.sin(5 * turns(sides)) + np.sin(2 * turns(sides)))
    )
    return lathe(np.maximum(radii, 0) * np.ones(sides), heights + ripple)


def bent(mesh: Mesh, lean: float) -> Mesh:
    """A mesh curved toward X, more so the higher it is."""
    heights = np.maximum(mesh.positions[:, 2:], 0)
    return replace(mesh, positions=mesh.positions + lean * heights**2 * (1, 0, 0))


def spots(profile: ArrayLike, count: int, size: float, sides: int) -> Mesh:
    """Pale patches that lie on the upper side of a spun cap, whose profile runs rim to top."""
    curve = spline(profile, 12)
    rows = (np.linspace(0.1, 0.85, count) ** 1.25 * len(curve)).astype(int)
    inward, upward = np.gradient(curve, axis=0)[rows].T
    patches = []
    for index, (row, slope) in enumerate(zip(rows, np.arctan2(upward, -inward), strict=True)):
        patch = ellipsoid(
            (0, 0, 0), size * (1 + 0.35 * np.sin(7 * index)) * np.array([1, 1, 0.2]), sides
        )
        placed = turned(patch, 1, slope, (curve[row, 0], 0, curve[row, 1]))
        patches.append(turned(placed, 2, 2.4 * index))
    return painted(joined(patches), CREAM)


def toadstool(colour: str, glows: bool = False) -> Mesh:
    """A toadstool one unit tall. A glowing one is a slim bell, and the others are spotted."""
    if glows:
        bell = [(0, 0.72), (0.25, 0.66), (0.24, 0.78), (0.13, 0.95), (0, 1.0)]
        stem = spun([(0, -0.1), (0.05, -0.1), (0.035, 0.4), (0.03, 0.8), (0, 0.8)], 5, 1)
        cap = spun(bell, 10, 1)
        # Brightest at the rim, or it would be a flat blot.
        glow = np.interp(cap.positions[:, 2:], (0.68, 0.8, 1), (0.62, 0.22, 0.07))
        return joined(
            [painted(stem, "#7fb4b4", "radiant"), painted(cap, glow * linear_rgb(colour), "lamp")]
        )
    top = [(0.52, 0.62), (0.45, 0.8), (0.26, 0.95), (0, 1.0)]
    stem = spun([(0, -0.1), (0.17, -0.1), (0.15, 0.2), (0.11, 0.7), (0, 0.7)], 7, 1)
    cap = spun([(0, 0.68), (0.42, 0.58), *top], 12, 1)
    return joined([painted(stem, CREAM), painted(cap, colour), spots(top, 8, 0.07, 5)])


def clump(one: Mesh, height: float, draws: Array) -> Mesh:
    """A clump of one mesh: a large copy, and smaller ones that lean away from it."""
    members = []
    for index, share in enumerate((1, 0.68, 0.5, 0.38)[: 3 + int(2 * draws[0])]):
        leaning = sized(bent(one, 0.1 + 0.1 * index), height * share)
        placed = turned(leaning, 2, 0, (0.48 * height * (index > 0), 0, 0))
        members.append(turned(placed, 2, TAU * draws[1] + 2.2 * index))
    return joined(members)
