"""The places round which Blender grows the sward."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, distance, lifted
from ...place.relief import grid_points
from ..cameras.paths import CameraPath
from .extent import CELL
from .maps import COARSEST, Maps

# The spread of the longest lens for which the zones hold as they are: 36 mm on full frame.
_PLAIN_SPREAD = 1.0
# Stops along the line of sight of a longer lens, and the metres to the last.
_MOST_STOPS, _FURTHEST = 200, 1500.0
# Eyes within this many metres of one another count as one.
_APART = 1.0


@dataclass(frozen=True)
class Eyes:
    """3D places. Each sees what is right beside it as if that were `setbacks` metres off."""

    places: Array
    setbacks: Array

    def cells(self, reach: float) -> set[tuple[int, int]]:
        """The cells that lie within this many metres of any eye."""
        found: set[tuple[int, int]] = set()
        steps = np.arange(-np.ceil(reach / CELL), np.ceil(reach / CELL) + 1)
        flat, own = self.places[:, :2], np.floor(self.places[:, :2] / CELL)
        for cells in (own + step for step in grid_points(steps, steps)):
            gaps = (np.abs(flat - (cells + 0.5) * CELL) - CELL / 2).clip(0)
            near = cells[np.hypot(np.hypot(*gaps.T), self.setbacks) < reach]
            found |= {(int(x), int(y)) for x, y in np.unique(near, axis=0)}
        return found

    def away(self, maps: Maps, reach: float) -> Array:
        """A map of the distance from the nearest eye to a cell's ground, up to `reach`."""
        steps = np.arange(0, CELL + 1, COARSEST)
        flat = grid_points(*(at + steps for at in maps.corner))
        points = lifted(flat, maps.at(0, flat)[:, 2] + maps.base)
        gaps = np.abs(self.places[:, :2] - (maps.corner + CELL / 2)).max(axis=1) - CELL / 2
        nearest = np.full(len(points), reach)
        for at in np.flatnonzero(gaps < reach):
            away = np.hypot(distance(points, self.places[at]), self.setbacks[at])
            nearest = np.minimum(nearest, away)
        return nearest.reshape(len(steps), -1).astype(np.float32)


def eyes_of(cameras: Sequence[CameraPath], focus: Array, reach: float) -> Eyes:
    """Each pose of each camera, the 3D `focus`, and what a long lens brings within `reach`."""
    rows = [np.r_[focus, 0][None]]
    for path in cameras:
        rows += [np.c_[path.eyes, np.zeros(len(path.eyes))], _sighted(path, reach)]
    found = np.vstack(rows)
    # The further off it seems, the less its exact place matters.
    grain = _APART * 2 ** np.floor(np.log2(np.maximum(found[:, 3:] / 4, 1)))
    found = found[np.unique(np.c_[np.round(found / grain), grain], axis=0, return_index=True)[1]]
    return Eyes(found[:, :3], found[:, 3])


def _sighted(path: CameraPath, reach: float) -> Array:
    """Rows of place and setback along the line of sight, a half of the picture's width apart."""
    is_long = path.spreads < 0.8 * _PLAIN_SPREAD
    eyes, headings, widths, spreads = (rows[is_long] for rows in vars(path).values())
    ahead, rows = np.zeros(len(eyes)), []
    for _ in range(_MOST_STOPS):
        ahead += np.maximum((widths + spreads * ahead) / 2, 3)
        setbacks = (widths + spreads * ahead) / _PLAIN_SPREAD
        stops = np.c_[eyes + headings * ahead[:, None], setbacks]
        rows.append(stops[(setbacks < reach) & (ahead < _FURTHEST)])
    return np.vstack(rows)
