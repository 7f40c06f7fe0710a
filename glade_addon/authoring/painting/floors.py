"""The topmost surface that layers stand on, over which the viewport draws their colours."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.triangles import Triangles
from ...place.settings import Terrain
from ...systems.authored import level_surfaces
from ...systems.build import Build
from ...systems.terrain.ground import ground_of


class TopFloor:
    def __init__(self, build: Build) -> None:
        self._ground = ground = ground_of(build)
        self._level = Triangles.joined([each.triangles for each in level_surfaces(build)])
        corners = self._level.corners.reshape(-1, 3)[:, :2]
        self._has_ground = build.recipe[Terrain].enabled or bool(ground.own) or not len(corners)
        if self._has_ground:
            corners = np.vstack([corners, np.outer((-1, 1), [ground.half_size] * 2)])
        # The lowest and the highest corner, seen from above.
        self.bounds = corners.min(axis=0), corners.max(axis=0)

    def at(self, flat: Array) -> tuple[Array, Array]:
        """The 3D point over each 2D point, and whether there is any floor there."""
        points, top = self._ground.seat(flat), self._level.span(flat)[1]
        if self._has_ground:
            points[:, 2] = np.fmax(points[:, 2], top)
            return points, np.ones(len(flat), bool)
        points[:, 2] = np.nan_to_num(top)
        return points, ~np.isnan(top)
