"""The grass and flowers that a renderer grows: a pattern for each crop, and maps in cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...geometry.maths import Array
from ...place.relief import grid_points
from ...systems.sward.crops import DRAW_STEP, PLACE_STEP, Crop
from ...systems.sward.extent import CELL
from ...systems.sward.growing import Bed
from ...systems.sward.maps import COARSEST, STEPS
from ..packing.blocks import Block, Blocks
from ..packing.cells import Cells
from ..profiles import Zones
from ..sampling.patches import Patch
from ..sampling.snapshot import Snapshot
from ..sampling.sward import read_sown
from .meshes import Meshes
from .shaders import Drawing
from .sward_feed import SwardFeed
from .uniforms import Uniforms

# Metres that a tile's box is rounded to.
_BOX_STEP = 0.125
_COUNTED_AS = {"grass": "blades", "flowers": "flowers"}


class Swards:
    """`patches` are those of Blender's that a renderer grows for itself, without their rows."""

    def __init__(self, snapshot: Snapshot, blocks: Blocks, cells: Cells) -> None:
        self._snapshot, self._blocks, self._cells = snapshot, blocks, cells
        self._sown = sown = read_sown(snapshot)
        self.patches: list[Patch] = (
            [p for own in sown.patches.values() for p in own] if sown and not sown.infill else []
        )
        # By what they are counted as, and then by cell: a coarse map of the plants on each m².
        self._densities: dict[str, dict[tuple[int, int], Array]] = {}

    def others(self) -> list[Patch]:
        grown = {patch.owner for patch in self.patches}
        return [patch for patch in self._snapshot.inventory.patches if patch.owner not in grown]

    def counted(self, counts: dict[str, int]) -> dict[str, int]:
        """The counts, with the plants that Blender holds."""
        return {
            k: n + sum(len(p) for p in self.patches if p.counted_as == k) for k, n in counts.items()
        }

    def write(self, meshes: Meshes, uniforms: Uniforms) -> list[dict[str, Any]]:
        """Add the cells' maps, and return the index's `swards`."""
        if not (sown := self._sown):
            return []
        samples = [sown.patches[crop.name][0] for crop in sown.crops]
        sizes = [self._size(crop, patch) for crop, patch in zip(sown.crops, samples, strict=True)]
        reach = max(self._zones(crop)[-1][0] for crop in sown.crops)
        most = np.zeros(len(sown.crops), int)
        for beds in sown.beds():
            most = np.maximum(most, [bed.counts.max() for bed in beds])
            corner = beds[0].maps.corner
            self._cells.add(self._piece(beds, sizes), corner, corner + CELL, reach)
            if not sown.infill:
                self._note_densities(beds)
        listed = zip(sown.crops, samples, most.clip(1).tolist(), strict=True)
        return [self._entry(*each, meshes, uniforms) for each in listed]

    def densities(self, low: Array, high: Array, side: int) -> dict[str, Array]:
        """By what they are counted as, a square map over a box of the plants on each m²."""
        lines = [np.linspace(a, b, side) for a, b in zip(low[:2], high[:2], strict=True)]
        (columns, east), (rows, north) = (np.divmod(line, CELL) for line in lines)
        east, north = (np.rint(metres / COARSEST).astype(int) for metres in (east, north))
        found = {}
        for name, cells in self._densities.items():
            found[name] = whole = np.zeros((side, side), np.float32)
            for (column, row), values in cells.items():
                x, y = columns == column, rows == row
                whole[np.ix_(y, x)] = values[np.ix_(north[y], east[x])]
        return found

    def _zones(self, crop: Crop) -> Zones:
        reach = self._snapshot.profile.sward_reach
        return tuple((round(away * reach, 2), share) for away, share in crop.zones)

    def _size(self, crop: Crop, patch: Patch) -> float:
        """How far from its root a plant may reach in any wind, where the maps leave its size."""
        model = np.abs(np.vstack([s.positions for s in patch.model.surfaces])).max(axis=0)
        return float(model @ crop.largest)

    def _entry(
        self, crop: Crop, patch: Patch, count: int, meshes: Meshes, uniforms: Uniforms
    ) -> dict[str, Any]:
        snapshot, is_grass, zones = self._snapshot, crop.role == "grass", self._zones(crop)
        foliage = snapshot.profile.grass if is_grass else snapshot.profile.flowers
        lods = {at: snapshot.surfaces(patch.model, level) for level, at in foliage.lods.items()}
        drawing = Drawing(SwardFeed(patch, crop), zones, crop.widening)
        pattern = Block.of(crop.pattern(count), (PLACE_STEP, PLACE_STEP, DRAW_STEP, DRAW_STEP))
        return {
            "name": "Grass" if is_grass else patch.model.name,
            "role": crop.role,
            "model": meshes.add(patch.model.name, lods, drawing),
            "casts_shadow": False,
            "in_mirror": False,
            "shown": uniforms.shown(snapshot.shown([patch.owner])),
            "table": self._blocks.table(pattern),
            "count": count,
            "per_tile": crop.per_tile * crop.share,
            "tile": crop.side,
            "layer": crop.layer,
            "zones": zones,
        }

    def _piece(self, beds: Sequence[Bed], sizes: Sequence[float]) -> dict[str, Any]:
        maps, steps = beds[0].maps, STEPS.reshape(-1, 1)
        columns = maps.layers.transpose(0, 3, 1, 2).reshape(len(steps), -1)
        side, wholes = maps.layers.shape[1], np.rint(columns / steps).astype(np.int32)
        # A large land has thousands of these in memory.
        wholes = wholes.astype(np.int16) if np.abs(wholes).max() < 2**15 else wholes
        tiles = np.vstack([_tiles(bed, size) for bed, size in zip(beds, sizes, strict=True)])
        return {
            "kind": "sward",
            "low": maps.corner.tolist(),
            "size": CELL,
            "base": maps.base,
            "samples": side,
            "map_table": self._blocks.table(Block(wholes, steps.ravel().astype(float), grid=side)),
            "tile_table": self._blocks.table(Block.of(tiles, (1, *[_BOX_STEP] * 3))),
        }

    def _note_densities(self, beds: Sequence[Bed]) -> None:
        maps, steps = beds[0].maps, np.arange(0, CELL + 1, COARSEST)
        for bed in beds:
            crop, across = bed.crop, round(CELL / bed.crop.side)
            tiles = (grid_points(steps, steps) // crop.side).astype(int).clip(max=across - 1)
            skip = (maps.layers.shape[1] - 1) // (len(steps) - 1)
            shares = maps.layers[crop.layer, ::skip, ::skip, 0].clip(0)
            numbers = np.reshape(tiles[:, 0] + across * tiles[:, 1], shares.shape)
            amounts = np.take(bed.amounts * (bed.counts > 0), numbers)
            cells = self._densities.setdefault(_COUNTED_AS[crop.role], {})
            cells[maps.cell] = cells.get(maps.cell, 0) + shares * amounts / crop.side**2


def _tiles(bed: Bed, size: float) -> Array:
    """For each tile: its count, its lowest and highest root, and how far a plant reaches."""
    maps, side = bed.maps, bed.crop.side
    heights, growth = maps.layers[0, ..., 2], maps.layers[bed.crop.layer]
    scales = np.maximum(growth[..., 1], growth[..., 2])
    low, high = -maps.highest(-heights, side), maps.highest(heights, side)
    margins = size * maps.highest(scales, side) + _BOX_STEP
    return np.c_[bed.counts, low + maps.base, high + maps.base, margins]
