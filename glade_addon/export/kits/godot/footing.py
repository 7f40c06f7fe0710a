"""The maps of materials and water, which the kit holds whole, and boxes that fill the water."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from ....geometry.maths import Array
from ...runtime import Runtime
from .axes import y_up
from .buffers import finest_heights

# Metres: how much the level may vary in one box, and how deep water is with no land under it.
_EVEN, _DEEP = 0.15, 2.0


def with_footing(runtime: Runtime) -> dict[str, Any]:
    """`squares` has the maps. `water_boxes` has a low corner and a size for each, with Y up."""
    squares, boxes = [], [np.empty((0, 6))]
    ground = runtime.index["ground"]
    heights = ground and finest_heights(ground, runtime)
    for piece in runtime.cells.pieces("footing"):
        side, water = piece["samples"], None
        if piece["water_table"]:
            water = runtime.blocks.numbers(piece["water_table"], "<f4")
            levels = np.where(water[:, 0], water[:, 1], np.nan).reshape(side, side)
            spacing, low = piece["size"] / side, np.array(piece["low"])
            land = levels - _DEEP
            if ground:
                places = low + (np.arange(side)[:, None] + 0.5) * spacing
                shares = (places - ground["low"][:2]) / np.subtract(ground["high"], ground["low"])[
                    :2
                ]
                x, y = np.rint(shares.clip(0, 1) * (len(heights) - 1)).astype(int).T
                land = heights[np.ix_(y, x)]
            boxes += _boxes(levels, land, low, spacing)
        squares.append(
            {
                **{key: piece[key] for key in ("low", "size", "samples")},
                "materials": runtime.blocks.numbers(piece["material_table"], "u1").tobytes(),
                "water": None if water is None else water.tobytes(),
            }
        )
    return {"squares": squares, "water_boxes": np.vstack(boxes).astype("<f4").tobytes()}


def _boxes(levels: Array, land: Array, low: Array, spacing: float) -> Iterator[Array]:
    """A box may reach into the banks, but not over dry land that is lower than its top."""
    side, is_wet = len(levels), levels > land
    if not is_wet.any():
        return
    top, is_even = float(levels[is_wet].mean()), np.ptp(levels[is_wet]) <= _EVEN
    if side > 2 and not (is_even and (land[~is_wet] > top - _EVEN).all()):
        half = side // 2
        for y, x in product((0, half), repeat=2):
            part = np.s_[y : y + half, x : x + half]
            yield from _boxes(levels[part], land[part], low + spacing * np.array([x, y]), spacing)
        return
    y, x = np.nonzero(is_wet)
    ends = low + spacing * np.array([(x.min(), y.min()), (x.max() + 1, y.max() + 1)])
    corners = y_up(np.c_[ends, (land[is_wet].min() - 0.3, top)])
    yield np.r_[corners.min(axis=0), np.ptp(corners, axis=0)]
