"""Where water runs and stands on a square, even grid of heights, indexed [y, x]."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..geometry.maths import Array
from .flow import ends_of, steepest_receivers, through_hollows, upstream_sums

# A river's width grows as this power of the area that it drains.
WIDTH_POWER = 0.35


@dataclass(frozen=True)
class Lake:
    """A hollow, filled until it spills."""

    level: float
    # A map of the nodes under its water.
    under: Array
    # In m², and in metres.
    area: float
    depth: float
    # The node on its rim over which it spills.
    spill: int


@dataclass(frozen=True)
class River:
    """A line of nodes that runs downstream. Its last node is in whatever it ends at."""

    nodes: Array
    points: Array
    # The m² that drain through each node.
    areas: Array
    end: Literal["edge", "sea", "lake", "river"]

    def widths(self, widest: float) -> Array:
        """The width at each node, if it is `widest` just before its end."""
        most = self.areas[-2]
        return widest * (np.minimum(self.areas, most) / most) ** WIDTH_POWER


@dataclass(frozen=True)
class Drainage:
    """Nodes are numbered as in a flattened map, and `points` gives their places."""

    axis: Array
    heights: Array
    # A map of the heights with each hollow filled to its rim.
    filled: Array
    # A map of where the sea is.
    sea: Array
    # For each node, the next one downstream. All lead to the sea or the edge, and stop there.
    receivers: Array

    @cached_property
    def areas(self) -> Array:
        """A map of the m² that drain through each node."""
        cells = np.full(self.heights.size, self.spacing**2)
        return upstream_sums(self.receivers, cells).reshape(self.heights.shape)

    @property
    def spacing(self) -> float:
        return float(self.axis[1] - self.axis[0])

    def points(self, nodes: Array) -> Array:
        rows, columns = np.divmod(nodes, len(self.axis))
        return np.stack([self.axis[columns], self.axis[rows]], axis=-1)

    def node_at(self, point: Array) -> int:
        column, row = (int(np.abs(self.axis - each).argmin()) for each in point[:2])
        return row * len(self.axis) + column

    def downstream(self, node: int) -> Array:
        """The nodes from this one to the sea or the edge."""
        nodes = [node]
        while (node := int(self.receivers[node])) != nodes[-1]:
            nodes.append(node)
        return np.array(nodes)

    def lakes(self, least_area: float = 0.0, least_depth: float = 0.0) -> list[Lake]:
        """The hollows that are at least this wide in m², and this deep. The largest comes first."""
        depths, nodes = (self.filled - self.heights).ravel(), np.arange(self.heights.size)
        levels, is_wet = self.filled.ravel(), depths > 0
        # All of a lake drains over one node of its rim, which names it.
        spills = ends_of(np.where(is_wet, self.receivers, nodes))
        areas = np.bincount(spills[is_wet], minlength=len(nodes)) * self.spacing**2
        deepest = np.zeros(len(nodes))
        np.maximum.at(deepest, spills[is_wet], depths[is_wet])
        chosen = np.flatnonzero((areas > 0) & (areas >= least_area) & (deepest >= least_depth))
        return [
            Lake(
                float(levels[spill]),
                (is_wet & (spills == spill)).reshape(self.heights.shape),
                float(areas[spill]),
                float(deepest[spill]),
                int(spill),
            )
            for spill in chosen[np.argsort(-areas[chosen], kind="stable")]
        ]

    def rivers(self, least_area: float, lakes: Sequence[Lake] = ()) -> list[River]:
        """The lines along which at least this many m² drain. The largest comes first.

        A river keeps to its larger branch, and the smaller one ends in it. It stops at each of
        `lakes`, and another begins in the lake. It runs on through any other hollow.
        """
        areas, nodes = self.areas.ravel(), np.arange(self.heights.size)
        in_lake = np.zeros(len(nodes), bool)
        for lake in lakes:
            in_lake |= lake.under.ravel()
        is_within = in_lake & in_lake[self.receivers]
        flowing = nodes[(areas >= least_area) & (self.receivers != nodes) & ~is_within]
        flowing = flowing[np.argsort(-areas[flowing], kind="stable")]
        larger: dict[int, int] = {}
        mouths = []
        for node, below in zip(flowing.tolist(), self.receivers[flowing].tolist(), strict=True):
            if below in larger or in_lake[below] or self.receivers[below] == below:
                mouths.append(node)
            else:
                larger[below] = node
        rivers = []
        for mouth in mouths:
            line = [last := int(self.receivers[mouth]), mouth]
            while line[-1] in larger:
                line.append(larger[line[-1]])
            way = np.array(line[::-1])
            rivers.append(River(way, self.points(way), areas[way], self._end(last, in_lake)))
        return rivers

    def _end(self, node: int, in_lake: Array) -> Literal["edge", "sea", "lake", "river"]:
        if in_lake[node]:
            return "lake"
        if self.sea.flat[node]:
            return "sea"
        return "edge" if self.receivers[node] == node else "river"


def drain(heights: Array, axis: Array, sea: Array | None = None) -> Drainage:
    """The drainage of a land. Water leaves it at the edge, and where the map `sea` is true."""
    heights = heights.astype(float)
    sea = np.zeros(heights.shape, bool) if sea is None else sea
    receivers, filled = through_hollows(heights, steepest_receivers(heights, sea), sea)
    return Drainage(axis, heights, filled, sea, receivers)
