"""The land as a quadtree of patches of one grid (Strugar's CDLOD). No bpy.

Strugar gives each level one range. Here each patch has its own, by how much it adds to its parent,
and one that adds nothing is left out. So a path stays sharp where a plain is coarse.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from ...geometry.maths import Array
from ..profiles import LandDetail

# The odd vertices begin to slide at this share of their range. It is part of the format.
SLIDE_FROM = 0.8
# As a range: the root, and the land's rim, never give way.
ENDLESS = 2.0**17
# On the square, a patch is left out if its range would be less than these metres.
NEAREST = 1.0
# The eye seldom leaves the square. Beyond it, a patch must show from there, and mend the height by
# more than _ROUGH metres, or else have steps no finer than the hills' own: _HILL_STEPS to the eye.
# Their shape may miss by so many times the profile's angle.
_COARSER = 4
_ROUGH, _HILL_STEPS = 0.02, 20
# Columns of a vertex. The normal is followed by the canopy's height, and then by the channels.
POSITION, RANGE, NORMAL, CANOPY, DATA = slice(0, 3), 3, slice(4, 7), 7, 8
_VERTICES_AT_ONCE = 100_000
QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))

# A patch's column and row.
Place = tuple[int, int]


@dataclass(frozen=True)
class Source:
    """The land. `rows_at` gives its vertices at 2D points, which lie between the `ends`.

    `step` is that of its finest lattice, which passes through `centre` along x and y. `finest`
    gives the step that is needed within a box of the `square`, and `paths` are columns of data.
    """

    rows_at: Callable[[Array], Array]
    ends: Array
    square: Array
    centre: float
    step: float
    # The width of the square's cells, where they are not split.
    cell: float
    finest: Callable[[Array, Array], float]
    paths: list[int]


@dataclass(frozen=True)
class Patch:
    """`rows` is indexed [y, x, column]. Each quarter has a box, or None if it is off the land."""

    level: int
    place: Place
    range: float
    rows: Array
    boxes: list[Array | None]

    @property
    def box(self) -> Array:
        return _round_all([box for box in self.boxes if box is not None])


class Quadtree:
    def __init__(self, source: Source, detail: LandDetail) -> None:
        self._source, self._detail = source, detail
        reach = float(np.abs(source.ends - source.centre).max())
        self.top = max(math.ceil(math.log2(2 * reach / (detail.side * source.step) - 1e-9)), 1)

    def patches(self) -> Iterator[Patch]:
        """All of them, from the finest level to the root."""
        wanted, below = self._wanted(), dict[Place, Array]()
        for level in range(self.top + 1):
            ranges = {place: math.ceil(each) for place, each in sorted(wanted[level].items())}
            boxes = {}
            for place, rows in self._sampled(level, [*ranges]):
                self._give_ranges(level, place, rows, ranges)
                quarters = [self._box(level, place, rows, at, below) for at in QUARTERS]
                yield (patch := Patch(level, place, ranges[place], rows, quarters))
                boxes[place] = patch.box
                self._make_room(patch, wanted[level + 1])
            below = boxes

    def _wanted(self) -> dict[int, dict[Place, float]]:
        """By level, the patches that add something to their parents, and how far off that shows."""
        wanted: dict[int, dict[Place, float]] = defaultdict(dict)
        wanted[self.top], parents = {(0, 0): ENDLESS}, [(0, 0)]
        for level in reversed(range(self.top)):
            quarters = (
                (2 * x + east, 2 * y + north) for x, y in parents for east, north in QUARTERS
            )
            places, parents = [place for place in quarters if self._is_on_land(level, place)], []
            for place, rows in self._sampled(level, places):
                (low, high), (first, last) = self._bounds(level, place), self._source.square
                shape, look, path = self._seen_from(level, rows)
                if low.max() < last - 1e-6 and high.min() > first + 1e-6:
                    is_seen = max(shape, look, path) > NEAREST
                else:
                    away = float(np.hypot(*np.maximum(low - last, first - high).clip(0)))
                    is_seen = self._shows_outside(level, away, shape, look, path)
                if is_seen:
                    wanted[level][place] = max(shape, look, path)
                is_finer = self._source.finest(low, high) < 0.75 * self._step(level)
                if is_finer or (is_seen and (low.min() < first - 1e-6 or high.max() > last + 1e-6)):
                    parents.append(place)
        return wanted

    def _shows_outside(
        self, level: int, away: float, shape: float, look: float, path: float
    ) -> bool:
        """Whether a patch is worth having so far `away` from the square."""
        is_coarse = _HILL_STEPS * (self._step(level) - 1.5 * self._source.cell) > away
        return (
            shape > _COARSER * away + _ROUGH / self._detail.angle
            or (is_coarse and look > away)
            or path > 2 * away + NEAREST
        )

    def _seen_from(self, level: int, rows: Array) -> tuple[float, float, float]:
        """How far off a patch differs from its parent: in shape, in look, and in its paths."""
        even, detail, step = rows[::2, ::2], self._detail, self._step(level)
        misses = (
            rows[::2, 1::2] - (even[:, 1:] + even[:, :-1]) / 2,
            rows[1::2, ::2] - (even[1:] + even[:-1]) / 2,
            rows[1::2, 1::2] - (even[1:, 1:] + even[:-1, :-1]) / 2,
        )
        missed = np.max([np.abs(each).max(axis=(0, 1)) for each in misses], axis=0) / detail.angle
        missed[CANOPY] = 0
        # A change of shade or colour is like an edge that has moved by that share of a step.
        look = min(missed[NORMAL.start :].max(), detail.most_steps)
        path = min(missed[self._source.paths].max(initial=0), detail.path_steps)
        return float(missed[2]), step * float(look), step * float(path)

    def _make_room(self, patch: Patch, above: dict[Place, float]) -> None:
        """Keep the parent, and the two beside it, from sliding wherever this patch is drawn."""
        if patch.level == self.top:
            return
        (x, y), across = patch.place, np.linalg.norm(np.ptp(patch.box, axis=0))
        needed = min((patch.range + float(across)) / SLIDE_FROM, ENDLESS)
        for east, north in ((0, 0), (1 if x % 2 else -1, 0), (0, 1 if y % 2 else -1)):
            if self._is_on_land(patch.level + 1, place := ((x + east) // 2, (y + north) // 2)):
                above[place] = max(above.get(place, 0), needed)

    def _give_ranges(
        self, level: int, place: Place, rows: Array, ranges: Mapping[Place, int]
    ) -> None:
        """A side slides as soon as either of its patches would, and always if one is left out."""
        (x, y), own = place, rows[..., RANGE]
        own[:] = ranges[place]
        sides = {
            (x - 1, y): own[:, 0],
            (x + 1, y): own[:, -1],
            (x, y - 1): own[0],
            (x, y + 1): own[-1],
        }
        for other, side in sides.items():
            if self._is_on_land(level, other):
                side[1:-1] = min(ranges[place], ranges.get(other, 0))

    def _box(
        self, level: int, place: Place, rows: Array, quarter: Place, below: Mapping[Place, Array]
    ) -> Array | None:
        """A box round a quarter of a patch, and round all that may take its place."""
        (east, north), half = quarter, self._detail.side // 2
        if not self._is_on_land(level - 1, child := (2 * place[0] + east, 2 * place[1] + north)):
            return None
        points = rows[north * half :, east * half :][: half + 1, : half + 1, POSITION]
        box = _round_all([points.reshape(-1, 3), *([below[child]] if child in below else [])])
        # To 1/16 m, which is short in JSON and leaves room for rounding.
        return np.array([np.floor(box[0] * 16 - 0.1), np.ceil(box[1] * 16 + 0.1)]) / 16

    def _sampled(self, level: int, places: list[Place]) -> Iterator[tuple[Place, Array]]:
        side, source = self._detail.side, self._source
        grid, count = (
            np.array([*product(range(side + 1), repeat=2)])[:, ::-1],
            _VERTICES_AT_ONCE // side**2,
        )
        for start in range(0, len(places), count):
            some = places[start : start + count]
            points = self._lines(level, side * np.array(some)[:, None] + grid).clip(*source.ends)
            rows = source.rows_at(points.reshape(-1, 2))
            yield from zip(some, rows.reshape(len(some), side + 1, side + 1, -1), strict=True)

    def _step(self, level: int) -> float:
        return self._source.step * 2.0**level

    def _lines(self, level: int, numbers: Array) -> Array:
        """In metres. They go by the finest steps, so that each level has the very same ones."""
        finest = numbers * 2.0**level - self._detail.side * 2 ** (self.top - 1)
        return self._source.centre + finest * self._source.step

    def _bounds(self, level: int, place: Place) -> Array:
        return self._lines(level, self._detail.side * np.array([place, np.add(place, 1)]))

    def _is_on_land(self, level: int, place: Place) -> bool:
        (low, high), (first, last) = self._bounds(level, place), self._source.ends
        return bool(low.max() < last - 1e-6 and high.min() > first + 1e-6)


def _round_all(points: list[Array]) -> Array:
    every = np.vstack(points).astype(float)
    return np.array([every.min(axis=0), every.max(axis=0)])
