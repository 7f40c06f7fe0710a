"""Moss, in soft cushions with a lit edge and a dark line beneath."""

from ..builder import Colour, Float, Number, Vector, frame
from ..functions import maximum, mix, saturate, smoothstep, vector
from ..group import shader_group
from .common import texture

# Metres across the texture of cushions.
MOSS_TILE = 1.9


@shader_group
def moss_depth(liking: Float, height: Float) -> Float:
    """Above 0 where moss grows, on cushions of this `height`."""
    return liking - 0.5 + (height - 0.5) * 0.7 * saturate(4 * liking)


@shader_group
def moss_cushions(albedo: Colour, green: Colour, liking: Float, cushions: Colour) -> Colour:
    """An albedo under moss, which covers half of it at a `liking` of 0.5, and none at 0.

    `cushions` is a texel of the texture "moss".
    """
    with frame("How deep in the moss this spot is, and the spot just above it"):
        depth, above = moss_depth(liking, cushions.x), moss_depth(liking, cushions.y)
    with frame("Colour"):
        # Three flat tones. An even slope from dark to light would look out of focus.
        tones = smoothstep(0.39, 0.42, cushions.z) + smoothstep(0.56, 0.59, cushions.z)
        lit = maximum(0.12 + 0.24 * tones, smoothstep(0.03, -0.02, above))
        moss = green * mix((0.45, 0.46, 0.7), (1.6, 1.0, 0.85), lit)
        shadow = smoothstep(-0.015, 0.012, maximum(above, depth))
        bare = albedo * mix((1, 1, 1), (0.42, 0.5, 0.5), shadow)
    return mix(bare, moss, smoothstep(-0.012, 0.012, depth))


@shader_group
def mossy(
    albedo: Colour, green: Colour, amount: Number, position: Vector, normal: Vector
) -> Colour:
    """An albedo under a cap of moss, which hangs lowest on the side away from the noon sun.

    `amount` is from 0 to 1. The cushions only fray the cap's edge, so it never breaks into blots.
    """
    with frame("The cushions, seen along each axis"):
        x, y, z = (spot := position / MOSS_TILE).x, spot.y, spot.z
        east, north, top = (
            texture("moss", at).vector("Color") for at in (vector(y, z, 0), vector(x, z, 0), spot)
        )
        facing = normal * normal
        side = mix(north, east, smoothstep(-0.25, 0.25, facing.x - facing.y))
        cushions = mix(side, top, smoothstep(0.4, 0.65, facing.z))
    with frame("How deep in the moss this spot is"):
        liking = amount * (0.7 + 0.42 * normal.z + 0.16 * normal.y)
        depth = liking - 0.47 + (0.2 * (cushions.x - 0.5) + 0.16 * (cushions.z - 0.5))
    with frame("It is dark where it thins out, and stains the stone below"):
        # Each cushion has a crisp, lit top and a dark foot, and drier ones are paler.
        tops = smoothstep(0.36, 0.42, cushions.z) + smoothstep(0.55, 0.61, cushions.z)
        lit = (0.3 + 0.7 * smoothstep(0, 0.16, depth)) * (0.27 * tops + 0.9 * cushions.x - 0.05)
        moss = green * mix((0.45, 0.42, 0.7), (1.75, 1.04, 0.8), lit)
        stained = albedo * mix((1, 1, 1), (0.62, 0.72, 0.52), smoothstep(-0.2, 0, depth))
    return mix(stained, moss, smoothstep(-0.015, 0.012, depth))
