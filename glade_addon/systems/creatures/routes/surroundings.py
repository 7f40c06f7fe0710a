"""What a creature can stand on and must keep clear of, and where a route does not."""

from dataclasses import dataclass

import numpy as np

from ....geometry.maths import Array, distance, interpolated
from ....geometry.space_curves import metres_along
from ....geometry.triangles import Triangles
from ....place.ground import Ground
from .fliers import Flier

# The share of a tree's height at which its crown starts.
_CLEAR_TRUNK = 0.25
_MOST_SAMPLES = 3000
_BATCH = 64


@dataclass(frozen=True)
class Surroundings:
    """The ground, and rows of x, y, trunk radius, crown radius, height and foot for what stands."""

    ground: Ground
    trees: Array
    buildings: Array
    # What else can be stood on: doorsteps, and the artist's level.
    platforms: Triangles | None = None

    def floor(self, points: Array, below: float | Array) -> Array:
        """The height of the ground at each 2D point, or of a platform there that is low enough."""
        floor = self.ground.floor(points)
        if not self.platforms:
            return floor
        top = self.platforms.near(points).span(points)[1]
        return np.fmax(floor, np.where(top < below, top, np.nan))

    def tops(self, points: Array, margin: float) -> Array:
        """The height of the highest thing that is within `margin` of each 2D point."""
        tops = self.ground.above(np.c_[points, np.zeros(len(points))])[:, 2]
        standing = _near(np.vstack([self.trees, self.buildings]), points, margin)
        is_over = distance(points[:, None], standing[:, :2]) < standing[:, 3] + margin
        return np.maximum(
            tops, np.where(is_over, standing[:, 4:].sum(1), -1e9).max(1, initial=-1e9)
        )

    def room(self, points: Array, taller_than: float, most: float) -> Array:
        """Metres from each 2D point to the nearest crown or roof of some height, up to `most`."""
        standing = _near(np.vstack([self.trees, self.buildings]), points, most)
        standing = standing[standing[:, 4] > taller_than]
        gaps = distance(points[:, None], standing[:, :2]) - standing[:, 3]
        return gaps.min(axis=1, initial=most)


@dataclass(frozen=True)
class Clash:
    """The place where a route enters "the ground", "a crown" or "a building"."""

    place: Array
    what: str


def clashes(line: Array, flier: Flier, surroundings: Surroundings) -> list[Clash]:
    along = metres_along(line)
    count = int(np.clip(along[-1] / (0.15 * flier.reach), 2, _MOST_SAMPLES))
    at = np.linspace(0, along[-1], count)
    points = interpolated(at, along, line)
    # The tips of its wings may brush the leaves.
    margin, floor = 0.4 * flier.reach, surroundings.ground.floor(points[:, :2])
    inside = {
        "the ground": points[:, 2] < floor - 0.04 * flier.reach,
        "a crown": _is_inside(points, surroundings.trees, margin),
        "a building": _is_inside(points, surroundings.buildings, margin),
    }
    found = []
    for what, is_inside in inside.items():
        rows = np.flatnonzero(is_inside)
        firsts = rows[np.diff(at[rows], prepend=-np.inf) > 2 * flier.reach + at[1]]
        found += [(row, Clash(points[row], what)) for row in firsts]
    return [clash for _, clash in sorted(found, key=lambda each: each[0])]


def _is_inside(points: Array, standing: Array, margin: float) -> Array:
    """Whether each point is in a trunk, or in the egg that stands for a crown or a roof."""
    found = []
    for some in np.array_split(points, len(points) // _BATCH + 1):
        x, y, trunk, crown, height, foot = _near(standing, some[:, :2], margin).T
        away, up = np.hypot(some[:, :1] - x, some[:, 1:2] - y), some[:, 2:] - foot
        half = (1 - _CLEAR_TRUNK) * height / 2
        egg = (away / (crown + margin)) ** 2 + ((up - height + half) / (half + margin / 4)) ** 2
        is_in_trunk = (away < trunk + margin / 2) & (up > -0.5) & (up < height - half)
        # It steps over what is lower than its belly.
        found.append((((egg < 1) | is_in_trunk) & (height > margin / 2)).any(axis=1))
    return np.concatenate(found)


def _near(standing: Array, points: Array, margin: float) -> Array:
    nearest = np.clip(standing[:, :2], points.min(axis=0), points.max(axis=0))
    return standing[distance(nearest, standing[:, :2]) < standing[:, 3] + margin]
