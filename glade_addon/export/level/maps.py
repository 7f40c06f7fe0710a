"""Maps of what is underfoot: the ground's material, and the water's level and flow."""

from collections.abc import Callable, Iterator
from itertools import product
from math import ceil

import numpy as np

from ....node_groups.translate.inputs import Attribute
from ...geometry.maths import Array
from ...geometry.raster import Raster
from ...rebuild import tags
from ..packing.blocks import Block, Blocks
from ..packing.cells import Cells
from ..sampling.inventory import Placed
from ..sampling.land import Land
from ..sampling.snapshot import Snapshot
from ..sampling.surfaces import Surface
from .footings import FOOTINGS, REACH, heights_at

WATER_MATERIALS = ("water", "stream", "sea")
# The samples along a piece, and about the most along the land.
SAMPLES, MOST_SAMPLES = 64, 2100
# Each lies over those before it.
_EARTH_ROLES = ("terrain", "ground_materials", "cliff_lip", "dirt")
_PAVINGS = {"flagstones": "stone", "boardwalk": "wood"}
# The weight at which the ground's shader shows a path.
_WORN = 0.46
# Water is kept this far under its banks, so that the shore is as fine as the land's heights.
_HIDDEN = 0.25
# Of a row of water: wet or dry, the level, and the flow east and north.
_WATER_STEPS = (1, 1 / 128, 1 / 16, 1 / 16)
# With no land, water is mapped up to this many metres from the origin.
_FURTHEST = 1000.0


def material_key(surface: Surface) -> str:
    """What Glade knows a surface's material by. The artist's own have none."""
    return str(surface.material.get(tags.KEY, "")) if surface.material else ""


def write_maps(
    snapshot: Snapshot, land: Land | None, blocks: Blocks, cells: Cells
) -> Callable[[Array], Array]:
    """Add a piece for each square that is not all dry grass. Return a test for dry points."""
    waters = [*_waters(snapshot)]
    if land:
        ends = np.array([land.low[:2], land.high[:2]])
    elif waters:
        points = np.vstack([placed.in_glade(each.positions)[:, :2] for placed, each in waters])
        ends = np.array([points.min(axis=0), points.max(axis=0)]).clip(-_FURTHEST, _FURTHEST)
    else:
        return lambda points: np.ones(len(points), bool)
    low, width = np.floor(ends[0]), float((ends[1] - np.floor(ends[0])).max())
    spacing = 0.5 if width <= 600 else float(ceil(width / MOST_SAMPLES))
    across = max(ceil(width / spacing / SAMPLES), 1)
    raster = Raster(low, spacing, across * SAMPLES)
    materials, (wet, water) = _materials(snapshot, raster), _water(waters, land, raster)
    # The turf's colours run on under water, but what one treads on there is mud.
    is_bed = water[:, 1] > heights_at(land, raster.places(wet))
    materials[wet[is_bed & (materials[wet] == 0)]] = FOOTINGS.index("dirt")
    # Each sample's row of `water`, or a last one for dry land.
    rows, water = np.full(len(materials), -1, np.int32), np.vstack([water, np.zeros(4)])
    rows[wet] = np.arange(len(wet))
    shape = across, SAMPLES, across, SAMPLES
    for row, column in product(range(across), repeat=2):
        own, own_rows = (each.reshape(shape)[row, :, column].ravel() for each in (materials, rows))
        if not (is_wet := own_rows.max() >= 0) and not own.any():
            continue
        corner, size = low + np.array([column, row]) * SAMPLES * spacing, SAMPLES * spacing
        piece = {
            "kind": "footing",
            "low": corner.tolist(),
            "size": size,
            "samples": SAMPLES,
            "material_table": blocks.table(Block.of(own[:, None].astype(np.int32), 1, 1, SAMPLES)),
            "water_table": None,
        }
        if is_wet:
            piece["water_table"] = blocks.table(Block.of(water[own_rows], _WATER_STEPS, 1, SAMPLES))
        # No wider than the land, or its last squares would open cells of their own.
        cells.add(piece, corner, np.minimum(corner + size, ends[1]), REACH)

    def is_dry(points: Array) -> Array:
        own = water[rows[raster.samples(points[:, :2])]]
        return (own[:, 0] == 0) | (own[:, 1] < points[:, 2])

    return is_dry


def _waters(snapshot: Snapshot) -> Iterator[tuple[Placed, Surface]]:
    for placed in snapshot.inventory.placed:
        for surface in placed.model.surfaces:
            if material_key(surface) in WATER_MATERIALS:
                yield from ((copy, surface) for copy in placed.apart())


def _materials(snapshot: Snapshot, raster: Raster) -> Array:
    """Each sample's place in FOOTINGS."""
    found = np.zeros(raster.side**2, np.uint8)
    for role in (*_EARTH_ROLES, *_PAVINGS):
        for placed in (each for each in snapshot.inventory.placed if each.role == role):
            for surface in placed.model.surfaces:
                _paint(found, raster, placed, surface)
    return found


def _paint(found: Array, raster: Raster, placed: Placed, surface: Surface) -> None:
    def weight(name: str) -> Array:
        return surface.read(Attribute(name, "value"))[:, 0]

    turf = np.full(len(surface.positions), 0.5)
    strongest = np.argmax([turf, *(weight(f"ground_{name}") for name in FOOTINGS[1:])], axis=0)
    path = weight("path")
    for samples, spots in raster.under(placed.in_glade(surface.positions), surface.triangles):
        if placed.role in _PAVINGS:
            found[samples] = FOOTINGS.index(_PAVINGS[placed.role])
            continue
        corners = surface.triangles[spots.triangles]
        nearest = corners[np.arange(len(corners)), spots.shares.argmax(axis=1)]
        is_worn = (path[corners] * spots.shares).sum(axis=1) > _WORN
        shown = np.where(is_worn, FOOTINGS.index("dirt"), strongest[nearest])
        is_changed = (shown > 0) | (placed.role == "cliff_lip")
        found[samples[is_changed]] = shown[is_changed]


def _water(
    waters: list[tuple[Placed, Surface]], land: Land | None, raster: Raster
) -> tuple[Array, Array]:
    """The samples that are wet, and a row for the highest water at each."""
    found, rows = [np.empty(0, np.int64)], [np.empty((0, 4))]
    for placed, surface in waters:
        points = placed.in_glade(surface.positions)
        flow = surface.read(Attribute("flow", "vector")) @ placed.matrix[:2, :3].T
        values = np.c_[np.ones(len(points)), points[:, 2], flow][surface.triangles]
        for samples, spots in raster.under(points, surface.triangles):
            found.append(samples)
            rows.append(spots.of(values))
    samples, water = np.concatenate(found), np.vstack(rows)
    order = np.argsort(-water[:, 1], kind="stable")
    samples, firsts = np.unique(samples[order], return_index=True)
    water = water[order[firsts]]
    is_buried = water[:, 1] < heights_at(land, raster.places(samples)) - _HIDDEN
    return samples[~is_buried], water[~is_buried]
