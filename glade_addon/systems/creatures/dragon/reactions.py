"""All that the world knows about the dragon: where it is, and how hard it flaps."""

from bpy.types import Object

from ....rebuild.drivers import Variable

# How near the ground the dragon is, from 0 to 1.
LOW = "clamp((high - z) / max(high - ground, 0.01))"
# The key of a child of the glade's root that follows the dragon, whatever moves or carries it.
POSITION = "dragon/position"


def dragon_variables(dragon: Object, position: Object | None) -> dict[str, Variable]:
    """The driver variables that tell where the dragon is and how it flaps.

    Without the `position` empty, the dragon is taken to be a child of the root.
    """
    place = {axis: (position or dragon, f"matrix_local[3][{n}]") for n, axis in enumerate("xyz")}
    return {**place, **{name: (dragon, f'["{name}"]') for name in ("flap", "high", "ground")}}
