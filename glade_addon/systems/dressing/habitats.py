"""Where the set dressing stands: in groups, at the edges of things, and clear of the view."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, distance, polar, smoothstep, stream, unit
from ...geometry.triangles import Triangles
from ...place.keep_out import kept_out
from ...place.landforms.composer import Composition, favourite_shots
from ...place.landforms.room import has_room

TRIES = 4000
# What needs this much room would block a view.
BULKY = 1.0


@dataclass(frozen=True)
class Habitat:
    """Metres that a thing needs round it, and how much it likes each kind of place."""

    room: float
    spacing: float
    forest_edge: float = 0.0
    tree_feet: float = 0.0
    path_side: float = 0.0
    bank: float = 0.0
    # Patches of the open meadow, and the near corners of the active shot's picture.
    patches: float = 0.0
    corners: float = 0.0
    # It keeps at least this far from the main cameras.
    distance: float = 4.5


@dataclass(frozen=True)
class Habitats:
    """Finds the places of each habitat in one glade."""

    seed: int
    composition: Composition
    trunks: Array
    keep_out: list[Triangles]
    # The shot that starts out active.
    shot: str

    def places(self, name: str, count: int, habitat: Habitat) -> tuple[Array, Array]:
        """Up to `count` 2D points, and the number of the try that gave each.

        One more never moves the others."""
        composition, draws = self.composition, stream(self.seed, name).random((TRIES, 3))
        points = polar(TAU * draws[:, 0], (composition.clearing + 5) * np.sqrt(draws[:, 1]))
        rim = smoothstep(0.72, 0.9, distance(points, 0) / composition.clearing)
        points = points + composition.middle
        path, pond = composition.path_clearance(*points.T), composition.pond_clearance(*points.T)
        large = self.trunks[self.trunks[:, 2] > 0.2][:60]
        feet = np.min(
            [distance(points, t[:2]) - t[2] for t in large] or [points[:, 0] + np.inf], axis=0
        )
        liking = (
            # On another landform there is only the rim of the open ground.
            (habitat.forest_edge if composition.is_composed else 1) * rim
            + habitat.tree_feet * smoothstep(2.2, 1.2, feet)
            + habitat.path_side * smoothstep(habitat.room + 0.7, habitat.room + 0.3, path)
            + habitat.bank * smoothstep(habitat.room + 1.1, habitat.room + 0.5, pond)
            + habitat.patches * self._in_patches(points)
        )
        # Most go where the cameras look.
        seen = unit(points - composition.shots["wide"].eye[:2])[:, 1] > 0.8
        free = has_room(points, composition, self.trunks + (0, 0, habitat.room), habitat.room)
        liking = liking * (0.2 + 0.8 * seen) + habitat.corners * self._in_corners(points)
        free &= (draws[:, 2] < liking) & ~kept_out(points, self.keep_out)
        free &= composition.landing.clearance(points) > habitat.room - 2.2
        if habitat.room >= BULKY:
            free &= composition.sight_clearance(points) > habitat.room - 0.8
        for disc in composition.landmarks:
            free &= disc.clearance(points) > habitat.room
        for name, shot in composition.shots.items():
            away = habitat.distance if name in favourite_shots(self.shot) else habitat.room + 2
            free &= distance(points, shot.eye[:2]) > away
        numbers = _spaced(points, np.flatnonzero(free), habitat.spacing, count)
        return points[numbers], numbers

    def _in_patches(self, points: Array) -> Array:
        """Whether each point is in one of a few patches, none of which hides a shot's subject."""
        waves = np.sin(0.75 * points + stream(self.seed, "border").uniform(0, TAU, 2))
        return (waves.prod(axis=1) > 0.7) & (self.composition.sight_clearance(points) > 0.5)

    def _in_corners(self, points: Array) -> Array:
        shot = self.composition.shots[self.shot]
        x, y = unit((shot.subject - shot.eye)[:2])
        ahead, aside = np.array([(x, y), (y, -x)]) @ (points - shot.eye[:2]).T
        # The picture's edge is at 1.
        outward = np.abs(aside) * shot.lens / 18 / np.maximum(ahead, 0.1)
        return (ahead > 0) & (ahead < 6.5) & (outward > 0.62) & (outward < 1.25)


def _spaced(points: Array, rows: Array, spacing: float, count: int) -> Array:
    """The first `count` of the rows that keep their distance from the earlier ones."""
    chosen = []
    while len(rows) and len(chosen) < count:
        chosen.append(rows[0])
        rows = rows[distance(points[rows], points[rows[0]]) > spacing]
    return np.array(chosen, np.intp)
