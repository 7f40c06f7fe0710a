"""The sward as Godot uploads it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ....place.relief import grid_points
from ...packing.cells import Piece
from ...runtime import Runtime

Entry = Mapping[str, Any]

# A mesh holds as many copies of its model as make about this many vertices.
BATCH_VERTICES = 96
PATTERN_WIDTH = 1024


def with_swards(index: dict[str, Any], runtime: Runtime) -> dict[str, Any]:
    """Give each sward its pattern, and its model several copies. `index` has its buffers."""
    models, swards = list(index["models"]), []
    for entry in index["swards"]:
        rows = runtime.blocks.numbers(entry["table"], "<f4")
        rows = np.pad(rows, ((0, -len(rows) % PATTERN_WIDTH), (0, 0)))
        swards.append({**entry, "pattern": rows.tobytes(), "pattern_width": PATTERN_WIDTH})
        model = models[entry["model"]]
        models[entry["model"]] = {**model, "lods": [*map(_repeated, model["lods"])]}
    return index | {"models": models, "swards": swards}


def _repeated(lod: Entry) -> Entry:
    part = lod["parts"][0]
    stride = len(part["position"]) // 12
    copies = max(BATCH_VERTICES // stride, 1)
    starts = stride * np.arange(copies, dtype="<u4")[:, None]
    arrays = {
        **{name: part[name] * copies for name in ("position", "normal")},
        "data": [channel * copies for channel in part["data"]],
        "indices": (np.frombuffer(part["indices"], "<u4") + starts).astype("<u4").tobytes(),
    }
    return {**lod, "parts": [part | arrays], "copies": copies, "stride": stride}


def sward_piece(piece: Piece, runtime: Runtime) -> Piece:
    """The layers one above another, and for each crop the tiles in which anything grows."""
    side, numbers = piece["samples"], runtime.blocks.numbers
    layers = numbers(piece["map_table"], "<f4").reshape(side * side, -1, 4).swapaxes(0, 1)
    rows, tiles = numbers(piece["tile_table"], "<f4"), []
    for entry in runtime.index["swards"]:
        steps = np.arange(round(piece["size"] / entry["tile"]))
        places = grid_points(steps, steps) + np.divide(piece["low"], entry["tile"])
        own, rows = rows[: len(places)], rows[len(places) :]
        tiles.append(np.c_[places, own][own[:, 0] > 0].astype("<f4").tobytes())
    kept = {key: value for key, value in piece.items() if not key.endswith("table")}
    texels = layers.astype("<f2").tobytes()
    return kept | {"lines": side * len(layers), "texels": texels, "tiles": tiles}
