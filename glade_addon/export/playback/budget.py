"""Gives up what shows least, until a headset's frame fits the profile's budget. No bpy."""

from collections.abc import Iterator, Sequence, Set
from functools import partial

import numpy as np

from ...geometry.maths import Array
from ..profiles import FrameBudget
from .frame_cost import Distances, Entry, draw_calls, lods_of, triangles, triangles_of
from .sights import Boxes, Sight, eyes_among

# From the best picture down.
DISTANCES = (
    *(Distances(reach) for reach in (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)),
    *(Distances(0.5, *rest) for rest in ((0.8, 1.0), (0.65, 1.0), (0.65, 0.8), (0.65, 0.6))),
)


def fit_frame(
    index: Entry, budget: FrameBudget, inks: Set[int], boxes: Sequence[Boxes], eyes: Array
) -> tuple[float, list[str]]:
    """Edit the index to fit the budget. Return the horizon, and a line for each limit still missed.

    `inks` are the outlines' materials. `boxes` are as `triangles` takes their sights. The frame
    must fit from the `eyes`, and from all over the land.
    """
    weights = [triangles_of(lods_of(index, entry)[0]) for entry in index["scatters"]]
    eyes = np.vstack([eyes, eyes_among(boxes, [*weights, 1, 1])])
    sights = [Sight(each, eyes) for each in boxes]

    def saving(entry: Entry) -> int:
        lods = lods_of(index, entry)
        return entry["count"] * (triangles_of(lods[0]) - triangles_of(lods[-1]))

    # A level of detail costs draw calls, so those that save the fewest triangles go. The many
    # trees of a large land need theirs.
    singles = (each for each in index["scatters"] if each["table"] and not each["zones"])
    for entry in sorted(singles, key=saving):
        if draw_calls(index) > budget.draw_calls:
            del lods_of(index, entry)[1:]

    for lods, kept in _levels_to_spare(index):
        if draw_calls(index) > budget.draw_calls:
            _keep(lods, kept)

    triangles_at = partial(triangles, index, sights)
    for skinned in (False, True):
        if draw_calls(index) > budget.draw_calls or triangles_at(Distances(0.8)) > budget.triangles:
            _drop_outlines(index, inks, skinned)
    if triangles_at(DISTANCES[-1]) > budget.triangles:
        for lods in (lods_of(index, entry) for entry in _streamed(index)):
            if len(lods) > 2:
                _keep(lods, slice(1, None))
    fitting = (each for each in DISTANCES if triangles_at(each) <= budget.triangles)
    chosen = next(fitting, DISTANCES[-1])
    misses = _misses(budget, draw_calls(index), triangles_at(chosen))
    index["quality"]["reach"] = chosen.reach
    for model in {entry["model"] for entry in _streamed(index)}:
        for lod in index["models"][model]["lods"]:
            lod["from"] *= chosen.levels
    return chosen.horizon, misses


def _streamed(index: Entry) -> list[Entry]:
    return [each for each in index["scatters"] if not each["table"] and not each["zones"]]


def _keep(lods: list[Entry], kept: slice) -> None:
    lods[:] = [lods[kept][0] | {"from": 0}, *lods[kept][1:]]


def _levels_to_spare(index: Entry) -> Iterator[tuple[list[Entry], slice]]:
    """A large land's lists of levels, each with those to keep. What shows least comes first."""

    def is_solid(lod: Entry) -> bool:
        return all(index["materials"][p["material"]]["blend"] == "opaque" for p in lod["parts"])

    for entry in sorted(_streamed(index), key=lambda each: each["role"] != "woods"):
        lods = lods_of(index, entry)
        if len(lods) > 1 if entry["role"] == "woods" else len(lods) > 2 and is_solid(lods[0]):
            yield lods, slice(1, None)
    for entry in index["swards"]:
        if entry["role"] == "flowers":
            yield lods_of(index, entry), slice(1)


def _drop_outlines(index: Entry, inks: Set[int], skinned: bool) -> None:
    for entry in index["objects"]:
        if entry["skinned"] == skinned:
            (lod,) = lods_of(index, entry)
            lod["parts"] = [p for p in lod["parts"] if p["material"] not in inks] or lod["parts"]


def _misses(budget: FrameBudget, calls: int, most: int) -> list[str]:
    notes = []
    if calls > budget.draw_calls:
        notes.append(
            f"A headset may need {calls} draw calls, and the profile aims at {budget.draw_calls}."
            " Lower trees.variants, or use fewer materials of your own."
        )
    if most > budget.triangles:
        notes.append(
            f"A headset may need {most:,} triangles, and the profile aims at {budget.triangles:,}."
            " Have fewer trees or far woods, or simpler objects of your own."
        )
    return notes
