"""Which node of a grid each node drains to, and sums along those links.

Nodes are numbered as in a flattened map. A node at which water stops is its own receiver.
The sums double their stride each round (Jain 2024), so a river of 1000 nodes takes ten rounds.
"""

import heapq
from collections.abc import Iterator

import numpy as np

from ..geometry.maths import Array

_NEIGHBOURS = ((0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1))


def steepest_receivers(heights: Array, outlets: Array, favour: Array | None = None) -> Array:
    """Each node's steepest neighbour downhill. Water stops in pits, at outlets and at the edge.

    `favour` has eight maps that weigh the neighbours, so that gullies need not follow the grid.
    """
    rows, columns = heights.shape
    inner = heights[1:-1, 1:-1]
    steepest, steps = np.zeros_like(inner), np.zeros(heights.shape, np.intp)
    for index, (north, east) in enumerate(_NEIGHBOURS):
        fall = inner - heights[1 + north : rows - 1 + north, 1 + east : columns - 1 + east]
        fall *= (north**2 + east**2) ** -0.5
        if favour is not None:
            fall *= favour[index, 1:-1, 1:-1]
        np.copyto(steps[1:-1, 1:-1], north * columns + east, where=fall > steepest)
        np.maximum(steepest, fall, out=steepest)
    steps[outlets] = 0
    return np.arange(heights.size, dtype=np.intp) + steps.ravel()


def step_lengths(receivers: Array, columns: int) -> Array:
    """The distance to each node's receiver, in cells. Where water stops it is 1."""
    steps = np.abs(receivers - np.arange(len(receivers)))
    return np.where((steps == columns - 1) | (steps == columns + 1), 2**0.5, 1.0)


def strides(receivers: Array) -> Iterator[Array]:
    """The nodes 1, 2, 4 and so on steps downstream, until all have reached their ends."""
    while True:
        yield receivers
        further = receivers[receivers]
        if np.array_equal(further, receivers):
            return
        receivers = further


def ends_of(receivers: Array) -> Array:
    """The node at which each node's water stops."""
    *_, ends = strides(receivers)
    return ends


def upstream_sums(receivers: Array, values: Array) -> Array:
    """Each node's value plus those of all that drain through it."""
    count = len(receivers)
    # One more node takes what leaves the ends, so that nothing is counted twice.
    onward = np.append(np.where(receivers == np.arange(count), count, receivers), count)
    sums = np.append(values, 0.0)
    for below in strides(onward):
        sums += np.bincount(below, sums, count + 1)
    return sums[:-1]


def downstream_solution(receivers: Array, own: Array, share: Array) -> Array:
    """The values for which each is `own` plus `share` of its receiver's. An end's is `own`."""
    share = np.where(receivers == np.arange(len(receivers)), 0, share)
    for below in strides(receivers):
        own, share = own + share * own[below], share * share[below]
    return own + share * own[receivers]


def through_hollows(heights: Array, receivers: Array, outlets: Array) -> tuple[Array, Array]:
    """Receivers by which every node reaches an outlet or the edge, and the map of filled heights.

    Each pit's basin is flooded from outside, lowest pass first (Barnes 2014).
    The way from a pass down to its pit is then reversed (Cordonnier 2019).
    """
    is_open = np.pad(outlets[1:-1, 1:-1], 1, constant_values=True).ravel()
    is_pit = (receivers == np.arange(heights.size)) & ~is_open
    if not is_pit.any():
        return receivers, heights
    basins = (np.cumsum(is_pit, dtype=np.int64) * is_pit)[ends_of(receivers)]
    levels, nodes, onward = _flood(*_passes(heights, basins), basins)
    rerouted = receivers.copy()
    while len(nodes):
        rerouted[nodes] = onward
        onward = nodes[~is_pit[nodes]]
        nodes = receivers[onward]
    return rerouted, np.maximum(heights, levels[basins].reshape(heights.shape))


def _passes(heights: Array, basins: Array) -> tuple[Array, Array, Array]:
    """The two nodes and the height of the lowest pass between each pair of basins that touch."""
    (rows, columns), labels = heights.shape, basins.reshape(heights.shape)
    nodes, firsts, seconds = np.arange(heights.size).reshape(heights.shape), [], []
    for north, east in _NEIGHBOURS[:4]:
        here = np.s_[: rows - north, max(-east, 0) : columns - max(east, 0)]
        there = np.s_[north:, max(east, 0) : columns - max(-east, 0)]
        firsts.append(nodes[here][labels[here] != labels[there]])
        seconds.append(firsts[-1] + north * columns + east)
    first, second = np.concatenate(firsts), np.concatenate(seconds)
    tops = np.maximum(heights.take(first), heights.take(second))
    low, high = np.sort([basins[first], basins[second]], axis=0)
    order = np.argsort(tops, kind="stable")
    lowest = order[np.unique((low * heights.size + high)[order], return_index=True)[1]]
    return first[lowest], second[lowest], tops[lowest]


def _flood(first: Array, second: Array, tops: Array, basins: Array) -> tuple[Array, Array, Array]:
    """Each basin's level, and the nodes from and to which it spills. Basin 0 is outside."""
    inside, outside = np.r_[first, second], np.r_[second, first]
    order = np.argsort(basins[outside], kind="stable")
    inside, outside, count = inside[order], outside[order], int(basins.max()) + 1
    starts = np.searchsorted(basins[outside], np.arange(count + 1)).tolist()
    behind, heights = basins[inside].tolist(), np.r_[tops, tops][order].tolist()
    levels, spills, waiting = [np.inf] * count, [], [(-np.inf, -1, 0, -np.inf)]
    while waiting:
        _, way, basin, level = heapq.heappop(waiting)
        if levels[basin] < np.inf:
            continue
        levels[basin] = level
        spills.append(way)
        for each in range(starts[basin], starts[basin + 1]):
            if levels[behind[each]] == np.inf:
                top = heights[each]
                heapq.heappush(waiting, (top, each, behind[each], max(top, level)))
    return np.array(levels), inside[spills[1:]], outside[spills[1:]]
