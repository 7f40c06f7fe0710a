"""About the most that the web kit draws for one frame in a headset. No bpy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...geometry.maths import Array, turns
from ...place.relief import grid_points

# The index, or one of the JSON objects in it.
Entry = dict[str, Any]

EYES = 2
# Across what a Quest 3 shows.
FIELD_OF_VIEW = np.radians(110)
HEADINGS = 16
# Shadows are cast by the last mesh that starts within this many metres.
CASTING_DISTANCE = 40
# Objects that are drawn alike share a call, unless they have more vertices than this.
MOST_BATCHED = 100_000
# A sward has a call for each level in each cell, and a view takes in at most this many cells.
SWARD_CELLS = 4


@dataclass(frozen=True)
class Cells:
    """What a renderer culls in a scatter: its tiles, or its single plants. Seen from above."""

    centres: Array
    extents: Array
    counts: Array
    # Of a large land's single plants: the distance by which each is gone, at a horizon of 1.
    untils: Array | None = None

    def distances(self, eyes: Array) -> Array:
        """The distance to each cell, indexed [eye, cell]."""
        gaps = np.abs(self.centres - eyes[:, None]) - self.extents
        return np.linalg.norm(gaps.clip(0), axis=-1)

    def in_view(self, eyes: Array) -> Array:
        """Whether each cell's box reaches into the view, indexed [eye, heading, cell]."""
        offsets, headings = self.centres - eyes[:, None], turns(HEADINGS)
        inside = np.ones((len(eyes), HEADINGS, len(self.counts)), bool)
        for angle in (headings, headings + np.pi - FIELD_OF_VIEW):
            normals = np.stack([np.cos(angle), np.sin(angle)], axis=-1)
            inside &= normals @ offsets.swapaxes(1, 2) + np.abs(normals) @ self.extents.T >= 0
        return inside


def draw_calls(index: Entry) -> int:
    """The draw calls of a frame with everything in view, at every level of detail."""
    calls = EYES * (1 + bool(index["land"]))  # The sky and the land.
    for entry in index["scatters"]:
        parts = [len(lod["parts"]) for lod in lods_of(index, entry)]
        calls += EYES * sum(parts) + entry["casts_shadow"] * max(parts)
    for entry in index["swards"]:
        calls += EYES * SWARD_CELLS * sum(len(lod["parts"]) for lod in lods_of(index, entry))
    batches = {}
    for number, entry in enumerate(index["objects"]):
        for part in lods_of(index, entry)[0]["parts"]:
            is_large = entry["count"] * part["vertices"] > MOST_BATCHED
            is_alone = entry["skinned"] or entry["shapes"] or is_large
            flags = [entry[key] for key in ("casts_shadow", "in_mirror", "needs", "shown")]
            batches[part["material"], number if is_alone else None, *flags] = entry["casts_shadow"]
    calls += EYES * len(batches) + sum(batches.values())
    return calls


def triangles(index: Entry, cells: Sequence[Cells], eyes: Array, reach: float) -> int:
    """The triangles of a frame from the worst of `eyes`, facing the worst way.

    `cells` has an item for each scatter.
    """
    seen, cast = np.full((len(eyes), HEADINGS), (index["land"] or {}).get("triangles", 0.0)), 0
    for entry in index["objects"]:
        whole = (1 if entry["skinned"] else entry["count"]) * triangles_of(lods_of(index, entry)[0])
        seen, cast = seen + whole, cast + whole * entry["casts_shadow"]
    for entry, each in zip(index["scatters"], cells, strict=True):
        lods, away = lods_of(index, entry), each.distances(eyes) / reach
        shares = np.interp(away, *np.transpose(entry["zones"] or [(0, 1)]))
        costs = each.counts * shares * _triangles_at(lods, away)
        seen = seen + np.einsum("ehc,ec->eh", each.in_view(eyes), costs)
        cast += entry["casts_shadow"] * entry["count"] * triangles_of(caster_of(index, entry))
    seen = seen + sum(_sward_triangles(index, entry, reach) for entry in index["swards"])
    return int(EYES * seen.max() + cast)


def _sward_triangles(index: Entry, entry: Entry, reach: float) -> float:
    """In an endless, level meadow, from a corner of four tiles."""
    side, zones = entry["tile"], np.transpose(entry["zones"])
    steps = (np.arange(-(across := np.ceil(zones[0, -1] / side)), across) + 0.5) * side
    centres = grid_points(steps, steps)
    tiles, eye = Cells(centres, np.full_like(centres, side / 2), centres[:, 0]), np.zeros((1, 2))
    away = tiles.distances(eye)[0] / reach
    costs = entry["per_tile"] * np.interp(away, *zones) * _triangles_at(lods_of(index, entry), away)
    return float((tiles.in_view(eye) @ costs).max())


def lods_of(index: Entry, entry: Entry) -> list[Entry]:
    return index["models"][entry["model"]]["lods"]


def caster_of(index: Entry, entry: Entry) -> Entry:
    """The level of detail that casts a scatter's shadows."""
    model = entry["model"] if entry["shadow_model"] is None else entry["shadow_model"]
    lods = index["models"][model]["lods"]
    return [lod for lod in lods if lod["from"] <= CASTING_DISTANCE and is_mesh(index, lod)][-1]


def is_mesh(index: Entry, lod: Entry) -> bool:
    """Whether a level of detail is no impostor."""
    return not any(index["materials"][part["material"]]["impostor"] for part in lod["parts"])


def triangles_of(lod: Entry) -> int:
    return sum(part["triangles"] for part in lod["parts"])


def _triangles_at(lods: Sequence[Entry], away: Array | float) -> Array:
    levels = np.searchsorted([lod["from"] for lod in lods], away, "right") - 1
    return np.array([triangles_of(lod) for lod in lods])[levels]
