"""The vertex channels that let an engine move and fade foliage. index.py says what they mean."""

import numpy as np

from ...geometry.maths import Array
from ..sampling.surfaces import Surface
from .gltf import y_up

# Scrambles values that a blade's or a card's vertices share into a phase.
SCRAMBLE = np.array([971.3, 577.7, 313.1])
PLANT_SETS = 4


def texture_coordinates(surface: Surface, is_plant: bool, uvs: Array | None) -> list[Array]:
    """The TEXCOORD sets in order. Those that only fill a gap are the very same array as another.

    `uvs` has two columns for each of the material's sets.
    """
    own = [] if uvs is None else [s * (1, -1) + (0, 1) for s in np.hsplit(uvs, uvs.shape[1] // 2)]
    facing = face_normals(surface)
    wind = _wind(surface, is_plant, facing)
    if wind is None:
        return own
    first = own[0] if own else wind
    sets = [
        *[*own, first, first][:2],
        wind,
        *([] if facing is None else [octahedral(y_up(facing))]),
    ]
    return [*[*sets, wind][:PLANT_SETS], *own[2:]] if own[2:] else sets


def plant_set(number: int) -> int:
    """The TEXCOORD of one of a material's sets on a plant, whose third and fourth are taken."""
    return number if number < 2 else number - 2 + PLANT_SETS


def face_normals(surface: Surface) -> Array | None:
    coded = surface.attributes.get("face_normal")
    return None if coded is None else coded[:, :3] * 2 - 1


def has_wind(surface: Surface, is_plant: bool) -> bool:
    return is_plant or {"rise", "blade_height"} <= surface.attributes.keys()


def _wind(surface: Surface, is_plant: bool, facing: Array | None) -> Array | None:
    rise, height = surface.attributes.get("rise"), surface.attributes.get("blade_height")
    if rise is not None and height is not None:
        return np.column_stack([rise * height, height * SCRAMBLE[0] % 1])
    if not is_plant:
        return None
    phase = np.zeros(len(surface.positions)) if facing is None else facing @ SCRAMBLE % 1
    return np.column_stack([surface.positions[:, 2].clip(0), phase])


def octahedral(normals: Array) -> Array:
    folded = normals / np.maximum(np.abs(normals).sum(axis=1, keepdims=True), 1e-9)
    upper, z = folded[:, :2], folded[:, 2:]
    lower = np.copysign(1 - np.abs(upper[:, ::-1]), upper)
    return np.where(z < 0, lower, upper) * 0.5 + 0.5
