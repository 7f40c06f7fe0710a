"""A valley's heights: a floor that climbs by steps, between slopes that lead off to far ranges."""

import numpy as np

from ....geometry.maths import TAU, Array, smoothstep, stream
from ....geometry.noise import grid_noise
from ...composing.waters import shelf_depth
from ...settings import Terrain
from .character import Character, character_of

# Metres: the width of the land for which a character's lengths are given.
USUAL_SIZE = 200.0
# The bearings toward which it may climb, so that the morning sun lights its falls.
_UPSTREAM = np.radians((70, 225))
# The metres that its floor climbs in a metre, and the depth of the river's trough in that floor.
_GRADE, _TROUGH = 0.012, 1.5
# The Far Hills at which its slopes have the steepness of its character.
_USUAL_HILLS = 70.0


def heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    kind, rng, scale = character_of(seed), stream(seed, "valley"), terrain.size / USUAL_SIZE
    axis = (axis / scale).astype(np.float32)

    def noise(name: str, width: float, octaves: int) -> Array:
        return grid_noise(seed, f"valley/{name}", axis / width, octaves)

    turn = rng.uniform(*_UPSTREAM)
    cos, sin = np.float32(np.cos(turn)), np.float32(np.sin(turn))
    up, across = axis * cos + axis[:, None] * sin, axis[:, None] * cos - axis * sin
    out = np.hypot(up, across)
    across = _straightened(rng, up, across)
    # Away from the river a step spreads out and wanders, so that it rules no line across the land.
    aside = smoothstep(8, 60, np.abs(across))
    climb, at_falls = _steps(kind, up + 45 * aside * noise("steps", 75, 1), 45 * aside)
    off_river = _off_river(
        rng, kind.swing * (1 - 0.8 * at_falls) * smoothstep(330, 130, out), up, across
    )
    # Far cells are too wide for a narrow trough.
    trough = _TROUGH * smoothstep(0, 13 + 0.1 * np.maximum(out - 110, 0), off_river)
    floor = _GRADE * np.clip(up, -900, 900) + climb + trough

    # The slopes close in at a fall. One side is steeper than the other, and both have spurs.
    width = kind.floor * (1 + 0.35 * np.sin(up / 37 + rng.uniform(0, TAU)))
    width += (8 - 0.8 * width) * at_falls + 0.06 * np.maximum(out - 130, 0)
    if kind.lake:
        middle, side = kind.first_fall - 52 - kind.lake, rng.uniform(-0.3, 0.3) * kind.lake
        away = np.hypot((up - middle) / 1.2, across - side) / kind.lake + 0.62 * noise(
            "bays", 30, 2
        )
        # Its shores lie low, so that the water shows from them.
        floor -= 0.6 * trough * smoothstep(2.1, 1.2, away)
        floor -= (3 + 0.4 * trough) * smoothstep(1.25, 0.45, away)
        east, north = rng.choice((-1, 1)) * 0.42 * kind.lake, rng.uniform(-0.4, 0.4) * kind.lake
        island = np.hypot((up - middle - north) / 1.3, across - side - east)
        floor += 4.0 * smoothstep(9.5, 2, island) * (rng.random() < 0.65)
        width += 0.45 * kind.lake * smoothstep(2 * kind.lake, 0, np.abs(up - middle))
    from_middle = 0.6 * np.abs(across) + 0.4 * off_river
    spurs = 34 * noise("spurs", 62, 2) * smoothstep(700, 250, out)
    up_slope = from_middle - width + spurs * smoothstep(0, 45, from_middle - 0.4 * width)
    lean = 1 + rng.choice((-1, 1)) * rng.uniform(0.1, 0.3) * np.tanh(across / 30)
    slope = np.sqrt(np.maximum(up_slope, 0) ** 2 + 100) - 10
    shoulder = 30 * (1 + 0.9 * noise("shoulders", 130, 1))
    sides = (
        kind.steepness * lean * (shoulder * np.tanh(slope / shoulder) + 22 * np.log1p(slope / 50))
    )

    ridges = np.maximum(1 - 1.7 * np.abs(noise("ridges", 620, 3)), 0) ** 1.6
    ranges = (0.35 + ridges) * (1 + 0.8 * noise("massifs", 1100, 1)) * smoothstep(40, 520, up_slope)
    ranges *= (95 + 130 * smoothstep(400, 1800, out)) * smoothstep(4500, 2400, out * scale)
    hills = (sides + ranges) * terrain.hills / _USUAL_HILLS
    # A wider land has a longer valley, and higher hills, but falls of the same height.
    return floor * min(scale, 1.0) + hills * min(scale, scale**0.6)


def _straightened(rng: np.random.Generator, up: Array, across: Array) -> Array:
    """The metres from the valley's middle, which winds, and far off bends out of sight."""
    bend = rng.uniform(8, 30) * np.sin(up / rng.uniform(55, 85) + rng.uniform(0, TAU))
    sweep = np.where(up > 0, *(rng.choice((-1, 1), 2) * rng.uniform(0.35, 0.7, 2)))
    away = np.sqrt(np.minimum(np.abs(up), 1500) ** 2 + 230**2) - 230
    return across - bend * smoothstep(600, 200, np.abs(up)) - sweep * away - rng.uniform(-12, 12)


def _off_river(rng: np.random.Generator, swing: Array, up: Array, across: Array) -> Array:
    """The metres from a river that swings so far to each side, in loops that lean downstream."""
    length = rng.uniform(11.5, 15.5)
    phase = (up + 0.2 * across) / length + rng.uniform(0, TAU)
    phase += 0.7 * np.sin(up / 41 + rng.uniform(0, TAU))
    return np.abs(across - swing * np.sin(phase)) / np.sqrt(1 + 0.5 * (swing / length) ** 2)


def _steps(kind: Character, up: Array, spread: Array) -> tuple[Array, Array]:
    """The climbs that the falls' cliffs will gather, and from 0 to 1, nearness to one of them."""
    climb, at_falls, start = 0 * up, 0 * up, kind.first_fall
    for height in kind.falls:
        depth = shelf_depth(height)
        climb += height * smoothstep(start + 0.15 * depth - spread, start + depth + spread, up)
        is_near = smoothstep(-26 - spread, 2, up - start)
        is_near *= smoothstep(depth + 24 + spread, 0.7 * depth, up - start)
        at_falls, start = np.maximum(at_falls, is_near), start + depth + 12
    return climb, at_falls
