"""Gives up what shows least, until a headset's frame fits the profile's budget. No bpy."""

from collections.abc import Sequence, Set
from functools import partial

from ...geometry.maths import Array
from ..profiles import FrameBudget
from .frame_cost import Cells, Entry, draw_calls, lods_of, triangles, triangles_of

REACHES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


def fit_frame(
    index: Entry, budget: FrameBudget, inks: Set[int], cells: Sequence[Cells], eyes: Array
) -> list[str]:
    """Edit the index to fit the budget, and return a line for each limit that is still missed.

    `inks` are the outlines' materials.
    """

    def saving(entry: Entry) -> int:
        lods = lods_of(index, entry)
        return entry["count"] * (triangles_of(lods[0]) - triangles_of(lods[-1]))

    # A level of detail costs draw calls, so those that save the fewest triangles go.
    for entry in sorted((each for each in index["scatters"] if not each["zones"]), key=saving):
        if draw_calls(index) > budget.draw_calls:
            del lods_of(index, entry)[1:]

    triangles_at = partial(triangles, index, cells, eyes)
    for skinned in (False, True):
        if draw_calls(index) > budget.draw_calls or triangles_at(0.8) > budget.triangles:
            _drop_outlines(index, inks, skinned)
    reach = next((each for each in REACHES if triangles_at(each) <= budget.triangles), REACHES[-1])
    index["quality"]["reach"] = reach
    return _misses(budget, draw_calls(index), triangles_at(reach))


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
