"""Lays the runtime's tables out as Godot uploads them, which GDScript would do slowly."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ....geometry.maths import Array, linear
from ...packing.blocks import Blocks
from ...playback.rows import VALUE_BYTES, Table
from ...playback.textures import halved
from ...rotations import rotations
from ...runtime import Runtime

Entry = Mapping[str, Any]


def with_buffers(runtime: Runtime) -> dict[str, Any]:
    """The index, in which each entry that names a table also holds its numbers."""
    index, blocks = runtime.index, runtime.blocks
    poses = index["poses"]
    return {
        **index,
        "models": [_model(model, blocks) for model in index["models"]],
        "scatters": [with_instances(entry, blocks) for entry in index["scatters"]],
        "textures": [_texture(entry, blocks) for entry in index["textures"]],
        "poses": poses | {"clips": [_clip(clip, blocks) for clip in poses["clips"]]},
        "ground": index["ground"] and _ground(index["ground"], runtime),
    }


def _model(model: Entry, blocks: Blocks) -> Entry:
    lods = [
        lod | {"parts": [with_arrays(p, blocks) for p in lod["parts"]]} for lod in model["lods"]
    ]
    return {**model, "lods": lods}


def with_arrays(part: Entry, blocks: Blocks) -> Entry:
    vertices = blocks.numbers(part["vertex_table"], "<f4")
    position, normal, *data = np.split(vertices, [3, *range(6, vertices.shape[1], 4)], axis=1)
    clockwise = blocks.numbers(part["triangle_table"], "<u4")[:, ::-1]
    keys = part["shape_table"]
    shapes = blocks.numbers(keys, "<f4").reshape(-1, len(vertices), 6) if keys else ()
    arrays = {
        "material": part["material"],
        "position": position.tobytes(),
        "normal": normal.tobytes(),
        "data": [channel.tobytes() for channel in data[: -2 if part["skinned"] else None]],
        "indices": clockwise.tobytes(),
        "shapes": [
            {
                "position": (position + key[:, :3]).tobytes(),
                "normal": (normal + key[:, 3:]).tobytes(),
            }
            for key in shapes
        ],
    }
    if part["skinned"]:
        arrays |= {"joints": data[-2].astype("<i4").tobytes(), "weights": data[-1].tobytes()}
    return arrays


def with_instances(entry: Entry, blocks: Blocks) -> Entry:
    """A scatter's entry, or a piece of one, with each tile's instances.

    An instance is three rows of a matrix, `instance0`, and `instance1` ending in the rank.
    """
    if not entry["table"]:
        return {**entry, "tiles": []}
    table = Table(blocks.numbers(entry["table"], "f4"), entry["tiles"])
    rows = table.rows()
    basis = _shortened(rotations(rows["turn"]) * rows["scale"][:, None])
    matrix = np.dstack([basis, table.origins()]).reshape(-1, 12)
    values = rows["values"][:, :VALUE_BYTES] / 255
    ranks = np.full(len(rows), entry["rank"]) if entry.get("rank") else table.ranks()
    instances = np.column_stack([matrix, values, _shortened(ranks)]).astype("<f4")
    return {**entry, "tiles": [_tile(tile, instances) for tile in entry["tiles"]]}


def _tile(tile: Entry, instances: Array) -> Entry:
    """`margin` is how far a plant may reach from its origin."""
    own = instances[tile["first"] :][: tile["count"]]
    origins = own[:, 3:12:4]
    margin = max(*(tile["high"] - origins.max(axis=0)), *(origins.min(axis=0) - tile["low"]))
    return {**tile, "instances": own.tobytes(), "margin": float(margin)}


def _shortened(numbers: Array) -> Array:
    """Without the last 14 bits of a float32, which are finer than a row and would not deflate."""
    return ((numbers.astype("<f4").view("<u4") + 0x2000) & 0xFFFFC000).view("<f4")


def _texture(entry: Entry, blocks: Blocks) -> Entry:
    """A texture's entry with linear texels, as the Compatibility renderer does not decode sRGB."""
    levels: list[Array] = []
    for number, table in enumerate(entry["tables"]):
        shape = -1, max(entry["width"] >> number, 1), 4
        dtype = "<u2" if entry["format"] == "rgba16f" else "u1"
        levels.append(blocks.numbers(table, dtype).reshape(shape) if table else halved(levels[-1]))
    texels = b"".join(level.tobytes() for level in levels)
    if entry["format"] != "srgb8_alpha8":
        return {**entry, "texels": texels}
    values = np.frombuffer(texels, np.uint8).reshape(-1, 4) / np.float32(255)
    values[:, :3] = linear(values[:, :3])
    return {**entry, "format": "rgba16f", "texels": values.astype("<f2").tobytes()}


def _clip(clip: Entry, blocks: Blocks) -> Entry:
    by_slot = blocks.numbers(clip["table"], "<f4").reshape(clip["count"], clip["samples"], -1)
    return {**clip, "rows": by_slot.swapaxes(0, 1).tobytes()}


def _ground(entry: Entry, runtime: Runtime) -> Entry:
    """The ground as a HeightMapShape3D: centred, a sample each unit, and rows along Godot's Z."""
    metres = finest_heights(entry, runtime)
    samples, low, high = len(metres), np.array(entry["low"][:2]), np.array(entry["high"][:2])
    spacing, depth_spacing = ((high - low).clip(1e-3) / (samples - 1)).tolist()
    heights = metres[::-1] / np.float32(spacing)
    return {
        "samples": samples,
        "scale": [spacing, spacing, depth_spacing],
        "centre": [*((low + high) / 2).tolist(), 0],
        "height_range": [float(metres.min()), float(metres.max())],
        "heights": heights.tobytes(),
    }


def finest_heights(entry: Entry, runtime: Runtime) -> Array:
    def heights(each: Entry) -> Array:
        return runtime.blocks.numbers(each["table"], "<f4").reshape(each["samples"], -1)

    if not (pieces := runtime.cells.pieces("ground")):
        return heights(entry)
    steps = pieces[0]["samples"] - 1
    joined = np.empty((entry["across"] * steps + 1,) * 2, "<f4")
    for piece in pieces:
        corner = joined[piece["row"] * steps :, piece["column"] * steps :]
        corner[: steps + 1, : steps + 1] = heights(piece)
    return joined
