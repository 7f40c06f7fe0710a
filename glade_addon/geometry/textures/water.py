"""Waves, raindrop rings and pebbles, which tile."""

import numpy as np

from ..maths import Array, lifted, stream, unit
from ..mesh import rgba
from ..noise import fractal

SIZE = 256
STEPS = np.arange(SIZE) / SIZE


def waves() -> Array:
    """The waves' normal map, in tangent space."""
    height = fractal(stream(0, "waves"), 5 * STEPS, 5 * STEPS, 2, period=5)
    slopes = [10 * (np.roll(height, 1, axis) - np.roll(height, -1, axis)) for axis in (1, 0)]
    return rgba(0.5 + 0.5 * unit(np.dstack([*slopes, np.ones_like(height)])))


def rings() -> Array:
    """The map of raindrop rings.

    Red and green point away from the nearest drop, and blue falls from 1 there to 0 at its rim.
    Alpha is the drop's time offset.
    """
    rng = stream(0, "rings")
    pixels = np.tile((0.5, 0.5, 0.0, 0.0), (SIZE, SIZE, 1))
    cells = np.stack(np.meshgrid(range(5), range(5)), axis=-1).reshape(-1, 2)
    for centre in (cells + rng.uniform(0, 0.6, cells.shape)) / 5:
        x, y = (STEPS - centre[:, None] + 0.5) % 1 - 0.5
        strength = 1 - np.sqrt(x**2 + y[:, None] ** 2) / rng.uniform(0.06, 0.1)
        rows, columns = won = np.nonzero(strength > pixels[..., 2])
        away = unit(np.c_[x[columns], y[rows]])
        pixels[won] = lifted(lifted(0.5 + 0.5 * away, strength[won]), rng.random())
    return pixels


def pebbles() -> Array:
    """A stream's bed. Red is 1 on a pebble, green is its random number, and blue its shading."""
    rng = stream(0, "pebbles")
    size, pixels = 2 * SIZE, np.repeat([[0.0], [0.5], [0.5]], 4 * SIZE**2, axis=1)
    # The small ones go down first. Radii are in pixels.
    for radius in np.sort(6 + 20 * rng.random(1500) ** 5):
        reach = np.arange(-int(1.4 * radius) - 2, int(1.4 * radius) + 3)
        x, y, turn, hue, tone = rng.random(5)
        places = reach + 1j * reach[:, None]
        turned = places * np.exp(1j * np.pi * turn)
        away = np.hypot(turned.real / 1.25, turned.imag * 1.15)
        window = (reach[:, None] + int(y * size)) % size * size + (reach + int(x * size)) % size
        lit = 0.25 + 0.5 * tone + (0.2 * places.imag - 0.2 * away) / radius
        share, own = (radius + 1 - away).clip(0, 1), (((radius - away) / 2.5).clip(0, 1), hue, lit)
        for channel, value in zip(pixels, own, strict=True):
            below = channel.take(window)
            channel.put(window, below + (value - below) * share)
    return rgba(pixels.T.reshape(size, size, 3).clip(0, 1))
