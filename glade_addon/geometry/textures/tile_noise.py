"""The one tileable texture from which all shading takes its noise."""

import numpy as np

from ..maths import Array, stream
from ..noise import cellular, fractal

SIZE = 256


def tile_noise() -> Array:
    """Broad noise in red, fine noise in green and round billows in blue, each centred on 0.5."""
    rng = stream(0, "noise texture")
    steps = np.arange(SIZE) / SIZE
    broad = fractal(rng, 4 * steps, 4 * steps, 3, period=4)
    fine = fractal(rng, 16 * steps, 16 * steps, 2, period=16)
    billows = sum(
        -(cellular(rng, steps[None], steps[:, None], cells, cells)[0] ** 2) / cells
        for cells in (8, 20)
    )
    channels = np.stack([broad, fine, billows], axis=-1)
    channels = (channels - channels.mean(axis=(0, 1))) / channels.std(axis=(0, 1))
    return np.dstack([np.clip(0.5 + 0.16 * channels, 0, 1), np.ones((SIZE, SIZE))])
