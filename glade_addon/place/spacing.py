"""Candidates of which no two are nearer than a spacing.

The sampler's candidates are tried in the order of their ranks, and each is kept unless a kept one
is too near. That happens before any rule is asked, so no rule and no feature can move a copy. A
kept one is then ranked anew, by the density that those before it make up.
"""

import numpy as np

from ..geometry.maths import Array
from ..geometry.neighbours import pairs_within
from .cells import SIDE
from .sampler import Sample, evenly

# Measured, for each square of the spacing: so many candidates tried, and so many of them kept.
_TRIED = (0, 0.1, 0.2, 0.3, 0.45, 0.7, 1, 1.5, 2.5, 4, 7, 12)
_KEPT = (0, 0.097, 0.181, 0.251, 0.325, 0.395, 0.44, 0.482, 0.524, 0.553, 0.583, 0.607)
# Spacings over which one candidate's fate can hang on another's, but for one in many thousands.
_SWAY = 4


def most_at(spacing: float) -> float:
    """The highest density that copies reach when they are spaced at random."""
    return _KEPT[-1] / spacing**2 if spacing > 1e-6 else np.inf


def tried_for(density: float, spacing: float) -> float:
    """The candidates on each m² that it takes to keep this density."""
    if spacing <= 1e-6:
        return density
    return float(np.interp(density * spacing**2, _KEPT, _TRIED)) / spacing**2


def spaced(key: int, cells: Array, most: float, spacing: float) -> Sample:
    """What `evenly` gives, but with no two nearer than `spacing`. It may reach past the cells."""
    tried = tried_for(most, spacing)
    pool = evenly(key, _widened(cells, int(np.ceil(_SWAY * spacing / SIDE))), tried)
    ranks, is_kept = pool.needs * tried * spacing**2, np.zeros(len(pool), bool)
    # By turns, since most late candidates fall to a kept one and need not meet each other.
    for turn in range(int(np.ceil(tried * spacing**2))):
        rows = np.flatnonzero((ranks >= turn) & (ranks < turn + 1))
        is_free = np.ones(len(rows), bool)
        for point, _, _ in pairs_within(pool.points[rows], pool.points[is_kept], spacing):
            is_free[point] = False
        rows = rows[is_free]
        is_kept[rows] = _winners(pool[rows], spacing)
    kept = pool[is_kept]
    needs = np.interp(ranks[is_kept], _TRIED, _KEPT) / (most * spacing**2)
    return Sample(kept.points, kept.ids, needs)


def _winners(pool: Sample, spacing: float) -> Array:
    """Which candidates would be kept, were they tried one by one."""
    turns = np.empty(len(pool), np.int64)
    turns[np.lexsort((pool.ids, pool.needs))] = np.arange(len(pool))
    pairs = [np.stack(found[:2]) for found in pairs_within(pool.points, pool.points, spacing)]
    rivals = np.hstack([np.empty((2, 0), np.int64), *pairs])
    earlier, later = rivals[:, turns[rivals[0]] < turns[rivals[1]]]
    is_kept = np.ones(len(pool), bool)
    while len(later):
        waits = np.zeros(len(pool), bool)
        waits[later] = True
        is_kept[later[~waits[earlier]]] = False
        is_open = is_kept[earlier] & is_kept[later]
        earlier, later = earlier[is_open], later[is_open]
    return is_kept


def _widened(cells: Array, steps: int) -> Array:
    """The cells, and all that are within so many steps of one."""
    if not len(cells):
        return cells
    low = cells.min(axis=0) - steps
    is_used = np.zeros(tuple(cells.max(axis=0) + steps + 1 - low), bool)
    is_used[tuple((cells - low).T)] = True
    for _ in "xy":
        sums = np.pad(is_used, ((steps + 1, steps), (0, 0))).cumsum(axis=0)
        is_used = (sums[2 * steps + 1 :] > sums[: -2 * steps - 1]).T
    return (np.argwhere(is_used) + low).astype(np.int32)
