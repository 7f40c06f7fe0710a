"""All that the world knows about the dragon: where it is, and how hard it flaps."""

from typing import Any

from ..drivers import Variable

# How near the ground the dragon is, from 0 to 1.
LOW = "clamp((high - z) / max(high - ground, 0.01))"


def dragon_variables(dragon: Any) -> dict[str, Variable]:
    """Its place is read from its matrix, so it holds however the artist moves the dragon."""
    place = {axis: (dragon, f"matrix_local[3][{index}]") for index, axis in enumerate("xyz")}
    return place | {name: (dragon, f'["{name}"]') for name in ("flap", "high", "ground")}
