"""The parts of a mesh that no face joins."""

import numpy as np

from .maths import Array


def part_numbers(corners: Array) -> Array:
    """The number of each row's part, where faces or edges that share a corner are joined."""
    roots = np.arange(corners.max() + 1)
    while np.ptp(found := roots[corners], axis=1).any():
        np.minimum.at(roots, found, found.min(axis=1, keepdims=True))
        while (roots != (further := roots[roots])).any():
            roots = further
    return np.unique(roots[corners[:, 0]], return_inverse=True)[1]
