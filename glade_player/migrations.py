"""Brings the index of an older export up to the format that the player reads."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .maths import Array, runs

FORMAT = 2
_MESH_FILE = "runtime/meshes.bin"
_ROW = np.dtype([("place", "<u2", 3), ("size", "<u2", 3), ("turn", "i1", 4), ("data", "u1", 8)])


class Unpacked(NamedTuple):
    """A table that is in no pack: its file, and what makes its numbers from that file's bytes."""

    file: str
    numbers: Callable[[bytes], Array]


def migrate(index: dict[str, Any]) -> None:
    """Bring an index up to date in place.

    Format 1 has plain files and no packs, one mirror, and nothing that hides, morphs or zooms.
    """
    if index["format"] != 1:
        return
    _add_tables(index)
    index["land"] = None
    for entry in index["objects"]:
        entry |= {"shown": None, "shapes": [], "materials_in_cells": []}
    for entry in index["scatters"]:
        entry["shown"] = None
    for camera in index["cameras"]:
        camera["lens"] = None
    for material in index["materials"]:
        material |= {"has_sky": False, "impostor": False, "has_grain": False, "is_pliant": False}
    index["quality"]["fine_crowns"] = None
    pond = index.pop("mirror")
    mirrors = [pond | {"tiles": [pond]}] if pond else []
    index |= {"format": FORMAT, "report": [], "mirrors": mirrors, "packs": [], "cells": []}
    index["swards"], index["footings"] = [], []


def _add_tables(index: dict[str, Any]) -> None:
    for part in (p for model in index["models"] for lod in model["lods"] for p in lod["parts"]):
        width = 6 + 4 * index["materials"][part["material"]]["channels"] + 8 * part["skinned"]
        vertices, triangles = (part["vertices"], width), (part["triangles"], 3)
        part["vertex_table"] = _plain(_MESH_FILE, vertices, "<f4", part["vertex_offset"])
        part["triangle_table"] = _plain(_MESH_FILE, triangles, "<u4", part["index_offset"])
        part["shape_table"] = None
    for clip in index["poses"]["clips"]:
        clip["table"] = Unpacked(index["poses"]["file"], partial(_slots, clip))
    for entry in index["scatters"]:
        entry["table"] = Unpacked(entry["file"], partial(_rows, entry["tiles"]))
        for tile in entry["tiles"]:
            tile["stride"] = 1
    for entry in index["textures"]:
        dtype, offset = np.dtype("<u2" if entry["format"] == "rgba16f" else "u1"), 0
        entry["tables"] = []
        for level in range(entry["levels"]):
            texels = max(entry["width"] >> level, 1) * max(entry["height"] >> level, 1)
            entry["tables"].append(_plain(entry["file"], (texels, 4), dtype.str, offset))
            offset += 4 * dtype.itemsize * texels
    if ground := index["ground"]:
        ground["table"] = _plain(ground["file"], (ground["samples"] ** 2, 1), "<f4", 0)
        ground["across"] = 0


def _plain(file: str, shape: tuple[int, int], dtype: str, offset: int) -> Unpacked:
    return Unpacked(file, lambda content: np.ndarray(shape, dtype, content, offset))


def _slots(clip: Mapping[str, Any], content: bytes) -> Array:
    by_sample = np.ndarray((clip["samples"], clip["count"], 16), "<f4", content, clip["offset"])
    return by_sample.swapaxes(0, 1).reshape(-1, 16)


def _rows(tiles: Sequence[Mapping[str, Any]], content: bytes) -> Array:
    """The rows are shuffled already, so they are moved back by the 1 that a stride of 1 adds."""
    counts = np.array([tile["count"] for tile in tiles], int)
    tile, within = runs(counts)
    rows = np.frombuffer(content, _ROW)[np.arange(len(tile)) - within + (within - 1) % counts[tile]]
    lows, highs = (np.array([t[end] for t in tiles], float) for end in ("low", "high"))
    origins = lows[tile] + ((highs - lows) / 65535)[tile] * rows["place"]
    return np.hstack([origins, rows["size"], rows["turn"], rows["data"][:, :7]], dtype="f4")
