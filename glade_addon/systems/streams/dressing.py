"""The stones and reeds of a stream. Each is a row of x, y, z, size and a random number."""

from collections.abc import Sequence

import numpy as np

from ...geometry.maths import Array, lifted, smoothstep
from ...place.cells import hashed, shares
from ...place.footprints import Footprint
from ...place.ground import Ground
from ...place.kinds import PATH, STRUCTURE, WATER
from .falls import Fall
from .levels import pool_length
from .runs import Run, current_of

# On each metre, at the usual share.
_STONE_GROUPS, _STONES_IN_WATER, _REED_CLUMPS = 0.34, 0.16, 0.24
_REEDS_IN_CLUMP = 18


class Dresser:
    """Places things by how far along the stream they are, so that an edit moves none upstream."""

    def __init__(self, stream: Footprint, ground: Ground, key: int) -> None:
        self._stream, self._ground, self._key = stream, ground, key
        self._runs = current_of(stream).runs

    def stones(self) -> Array:
        """Groups on the banks, a few in the current, and a heap at an end in open land."""
        found, share = [], self._stream.settings.stones
        for run in self._runs:
            along, draws = self._spots(run, 1, _STONE_GROUPS * share, 3)
            member = np.arange(len(along)) % 3
            sizes = self._scale(run) * (0.2 + 0.3 * draws[1] ** 2) * 0.62**member
            along = along + 0.45 * self._scale(run) * np.array([0, 1, -0.8])[member]
            sides = np.sign(draws[0] - 0.5)
            rows = self._rows(run, along, sides, 0.35 * draws[3] - 0.2, sizes, draws[2])
            # Where it crosses itself there is no bank.
            found.append(rows[self._stream.shape.distance(rows[:, :2]) > -0.27])
            along, draws = self._spots(run, 2, _STONES_IN_WATER * share * min(run.halves.mean(), 2))
            sizes = self._scale(run) * (0.16 + 0.2 * draws[1])
            found.append(self._rows(run, along, 1.4 * draws[0] - 0.7, 0, sizes, draws[2]))
            found += [self._heap(run, end) for end in (0, -1) if share and self._is_open(run, end)]
        return self._clear(np.vstack(found), (PATH, STRUCTURE))

    def in_rapids(self, run: Run, first: int, last: int) -> Array:
        along, draws = self._spots(run, 3, 0.5 + 0.6 * min(run.halves[first], 4))
        sizes = self._scale(run) * (0.2 + 0.28 * draws[1])
        rows = self._rows(run, along, 2.2 * draws[0] - 1.1, 0, sizes, draws[2])
        middle = run.along[[(first + last) // 2]]
        always = self._rows(run, middle, np.array([0.3]), 0, 0.3 * self._scale(run), middle % 1)
        rows = rows[(along > run.along[first]) & (along < run.along[last])]
        return np.vstack([always, self._clear(rows, (PATH,))])

    def round_fall(self, fall: Fall) -> Array:
        """Boulders on a fall's lip, and round its pool."""
        run, size = fall.run, fall.rock_size
        lip = np.full(len(fall.partings), run.along[fall.lip])
        parting = self._rows(run, lip, fall.partings, 0, 0.45, fall.partings % 1)
        draws = self._draws(5, np.arange(8))
        along = run.along[fall.foot] + pool_length(fall.half) * (0.2 + draws[0])
        sizes = size * (0.35 + 0.5 * draws[1])
        rim = self._rows(run, along, np.resize([-1, 1], 8), 0.1, sizes, draws[2])
        return np.vstack([parting, self._clear(rim, (PATH,))])

    def reeds(self) -> Array:
        """Clumps in the shallows, where the water is slow, and more where it sinks away."""
        found, share = [], self._stream.settings.reeds
        for run in self._runs:
            along, draws = self._spots(run, 6, _REED_CLUMPS * share, _REEDS_IN_CLUMP)
            along, sides = along + 1.1 * (draws[1] - 0.5), np.sign(draws[0] - 0.5)
            sizes = 0.65 + 0.4 * smoothstep(0.5, 0, np.abs(draws[1] - 0.5))
            rows = self._rows(run, along, sides, 0.45 * draws[3] - 0.25, sizes, draws[2])
            found.append(rows[np.interp(along, run.along, run.haste) < 2.1])
            if share and self._is_open(run, -1):
                draws = self._draws(7, np.arange(int(30 * share * min(run.halves[-1] + 0.3, 3))))
                points = self._round_end(run, -1, draws[0], 0.25 - 0.6 * draws[1])
                found.append(np.c_[points, 0 * draws[0], 0.7 + 0.4 * draws[3], draws[2]])
        rows = self._clear(np.vstack(found), (PATH, STRUCTURE), 0.3)
        rows[:, :3] = self._ground.seat(rows[:, :2]) - (0, 0, 0.03)
        return rows[self._ground.distance(WATER, rows[:, :2]) > -0.5]

    def _heap(self, run: Run, end: int) -> Array:
        """The rocks from under which a spring wells, or among which the water sinks."""
        draws = self._draws(8 - end, np.arange(7))
        turn = (np.arange(7) + 0.5 * draws[0]) / 6.5
        sizes = (0.3 + 0.4 * np.sin(np.pi * turn) * draws[1] ** 0.3) * self._scale(run)
        sizes *= 0.6 if end else 1.15
        points = self._round_end(run, end, turn, 0.3 * sizes)
        return np.c_[lifted(points, run.levels[end] + 0.25 * sizes), sizes, draws[2]]

    def _round_end(self, run: Run, end: int, turn: Array, beyond: Array) -> Array:
        """Points on the half circle that closes an end, a `turn` of 0 to 1 round it."""
        outward = run.headings[end] * (1 if end else -1)
        ways = np.outer(np.cos(np.pi * turn), run.lefts[end]) + np.outer(
            np.sin(np.pi * turn), outward
        )
        return run.centres[end] + ways * (run.halves[end] + beyond)[:, None]

    def _is_open(self, run: Run, end: int) -> bool:
        """Whether there is dry land just past an end."""
        past = self._round_end(run, end, np.array([0.5]), np.array([0.4]))
        centre, waters = run.centres[[end]], self._ground.neighbours(self._stream)
        is_joined = any(w.kind == "stream" and w.shape.distance(centre)[0] < 0.5 for w in waters)
        return not is_joined and bool(self._ground.distance(WATER, past)[0] > 0.2)

    def _scale(self, run: Run) -> float:
        return float(np.clip(run.halves.mean(), 0.3, 3) ** 0.4)

    def _draws(self, use: int, numbers: Array) -> Array:
        return shares(hashed(self._key, use, numbers, np.arange(4)[:, None]))

    def _spots(self, run: Run, use: int, density: float, members: int = 1) -> tuple[Array, Array]:
        """Metres along for groups of things, and draws. A group shares its first draw."""
        groups = np.arange(int(run.along[-1] * density + 0.5)).repeat(members)
        shared, own = self._draws(use, groups), self._draws(use + 16, np.arange(len(groups)))
        return (groups + shared[1]) / max(density, 1e-9), np.vstack([shared[:1], own[1:]])

    def _rows(
        self,
        run: Run,
        along: Array,
        sides: Array,
        beyond: Array | float,
        sizes: Array | float,
        draw: Array,
    ) -> Array:
        """Things at the water's level, a share of the way to the left bank and `beyond` that."""
        columns = np.c_[run.rows, run.lefts, run.levels].T
        x, y, half, left_x, left_y, level = (np.interp(along, run.along, c) for c in columns)
        aside = sides * (half + beyond)
        return np.c_[x + left_x * aside, y + left_y * aside, level, sizes + 0 * level, draw]

    def _clear(self, rows: Array, masks: Sequence[str], size: float | None = None) -> Array:
        """The rows that keep off these masks and out of other waters."""
        flat, margin = rows[:, :2], 0.5 + (rows[:, 3] if size is None else size)
        is_clear = np.all([self._ground.distance(name, flat) > margin for name in masks], axis=0)
        for other in self._ground.neighbours(self._stream):
            if other.kind in ("stream", "pond"):
                is_clear &= other.shape.distance(flat) > 0
        return rows[is_clear]
