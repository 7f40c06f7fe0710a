"""Weights of the ground's materials, as maps on its grid. A material shows where it passes 0.5."""

from collections.abc import Iterable, Mapping

import numpy as np

from ...geometry.maths import Array, blend, linear_rgb, smoothstep
from ...geometry.painted_masks import ADDED, ERASED, PaintedMask
from ...place.relief import grid_points
from ..look.settings import Look

# Those that the brush paints. "litter" is fallen leaves.
MATERIALS = ("dirt", "sand", "rock", "moss", "litter")
# Each is the attribute "ground_<name>" of the land. "needles" is the litter of conifers, and
# "broadleaf" is how far the ground lies under crowns that shed leaves. Only an open country has
# "scree", the "snow" of its peaks, and "woods" beyond the square.
WEIGHTS = (*MATERIALS, "needles", "broadleaf", "scree", "snow", "woods")
# By name, a map from 0 to 1. One that is left out is 0.
Weights = Mapping[str, Array]


def strongest(sources: Iterable[Weights]) -> dict[str, Array]:
    """For each material, the highest weight that any source gives it."""
    found: dict[str, Array] = {}
    for source in sources:
        for name, weights in source.items():
            found[name] = np.maximum(found.get(name, 0), weights)
    return found


def steep_rock(normals: Array, undrawn: Array) -> Array:
    """The weight of rock by the slope. A bank that a feature made stays green until it is a wall.

    `undrawn` has the normals of the land without its drawn features.
    """
    level = np.minimum(np.maximum(normals[..., 2], undrawn[..., 2]), normals[..., 2] + 0.25)
    return np.interp(level, (0.3, 0.6, 0.8), (1, 0.8, 0)).astype(np.float32)


def outcrops(rock: Array) -> Array:
    """A weight of rock with a sharp edge. Where it is slight, it would only leave the turf bald."""
    return smoothstep(0.16, 0.3, rock) * np.maximum(rock, 0.66)


def spills(scree: Array) -> Array:
    """A weight of scree with a sharp edge. Where it is slight, it would show between the blades."""
    return smoothstep(0.38, 0.5, scree) * np.maximum(scree, 0.75)


def steeper_than(grade: float, normals: Array) -> Array:
    """A map that rises from 0, where the ground has this grade, to 1 where it is a face."""
    return smoothstep(1 / np.hypot(1, grade), 1 / np.hypot(1, grade + 0.35), normals[..., 2])


def repainted(weights: Weights, masks: Mapping[str, PaintedMask], axis: Array) -> Weights:
    """The weights under the artist's paint. A painted material takes the place of all others."""
    if not (masks := {name: mask for name, mask in masks.items() if name in MATERIALS}):
        return weights
    corners = np.array([mask.bounds for mask in masks.values()])
    first, last = np.searchsorted(axis, (corners[:, 0].min(axis=0), corners[:, 1].max(axis=0)))
    columns, rows = map(slice, first, last)
    points, size = grid_points(axis[columns], axis[rows]), (last - first)[::-1]
    paints = {name: mask.read(points).reshape(*size, 3) for name, mask in masks.items()}
    left = 1 - np.minimum(sum(paint[..., ADDED] for paint in paints.values()), 1)
    found = {name: np.zeros((len(axis), len(axis)), np.float32) for name in paints}
    found |= {name: each.astype(np.float32) for name, each in weights.items()}
    for name in found.keys() - {"broadleaf"}:
        window = found[name][rows, columns]
        window *= left
        if (paint := paints.get("litter" if name == "needles" else name)) is not None:
            window *= 1 - paint[..., ERASED]
            window += paint[..., ADDED] * (name != "needles")
    return found


def bareness(weights: Weights) -> Array | None:
    """A map of the share of grass and flowers that the materials leave no room for."""
    # Rock and scree show well before their weights are a half, and no blade may stand on them.
    shares = [
        smoothstep(*((0.1, 0.24) if name in ("rock", "scree") else (0.25, 0.62)), each)
        for name, each in weights.items()
        if name not in ("broadleaf", "woods")
    ]
    return np.max(shares, axis=0) if shares else None


def flat_colours(turf: Array, weights: Weights, look: Look) -> Array:
    """A map of the turf's colours, with each material in one plain tone."""
    tones = {
        "dirt": 0.42 * linear_rgb(look.path),
        "sand": linear_rgb(look.sand),
        "rock": linear_rgb(look.rock),
        "needles": 0.75 * linear_rgb(look.litter),
        "moss": 0.8 * linear_rgb(look.meadow),
        "litter": linear_rgb(look.litter),
        "scree": 1.3 * linear_rgb(look.rock),
        "snow": linear_rgb("#f0f6ff"),
    }
    for name in (name for name in tones if name in weights):
        turf = blend(turf, tones[name], smoothstep(0.35, 0.65, weights[name]))
    return turf
