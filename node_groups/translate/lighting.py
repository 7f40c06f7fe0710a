"""The formulas round a material: lamps, summed as in EEVEE, and thinning with distance."""

import itertools
from collections.abc import Sequence

from .expressions import (
    Expression,
    Function,
    Substitution,
    constant,
    dot,
    parameter,
    primitive,
    saturate,
    vector,
)
from .inputs import DIRECTION, EYE, POSITION, SHADOW
from .maths import length, maximum, minimum, safe_normalize

# The last of the plants that show, as a share of them, are shrinking away.
FADING = 0.2
MOST_WIDENING = 3.0
# What has a range shrinks or sinks over the last of it, as a share.
LEAVING = 0.25
# In metres: deeper than anything that Glade builds is high.
SUNK = 40.0
_HAIR = 1e-4
_THINNING = "The scale of a plant of this rank, at this distance."


def key_light(direction: Expression, colour: Expression, ambient: Expression) -> Function:
    """The function for the key light and the world's, which is `ambient` from DIRECTION."""
    normal, unshadowed = parameter("normal", "vector"), parameter("unshadowed", "float")
    direct = colour * (maximum(dot(normal, direction), 0) * unshadowed)
    total = direct + Substitution({DIRECTION: normal}.get)(ambient)
    about = "What the sun or the moon, and the world, give a white surface."
    return Function("glade_key_light", about, [normal, unshadowed], [("light", total)])


def lamp_light() -> Function:
    names = ("placed", "normal", "lamp", "colour")
    placed, normal, lamp, colour = vectors = [parameter(name, "vector") for name in names]
    reach, radius = sizes = [parameter(name, "float") for name in ("reach", "radius")]
    toward = lamp - placed
    squared = dot(toward, toward)
    share = squared / (reach * reach)
    window = saturate(1 - share * share)
    falloff = window * window / (squared + 0.5 * radius * radius + 1e-6)
    light = colour * (maximum(dot(normal, safe_normalize(toward)), 0) * falloff)
    about = "What a point lamp gives a white surface."
    return Function("glade_lamp_light", about, [*vectors, *sizes], [("light", light)])


def thinning(zones: Sequence[tuple[float, float]] | None, widening: float) -> Function:
    """The function that shrinks plants away with distance.

    Where a share of the plants shows, they are wider by that share to the power -`widening`.
    """
    rank, away = parameter("rank", "float"), parameter("away", "float")
    scale = constant((1, 1, 1))
    if zones:
        share = constant(zones[0][1])
        for (near, before), (far, after) in itertools.pairwise(zones):
            share -= saturate((away - near) / (far - near)) * (before - after)
        share.label = "share"
        # Where all of them show, even the last is whole.
        size = saturate((share * (1 + _HAIR) - rank) / (minimum(share * FADING, 1 - share) + _HAIR))
        wider = minimum(primitive("pow", maximum(share, 1e-3), -widening), MOST_WIDENING)
        scale = vector(wider if widening else 1, 1, 1) * size
    return Function("glade_thinning", _THINNING, [rank, away], [("scale", scale)])


def tiered_thinning(whole: Expression, widens: bool) -> Function:
    """The same function for a large land's single plants, which are gone by `whole` / √rank.

    Each time that the distance doubles, a quarter are left, and may be twice as wide.
    """
    rank, away = parameter("rank", "float"), parameter("away", "float")
    out = away / whole
    left = 1 - out * primitive("pow", maximum(rank, _HAIR), 0.5)
    wider: Expression | float = 1
    if widens:
        wider = minimum(minimum(maximum(4 * out - 2, 1), 1 + out), MOST_WIDENING)
    scale = vector(wider, wider, 1) * saturate(left / LEAVING)
    return Function("glade_thinning", _THINNING, [rank, away], [("scale", scale)])


def sinking(until: Expression) -> Expression:
    """The offset that has put a vertex under the ground by a distance, seen from above."""
    out = length((POSITION - EYE) * constant((1, 1, 0))) / until
    gone = maximum(out - (1 - LEAVING), 0) / LEAVING
    # In the shadow pass, the eye is the light's.
    return vector(0, 0, gone * gone * -SUNK * (1 - SHADOW))
