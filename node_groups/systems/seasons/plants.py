"""Small plants through the year. `glade_addon/systems/seasons/plants.py` gives their attributes.

`months` holds the middle of a part's season, half its length, and its habit. `anchor` is the point
that the part shrinks to. A mesh that has neither is evergreen.
"""

from ...builder import Colour, Float, Vector, frame
from ...functions import absolute, dot, luma, maximum, mix, saturate, sin, smoothstep
from ...group import shader_group
from .calendar import FROST, frost_share, in_tones, months_after, rgb

# Months that a part takes to grow, or to go.
GROWING = 0.8
# The first and the last month in which toadstools stand, and the months that they take to grow.
TOADSTOOLS = (5.6, 11.7, 0.7)


@shader_group
def into_season(months: Vector, month: Float, place: Vector) -> Float:
    """Months since the middle of a part's season. Plants and drifts are a little early or late."""
    lag = 0.12 * sin(dot(place, (2.3, 3.1, 0))) + 0.2 * sin(dot(place, (0.31, -0.23, 0)))
    return months_after(month + lag, months.x)


@shader_group
def grown_share(months: Vector, month: Float, anchor: Vector) -> Float:
    """How far a part has grown, from 0 to 1."""
    outside = absolute(into_season(months, month, anchor)) - months.y
    return maximum(smoothstep(GROWING / 2, -GROWING / 2, outside), months.y < 0.01)


@shader_group
def blown_share(grown: Float, months: Vector) -> Float:
    """How far the wind moves a part. One that has shrunk away is still, or it would be a sliver."""
    is_leaf = months.z < -0.5
    return maximum(mix(smoothstep(0, 0.15, grown), grown, is_leaf), months.z > 0.5)


@shader_group
def plant_colour(
    colour: Colour, months: Vector, month: Float, position: Vector, rise: Float
) -> Colour:
    """Leaves yellow and then wither, from their tips. A crop starts green, and ripens."""
    habit, since = months.z, into_season(months, month, position)
    is_crop, is_rust = habit < -1.5, habit > 1.5
    with frame("How long until its season ends, or since it began"):
        left, age = months.y - since - 0.4 * rise, months.y + since
        turns = saturate(2 * absolute(habit) - 1) * (1 - is_crop)
        is_old = smoothstep(0.5, -0.4, age)
        yellowed = maximum(smoothstep(1.5, 0.4, left), is_old * (habit > 0))
        withered = maximum(smoothstep(0.7, -0.3, left), is_old * (habit > 0))
    with frame("Colours"):
        gold = in_tones(colour, rgb("#98802c"), rgb("#f4cc48"))
        straw = in_tones(colour, rgb("#967448"), rgb("#ecd296"))
        rust = in_tones(colour, rgb("#7c3a20"), rgb("#e08838"))
        turned = mix(mix(colour, gold, yellowed), mix(straw, rust, is_rust), withered)
        # What is brown already, such as a reed's head, stays so.
        is_leaf = smoothstep(-0.2, 0.0, (colour.y - colour.x) / (luma(colour) + 0.001))
        young = in_tones(colour, rgb("#2f7c48"), rgb("#8cc850"))
        ripening = mix(colour, young, is_crop * smoothstep(4.2, 2.4, age))
        own = mix(ripening, turned, turns * is_leaf)
    # Frost on a whole rusty frond would be pink.
    rime = 0.03 + 0.6 * smoothstep(0.55, 1.0, rise + 0.2 * sin(dot(position, (9, 13, 7))))
    return mix(own, FROST, frost_share(month) * rime)
