"""What the assets of small plants share: their greens, and how they are drawn."""

from functools import partial
from typing import NamedTuple

from ...geometry.maths import Array, linear_rgb
from ..look.settings import Look
from .asset import Prop

# A prop that sways. Like grass, it casts no shadow and is not mirrored.
small_plant = partial(Prop, material="flowers", casts_shadow=False, in_mirror=False)


class Greens(NamedTuple):
    """The palette's greens, from a plant's shaded foot to its newest growth."""

    deep: Array
    mid: Array
    fresh: Array
    pale: Array


def greens(look: Look) -> Greens:
    valley, meadow, high, tips = map(
        linear_rgb, (look.valley, look.meadow, look.leaf_high, look.tips)
    )
    return Greens(
        0.7 * valley, 0.3 * valley + 0.65 * meadow, (meadow + high) / 2, (high + tips) / 2
    )
