"""Grass that gives way to the artist's moving objects."""

from ...builder import Float, Vector
from ...functions import length, maximum, minimum, normalize, smoothstep
from ...group import shader_group


@shader_group
def push_from(position: Vector, pusher: Vector, reach: Float) -> Vector:
    """A level vector away from the pusher, which is 1 long right under it."""
    away = position - pusher
    # Its origin may be at its feet or at its middle, so height counts for less.
    nearness = smoothstep(reach + 1e-3, 0.35 * reach, length(away * (1, 1, 0.5)))
    return normalize(away * (1, 1, 0)) * nearness


@shader_group
def parted(
    offset: Vector,
    position: Vector,
    rise: Float,
    blade_height: Float,
    pusher_1: Vector,
    push_1: Float,
    pusher_2: Vector,
    push_2: Float,
    pusher_3: Vector,
    push_3: Float,
    pusher_4: Vector,
    push_4: Float,
) -> Vector:
    """Turns the wind's `offset` into that of a blade which is pressed flat and outward."""
    push = push_from(position, pusher_1, push_1) + push_from(position, pusher_2, push_2)
    push += push_from(position, pusher_3, push_3) + push_from(position, pusher_4, push_4)
    bowed = normalize(push * 3.5 + (0, 0, 1))
    pressed = (bowed - (0, 0, 1)) * (blade_height * rise)
    return offset * maximum(1 - minimum(length(push), 1) * 1.5, 0) + pressed
