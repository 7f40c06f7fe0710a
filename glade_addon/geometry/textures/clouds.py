"""A sky of cumulus clouds, heaped from puffs.

The map is stereographic, with the zenith in the middle, so it has no seam and puffs stay round.
"""

from typing import NamedTuple

import numpy as np

from ..grids import blurred
from ..maths import GOLDEN_ANGLE, TAU, Array, blend, lifted, polar, smoothstep, stream

SIZE = 768
# The horizon's radius on the map.
HORIZON = 0.49
# Radians of distance from a cloud's edge that the red channel spans, each way.
DEPTH = 0.08
TOWERS, DRIFTERS = 8, 22
# A cloud is a few heaps. Each is covered in puffs, and each puff in buds.
PUFFS, BUDS = 9, 6
# Radians between the pixels on which one cloud is painted.
_STEP = 0.003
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
        painted = _sampled(
            cloud, _painted(cloud, _heaps(rng, cloud)), across[is_near], above[is_near]
        )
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
    """Towers that stand on the horizon, and flatter clouds that drift above them."""
    planned = []
    for index in range(TOWERS):
        tall = (index * 0.618 + 0.55) % 1
        bearing = TAU * (index + rng.uniform(-0.06, 0.06)) / TOWERS
        planned.append(
            Cloud(bearing, 0.06, 0.31 + 0.06 * tall, 0.19 + 0.16 * tall, 0.14 + 0.3 * tall)
        )
    for index in range(DRIFTERS):
        is_low = index < 2 * TOWERS
        # The low ones are in pairs, over the gaps between the towers.
        gap = TAU * (index // 2 + 0.36 + 0.28 * (index % 2)) / TOWERS
        low = rng.uniform(0.27, 0.33) + 0.13 * ((index + index // 2) % 2)
        bearing, base = (gap, low) if is_low else (index * GOLDEN_ANGLE, rng.uniform(0.65, 1.05))
        half_width = rng.uniform(0.55, 1) * (0.42 * low if is_low else 0.27)
        planned.append(Cloud(bearing, base, half_width, 0.5 * half_width, rng.uniform(0.2, 0.55)))
    return planned


def _heaps(rng: np.random.Generator, cloud: Cloud) -> list[Array]:
    """A cloud's heaps from the back to the front, each indexed [puff, bud, x y radius].

    A heap's first puff is the heap itself, and a puff's first bud is the puff itself.
    """
    count = 10 + int(24 * cloud.height)
    peak, size = rng.uniform(-0.35, 0.35), (cloud.height * cloud.half_width) ** 0.5
    index = np.arange(count)
    # Spread evenly under a lopsided hump, with some up the middle to make its tower.
    x = ((index + rng.random(count)) / count * 2 - 1) * 0.8
    level = index * 0.382 % 1 * 0.75
    x[::4], level[::4] = (
        peak + rng.uniform(-0.16, 0.16, len(x[::4])),
        np.linspace(1, 0.45, len(x[::4])),
    )
    hump = np.interp(x, (-1, peak - 0.4, peak - 0.15, peak + 0.2, 1), (0.08, 0.55, 1, 0.9, 0.1))
    radii = size * (0.115 + 0.11 * hump) * rng.uniform(0.8, 1.2, count)
    y = 0.45 * radii + level * np.maximum(hump * cloud.height - 1.7 * radii, 0)

    def budded(circles: Array, buds: int, least: float, most: float) -> Array:
        fan = (np.arange(buds) + rng.random((*circles.shape[:-1], buds))) / buds
        own, shares = circles[..., None, :], rng.uniform(least, most, fan.shape)
        out = polar(np.pi * (1.5 * fan - 0.25), (1.08 - 0.6 * shares) * own[..., 2])
        return np.concatenate([own, lifted(own[..., :2] + out, own[..., 2] * shares)], axis=-2)

    heaps = np.c_[x * cloud.half_width, y, radii][np.argsort(-y)]
    return list(budded(budded(heaps, PUFFS, 0.2, 0.52), BUDS, 0.22, 0.45).astype(np.float32))


def _painted(cloud: Cloud, heaps: list[Array]) -> Array:
    """One cloud's depth, and its normal up and across, on pixels of its own."""
    xs = np.arange(
        -cloud.half_width - _MARGIN, cloud.half_width + _MARGIN + 2 * _STEP, _STEP, dtype="f4"
    )
    ys = np.arange(-_BELOW, cloud.height + _MARGIN + 2 * _STEP, _STEP, dtype="f4")
    layers = np.zeros((3, len(ys), len(xs)), np.float32)
    layers[0] = -DEPTH
    for heap in heaps:
        east, north, radius = heap[0, 0]
        reach = 1.5 * radius + 0.025
        columns = slice(*np.searchsorted(xs, (east - reach, east + reach)))
        rows = slice(*np.searchsorted(ys, (north - reach, north + reach)))
        x, y, (edge, up, across) = xs[columns], ys[rows, None], layers[:, rows, columns]
        circles = heap[..., None, None]
        away = (x - circles[:, :, 0]) ** 2 + (y - circles[:, :, 1]) ** 2
        in_puffs = np.subtract(circles[:, :, 2], np.sqrt(away, out=away), out=away).max(axis=1)
        inside = in_puffs.max(axis=0)
        # Each puff has the light of the heap at its middle, so the light ends in scallops.
        middles = heap[np.argmax(in_puffs / circles[:, 0, 2] ** 0.8, axis=0), 0]
        own_up = (0.3 * (y - north) + 0.2 * (middles[..., 1] - north)) / radius
        own_across = (0.35 * (x - east) + 0.2 * (middles[..., 0] - east)) / radius
        # What lies just behind a heap is shaded, so that its bright top shows against it.
        up -= 0.24 * smoothstep(-0.6 * radius, 0, inside) * smoothstep(0, 0.02, edge)
        # Its foot melts into what is behind it.
        foot = 0.002 + 0.5 * radius * smoothstep(0.2, -0.7, (y - north) / radius)
        covers = np.maximum(
            smoothstep(-0.002, foot, inside), smoothstep(0.004, -0.004, edge) * (inside > edge)
        )
        up += (own_up - up) * covers
        across += (own_across - across) * covers
        np.maximum(edge, inside, out=edge)
    edge, up, across = layers
    y = ys[:, None]
    base = 0.8 * y + 0.002 * np.sin(9 * xs / cloud.half_width + 5 * cloud.bearing)
    up = up + 0.46 * smoothstep(-0.1, 0.7, y / cloud.height) - 0.37
    across = blurred(across) + 0.45 * xs / cloud.half_width
    return np.stack([np.minimum(edge, base) / DEPTH, up, across], axis=-1)


def _sampled(cloud: Cloud, painted: Array, x: Array, y: Array) -> Array:
    """The map's pixels at these places in a cloud."""
    (column, row), (right, above) = np.divmod(
        np.array([x + cloud.half_width + _MARGIN, y + _BELOW]) / _STEP, 1
    )
    column, row = column.astype(int), row.astype(int)
    lower, upper = (
        blend(painted[at, column], painted[at, column + 1], right) for at in (row, row + 1)
    )
    channels = blend(lower, upper, above) * 0.5 + 0.5
    # Steps this fine do not show in a normal, and they make the packed map much smaller.
    channels[:, 1:] = np.round(channels[:, 1:] * (85, 51)) / (85, 51)
    return np.c_[channels.clip(0, 1), np.full(len(x), cloud.rank)]
