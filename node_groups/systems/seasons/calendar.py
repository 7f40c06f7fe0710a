"""The month, stretches of the year, and frost."""

from math import pi

from ....glade_addon.geometry.maths import linear_rgb
from ...builder import Colour, Float, Number, Triple, Vector, math
from ...functions import absolute, luma, mix, smoothstep
from ...group import shader_group

FROST = (0.78, 0.89, 1.1)


def rgb(colour: str) -> Triple:
    red, green, blue = linear_rgb(colour).tolist()
    return red, green, blue


@shader_group
def month_of(year: Vector) -> Float:
    """The month, from 1 to 13."""
    # Some graphics drivers take the arctangent of minus zero for half a turn.
    from_july = math("ARCTAN2", absolute(year.y), -year.x) * (6 / pi)
    return 7 + from_july * mix(1.0, -1.0, year.y > 0)


@shader_group
def months_after(month: Number, other: Number) -> Float:
    """How long after `other` it is, from -6 to 6 months."""
    return 12 * math("FRACT", (month - other) / 12 + 0.5) - 6


@shader_group
def in_season(month: Number, first: Number, last: Number, ease: Number) -> Float:
    """1 from `first` to `last`, which may be past 13, and else 0. Each change takes `ease`."""
    outside = absolute(months_after(month, (first + last) * 0.5)) - (last - first) * 0.5
    return smoothstep(0.5, -0.5, outside / ease)


@shader_group
def frost_share(month: Float) -> Float:
    """How hard the frost is, from 0 to 1."""
    return in_season(month, 12.3, 14.55, 1.3)


@shader_group
def greenness(colour: Colour) -> Float:
    """1 for the colour of a leaf, and 0 for that of earth, sand or stone."""
    return smoothstep(0.3, 0.7, (2 * colour.y - colour.x - colour.z) / (colour.y + 0.001))


@shader_group
def in_tones(colour: Colour, dark: Colour | Triple, light: Colour | Triple) -> Colour:
    """A green in other colours, with its light and dark patches kept."""
    return mix(dark, light, smoothstep(0.08, 0.6, luma(colour)))
