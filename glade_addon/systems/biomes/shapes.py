"""The patches in which a biome's materials lie on the ground."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.noise import grid_noise

# Metres: about how wide a patch is.
_PATCH = 6.0


def patch_ranks(seed: int, material: str, axis: Array) -> Array:
    """A smooth map from 0 to 1, in which every value is about as common as any other."""
    noise = grid_noise(seed, f"biome {material}", axis / _PATCH, 3)
    # The logistic curve that is nearest to this noise's own distribution.
    return 1 / (1 + np.exp(-6 * noise))


def patchy(shares: Array, ranks: Array) -> Array:
    """Weights that pass a half on that share of the ground, and are 0 where the share is."""
    return np.clip(0.5 + 2.5 * (shares - ranks), 0, np.minimum(20 * shares, 1))
