"""Several dragons, as the one dragon that the wind's groups take."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..builder import Float, Vector
from ..functions import length, maximum, minimum, normalize
from ..group import shader_group
from ..inputs import MORE_DRAGONS
from .wind import dragon_gust


class Gusting(NamedTuple):
    dragon_position: Vector
    downwash: Float


@shader_group
def two_dragons(
    position: Vector,
    first: Vector,
    first_downwash: Float,
    second: Vector,
    second_downwash: Float,
    gust_reach: Float,
) -> Gusting:
    """The one dragon whose gust at `position` would be the sum of these two's, up to 1."""
    one = dragon_gust(position, first, first_downwash, gust_reach)
    other = dragon_gust(position, second, second_downwash, gust_reach)
    weighed = length(position - first) * length(one) + length(position - second) * length(other)
    away = maximum(weighed / maximum(length(one) + length(other), 1e-6), 1e-3 * gust_reach)
    downwash = minimum(length(one + other), 1) / maximum(1 - away / gust_reach, 1e-4)
    return Gusting(position - normalize(one + other) * away, downwash)


def with_dragons(count: int, felt_at: str) -> dict[str, Callable[[Any], Any]]:
    """A shell's overrides for so many dragons. `felt_at` is "position", or a tree's "origin"."""

    def joined(shell: Any) -> Gusting:
        both = Gusting(shell["usual_dragon_position"], shell["usual_downwash"])
        for number in MORE_DRAGONS[: count - 1]:
            other = shell[f"dragon_position_{number}"], shell[f"downwash_{number}"]
            both = shell.call(
                two_dragons, shell[felt_at], both.dragon_position, both.downwash, *other
            )
        return both

    return {
        "gusting": joined,
        "dragon_position": lambda shell: shell["gusting"].dragon_position,
        "downwash": lambda shell: shell["gusting"].downwash,
    }
