"""The ground as a height map and masks, for terrain tools."""

from collections.abc import Mapping

import numpy as np

from ..geometry.maths import Array, lifted
from ..systems.ground_materials.shapes import WEIGHTS, flat_colours
from ..systems.look.settings import Look
from .exr import exr
from .file_names import FileNames
from .playback.swards import Swards
from .png import png
from .sampling.images import to_srgb
from .sampling.land import Land, read_land
from .sampling.snapshot import Snapshot


def land_of(snapshot: Snapshot) -> Land | None:
    placed = next((p for p in snapshot.inventory.placed if p.role == "terrain"), None)
    grids, lands = snapshot.inventory.grids, snapshot.inventory.lands
    return placed and read_land(placed, grids.get(placed.model), lands.get(placed.model))


def write_terrain(
    land: Land, snapshot: Snapshot, swards: Swards, files: dict[str, bytes]
) -> dict[str, object]:
    """Write the terrain's maps, and return the index's `terrain`."""
    low, high, side = land.low, land.high, len(land.heights)
    to_cells = (side - 1) / np.maximum(high - low, 1e-6)[:2]
    share = (land.heights - low[2]) / max(high[2] - low[2], 1e-6)
    masks = {name: land.mapped(rows) for name, rows in land.masks.items()}
    if (turf := masks.get("colour")) is not None and turf.shape[2] == 4:
        weights = {n: masks[f"ground_{n}"][..., 0] for n in WEIGHTS if f"ground_{n}" in masks}
        masks["colour"] = lifted(flat_colours(turf[..., :3], weights, snapshot.recipe[Look]), 1)
    sown = swards.densities(low, high, side)
    for kind in ("blades", "flowers"):
        found = [patch.origins for patch in swards.others() if patch.counted_as == kind]
        if found or kind in sown:
            cells = (np.vstack([np.empty((0, 3)), *found]) - low)[:, :2] * to_cells
            masks[kind] = _density(cells, side, sown.get(kind, 0) / to_cells.prod())
    steps = np.rint(share[::-1].clip(0, 1) * 65535).astype("<u2")
    heights = {
        "terrain/height.png": png(share, 16),
        "terrain/height.r16": steps.tobytes(),
        # Unity's importers mirror a GLB in X, and its Import Raw lists only this suffix.
        "terrain/unity.raw": steps[:, ::-1].tobytes(),
        "terrain/height.exr": exr(land.heights[..., 0]),
    }
    files |= heights
    return _extent(land) | {
        "height_range": [low[2], high[2]],
        "heights": list(heights),
        "masks": _write_masks(masks, files),
    }


def _extent(land: Land) -> dict[str, object]:
    return {"samples": len(land.heights), "low": land.low[:2], "high": land.high[:2]}


def _write_masks(masks: Mapping[str, Array], files: dict[str, bytes]) -> dict[str, str]:
    names = FileNames()
    names.claim("height")
    paths = {name: f"terrain/{names.claim(name)}.png" for name in masks}
    for name, pixels in masks.items():
        files[paths[name]] = png(to_srgb(pixels)[..., :3] if pixels.shape[2] == 4 else pixels)
    return paths


def _density(cells: Array, side: int, more: Array | float) -> Array:
    """A map of how thickly plants stand, which is 1 where they are thickest.

    `cells` has the place of each plant, and `more` how many others each pixel has.
    """
    counts, *_ = np.histogram2d(cells[:, 1], cells[:, 0], side, [(-0.5, side - 0.5)] * 2)
    counts = counts + more
    return (counts / np.quantile(counts[counts > 0], 0.95) if counts.any() else counts)[..., None]
