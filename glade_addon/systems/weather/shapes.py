"""Drops and flakes as quads with no size, and the keys of a whole shower or snowfall."""

import numpy as np

from ...geometry.airborne import quads
from ...geometry.mesh import Mesh

# By live setting: rows of share of the spell and value. None stands for the value before it.
SPELLS: dict[str, dict[str, tuple[tuple[float, float | None], ...]]] = {
    "rain": {
        "sky.clouds": ((0, None), (0.18, 1), (0.6, 1), (0.8, None)),
        "weather.rain": ((0.15, 0), (0.28, 1), (0.5, 1), (0.62, 0)),
        "weather.wetness": ((0.18, 0), (0.45, 1), (0.65, 1), (1, 0)),
    },
    "snow": {
        "sky.clouds": ((0, None), (0.12, 1), (0.55, 1), (0.7, None)),
        "weather.snowfall": ((0.08, 0), (0.2, 1), (0.45, 1), (0.58, 0)),
        "weather.snow_cover": ((0.14, 0), (0.55, 1), (0.7, 1), (0.95, 0)),
        "weather.wetness": ((0.72, 0), (0.9, 0.7), (1, 0)),
    },
}


def drops(rng: np.random.Generator, count: int) -> Mesh:
    """Drops or flakes at random places in the unit cube."""
    draws = rng.random((count, 4))
    return quads(draws[:, :3], draws[:, 3])
