"""A sky of cumulus clouds, heaped from puffs.

The map is stereographic, with the zenith in the middle, so it has no seam and puffs stay round.
"""

from typing import NamedTuple

import numpy as np

from ..maths import GOLDEN_ANGLE, TAU, Array, lifted, polar, smoothstep, stream

SIZE = 768
# The horizon's radius on the map.
HORIZON = 0.49
# Radians of distance from a cloud's edge that the red channel spans, each way.
DEPTH = 0.08
TOWERS, DRIFTERS = 8, 12
PUFFS, BUDS = 15, 5
# Radians that are painted below a cloud's base, and past its other edges.
_BELOW, _MARGIN = 0.02, 0.05


class Cloud(NamedTuple):
    """A cloud's place and size, in radians. It shows once the cloud cover passes its `rank`."""

    bearing: float
    base: float
    half_width: float
    height: float
    rank: float


def clouds() -> Array:
    """The cloud map.

    Red is one half at a cloud's edge, green and blue are its normal up and across, and alpha is the
    rank of the nearest cloud.
    """
    rng = stream(0, "clouds")
    steps = ((np.arange(SIZE, dtype=np.float32) + 0.5) / SIZE - 0.5) / HORIZON
    pixels = np.empty((SIZE * SIZE, 4), np.float32)
    pixels[:, 0], pixels[:, 1:3], pixels[:, 3] = 0, 0.5, 1
    for cloud in _plan(rng):
        columns, rows = _window(cloud, steps)
        x, y = steps[columns], steps[rows, None]
        elevations = np.pi / 2 - 2 * np.arctan(np.sqrt(x**2 + y**2))
        above, (east, north) = elevations - cloud.base, polar(cloud.bearing).tolist()
        across = np.arctan2(y * east - x * north, x * east + y * north) * np.cos(elevations)
        is_near = (above > -_BELOW) & (above < cloud.height + _MARGIN)
        is_near &= np.abs(across) < cloud.half_width + _MARGIN
        near = (rows[:, None] * SIZE + columns)[is_near]
        painted = _painted(cloud, _puffs(rng, cloud), across[is_near], above[is_near])
        is_nearer = painted[:, 0] > pixels[near, 0]
        pixels[near[is_nearer]] = painted[is_nearer]
    return pixels.reshape(SIZE, SIZE, 4)


def _window(cloud: Cloud, steps: Array) -> list[Array]:
    """The columns and the rows of the map that a cloud can reach."""
    elevations = cloud.base + np.linspace(-_BELOW, cloud.height + _MARGIN, 16)[:, None]
    turns = np.linspace(-1, 1, 32) * (cloud.half_width + _MARGIN) / np.cos(elevations)
    places = polar(cloud.bearing + turns, np.tan(np.pi / 4 - elevations / 2)).reshape(-1, 2)
    return [
        np.flatnonzero((steps > at.min() - 0.01) & (steps < at.max() + 0.01)) for at in places.T
    ]


def _plan(rng: np.random.Generator) -> list[Cloud]:
    """Towers that stand on the horizon, and small clouds that drift above them."""
    planned = []
    for index in range(TOWERS):
        tall = (index * 0.618 + 0.55) % 1
        bearing = TAU * (index + rng.uniform(-0.06, 0.06)) / TOWERS
        planned.append(
            Cloud(bearing, 0.07, 0.29 + 0.06 * tall, 0.19 + 0.18 * tall, 0.14 + 0.3 * tall)
        )
    for index in range(DRIFTERS):
        is_low = index < TOWERS
        bearing = TAU * (index + 0.5) / TOWERS if is_low else index * GOLDEN_ANGLE
        base = rng.uniform(0.36, 0.5) if is_low else rng.uniform(0.7, 1.05)
        half_width = rng.uniform(0.08, 0.14) * (1 if is_low else 1.6)
        planned.append(Cloud(bearing, base, half_width, 0.62 * half_width, rng.uniform(0.25, 0.55)))
    return planned


def _puffs(rng: np.random.Generator, cloud: Cloud) -> Array:
    """A cloud's circles, indexed [puff, bud, x y radius] from the top down.

    A puff's first bud is the puff itself.
    """
    peak, size = rng.uniform(-0.35, 0.35), (cloud.height * cloud.half_width) ** 0.5
    index = np.arange(PUFFS)
    # Spread evenly under a lopsided hump.
    x = ((index + rng.random(PUFFS)) / PUFFS * 2 - 1) * 0.8
    hump = np.interp(x, (-1, peak - 0.45, peak - 0.1, peak + 0.15, 1), (0.1, 0.5, 1, 0.9, 0.12))
    radii = size * (0.12 + 0.16 * hump) * rng.uniform(0.8, 1.2, PUFFS)
    y = 0.6 * radii + (index * 0.382 % 1) ** 0.8 * np.maximum(hump * cloud.height - 1.9 * radii, 0)
    fan = (np.arange(BUDS) + rng.random((PUFFS, BUDS))) / BUDS
    heap = np.c_[x * cloud.half_width, y, radii][:, None]
    centres = heap[..., :2] + polar(np.pi * (1.3 * fan - 0.15), 0.82 * heap[..., 2])
    buds = lifted(centres, heap[..., 2] * rng.uniform(0.24, 0.48, fan.shape))
    return np.hstack([heap, buds])[np.argsort(-y)].astype(np.float32)


def _painted(cloud: Cloud, puffs: Array, x: Array, y: Array) -> Array:
    edge, up, across = np.full((3, len(x)), -DEPTH, np.float32)
    for buds in puffs:
        east, north, radius = buds[0]
        away = np.sqrt((x - buds[:, :1]) ** 2 + (y - buds[:, 1:2]) ** 2)
        inside = (buds[:, 2:] - away).max(axis=0)
        # What lies just behind a puff is shaded, so that its bright top shows against it.
        behind = up - 0.3 * smoothstep(-0.8 * radius, 0, inside) * smoothstep(0, 0.03, edge)
        covers = np.maximum(smoothstep(-0.003, 0.003, inside), (edge < 0) & (inside > edge))
        up = behind + (0.42 * (y - north) / radius - behind) * covers
        across += (0.5 * (x - east) / radius - across) * covers
        edge = np.maximum(edge, inside)
    base = 1.5 * y + 0.002 * np.sin(9 * x / cloud.half_width + 5 * cloud.bearing)
    up += 0.6 * smoothstep(-0.1, 0.8, y / cloud.height) - 0.35
    across += 0.4 * x / cloud.half_width
    channels = np.stack([np.minimum(edge, base) / DEPTH, up, across], axis=-1) * 0.5 + 0.5
    return np.c_[channels.clip(0, 1), np.full(len(x), cloud.rank)]
