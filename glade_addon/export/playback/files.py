"""The files that hold the runtime's blocks, each written only for the targets that read it."""

import json
import zlib
from collections.abc import Mapping

from ....node_groups.translate.names import identifier
from ..packing.blocks import Blocks
from ..packing.cells import Cells
from .frame_cost import Entry
from .order import write_packs
from .rows import Table
from .streamed import Streamed

SHADER_BUNDLE = "runtime/shaders.bin"
RUNTIME_KEYS = ("packs", "cells", "shader_bundle")


def write_runtime(index: Entry, blocks: Blocks, cells: Cells, files: dict[str, bytes]) -> Entry:
    """Write what the player and the page read, and return the keys that name it."""
    paths = [entry["shader"] for entry in (index["sky"], *index["materials"])]
    texts = {path: files[path].decode() for path in paths}
    files[SHADER_BUNDLE] = zlib.compress(json.dumps(texts).encode())
    listed = cells.write(blocks, files)
    spent = sum(len(files[cell["file"]]) for cell in listed if cell["reach"] is None)
    listings = write_packs(index, blocks, files, spent), listed, SHADER_BUNDLE
    return dict(zip(RUNTIME_KEYS, listings, strict=True))


def write_plant_tables(
    scatters: list[Entry], blocks: Blocks, streamed: Mapping[int, Streamed], files: dict[str, bytes]
) -> None:
    """Write each scatter as plain rows, for engines that have no kit, and give it their `file`."""
    for number, entry in enumerate(scatters):
        entry["file"] = f"scatter/{number}_{identifier(entry['name'])}.bin"
        if number in streamed:
            block, entry["tiles"] = streamed[number].as_one()
            table = Table(block.numbers("f4"), entry["tiles"])
        else:
            table = Table(blocks.numbers(entry["table"], "f4"), entry["tiles"])
        files[entry["file"]] = table.rows().tobytes()
