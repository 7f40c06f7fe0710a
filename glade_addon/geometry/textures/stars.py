"""A tile of stars. As a texture they keep their size and brightness at any resolution."""

import numpy as np

from ..maths import Array, stream

SIZE = 1024
STARS = 1500
REACH = 3


def stars() -> Array:
    """The star tile: red is brightness, green the phase of twinkling, and blue warmth."""
    rng = stream(0, "stars")
    magnitude = rng.random((STARS, 1, 1)) ** 5
    around = np.arange(-REACH, REACH + 1)
    rows, columns = rng.integers(SIZE, size=(2, STARS, 1, 1))
    patch = (rows + around[:, None]) % SIZE, (columns + around) % SIZE
    spread = (around[:, None] ** 2 + around**2) / (0.6 + 2.2 * magnitude)
    pixels = np.zeros((SIZE, SIZE, 4), np.float32)
    pixels[..., 3] = 1
    pixels[(*patch, 0)] = (0.14 + 0.86 * magnitude) * np.exp(-spread)
    pixels[(*patch, 1)], pixels[(*patch, 2)] = rng.random((2, STARS, 1, 1))
    return pixels
