"""What covers a forest's floor, in textures that tile: moss, and fallen leaves and needles."""

import numpy as np

from ..maths import TAU, Array, smoothstep, stream
from ..noise import cellular, fractal

MOSS_SIZE, LITTER_SIZE = 256, 512
LEAVES, NEEDLES = 900, 2600


def moss() -> Array:
    """The height of cushions (red), the height a little higher up (green), and their light (blue).

    The alpha is fine noise. Each is about 0.5.
    """
    rng, steps = stream(0, "moss"), np.arange(MOSS_SIZE, dtype=np.float32) / MOSS_SIZE
    large, small = (-(cellular(rng, steps[None], steps[:, None], n, n)[0] ** 2) for n in (9, 26))
    patches = _centred(fractal(rng, 3 * steps, 3 * steps, 2, period=3))
    fuzz = _centred(fractal(rng, 64 * steps, 64 * steps, 1, period=64))
    heights = _centred(patches + 0.6 * large + 0.24 * small + 0.1 * fuzz)
    domes = large + 0.22 * small
    light = _centred(domes - np.roll(domes, -4, axis=0) + 0.5 * domes + 0.2 * fuzz)
    fine = _centred(fractal(rng, 16 * steps, 16 * steps, 2, period=16))
    return np.dstack([heights, np.roll(heights, -4, axis=0), light, fine]).clip(0, 1)


def _centred(values: Array) -> Array:
    return 0.5 + 0.16 * (values - values.mean()) / values.std()


def litter() -> Array:
    """The light on leaves (red), each one's hue (green) and how high it lies (blue).

    The alpha has the light on needles. Where nothing lies, the height is 0.
    """
    rng = stream(0, "litter")
    pixels = np.full((LITTER_SIZE, LITTER_SIZE, 4), (0.25, 0.3, 0, 0.3), np.float32)
    _lay_leaves(pixels, rng)
    _lay_needles(pixels[..., 3], rng)
    return pixels


def _lay_leaves(pixels: Array, rng: np.random.Generator) -> None:
    reach = np.arange(-22, 23)
    turn, size, tone, hue, lobes = rng.random((5, LEAVES, 1, 1), np.float32)
    spots = (
        (reach + 1j * reach[:, None]).astype(np.complex64)
        * np.exp(1j * TAU * turn)
        / (13 + 7 * size)
    )
    along, across = spots.real, spots.imag + 0.14 * spots.real**2
    width = (
        0.5 * (1 - along**2) * (1 - 0.3 * along) * (1 + 0.2 * (lobes > 0.6) * np.cos(15 * along))
    )
    inside = width - np.abs(across)
    cover, shadow = (inside * 14 + 0.5).clip(0, 1), smoothstep(-0.22, 0, inside)
    # Leaves lower in the heap are darker, and each is folded along its rib.
    height = np.linspace(0.1, 1, LEAVES, dtype=np.float32)[:, None, None]
    light = (0.36 + 0.3 * height + 0.2 * tone) * (1 + 0.12 * (across * 20).clip(-1, 1))
    columns, rows = rng.integers(LITTER_SIZE, size=(2, LEAVES, 1)) + reach
    for leaf in range(LEAVES):
        window = rows[leaf, :, None] % LITTER_SIZE, columns[leaf] % LITTER_SIZE
        under, share = pixels[window], cover[leaf]
        under[..., 0] *= 1 - 0.25 * shadow[leaf]
        for channel, values in enumerate((light, hue, height)):
            under[..., channel] += (values[leaf] - under[..., channel]) * share
        pixels[window] = under


def _lay_needles(light: Array, rng: np.random.Generator) -> None:
    """Needles fall in pairs, which are joined at one end."""
    starts = LITTER_SIZE * (rng.random(NEEDLES) + 1j * rng.random(NEEDLES))
    headings = np.exp(1j * (TAU * rng.random((NEEDLES, 1)) + (0, 0.3)))
    spots = starts[:, None, None] + headings[..., None] * np.arange(0, 30, 0.7)
    tones = np.linspace(0.35, 0.85, NEEDLES)[:, None, None] * np.ones(spots.shape)
    light[spots.imag.astype(int) % LITTER_SIZE, spots.real.astype(int) % LITTER_SIZE] = tones
    for axis in (0, 1):
        light += 0.5 * (np.roll(light, 1, axis) - light)
