"""What drifts and flies, in its months."""

from ...builder import Colour, Float, Vector, math
from ...functions import maximum, mix, smoothstep
from ...group import shader_group
from .calendar import greenness, in_season, rgb

# The first and the last month in which insects fly, and the months that they take to come and go.
BUTTERFLIES, FIREFLIES = (4.0, 10.2, 0.8), (4.6, 10.9, 1.0)
# The same for fish, which keep to the bottom while there may be ice.
FISH = (3.8, 11.2, 0.5)


@shader_group
def falling_size(month: Float, colour: Colour, corner: Vector) -> Float:
    """The size of what drifts down: petals from blossom in spring, and leaves in autumn."""
    own = month + 0.9 * (math("FRACT", 7 * corner.z) - 0.5)
    petals = in_season(own, 4.0, 5.5, 0.3) * (1 - greenness(colour))
    return maximum(petals, 1.5 * in_season(own, 9.9, 11.7, 0.3))


@shader_group
def falling_colour(colour: Colour, month: Float, corner: Vector) -> Colour:
    """A petal's colour, or from summer on a turned leaf's."""
    leaf = mix(rgb("#ffc83c"), rgb("#dc4a26"), smoothstep(0.1, 0.9, math("FRACT", 13 * corner.z)))
    return mix(colour, leaf, month > 7)
