"""Which plants a view shows, at which level of detail, and in which order. No OpenGL."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .arena import Arena
from .camera import NO_BOXES, View
from .cells import Cells
from .maths import Array, lengths, run_starts

# Each scatter's tables lie this many metres apart on one axis, so that one lookup serves them all.
APART = 1e6
# A level gives way to the next over this share of its distance, to either side.
CROWD_BLEND, SINGLE_BLEND = 0.25, 0.06
# The steps of a cross-fade, as in glsl/tables.glsl.
FADE_STEPS = 255
# What is near hides what is far, which then costs no shading. So crowns are drawn in bands that
# end at these distances, and a near crown's cards from whichever of these sides faces the eye.
BANDS = np.array([4, 9, 16, 26, 40])
SIDES = np.array([(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0), (0, 0, 1)])
TOP = len(SIDES) - 1
# A large land's far plants widen beyond their boxes, so the view is taken to be this much wider.
SLACK = 1.04


@dataclass(frozen=True)
class Scatter:
    """One scatter as the planner sees it. Its cells follow one another from the row `first`.

    A crowd has `zones` and many plants in a cell. They change level one after another.
    Other scatters have a cell for each plant, which cross-fades between two levels.
    """

    first: int
    cells: Cells
    zones: Sequence[Sequence[float]] | None
    # By level: the distance where it starts, and how many rows its mesh draws at once.
    starts: Sequence[float]
    copies: Sequence[int]
    # Of crowns alone: each one's 3×3 matrix.
    axes: Array | None = None
    # The distance by which its plants have shrunk away.
    until: float = np.inf


@dataclass(frozen=True)
class Detail:
    """How a pass chooses detail.

    Distances are multiplied by `scale`, and levels are chosen as if `coarser` times as far and
    `setback` metres further off.
    """

    culling: bool = True
    scale: float = 1
    setback: float = 0
    # Whether crowns are drawn by band and side, which takes more draw calls. If not, from the top.
    ordered: bool = True
    coarser: float = 1


@dataclass(frozen=True)
class Plan:
    """What one pass draws of the scatters.

    `runs` has rows of first row, count and a cross-fade's two ends. `batches` has rows of level,
    side, first run and count. Levels are numbered through all scatters in turn.
    """

    runs: Array
    batches: Array


class Planner:
    """It starts with the scatters' own cells. Those of a large land come and go.

    It has `room` for so many more before it must grow.
    """

    def __init__(self, scatters: Sequence[Scatter], room: int = 0) -> None:
        self._copies = _joined([scatter.copies for scatter in scatters])
        self._shares = _side_by_side([scatter.zones or [(0, 1)] for scatter in scatters])
        self._levels = _side_by_side(_level_ramps(scatters))
        self._arena, self._boxes = Arena(), NO_BOXES
        self._firsts, self._counts = np.empty(0, int), np.empty(0, int)
        self._offsets, self._untils, self._axes = (
            np.empty(0),
            np.empty(0),
            np.empty((0, 3, 3), "f4"),
        )
        self._single, self._crown = np.empty(0, bool), np.empty(0, bool)
        # It rises whenever the cells change.
        self.revision, self._has_tiers = 0, False
        self._make_room(room + sum(len(scatter.cells.counts) for scatter in scatters))
        for number, scatter in enumerate(scatters):
            self.add(number, scatter)

    def add(self, number: int, more: Scatter) -> slice:
        """Add cells to a scatter. Returns what `remove` takes."""
        run = self._arena.claim(len(more.cells.counts))
        if run.stop > len(self._counts):
            self._make_room(run.stop * 3 // 2)
        self._counts[run], self._boxes[:, run] = more.cells
        self._firsts[run] = more.first + run_starts(more.cells.counts)
        self._offsets[run], self._untils[run] = number * APART, more.until
        self._single[run], self._crown[run] = not more.zones, more.axes is not None
        if more.axes is not None:
            self._axes[run] = more.axes
        self._has_tiers |= more.until < np.inf and not more.zones
        self.revision += 1
        return run

    def remove(self, run: slice) -> None:
        self._untils[run] = -1
        self._arena.free(run)
        self.revision += 1

    def _make_room(self, cells: int) -> None:
        def longer(column: Array) -> Array:
            # Zeros take no memory until they are written to.
            made = np.zeros((cells, *column.shape[1:]), column.dtype)
            made[: len(column)] = column
            return made

        self._boxes = np.pad(self._boxes, ((0, 0), (0, cells - len(self._counts))))
        self._firsts, self._counts = longer(self._firsts), longer(self._counts)
        self._offsets, self._untils = longer(self._offsets), longer(self._untils)
        self._single, self._crown = longer(self._single), longer(self._crown)
        self._axes = longer(self._axes)

    def plan(self, view: View, viewer: Array, detail: Detail) -> Plan:
        end, view = self._arena.end, view.widened(SLACK) if self._has_tiers else view
        seen = view.sees(self._boxes[:, :end]).nonzero()[0] if detail.culling else np.arange(end)
        boxes = self._boxes.take(seen, axis=1)
        away = lengths(np.maximum(np.abs(boxes[:3] - viewer[:, None]) - boxes[4:7], 0).T)
        is_in_range = away * detail.scale < self._untils[seen]
        seen, away = seen[is_in_range], away[is_in_range]
        along = self._offsets[seen] + away * detail.scale
        shown = np.ceil(self._counts[seen] * np.interp(along, *self._shares))
        further = away * detail.scale * (detail.coarser - 1) + detail.setback
        level, coarser = np.divmod(np.interp(along + further, *self._levels), 1)
        band, side = (
            self._order(seen, away, view.eye) if detail.ordered else (0, TOP * self._crown[seen])
        )
        batch = (band * len(self._copies) + level) * len(SIDES) + side

        # Each cell is two pieces: one at its level, and one that has gone on to the next.
        single, first = self._single[seen], self._firsts[seen]
        fade = np.rint(coarser * FADE_STEPS) * single
        gone = np.rint(shown * coarser) * ~single
        full = np.full(len(fade), FADE_STEPS)
        pieces = np.array(
            [
                [first + gone, first],
                [(shown - gone) * (fade < full), gone + (fade > 0)],
                [fade, 0 * fade],
                [full, np.where(single, fade, full)],
                [batch, batch + len(SIDES)],
                [away, away],
            ]
        ).reshape(6, -1)
        drawn = pieces[1].nonzero()[0]
        order = drawn[(pieces[4] * APART + pieces[5])[drawn].argsort(kind="stable")]
        return self._cut(pieces[:5].take(order, axis=1).astype(int))

    def _order(self, seen: Array, away: Array, eye: Array) -> tuple[Array, Array]:
        """Each cell's band and side. Crowds come first, and trunks last."""
        crown, band = self._crown[seen], np.searchsorted(BANDS, away)
        near, side = crown & (band < len(BANDS)), np.zeros(len(seen))
        cells = seen[near]
        local = (eye - self._boxes[:3, cells].T)[:, None] @ self._axes[cells]
        side[near] = (local[:, 0] @ SIDES.T).argmax(axis=1)
        return np.where(crown, band, self._single[seen] * (len(BANDS) + 1)), side

    def _cut(self, pieces: Array) -> Plan:
        """Cut pieces into runs that are no longer than their level's mesh can draw."""
        levels = max(len(self._copies), 1)
        level, side = np.divmod(pieces[4] % (levels * len(SIDES)), len(SIDES))
        copies = self._copies[level]
        needed = -(-pieces[1] // copies)
        ends = needed.cumsum()
        starts = ends - needed
        # Each run starts `copies` rows after the one before it in its piece.
        moved = pieces[:4].copy()
        moved[0] -= starts * copies
        moved[1] += starts * copies
        cut, step = moved.T.astype("i4").repeat(needed, axis=0), copies.repeat(needed)
        skipped = np.arange(len(cut)) * step
        cut[:, 0] += skipped
        cut[:, 1] = np.minimum(cut[:, 1] - skipped, step)
        is_new = np.ones(len(level) + 1, bool)
        is_new[1:-1] = pieces[4, 1:] != pieces[4, :-1]
        new, last = is_new[:-1], is_new[1:]
        batches = np.array([level[new], side[new], starts[new], ends[last] - starts[new]]).T
        return Plan(cut.view("u4"), batches)


def _joined(parts: Sequence[Sequence[int]]) -> Array:
    return np.concatenate([np.empty(0, int), *parts])


def _level_ramps(scatters: Sequence[Scatter]) -> list[Array]:
    """For each scatter, rows of distance and level. Between two levels, it is a fraction."""
    ramps, first = [], 0
    for scatter in scatters:
        blend = CROWD_BLEND if scatter.zones else SINGLE_BLEND
        edges = np.append(0, np.outer(scatter.starts[1:], (1 - blend, 1 + blend)))
        ramps.append(np.c_[np.maximum.accumulate(edges), first + np.arange(len(edges)) // 2])
        first += len(scatter.starts)
    return ramps


def _side_by_side(tables: Sequence[Sequence[Sequence[float]] | Array]) -> tuple[Array, Array]:
    """Tables of distance and value as one. Each keeps its last value until the next begins."""
    rows = [np.array([(-APART, 0)])]
    for number, table in enumerate(tables):
        padded = np.array([(0, table[0][1]), *table, (APART - 1, table[-1][1])])
        rows.append(padded + (number * APART, 0))
    distances, values = np.concatenate(rows).T.copy()
    return distances, values
