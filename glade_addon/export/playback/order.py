"""Puts the blocks into files in the order of their worth, so that a page can show a picture early.

No bpy.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate

from ..packing.blocks import Blocks, Table
from ..packing.packs import Packed, pack_bytes, packed
from .frame_cost import Entry, is_mesh

# With the page and the index, the first picture then takes about 2 MB.
FIRST_BYTES = 1_150_000
# A later file is closed at this size, so that something new appears often and Retry loses little.
FILE_BYTES = 700_000
_LAND = ("terrain", "hills", "pond")


def write_packs(index: Entry, blocks: Blocks, files: dict[str, bytes], spent: int) -> list[Entry]:
    """Write the blocks that the index names, and return its `packs`.

    The first picture also waits for the `spent` bytes of the cells that are always resident.
    """
    needed = _essentials(index)
    wanted = [needed, *_by_worth(index)]
    numbers = list(dict.fromkeys(number for table in wanted for number in table))
    with ThreadPoolExecutor(4) as pool:
        waiting = dict(zip(numbers, pool.map(lambda n: packed(n, blocks[n]), numbers), strict=True))

    groups: list[dict[int, Packed]] = [{number: waiting.pop(number) for number in needed}]
    for table in wanted:
        added = {number: waiting.pop(number) for number in table if number in waiting}
        room = FIRST_BYTES - spent if len(groups) == 1 else FILE_BYTES
        if added and _size([*groups[-1].values(), *added.values()]) > room:
            groups.append({})
        groups[-1] |= added

    listed = []
    for number, group in enumerate(groups):
        files[path := f"runtime/pack_{number}.bin"] = pack_bytes(list(group.values()))
        listed.append({"file": path, "blocks": sorted(group)})
    return listed


def _size(blocks: Sequence[Packed]) -> int:
    return sum(len(block.deflated) for block in blocks)


def _poses(index: Entry) -> dict[int, Table]:
    """The block of each run of slots, by its first."""
    return {
        first: [block]
        for clip in index["poses"]["clips"]
        for first, block in zip(
            accumulate(clip["runs"], initial=clip["first"]), clip["table"], strict=False
        )
    }


def _essentials(index: Entry) -> Table:
    """What no picture can do without: cameras, lamps, heights, and a small copy of each texture."""
    poses = _poses(index)
    for entry in index["objects"]:
        poses.pop(entry["first"], None)
    tables = list(poses.values())
    tables += [index["ground"]["table"]] if index["ground"] else []
    for texture in index["textures"]:
        tables += filter(None, texture["tables"][texture["preview"] :])
    return [number for table in tables for number in table]


def _by_worth(index: Entry) -> Iterator[Table]:
    """The land, coarse trees and what stands among them. Then grass, finer trees and textures."""

    def level(model: int, number: int) -> Table:
        lods = [lod for lod in index["models"][model]["lods"] if is_mesh(index, lod)]
        return tables(lods[max(len(lods) - 1 - number, 0)]["parts"] if lods else [])

    def tables(parts: Sequence[Entry]) -> Table:
        keys = ("vertex_table", "triangle_table", "shape_table")
        return [block for part in parts for key in keys for block in part[key] or ()]

    def texels(textures: Sequence[Entry]) -> Iterator[Table]:
        return ([n for table in each["tables"] for n in table or ()] for each in textures)

    def posed(entries: Iterable[Entry]) -> Iterator[Table]:
        return (poses[entry["first"]] + level(entry["model"], 0) for entry in entries)

    objects, textures, poses = index["objects"], index["textures"], _poses(index)
    crowds = [entry for entry in index["scatters"] if entry["zones"]] + index["swards"]
    singles = [entry for entry in index["scatters"] if not entry["zones"]]
    most_levels = max((len(model["lods"]) for model in index["models"]), default=0)

    for role in _LAND:
        yield from posed(entry for entry in objects if entry["role"] == role)
    yield from (entry["table"] + level(entry["model"], 0) for entry in singles)
    yield from texels([textures[number] for number in index["sky"]["samplers"].values()])
    # Rain and snow, which `need` their weather, come last.
    yield from posed(entry for entry in objects if not entry["needs"])
    for entry in crowds:
        yield entry["table"] + [n for at in range(most_levels) for n in level(entry["model"], at)]
    for number in range(1, most_levels):
        yield from (level(entry["model"], number) for entry in singles)
    yield from texels(textures)
    yield from posed(objects)
    # Whatever is left: the crowns' shadow skins, and the impostors, whose textures are now there.
    yield from (tables(lod["parts"]) for model in index["models"] for lod in model["lods"])
