"""How a row of the pattern becomes a plant. Blender and the renderers evaluate these same formulas.

A `tile` is the two whole coordinates of a square in which the pattern repeats. A `seed` is a row of
the pattern. `ground`, `growth` and `tone` are the layers of the maps at the plant's spot.
"""

from collections.abc import Sequence
from functools import partial
from math import tau

from ....node_groups.translate.expressions import (
    Expression,
    Operand,
    constant,
    dot,
    parameter,
    primitive,
    saturate,
    select,
    vector,
)
from ....node_groups.translate.maths import floor, fract, length, maximum, minimum, mix
from ...geometry.maths import linear_rgb
from ..flowers.settings import Flowers
from ..grass.settings import Grass

TILE, SPOT = parameter("tile", "vector"), parameter("spot", "vector")
SEED, GROUND, GROWTH, TONE = (parameter(n, "texel") for n in ("seed", "ground", "growth", "tone"))
# As multiples of the settings.
MOST_BENT, LARGEST_FLOWER = 1.3, 1.22
# Of the tiles of flowers, the share that has no drift.
_BARE_TILES = 0.25
# Hashes are whole numbers below this, and every step is exact in a float32.
_HASHES = 1024

sin, cos, sqrt, power = (partial(primitive, name) for name in ("sin", "cos", "sqrt", "pow"))
Attributes = dict[str, Expression]


def _wrapped(number: Expression) -> Expression:
    return fract(number / _HASHES) * _HASHES


def _stirred(number: Expression) -> Expression:
    return _wrapped(_wrapped(number * number) * 34 + number * 421)


def _tile_draws(count: int, salt: int) -> list[Expression]:
    """Random numbers from 0 to 1 that belong to the tile."""
    x, y = (_wrapped(part) for part in TILE.parts[:2])
    state, draws = _stirred(_wrapped(x + salt % _HASHES)), []
    for number in range(count):
        state = _stirred(state + (x if number % 2 else y))
        draws.append(state / _HASHES)
    return draws


def _draws() -> list[Expression]:
    """Six random numbers from 0 to 1, of six bits each, from the seed's last two numbers."""
    pair = SEED.parts[2], primitive("a", SEED)
    return [fract(packed * shift) for packed in pair for shift in (1, 64, 4096)]


def _shifted(draws: Sequence[Expression]) -> Sequence[Expression]:
    """The seed's place in a unit square. Each tile rolls the pattern round, so no rows show."""
    return [fract(part + draw) for part, draw in zip(SEED.parts[:2], draws, strict=False)]


def _on_circle(angle: Expression) -> Expression:
    return vector(cos(angle), sin(angle), 0)


def normalized(direction: Expression) -> Expression:
    return direction / maximum(length(direction), 1e-6)


def _waves(spot: Expression, *along: tuple[float, float], warp: Operand = 0) -> list[Expression]:
    return [sin(dot(spot, constant((*each, 0))) + warp) for each in along]


def blade_spot(side: float, salt: int) -> Expression:
    x, y = _shifted(_tile_draws(2, salt))
    return (TILE + vector(x, y, 0)) * side


def blade(grass: Grass) -> Attributes:
    """A blade's attributes. `lean` is the level direction in which it bends."""
    (turn, tall, wide, bent, shade, lot), (_, height, width) = _draws(), GROWTH.parts
    east, north, _ = GROUND.parts
    # Neighbours agree: in swathes some metres wide, and in tufts that fan out.
    warp = sum(_waves(SPOT, (0.53, -0.31), (0.17, 0.71)), constant(0))
    first, second = _waves(SPOT, (1.13, 0.37), (-0.41, 0.97), warp=warp * 1.3)
    across, along = _waves(SPOT, (7.3, 2.9), (-3.1, 6.7), warp=(first - second) * 2.4)
    shared = saturate(0.44 + 0.34 * first * second + 0.1 * warp + 0.2 * across * along)
    agreed = _on_circle(4.5 + warp * 0.6 + first * 0.8) + vector(across, along, 0) * 0.55
    share = mix(tall, shared, grass.clumping)
    return {
        "height": mix(grass.height_min, grass.height_max, share) * height,
        "width": mix(grass.width_min, grass.width_max, wide) * width,
        "lean": mix(_on_circle(turn * tau), agreed, grass.clumping * 0.8),
        "bend": mix(0.35, MOST_BENT, bent) * grass.bend,
        # Taller tufts are a little deeper in colour.
        "colour": primitive("rgb", TONE, kind="vector") * (1.02 + 0.1 * shade - 0.2 * shared),
        "ground_normal": vector(east, north, sqrt(saturate(1 - east * east - north * north))),
        "openness": primitive("a", GROUND),
        "rank": lot,
    }


class Drift:
    """The one drift of flowers that a tile may hold."""

    def __init__(self, side: float, salt: int) -> None:
        self._side = side
        *self._place, size, self._kind, self._shade = _tile_draws(7, salt)
        # Its flowers, as a multiple of the mean over all tiles.
        self.amount = maximum(size - _BARE_TILES, 0) * (2 / (1 - _BARE_TILES) ** 2)

    def amount_of(self, kind: str, flowers: Flowers) -> Expression:
        is_polar = select(self._kind < flowers.polar_share, 1, 0)
        return self.amount * (is_polar if kind == "polar" else 1 - is_polar)

    def spot(self) -> Expression:
        (out, turn), (x, y) = _shifted(self._place), self._place[2:]
        reach = constant((1.2, 0.85, 0)) * (0.17 + 0.09 * self.amount)
        centre = (vector(x, y, 0.5) - 0.5) * (1 - 2 * reach) + constant((0.5, 0.5, 0))
        # Thick in the middle, with stragglers at the rim.
        offset = _on_circle(turn * tau) * reach * mix(sqrt(out), out * out, 0.45)
        return (TILE + centre + offset) * self._side

    def flower(self, kind: str, flowers: Flowers) -> Attributes:
        """A flower's attributes. `facing` is the level direction in which it looks."""
        tilt, turn, toward, size, hue, lot = _draws()
        aside = 2 * turn - 1
        paint, covered = primitive("rgb", TONE, kind="vector"), primitive("a", TONE)
        return {
            "tint": self._tint(kind, flowers, hue) * (1 - covered) + paint,
            # Most turn to the south, where the sun and the cameras are.
            "facing": _on_circle(aside * aside * aside * (tau / 2) - tau / 4),
            "lean": normalized(_on_circle(toward * tau) * (0.22 * tilt) + constant((0, 0, 1))),
            "size": mix(0.72, LARGEST_FLOWER, size) * GROWTH.parts[1],
            "rank": lot,
        }

    def _tint(self, kind: str, flowers: Flowers, draw: Expression) -> Expression:
        def colour(name: str) -> Expression:
            return constant(linear_rgb(getattr(flowers, name)).tolist())

        if kind == "polar":
            return mix(
                colour("pink"), colour("purple"), saturate(self._shade + 0.25 * draw - 0.125)
            )
        third = minimum(floor(3 * power(maximum(self._shade, 1e-6), 1.4)), 2)
        others = select(third < 1.5, colour("golden"), colour("bright"))
        return select(third < 0.5, colour("pale"), others)
