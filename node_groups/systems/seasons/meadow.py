"""The grass, the ground and the forest that is painted on far hills, through the year."""

from ...builder import Colour, Float, Number, Vector, frame
from ...functions import length, mix, saturate, smoothstep, vector
from ...group import shader_group
from ..common import noise
from .calendar import FROST, frost_share, greenness, in_season, in_tones, months_after, rgb

# Frost between the blades, which only the sky lights.
_DEEP_FROST = (0.42, 0.58, 1.0)


@shader_group
def meadow_colour(colour: Colour, month: Float, position: Vector, rise: Number) -> Colour:
    """Grass goes from fresh to gold to straw, in patches and from the tips, and takes frost."""
    layers = noise(position / 23) - 0.5
    own = month + 2.2 * layers.x + 0.5 * layers.y
    fresh = colour * mix((1, 1, 1), (1.12, 1.14, 0.85), in_season(month, 3.6, 6.0, 1.6))
    with frame("Hollows stay green the longest"):
        gold = in_tones(colour, rgb("#6c8438"), rgb("#f8c24c"))
        straw = in_tones(colour, rgb("#94705a"), rgb("#f0c884"))
        dried = mix(fresh, gold, in_season(own + 0.6 * rise, 9.6, 15.3, 2.6))
        dried = mix(dried, straw, in_season(month + layers.x, 11.5, 15.25, 1.3))
        turf = mix(colour, dried, greenness(colour))
    with frame("Frost lies in patches, and on the tips"):
        frost = frost_share(month)
        hoar = smoothstep(-0.16, 0.06, 0.4 * layers.y - layers.x - 0.25 * (1 - frost))
        rime = mix(_DEEP_FROST, FROST, saturate(1.3 * rise + 1.2 * layers.z + 0.1))
        return mix(turf, rime, frost * (0.16 + 0.24 * rise) + 0.56 * hoar * saturate(2 * frost))


@shader_group
def far_forest(
    colour: Colour, meadow: Colour, month: Float, position: Vector, treeless: Float
) -> Colour:
    """Hills too far off for trees turn and stand bare as woods do, between dark stands of fir."""
    layers = noise(position / 210)
    own = month + 2 * (layers.x - 0.5)
    autumn = mix(rgb("#e8b43c"), rgb("#c8502a"), smoothstep(0.35, 0.65, layers.y))
    bare = mix(rgb("#8a7478"), FROST, frost_share(month) * (0.15 + 0.6 * layers.y))
    woods = mix(colour, autumn, in_season(own, 9.6, 13.0, 1.2))
    woods = mix(woods, bare, in_season(own, 11.5, 15.9, 1.2))
    woods = mix(
        woods, colour * 0.7, smoothstep(0.54, 0.66, layers.x) * in_season(own, 9.6, 16, 1.2)
    )
    is_wooded = smoothstep(130, 230, length(position)) * (1 - treeless)
    return mix(meadow, woods, is_wooded * greenness(colour))


@shader_group
def rime_share(month: Float, position: Vector, lit_normal: Vector) -> Float:
    """How much rime there is on something bare. It settles on what faces the sky."""
    patches = smoothstep(0.3, 0.7, noise(position / 5).y)
    exposed = smoothstep(0.45, 0.95, lit_normal.z) * (0.25 + 0.25 * patches)
    return frost_share(month) * exposed


@shader_group
def frosted(colour: Colour, rime: Float) -> Colour:
    """A colour under rime."""
    return mix(colour, FROST, rime)


@shader_group
def grass_tips(tips: Colour, month: Float) -> Colour:
    """The colour that is blended into the tips of the blades."""
    dried = mix(tips, rgb("#ffd884"), in_season(month, 8.8, 15.4, 2.0))
    return mix(dried, FROST, frost_share(month))


@shader_group
def guest_colour(colour: Colour, dries: Float, month: Float, position: Vector) -> Colour:
    """The colour of a plant that Glade knows nothing about. It keeps its leaves."""
    rimed = mix(colour, FROST, 0.16 * frost_share(month))
    return mix(rimed, meadow_colour(colour, month, position, 0.0), dries)


@shader_group
def fallen_share(month: Float) -> Float:
    """How thick this year's leaves lie: they gather through the autumn, and rot by the spring."""
    since = months_after(month, 12.0)
    return 0.85 * smoothstep(-2.6, -0.3, since) * smoothstep(4.2, -0.2, since)


@shader_group
def fallen_colour(leaf: Colour, month: Float, position: Vector) -> Colour:
    """Leaves are gold and red when they have just fallen, and then brown and frosted."""
    fresh = mix(rgb("#dca444"), rgb("#bc6434"), smoothstep(0.3, 0.7, noise(position / 14).x))
    aged = mix(leaf, fresh, 0.8 * in_season(month, 9.4, 11.9, 1.2))
    return mix(aged, FROST, 0.4 * frost_share(month))


@shader_group
def leaves_in_grass(
    colour: Colour, fallen: Colour, month: Float, openness: Float, rise: Float, position: Vector
) -> Colour:
    """Blades would hide the leaves on the ground, so under crowns they are flecked with them."""
    amount = fallen_share(month) * smoothstep(1.0, 0.55, openness)
    spots = noise((position + vector(position.z, 0, 0)) / 2.3).z
    return mix(
        colour,
        fallen,
        smoothstep(0, 0.08, spots + 0.62 * amount - 0.95 - 0.1 * rise) * saturate(5 * amount),
    )
