"""About the most that the web kit draws for one frame in a headset. No bpy."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...geometry.maths import Array
from ...place.relief import grid_points
from .sights import Boxes, Sight

# The index, or one of the JSON objects in it.
Entry = dict[str, Any]

EYES = 2
# Shadows are cast by the last mesh that starts within this many metres.
CASTING_DISTANCE = 40
# Half of the shadow map's width, as a share of the distance that shadows reach.
SHADOW_RADIUS = 0.65
# Objects that are drawn alike share a call, unless they have more vertices than this.
MOST_BATCHED = 100_000
# A sward has a call for each level in each cell, and a view takes in at most this many cells.
SWARD_CELLS = 4
# The metres beyond their range within which the pieces of objects may still be drawn.
FEATURE_SLACK = 16


class Distances(NamedTuple):
    """What may be shortened, each as a share."""

    # The index's `quality.reach`, for all plants.
    reach: float
    # On a large land: where its single plants' levels of detail start, and all its ranges.
    levels: float = 1.0
    horizon: float = 1.0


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
        for material in entry["materials_in_cells"]:
            batches[material, entry["casts_shadow"], entry["in_mirror"]] = entry["casts_shadow"]
    calls += EYES * len(batches) + sum(batches.values())
    return calls


def triangles(index: Entry, sights: Sequence[Sight], distances: Distances) -> int:
    """The triangles of a frame from the worst eye, facing the worst way, under the worst light.

    `sights` has an item for each scatter. Two more follow, whose counts are triangles: the pieces
    of objects that are in cells, and those of them that cast shadows.
    """
    (*sights, pieces, casting), (reach, levels, horizon) = sights, distances
    seen, cast = (
        each.around(each.counts * (each.away < each.untils * horizon + FEATURE_SLACK))
        for each in (pieces, casting)
    )
    seen = seen + (index["land"] or {}).get("triangles", 0)
    for entry in index["objects"]:
        whole = (1 if entry["skinned"] else entry["count"]) * triangles_of(lods_of(index, entry)[0])
        seen, cast = seen + whole, cast + whole * entry["casts_shadow"]
    for entry, each in zip(index["scatters"], sights, strict=True):
        lods, away = lods_of(index, entry), each.away / reach
        shares = np.interp(away, *np.transpose(entry["zones"] or [(0, 1)]))
        shares *= away < each.untils * horizon
        costs = _triangles_at(lods, away / levels if each.has_range else away)
        seen = seen + each.seen(each.counts * shares * costs)
        if entry["casts_shadow"]:
            casters = _casters(index, each, horizon) if each.has_range else entry["count"]
            cast = cast + casters * triangles_of(caster_of(index, entry))
    seen = seen + sum(_sward_triangles(index, entry, reach) for entry in index["swards"])
    return int((EYES * seen.max(axis=1) + cast.max(axis=1)).max())


def _casters(index: Entry, sight: Sight, horizon: float) -> Array:
    """How many plants cast into the shadow map under a level light, indexed [eye, its heading]."""
    quality = index["quality"]
    is_near = sight.away < np.minimum(sight.untils * horizon, quality["caster_distance"])
    return sight.in_strip(sight.counts * is_near, SHADOW_RADIUS * quality["shadow_distance"])


def _sward_triangles(index: Entry, entry: Entry, reach: float) -> float:
    """In an endless, level meadow, from a corner of four tiles."""
    side, zones = entry["tile"], np.transpose(entry["zones"])
    steps = (np.arange(-(across := np.ceil(zones[0, -1] / side)), across) + 0.5) * side
    centres = grid_points(steps, steps)
    tiles, eye = Boxes(centres, np.full_like(centres, side / 2), centres[:, 0]), np.zeros((1, 2))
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
