"""Flat boulders, a stride apart, over water and up its banks."""

import numpy as np

from ...geometry.maths import blend, lifted, linear_rgb, polar, turns
from ...geometry.mesh import Mesh, repeated_faces, ring_quads
from ...geometry.modelling import painted
from ...geometry.tracks import left_of
from .pieces import Palette
from .spans import Span

STRIDE, SIDES = 0.6, 9
# Metres by which a stone's top stands above the water, and above a bank.
DRY, PROUD = 0.13, 0.04


def stepping_stones(span: Span, palette: Palette) -> Mesh:
    way = span.way
    count = max(round(span.length / STRIDE), 1)
    stride = span.length / count
    along = span.start + stride * (np.arange(count) + 0.5)
    middles = way.at(along, 0.07 * (-1.0) ** np.arange(count) + palette.jitter(0.03, count))
    ahead = way.heading(along)[:, None]
    shape = polar(
        turns(SIDES) + palette.jitter(0.22, count, SIDES), 1 + palette.jitter(0.12, count, SIDES)
    )
    wide = np.clip(0.55 * way.half(along), 0.28, 0.6)[:, None, None] * (
        1 + palette.jitter(0.18, count, 1, 1)
    )
    spokes = ahead * shape[..., :1] * 0.43 * stride + left_of(ahead) * shape[..., 1:] * wide

    rim = (middles[:, None] + 1.12 * spokes).reshape(-1, 2)
    floor = way.ground.floor(rim).reshape(count, SIDES)
    water = np.fmax.reduce(way.ground.water_at(rim).reshape(count, SIDES), axis=1)
    top = np.fmax(way.ground.floor(middles) + PROUD, water + DRY + palette.jitter(0.015, count))
    foot = np.minimum(floor.min(axis=1), way.ground.floor(middles)) - 0.2
    # From the foot, by the dark wet line, to the shoulder and the flat top.
    heights = np.c_[foot, top - 0.1, top - 0.03, top - 0.002, top]
    sizes = np.array([1.12, 1.03, 1, 0.92, 0.86])[:, None, None]
    rings = lifted(middles[:, None, None] + spokes[:, None] * sizes, heights[..., None])
    colours = (
        palette.stone(count)[:, None, None] * np.array([0.35, 0.5, 0.95, 1.15, 1.2])[:, None, None]
    )
    moss = (palette.random.random((count, 1, SIDES)) < 0.3) * np.array([0.2, 0.5, 0.6, 0.15, 0])[
        :, None
    ]
    colours = blend(colours, linear_rgb(palette.look.meadow), moss)
    top_face = 4 * SIDES + np.arange(SIDES)[None]
    faces = repeated_faces([ring_quads(5, SIDES), top_face], count, 5 * SIDES)
    return painted(Mesh(rings.reshape(-1, 3), faces), colours.reshape(-1, 3))
