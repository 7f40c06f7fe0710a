"""Lays the runtime's buffers out as Godot uploads them, which GDScript would do slowly."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...playback.meshes import MESH_FILE
from ...playback.rows import ROW, VALUE_BYTES, Table
from ...rotations import rotations
from ...runtime import Runtime
from ...sampling.images import from_srgb

Entry = Mapping[str, Any]

SLOT_BYTES = 64


def with_buffers(runtime: Runtime) -> dict[str, Any]:
    """The index, in which each entry that names a file also holds its part of that file."""
    index, files = runtime.index, runtime.files
    poses = index["poses"]
    keys = {entry["model"]: len(entry["shapes"]) for entry in index["objects"]}
    return {
        **index,
        "models": [_model(m, keys.get(at, 0), runtime) for at, m in enumerate(index["models"])],
        "scatters": [_scatter(entry, files[entry["file"]]) for entry in index["scatters"]],
        "textures": [_texture(entry, files[entry["file"]]) for entry in index["textures"]],
        "poses": poses | {"clips": [_clip(clip, files[poses["file"]]) for clip in poses["clips"]]},
        "ground": index["ground"] and _ground(index["ground"], files[index["ground"]["file"]]),
    }


def _model(model: Entry, keys: int, runtime: Runtime) -> Entry:
    """A model's entry with its buffers. `keys` counts its shape keys."""
    lods = [
        lod | {"parts": [_part(p, keys, runtime) for p in lod["parts"]]} for lod in model["lods"]
    ]
    return {**model, "lods": lods}


def _part(part: Entry, keys: int, runtime: Runtime) -> Entry:
    meshes = runtime.files[MESH_FILE]
    channels = runtime.index["materials"][part["material"]]["channels"]
    widths = [3, 3, *[4] * (channels + 2 * part["skinned"])]
    vertices = np.frombuffer(meshes, "<f4", part["vertices"] * sum(widths), part["vertex_offset"])
    columns = np.split(vertices.reshape(-1, sum(widths)), np.cumsum(widths)[:-1], axis=1)
    position, normal, *data = columns
    triangles = np.frombuffer(meshes, "<u4", 3 * part["triangles"], part["index_offset"])
    clockwise = triangles.reshape(-1, 3)[:, ::-1]
    shapes = np.ndarray((keys, part["vertices"], 6), "<f4", meshes, part["shape_offset"] or 0)
    arrays = {
        "material": part["material"],
        "position": position.tobytes(),
        "normal": normal.tobytes(),
        "data": [channel.tobytes() for channel in data[:channels]],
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


def _scatter(entry: Entry, content: bytes) -> Entry:
    """A scatter's entry with each tile's instances.

    An instance is three rows of a matrix, `instance0`, and `instance1` ending in the rank.
    """
    rows = np.frombuffer(content, ROW)
    table, basis = Table(rows, entry["tiles"]), rotations(rows["turn"]) * rows["scale"][:, None]
    matrix = np.dstack([basis, table.origins()]).reshape(-1, 12)
    values = rows["values"][:, :VALUE_BYTES] / 255
    instances = np.column_stack([matrix, values, table.ranks()]).astype("<f4")
    tiles = [
        tile | {"instances": instances[tile["first"] :][: tile["count"]].tobytes()}
        for tile in entry["tiles"]
    ]
    return {**entry, "tiles": tiles}


def _texture(entry: Entry, texels: bytes) -> Entry:
    """A texture's entry with linear texels, as the Compatibility renderer does not decode sRGB."""
    if entry["format"] != "srgb8_alpha8":
        return {**entry, "texels": texels}
    values = np.frombuffer(texels, np.uint8).reshape(-1, 4) / np.float32(255)
    values[:, :3] = from_srgb(values[:, :3])
    return {**entry, "format": "rgba16f", "texels": values.astype("<f2").tobytes()}


def _clip(clip: Entry, poses: bytes) -> Entry:
    end = clip["offset"] + clip["samples"] * clip["count"] * SLOT_BYTES
    return {**clip, "rows": poses[clip["offset"] : end]}


def _ground(entry: Entry, table: bytes) -> Entry:
    """The ground as a HeightMapShape3D: centred, a sample each unit, and rows along Godot's Z."""
    samples, low, high = entry["samples"], np.array(entry["low"][:2]), np.array(entry["high"][:2])
    spacing = float(high[0] - low[0]) / (samples - 1)
    heights = np.frombuffer(table, "<f4").reshape(samples, samples)[::-1] / np.float32(spacing)
    centre = [*((low + high) / 2).tolist(), 0]
    return {"samples": samples, "spacing": spacing, "centre": centre, "heights": heights.tobytes()}
