"""What every surface group gives back."""

from typing import NamedTuple

from ..builder import Colour, Float


class Surface(NamedTuple):
    """`colour` is lit but not yet fogged. `albedo` is for renderers that light it themselves."""

    colour: Colour
    albedo: Colour


class Cutout(NamedTuple):
    """A surface that shows only as far as `alpha` says."""

    colour: Colour
    albedo: Colour
    alpha: Float
