"""What covers a forest's floor, in textures that tile: moss, and fallen leaves and needles."""

import numpy as np

from ..maths import TAU, Array, smoothstep, stream
from ..noise import cellular, fractal

MOSS_SIZE, LITTER_SIZE = 256, 512
LEAVES, NEEDLES = 900, 2600
# How many leaves differ in their outline, and the pixels that one reaches from its middle.
_LEAF_FORMS, _REACH = 60, 22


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
    channels = np.empty((4, LITTER_SIZE, LITTER_SIZE), np.float32)
    channels.T[:] = 0.25, 0.3, 0, 0.3
    _lay_leaves(channels, rng)
    _lay_needles(channels[3], rng)
    return channels.transpose(1, 2, 0)


def _lay_leaves(channels: Array, rng: np.random.Generator) -> None:
    reach = np.arange(-_REACH, _REACH + 1)
    turn, size, lobes = rng.random((3, _LEAF_FORMS, 1, 1), np.float32)
    spots = (reach + 1j * reach[:, None]) * np.exp(1j * TAU * turn) / (13 + 7 * size)
    along, across = spots.real, spots.imag + 0.14 * spots.real**2
    lobed = 1 + 0.2 * (lobes > 0.6) * np.cos(15 * along)
    inside = 0.5 * (1 - along**2) * (1 - 0.3 * along) * lobed - np.abs(across)
    # Each leaf is folded along its rib, and shades what lies just round it.
    cover, fold, shadow = np.array(
        [
            (inside * 14 + 0.5).clip(0, 1),
            1 + 0.12 * (across * 20).clip(-1, 1),
            1 - 0.25 * smoothstep(-0.22, 0, inside),
        ],
        np.float32,
    )
    columns, rows = (rng.integers(LITTER_SIZE, size=(2, LEAVES, 1)) + reach) % LITTER_SIZE
    lights, hues, heights = channels[:3].reshape(3, -1)
    for leaf, (tone, hue) in enumerate(rng.random((LEAVES, 2)).tolist()):
        window, form = rows[leaf, :, None] * LITTER_SIZE + columns[leaf], leaf % _LEAF_FORMS
        # Leaves lower in the heap are darker.
        height = 0.1 + 0.9 * leaf / LEAVES
        light = (0.36 + 0.3 * height + 0.2 * tone) * fold[form]
        lights[window] *= shadow[form]
        for channel, value in ((lights, light), (hues, hue), (heights, height)):
            under = channel[window]
            channel[window] = under + (value - under) * cover[form]


def _lay_needles(light: Array, rng: np.random.Generator) -> None:
    """Needles fall in pairs, which are joined at one end."""
    starts = LITTER_SIZE * (rng.random(NEEDLES) + 1j * rng.random(NEEDLES))
    headings = np.exp(1j * (TAU * rng.random((NEEDLES, 1)) + (0, 0.3)))
    spots = starts[:, None, None] + headings[..., None] * np.arange(0, 30, 0.7)
    tones = np.linspace(0.35, 0.85, NEEDLES)[:, None, None] * np.ones(spots.shape)
    light[spots.imag.astype(int) % LITTER_SIZE, spots.real.astype(int) % LITTER_SIZE] = tones
    for axis in (0, 1):
        light += 0.5 * (np.roll(light, 1, axis) - light)
