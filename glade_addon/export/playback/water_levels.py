"""The levels at which water lies. A renderer draws one mirror image for each level."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from ...geometry.maths import Array
from ..sampling.islands import islands
from ..sampling.snapshot import Snapshot

# In metres. Sheets whose heights differ by no more than this share a mirror.
SAME_LEVEL = 0.05
# A sheet may have modelled waves of up to this height, and of this share of its width.
HIGHEST_WAVES, STEEPEST = 0.5, 0.25
# A narrower piece of a mesh is not worth a mirror image.
NARROWEST = 0.3
# A large sheet is cut into tiles, so that a renderer can tell how near it is and whether it shows.
TILE_WIDTH, MOST_TILES_ACROSS = 16.0, 8


class Box(TypedDict):
    low: Array
    high: Array


class Level(Box):
    height: float
    tiles: list[Box]


def water_levels(snapshot: Snapshot) -> list[Level]:
    """The index's `mirrors`, from the lowest up."""
    groups: list[list[Array]] = []
    for sheet in sorted(_sheets(snapshot), key=_height):
        if not groups or _height(sheet) - _height(groups[-1][0]) > SAME_LEVEL:
            groups.append([])
        groups[-1].append(sheet)
    return [
        {
            "height": _height(max(sheets, key=lambda sheet: _size(sheet)[:2].prod())),
            **_box(np.concatenate(sheets)),
            "tiles": [tile for sheet in sheets for tile in _tiles(sheet)],
        }
        for sheets in groups
    ]


def _sheets(snapshot: Snapshot) -> Iterator[Array]:
    """Each level surface that mirrors, indexed [triangle, corner, axis] in glade space."""
    for placed in snapshot.inventory.placed:
        for surface in placed.model.surfaces:
            if snapshot.shading.shaded(surface.material)[0].mirror.number == 0:
                continue
            for copy in placed.apart():
                whole = copy.in_glade(surface.positions)[surface.triangles]
                # One mesh may hold several ponds, as after Join.
                pieces = _grouped(whole, islands(surface))
                sheets = [piece for piece in pieces if _is_level(piece)]
                yield from sheets or [whole] * _is_level(whole)


def _is_level(triangles: Array) -> bool:
    size = _size(triangles)
    width = size[:2].max()
    return bool(width >= NARROWEST and size[2] <= min(HIGHEST_WAVES, STEEPEST * width))


def _tiles(sheet: Array) -> list[Box]:
    width = max(TILE_WIDTH, _size(sheet).max() / MOST_TILES_ACROSS)
    cells = (sheet.mean(axis=1) - _box(sheet)["low"])[:, :2] // width
    return [_box(tile) for tile in _grouped(sheet, cells @ (1, MOST_TILES_ACROSS + 1))]


def _grouped(triangles: Array, labels: Array) -> list[Array]:
    order = np.argsort(labels, kind="stable")
    return np.split(triangles[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _box(triangles: Array) -> Box:
    return {"low": triangles.min(axis=(0, 1)), "high": triangles.max(axis=(0, 1))}


def _size(triangles: Array) -> Array:
    return np.ptp(triangles, axis=(0, 1))


def _height(triangles: Array) -> float:
    return float(triangles[..., 2].mean())
