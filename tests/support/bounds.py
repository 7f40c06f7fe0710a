"""Random land and random curves, for the tests of cliffs, fences and walls."""

import numpy as np
from hypothesis import Phase, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.curves import Spline, flattened, rounded
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.footprints import Course, Footprint, Outline
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.recipe import FEATURE_KINDS

seeds = st.integers(0, 2**31 - 1)
# Curves that an artist may well draw by accident. Each is its points, and whether it is closed.
AWKWARD = {
    "tiny": ([(0, 0), (0.02, 0)], False),
    "short": ([(0, 0), (1.2, 0.3)], False),
    "tiny loop": ([(0, 0), (0.3, 0), (0, 0.3)], True),
    "flat loop": ([(0, 0), (9, 0)], True),
    "there and back": ([(0, 0), (9, 0), (0, 0)], False),
    "knot": ([(-12, 0), (6, 0), (6, 8), (0, 8), (0, -10)], False),
    "eight": ([(-9, -5), (9, 5), (9, -5), (-9, 5)], True),
    "leaving": ([(20, 0), (70, 9)], False),
    "outside": ([(60, 60), (80, 70)], False),
}


def examples(count):
    """A smaller seed is no simpler a case, so failures are not shrunk."""
    return settings(max_examples=count, phases=[Phase.generate], derandomize=True)


def land(seed=0, hills=4.0, nodes=121):
    axis = np.linspace(-40, 40, nodes)
    heights = hills * grid_noise(seed, "test", axis / 25, 2).astype(float)
    return Ground(axis, 0, heights, 0 * heights)


def drawn(kind, number, points, closed=False, curve="bezier", **values):
    declared = FEATURE_KINDS[kind]
    settings = declared.settings(**values)
    line = flattened(Spline(rounded(points), closed or declared.closed, curve))
    shape = (
        Outline.through([line[:-1]]) if declared.closed else Course.along([line], settings.width)
    )
    return Footprint(number, kind, settings, shape)


def winding(rng):
    """Points of a curve that crosses the middle of the land, and the way in which it runs."""
    angle = rng.uniform(0, 2 * np.pi)
    way = np.array([np.cos(angle), np.sin(angle)])
    aside = np.outer(rng.uniform(-2.5, 2.5, 5), (-way[1], way[0]))
    return np.outer(np.linspace(-22, 22, 5), way) + aside, way


def islands(mesh):
    """The lowest and highest corner of each connected part of a mesh, and each vertex's part."""
    labels = np.arange(len(mesh.positions))
    while True:
        before = labels.copy()
        for faces in mesh.faces:
            np.minimum.at(labels, faces, labels[faces].min(axis=1, keepdims=True))
        labels = labels[labels]
        if np.array_equal(labels, before):
            break
    parts = np.unique(labels, return_inverse=True)[1]
    low, high = np.full((2, parts.max() + 1, 3), np.inf) * [[[1]], [[-1]]]
    np.minimum.at(low, parts, mesh.positions)
    np.maximum.at(high, parts, mesh.positions)
    return low, high, parts


def floating(mesh, ground):
    """The lowest corners of the parts that no chain of touching parts joins to the ground."""
    low, high, parts = islands(mesh)
    is_buried = mesh.positions[:, 2] < ground.seat(mesh.positions[:, :2].astype(float))[:, 2]
    is_held = np.bincount(parts, is_buried) > 0
    touches = np.ones((len(low), len(low)), bool)
    for axis in range(3):
        touches &= low[:, None, axis] < high[:, axis] + 0.01
    touches &= touches.T
    while (more := touches[is_held].any(axis=0) & ~is_held).any():
        is_held |= more
    return low[~is_held].tolist()
