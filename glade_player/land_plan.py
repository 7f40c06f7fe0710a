"""Which quarters of the land's patches a view draws. No OpenGL."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .camera import View, packed_boxes
from .folder import Entry
from .maths import Array, lengths

QUARTERS = ((0, 0), (1, 0), (0, 1), (1, 1))


class _Quarters(NamedTuple):
    """A row for each quarter that can be reached from the root, after one for the root itself."""

    lows: Array
    highs: Array
    boxes: Array
    # The range of the patch that takes its place, or 0.
    ranges: Array
    # The row of the quarter whose place its own patch takes.
    parents: Array
    # Its layer, the cells before it along x and y, and 1, since no patch is ever late here.
    instances: Array


class LandPlan:
    def __init__(self, entry: Entry) -> None:
        self._top, self._half, self._sway = int(entry["top"]), entry["side"] // 2, entry["sway"]
        self._patches: dict[tuple[int, ...], tuple[int, float, list[Array | None]]] = {}
        self._quarters: _Quarters | None = None
        # It changes whenever a patch comes or goes.
        self.revision = 0

    def add(self, piece: Entry, layer: int) -> Callable[[], None]:
        """Take a patch in, and return what lets go of it."""
        key = tuple(int(piece[name]) for name in ("level", "column", "row"))
        boxes = [
            piece["boxes"][n] and np.array(piece["boxes"][n], float).reshape(6) for n in range(4)
        ]
        self._patches[key] = layer, float(piece["range"]), boxes
        self._changed()

        def release() -> None:
            self._patches.pop(key, None)
            self._changed()

        return release

    def drawn(self, viewer: Array, view: View | None = None) -> Array:
        """The quarters' instances, from near to far. They tile the land."""
        quarters = self._quarters = self._quarters or self._walked()
        away = lengths(viewer - viewer.clip(quarters.lows, quarters.highs))
        is_replaced = away < quarters.ranges
        is_drawn = is_replaced[quarters.parents] & ~is_replaced
        rows = np.flatnonzero(is_drawn & view.sees(quarters.boxes) if view else is_drawn)
        return quarters.instances[rows[away[rows].argsort(kind="stable")]]

    def _changed(self) -> None:
        self._quarters = None
        self.revision += 1

    def _walked(self) -> _Quarters:
        rows = [(*np.zeros(6), np.inf, 0, 0, 0, 0, 1)]
        waiting = [(root, 0)] if (root := (self._top, 0, 0)) in self._patches else []
        while waiting:
            (level, column, row), parent = waiting.pop()
            layer, _, boxes = self._patches[level, column, row]
            for box, (east, north) in zip(boxes, QUARTERS, strict=True):
                if box is not None:
                    finer = self._patches.get(
                        key := (level - 1, 2 * column + east, 2 * row + north)
                    )
                    waiting += [(key, len(rows))] if finer else []
                    before = east * self._half, north * self._half
                    rows.append(
                        (*box.tolist(), finer[1] if finer else 0, parent, layer, *before, 1)
                    )
        lows, highs, ranges, parents, instances = np.hsplit(np.array(rows), [3, 6, 7, 8])
        boxes, parents = packed_boxes(lows, highs, self._sway), parents.ravel().astype(int)
        return _Quarters(lows, highs, boxes, ranges.ravel(), parents, instances.astype("f4"))
