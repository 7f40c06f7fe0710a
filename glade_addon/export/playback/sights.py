"""What is in sight from the places where a headset's frame may be heaviest. No bpy."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, turns
from ...place.relief import grid_points

# Across what a Quest 3 shows.
FIELD_OF_VIEW = np.radians(110)
HEADINGS = 16
# The eyes stand at so many places a side, and at so many of the fullest squares of these widths.
_ACROSS, _FULLEST, _SQUARES = 5, 12, (24.0, 96.0)


@dataclass(frozen=True)
class Boxes:
    """What a renderer culls in a scatter: its tiles, or its single plants. Seen from above."""

    centres: Array
    extents: Array
    counts: Array
    # On a large land: the distance by which each is gone, at a horizon of 1.
    untils: Array | None = None

    def distances(self, eyes: Array) -> Array:
        """The distance to each box, indexed [eye, box]."""
        gaps = np.abs(self.centres - eyes[:, None]) - self.extents
        return np.linalg.norm(gaps.clip(0), axis=-1)

    def in_view(self, eyes: Array) -> Array:
        """Whether each box reaches into the view, indexed [eye, heading, box]."""
        offsets, headings = self.centres - eyes[:, None], turns(HEADINGS)
        inside = np.ones((len(eyes), HEADINGS, len(self.counts)), bool)
        for angle in (headings, headings + np.pi - FIELD_OF_VIEW):
            normals = np.stack([np.cos(angle), np.sin(angle)], axis=-1)
            inside &= normals @ offsets.swapaxes(1, 2) + np.abs(normals) @ self.extents.T >= 0
        return inside


class Sight:
    """The boxes that are in range of each eye, in one list of pairs."""

    def __init__(self, boxes: Boxes, eyes: Array) -> None:
        untils = np.full(len(boxes.counts), np.inf) if boxes.untils is None else boxes.untils
        away = boxes.distances(eyes)
        eye, box = np.nonzero(away < 1.1 * untils)
        self.has_range = boxes.untils is not None
        self.away, self.untils, self.counts = away[eye, box], untils[box], boxes.counts[box]
        self._ends = np.searchsorted(eye, np.arange(1, len(eyes)))
        self._around = Boxes(boxes.centres[box] - eyes[eye], boxes.extents[box], self.counts)
        self._in_view = self._around.in_view(np.zeros((1, 2)))[0]

    def seen(self, costs: Array) -> Array:
        """The sum of a cost for each pair over those in view, indexed [eye, heading]."""
        return self._sums(self._in_view, costs)

    def around(self, costs: Array) -> Array:
        """The same over all of them, indexed [eye, 1]."""
        return self._sums(np.ones((1, len(costs))), costs)

    def in_strip(self, costs: Array, half_width: float) -> Array:
        """The same over a strip through the eye, indexed [eye, the strip's heading]."""
        angles, boxes = turns(2 * HEADINGS)[:HEADINGS], self._around
        normals = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        gaps = np.abs(normals @ boxes.centres.T) - np.abs(normals) @ boxes.extents.T
        return self._sums(gaps <= half_width, costs)

    def _sums(self, is_counted: Array, costs: Array) -> Array:
        by_eye = zip(np.split(is_counted, self._ends, 1), np.split(costs, self._ends), strict=True)
        return np.array([counted @ own for counted, own in by_eye])


def eyes_among(boxes: Sequence[Boxes], weights: Sequence[float]) -> Array:
    """Places all over the land, and where most stands. `weights` are each item's triangles."""
    places = np.vstack([each.centres for each in boxes])
    if not len(places):
        return places
    costs = np.concatenate([each.counts * w for each, w in zip(boxes, weights, strict=True)])
    low, high = places.min(axis=0), places.max(axis=0)
    eyes = [grid_points(*np.linspace(low, high, _ACROSS + 2)[1:-1].T)]
    for width in _SQUARES:
        shape = ((high - low) // width).astype(int) + 1
        column, row = ((places - low) // width).astype(int).T
        codes, square = np.unique(column * shape[1] + row, return_inverse=True)
        fullest = codes[np.bincount(square, costs).argsort()[-_FULLEST:]]
        eyes.append(low + (np.column_stack(np.divmod(fullest, shape[1])) + 0.5) * width)
    return np.vstack(eyes)
