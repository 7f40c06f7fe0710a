"""Which water gets a true mirror image. The kits follow the same rule, from the export format."""

from collections.abc import Sequence

import numpy as np

from .camera import View
from .folder import Entry
from .maths import Array, lengths

MOST_IMAGES = 2
# Water counts in full once it reaches this share of its distance into the view, and the eye is
# this share of that distance above it.
FULLY_INSIDE, FULLY_ABOVE = 0.15, 0.01
# Water gives up its image over this share of a nearer water's distance.
HANDOVER = 0.15
# An image fades out as the first level with none comes within this share of its weight.
CROWDED = 0.25
LEAST_DISTANCE = 0.01
_SIDES = [0, 1, 3, 4]


class MirrorChoice:
    """Chooses the levels of water that get an image.

    It keeps no state, and its shares never jump, so nothing flickers as the camera moves.
    """

    def __init__(self, mirrors: Sequence[Entry]) -> None:
        tiles = [(level, tile) for level, each in enumerate(mirrors) for tile in each["tiles"]]
        self._count = len(mirrors)
        self._levels = np.array([level for level, _ in tiles], int)
        self._heights = np.array([each["height"] for each in mirrors], float)[self._levels]
        lows, highs = (np.array([tile[end] for _, tile in tiles], float) for end in ("low", "high"))
        self._centres, self._extents = (lows + highs) / 2, (highs - lows) / 2

    def shares(self, view: View) -> dict[int, float]:
        """The share of its mirror image that each chosen level shows. The sky has the rest."""
        weights = self._weights(view)
        order = np.argsort(-weights, kind="stable")
        left_out = weights[order[MOST_IMAGES:]].max(initial=0)
        return {
            level: min((weights[level] - left_out) / CROWDED, weights[level]) / weights[order[0]]
            for level in order[:MOST_IMAGES].tolist()
            if weights[level] > left_out
        }

    def _weights(self, view: View) -> Array:
        """For each level, how fully it is in view with no other level nearer."""
        gaps = (np.abs(self._centres - view.eye) - self._extents).clip(0)
        distances = lengths(gaps).clip(LEAST_DISTANCE)
        normals, offsets = view.planes[_SIDES, :3], view.planes[_SIDES, 3]
        inside = (self._centres @ normals.T + self._extents @ np.abs(normals).T + offsets).min(1)
        above = view.eye[2] - self._heights
        presence = (np.minimum(inside / FULLY_INSIDE, above / FULLY_ABOVE) / distances).clip(0, 1)

        # Tiles beyond this can change nothing.
        furthest = (1 + HANDOVER) * distances[presence == 1].min(initial=np.inf)
        counts = (presence > 0) & (distances <= furthest)
        levels, distances, presence = self._levels[counts], distances[counts], presence[counts]
        behind = ((distances[:, None] / distances - 1) / HANDOVER).clip(0, 1)
        outranked = (behind * presence * (levels[:, None] != levels)).max(axis=1, initial=0)
        weights = np.zeros(self._count)
        np.maximum.at(weights, levels, presence * (1 - outranked))
        return weights
