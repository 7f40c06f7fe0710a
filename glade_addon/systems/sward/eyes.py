"""The places round which Blender grows the sward."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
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
        # The maps are at least this fine, so each of these places has a texel.
        stride = (maps.layers.shape[1] - 1) // (len(steps) - 1)
        heights = maps.layers[0, ::stride, ::stride, 2] + maps.base
        gaps = np.abs(self.places[:, :2] - (maps.corner + CELL / 2)).max(axis=1) - CELL / 2
        squares = np.full(heights.shape, reach**2, float)
        xs, ys = (at + steps for at in maps.corner)
        for (x, y, z), setback in zip(
            self.places[gaps < reach], self.setbacks[gaps < reach], strict=True
        ):
            flat = (xs - x) ** 2 + ((ys - y) ** 2 + setback**2)[:, None]
            np.minimum(squares, flat + (heights - z) ** 2, out=squares)
        return np.sqrt(squares).astype(np.float32)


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
    ahead, rows = np.zeros(len(eyes)), [np.empty((0, 4))]
    for _ in range(_MOST_STOPS if len(eyes) else 0):
        ahead += np.maximum((widths + spreads * ahead) / 2, 3)
        setbacks = (widths + spreads * ahead) / _PLAIN_SPREAD
        stops = np.c_[eyes + headings * ahead[:, None], setbacks]
        rows.append(stops[(setbacks < reach) & (ahead < _FURTHEST)])
    return np.vstack(rows)
