"""The distance to the nearest copy of another layer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from mathutils.kdtree import KDTree

from ...geometry.maths import Array, lifted


@dataclass(frozen=True)
class ToCopies:
    feet: Array

    @cached_property
    def _tree(self) -> KDTree:
        tree = KDTree(len(self.feet))
        for index, foot in enumerate(lifted(self.feet, 0).tolist()):
            tree.insert(foot, index)
        tree.balance()
        return tree

    def at(self, points: Array, reach: float) -> Array:
        if not len(self.feet):
            return np.full(len(points), reach)
        # The search tree takes one point at a time.
        found = map(self._tree.find, zip(*lifted(points, 0).T.tolist(), strict=True))
        return np.fromiter((away for _, _, away in found), float, len(points))
