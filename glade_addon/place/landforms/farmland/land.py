"""The lie of the farmland. The seed chooses downs, a vale with a brook, one hill, or a basin."""

import numpy as np

from ....geometry.maths import TAU, Array, polar, smoothstep, stream
from ....geometry.noise import grid_noise
from ...horizon import Country, far_ranges
from ...settings import Terrain
from ..rota import in_turn

COUNTRY = Country(height=2.1, width=1000, sharpness=0.15, woods=0.26, species=(1, 0.15, 0.03))
LIES = ("downs", "vale", "hill", "basin")
# Metres: the width of the land that the lengths here are for.
USUAL_SIZE = 256.0


def lie_of(seed: int) -> str:
    return in_turn(seed, LIES)


def heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    rng, scale = stream(seed, "farmland/land"), min(terrain.size / USUAL_SIZE, 1.6)
    steps = (axis / scale).astype(np.float32)
    (cos, sin), phases = polar(rng.uniform(0, TAU)).tolist(), rng.uniform(0, TAU, 2).tolist()
    along, across = steps * cos + steps[:, None] * sin, steps[:, None] * cos - steps * sin
    swells = grid_noise(seed, "farmland/swells", steps / rng.uniform(120, 170), 2)
    aside = float(rng.uniform(25, 55))
    match lie_of(seed):
        case "downs":
            folds = np.sin(across / rng.uniform(22, 30) + 1.1 * np.sin(along / 75 + phases[0]))
            land = 3.2 * folds + 13 * swells
        case "vale":
            bends = 20 * np.sin(along / 62 + phases[0]) + 7 * np.sin(along / 19 + phases[1])
            away = np.abs(across + bends - aside / 3)
            sides = smoothstep(4, 125, away) * (17 + 13 * swells)
            land = 0.012 * along.clip(-500, 500) + 1.2 * smoothstep(0, 12, away) + sides
        case "hill":
            land = 17 * np.exp(-((along - aside) ** 2 / 5200 + across**2 / 9000)) + 9 * swells
        case _:
            rim = smoothstep(15, 165, np.hypot(along - aside / 2, 0.8 * across))
            land = rim * (16 + 15 * swells)
    # Far out, the grid is too coarse for these forms.
    near = smoothstep(1300, 600, np.hypot(axis, axis[:, None]) - terrain.size / 2)
    return scale * land * near + far_ranges(seed, terrain, axis, COUNTRY)
