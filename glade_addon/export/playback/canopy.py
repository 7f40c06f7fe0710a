"""The woods as a part of the land, for where their trees are too far off to be drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....node_groups.materials import MATERIALS
from ....node_groups.translate.inputs import Attribute
from ...geometry.maths import Array, linear_rgb, smoothstep
from ...place.fine_grid import across_triangles
from ...rebuild import tags
from ...systems.look.settings import Look
from ..sampling.snapshot import Snapshot
from .frame_cost import Entry
from .streamed import Streamed

# Metres between the samples of its map.
_STEP = 10.0
# A wood's roof is at about this share of its trees' height.
_ROOF = 0.7
# It rises between these shares of the distance by which the last trees are gone.
_RISING = 0.5, 0.85
# What the land's attributes become under it. Crowns hold less snow than open ground.
_WOODED = {"path": 0, "hollow": 0, "openness": 0.3}


@dataclass(frozen=True)
class Canopy:
    """A map of the height of the woods' roof, and the distance by which their trees are gone."""

    axis: Array
    heights: Array
    until: float

    @classmethod
    def of(cls, trees: Sequence[Streamed]) -> "Canopy | None":
        if not trees:
            return None
        places = np.vstack([each.origins[:, :2] for each in trees])
        sizes = np.vstack([np.linalg.norm(t.axes, axis=2) * np.ptp(t.box, axis=0) for t in trees])
        axis = np.arange(places.min() - 3 * _STEP, places.max() + 4 * _STEP, _STEP)
        column, row = np.rint((places - axis[0]) / _STEP).astype(int).T

        def spread(values: Array) -> Array:
            sums = np.bincount(row * len(axis) + column, values, len(axis) ** 2)
            sums = sums.reshape(len(axis), -1)
            for _ in "yx":
                sums = ((np.roll(sums, 1, 0) + 2 * sums + np.roll(sums, -1, 0)) / 4).T
            return sums

        areas = sizes[:, 0] * sizes[:, 1] / 2
        covered, volumes = spread(areas), spread(areas * sizes[:, 2])
        heights = _ROOF * volumes / covered.clip(1e-6) * smoothstep(0.1, 0.7, covered / _STEP**2)
        return cls(axis, heights, min(float(each.whole * 2 ** each.tiers.max()) for each in trees))

    def at(self, points: Array) -> Array:
        return across_triangles(
            self.axis, lambda rows, columns: self.heights[rows, columns], points
        )

    def entry(self, snapshot: Snapshot, stored: Sequence[Attribute]) -> Entry:
        """The index's `woods`, for a land whose channels hold these attributes."""
        data, mask, at = np.zeros(16), np.zeros(16), 0
        for each in stored:
            own, at = slice(at, at + each.width), at + each.width
            if each.name == "colour" and each.width == 3:
                data[own], mask[own] = _leaf_colour(snapshot), 1
            elif each.name in _WOODED or each.name.startswith("ground_"):
                data[own], mask[own] = _WOODED.get(each.name, 0), 1
        start, end = (share * self.until for share in _RISING)
        return {"from": start, "to": end, "data": data.round(4), "mask": mask}


def bring_woods_nearer(land: Entry | None, horizon: float) -> None:
    """Make the canopy follow trees whose distances were multiplied by `horizon`."""
    if woods := land and land["woods"]:
        woods["from"], woods["to"] = woods["from"] * horizon, woods["to"] * horizon


def _leaf_colour(snapshot: Snapshot) -> Array:
    """The mean of the layers' crowns. Those of the artist's species count as the valleys' green."""
    look, colours, counts = snapshot.recipe[Look], [], []
    for placed in (p for p in snapshot.inventory.placed if p.role == "layer" and p.is_crown):
        material = placed.model.surfaces[0].material
        shading = material and MATERIALS.get(material.get(tags.KEY, ""))
        names = [
            shading.swatches.get(end, "valley") if shading else "valley" for end in ("low", "high")
        ]
        colours.append(
            np.mean([linear_rgb(getattr(look, n)) for n in names], axis=0) * placed.shared_tint[:3]
        )
        counts.append(len(placed.matrices))
    return np.average(colours, axis=0, weights=counts) if counts else linear_rgb(look.valley)
