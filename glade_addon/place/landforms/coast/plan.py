"""The lie of a seed's coast, in metres on a land of the usual size.

Points are complex. The real part runs along the coast, and the imaginary part out to sea.
"""

from dataclasses import dataclass

import numpy as np

from ....geometry.maths import smoothstep, stream
from ..rota import in_turn

USUAL_SIZE = 256.0
# By the lie of the coast: the least and most length of the arm to each side of the cove, and the
# number of large islands off it.
_LIES = {
    "isles": ((10, 30), (-10, 0), 3),
    "cape": ((75, 95), (-10, -4), 0),
    "wall": ((4, 18), (-8, 6), 0),
    "cove": ((45, 95), (-5, 55), 0),
}


@dataclass(frozen=True)
class Lobe:
    """Land round a line from `root` to `tip`, with its radius at each. `height` is at the tip."""

    root: complex
    tip: complex
    radii: tuple[float, float]
    height: float


@dataclass(frozen=True)
class CoastPlan:
    # The direction of the open sea on the map, as a unit number.
    seaward: complex
    # How far out the mainland ends, and how much further far to each side. That makes it a bay.
    shore: float
    wings: tuple[float, float]
    # The same close by. Below zero, the land is a cape.
    flanks: tuple[float, float]
    height: float
    cove: complex
    cove_radius: float
    # How far the cove's valley bends along the coast, for each metre inland.
    slant: float
    headlands: tuple[Lobe, ...]
    # Islets, stacks, and islands on the horizon.
    islands: tuple[Lobe, ...]


def lie_of(seed: int) -> str:
    return in_turn(seed, [*_LIES])


def plan_coast(seed: int) -> CoastPlan:
    rng = stream(seed, "coast/plan")
    between, side = rng.uniform, rng.choice((-1, 1))
    forms, capes = stream(seed, "coast/lie"), stream(seed, "coast/capes")
    lie = lie_of(seed)
    longer, shorter, isles = _LIES[lie]
    # From a narrow inlet to a wide crescent of sand.
    shore, height, radius = between(-22, 16), between(14, 29), 21 * 3.0 ** rng.random()
    cove = complex(between(-1, 1) * (66 - 0.8 * radius), shore - between(14, 48) + radius)

    def headland(along: float, length: float, girth: float, turn: float) -> Lobe:
        root = complex(along, shore - 12 - 0.6 * max(abs(along) - 90, 0))
        tip = root + 1j * np.exp(-1j * turn) * min(length + 12, 74 - root.imag)
        return Lobe(
            root, tip, (1.25 * girth, girth * between(0.5, 0.9)), height * between(0.8, 1.3)
        )

    # One long arm shelters the cove, and a shorter one faces it.
    wide, narrow = between(15, 26) * (1.5 if lie == "cape" else 1), between(13, 24)
    arms = [
        headland(
            cove.real + side * (0.9 * radius + wide),
            between(*longer),
            wide,
            side * between(-0.4, 0.4),
        ),
        headland(
            cove.real - side * (radius + narrow),
            between(*shorter),
            narrow,
            side * between(-0.6, 0.2),
        ),
    ]
    for arm, way in ((arms[0], side), (arms[1], -side)):
        along = arm.root.real
        for number in range(3):
            along += way * between(90, 190)
            length, girth = between(10, 70) + 0.6 * abs(along), between(14, 30) + 0.08 * abs(along)
            usual = headland(along, length, girth, between(-0.4, 0.4))
            arms.append(_far_cape(capes, usual, is_short=(number + (way > 0)) % 2 == 1))

    islands = _stacks(rng, arms[0], -side, int(rng.integers(2, 5)))
    islands += _stacks(rng, arms[1], -side * rng.choice((-0.3, 1)), int(rng.integers(0, 3)))
    for _ in range(rng.choice((0, 0, 1, 3))):
        skerry = complex(between(-85, 85), between(45, 85))
        ledge = between(2, 8) * np.exp(1j * between(0, np.pi))
        islands.append(Lobe(skerry, skerry + ledge, (between(4, 7), 3), between(3.5, 7)))
    for along in np.linspace(-85, 85, isles) + forms.uniform(-14, 14, isles):
        middle, girth = complex(along, forms.uniform(78, 108)), forms.uniform(9, 19)
        span = forms.uniform(6, 20) * np.exp(1j * forms.uniform(0, np.pi))
        islands.append(Lobe(middle - span, middle + span, (girth, 0.6 * girth), 0.8 * height))
    if rng.random() < 0.45 and not isles:
        middle = complex(cove.real - side * between(20, 60), between(72, 92))
        span = between(4, 12) * np.exp(1j * between(0, np.pi))
        islands.append(Lobe(middle - span, middle + span, (13, 8), height * between(0.5, 1)))
    for _ in range(rng.integers(1, 4)):
        middle, girth = between(430, 680) * np.exp(1j * between(0.5, 2.6)), between(35, 70)
        span = between(15, 80) * np.exp(1j * between(-0.5, 0.5))
        # A head with a long, low back. Alone it would be a cone.
        top, back = between(16, 32), (span + 1.6 * girth) * forms.choice((-1, 1))
        islands.append(Lobe(middle - span, middle + span, (girth, 0.6 * girth), top))
        islands.append(Lobe(middle, middle + back, (girth, 0.45 * girth), 0.55 * top))
    # It is never in the north, where the sun would not reach the cliffs.
    seaward = complex(np.exp(1j * np.radians(between(-205, 5))))
    wings, flanks = (between(-90, 300), between(-90, 300)), (between(-95, 25), between(-95, 25))
    if lie == "wall":
        flanks = 0.15 * flanks[0], 0.15 * flanks[1]
    return CoastPlan(
        seaward,
        shore,
        wings,
        flanks,
        height,
        cove,
        radius,
        between(-0.55, 0.55),
        tuple(arms),
        tuple(islands),
    )


def _far_cape(rng: np.random.Generator, arm: Lobe, is_short: bool) -> Lobe:
    """Far headlands are broad wedges, long and short by turns, or they would make a comb."""
    far = float(smoothstep(150, 240, np.abs(arm.root.real)))
    length = rng.uniform(0.45, 0.7) if is_short else rng.uniform(0.95, 1.35)
    span = (arm.tip - arm.root) * (length * np.exp(1j * rng.uniform(-0.45, 0.45))) ** far
    radii = arm.radii[0] * rng.uniform(1.5, 2.1) ** far, arm.radii[1] * 0.75**far
    return Lobe(arm.root, arm.root + span, radii, arm.height * (0.6 + 0.7 * length) ** far)


def _stacks(rng: np.random.Generator, arm: Lobe, side: float, count: int) -> list[Lobe]:
    """What the sea has left of a headland: a row of stacks that dwindles from its tip."""
    way = (
        (arm.tip - arm.root) / abs(arm.tip - arm.root) * np.exp(-1j * side * rng.uniform(0.5, 1.3))
    )
    here, clear, found = arm.tip, arm.radii[1] + 5, []
    for number in range(count):
        radius = rng.uniform(3.6, 5.6) * 0.87**number
        here += way * (clear + radius + rng.uniform(5, 10))
        height = (6 + arm.height * rng.uniform(0.5, 0.9)) * 0.8**number
        ridge = rng.uniform(0.1, 1.1) * radius * np.exp(1j * rng.uniform(0, 2 * np.pi))
        found.append(Lobe(here, here + ridge, (radius, 0.6 * radius), height))
        way, clear = way * np.exp(1j * rng.uniform(-0.9, 0.9)), radius * rng.uniform(0.6, 2.2)
    return found
