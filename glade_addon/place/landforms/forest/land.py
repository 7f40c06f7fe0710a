"""The lie of the forest: a winding dell among knolls, whose slopes close every view."""

import numpy as np

from ....geometry.maths import TAU, Array, polar, smoothstep, stream
from ....geometry.noise import grid_noise
from ...composing.waters import shelf_depth
from ...horizon import Country, far_ranges
from ...settings import Terrain

COUNTRY = Country(
    height=2.0,
    width=380,
    woods=0.62,
    wood_size=130,
    species=(1, 0.8, 0.5),
    tree_size=2.0,
    stands=0.4,
    glades=1.0,
    banks=13.0,
)
LANDMARKS = ("falls", "gorge", "pool", "giant", "ruin", "crag", "hut")
# Bare rock would else be in most forests.
_NEVER_SECOND = ("gorge", "crag")
FALL_HEIGHT = 6.5
# Metres: the width of the land that the lengths here are for.
USUAL_SIZE = 150.0


def landmarks_of(seed: int) -> list[str]:
    """The place's large idea, which seeds take in turn, and a second."""
    first = LANDMARKS[seed % len(LANDMARKS)]
    others = [name for name in LANDMARKS if name not in (first, *_NEVER_SECOND)]
    return [first, stream(seed, "forest/landmarks").choice(others).item()]


def heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    rng, scale = stream(seed, "forest/land"), min(terrain.size / USUAL_SIZE, 1.5)
    steps, landmarks = (axis / scale).astype(np.float32), landmarks_of(seed)
    (cos, sin), phases = polar(rng.uniform(0, TAU)).tolist(), rng.uniform(0, TAU, 2).tolist()
    up, across = steps * cos + steps[:, None] * sin, steps[:, None] * cos - steps * sin
    bends = rng.uniform(7, 17) * np.sin(up / 38 + phases[0]) + 4.5 * np.sin(up / 11 + phases[1])
    away = np.abs(across + bends - rng.uniform(-10, 10))

    floor = rng.uniform(0.02, 0.045) * up.clip(-250, 250)
    if "falls" in landmarks:
        floor += FALL_HEIGHT * smoothstep(0, shelf_depth(FALL_HEIGHT), up)
    # A pool needs a wide, level bottom.
    bottom = 3 + 15 * ("pool" in landmarks) * np.exp(-((up / 30) ** 2))
    if "pool" in landmarks and "falls" not in landmarks:
        floor *= smoothstep(0, 45, np.abs(up))
    knolls = grid_noise(seed, "forest/knolls", steps / 42, 2)
    sides = smoothstep(0, 75, away - bottom) * rng.uniform(8, 15)
    sides += smoothstep(0, 26, away - bottom) * (1.5 + 6 * knolls) + 0.9 * smoothstep(0, 7, away)
    # Further up, the slopes steepen. No sky shows between the trunks.
    sides += 26 * smoothstep(60, 210, away)
    outside = np.hypot(axis, axis[:, None]) - terrain.size / 2
    hummocks = 0.75 * grid_noise(seed, "forest/hummocks", axis / 6.5, 1)
    hummocks *= smoothstep(2, 12, away - bottom) * smoothstep(60, 30, outside)
    land = scale * (floor + sides) * smoothstep(1500, 700, outside) + hummocks * min(scale, 1)
    return land + far_ranges(seed, terrain, axis, COUNTRY)
