"""The floor of a wood: litter, moss and bare earth, where crowns close over it."""

import numpy as np

from ...geometry.discs import disc_nodes
from ...geometry.maths import Array, smoothstep
from ...geometry.noise import grid_noise
from ...place.ground import Ground
from ...place.kinds import PATH, WATER
from .shapes import Weights

# What a crown sheds.
LEAVES, NEEDLES, NOTHING = range(3)
# Metres between the samples of the floor. A finer ground is filled in between them.
_STEP = 0.3
# Metres beyond the detailed square over which the floor fades. The grid is too coarse further out.
_FADE = (25.0, 60.0)


def forest_floor(seed: int, axis: Array, half_size: float, trees: Array) -> Weights:
    """The weights under `trees`. A row has x, y, trunk radius, crown radius and what it sheds."""
    trees = trees[np.abs(trees[:, :2]).max(axis=1, initial=0) < half_size + _FADE[1]]
    if not len(trees):
        return {}
    lines = _thinned(axis)
    spots, (trunks, crowns, sheds) = trees[:, :2], trees[:, 2:].T
    leafy, piny = (
        _heaped(lines, spots[sheds == kind], 1.75 * crowns[sheds == kind])
        for kind in (LEAVES, NEEDLES)
    )
    feet = np.minimum(_heaped(lines, spots, 0.9 + 3.5 * trunks), 1)
    outside = np.maximum(np.abs(lines), np.abs(lines[:, None])) - half_size
    near = smoothstep(_FADE[1], _FADE[0], outside)
    # One crown alone reaches 1, so a tree in a meadow keeps its turf. Needles smother it sooner.
    closed = smoothstep(0.75, 1.6, leafy + 1.6 * piny) * near
    bare_feet = closed * smoothstep(0.15, 0.7, feet)
    # Even a thick wood keeps lawns of grass, or its floor would be one brown sheet.
    unturfed = smoothstep(0.32, 0.02, grid_noise(seed, "forest lawns", lines / 6, 2))
    damp, closed = np.sqrt(closed) * unturfed, closed * unturfed
    needled = 1.6 * piny / (leafy + 1.6 * piny + 1e-6)
    patches = grid_noise(seed, "forest floor", lines / 4.2, 2)
    mossy = smoothstep(0.08, 0.38, patches + 0.45 * feet * (1 - feet))
    strewn = closed * (1 - 0.72 * mossy) * (1 - 0.6 * smoothstep(0.5, 0.9, feet))
    weights = {
        "dirt": bare_feet,
        "moss": damp * mossy,
        "litter": 0.85 * strewn * smoothstep(0.8, 0.3, needled),
        "needles": closed * smoothstep(0.25, 0.65, needled),
        "broadleaf": np.minimum(1.2 * leafy, 1) * near,
    }
    return {name: _filled(each, lines, axis) for name, each in weights.items() if each.any()}


def left_to_woods(ground: Ground) -> Array:
    """A map of how far a forest floor can form: not on paths, in water or on steep ground."""
    room = clear_of_features(ground.mask(PATH), ground.mask(WATER))
    return room * smoothstep(0.68, 0.8, ground.normals[..., 2])


def clear_of_features(to_path: Array, to_water: Array) -> Array:
    return smoothstep(-0.3, 1.2, np.minimum(to_path, to_water))


def _thinned(axis: Array) -> Array:
    """The lines of the axis, but no closer together than about _STEP."""
    return axis[np.unique(np.round(axis / _STEP), return_index=True)[1]]


def _heaped(lines: Array, centres: Array, radii: Array) -> Array:
    """A map of the sum of soft mounds, which are each 1 high."""
    total = np.zeros(len(lines) ** 2)
    for mounds, nodes, away in disc_nodes(lines, lines, centres, radii):
        np.add.at(total, nodes, smoothstep(1, 0.3, away / radii[mounds]))
    return total.reshape(len(lines), -1)


def _filled(values: Array, lines: Array, axis: Array) -> Array:
    """A map on some `lines` of the axis, as a map on all of it."""
    at = np.interp(axis, lines, np.arange(len(lines)))
    before = at.astype(int).clip(0, len(lines) - 2)
    share, values = (at - before).astype(np.float32)[:, None], values.astype(np.float32)
    for _ in "yx":
        values = (values[before] * (1 - share) + values[before + 1] * share).T
    return np.ascontiguousarray(values)
