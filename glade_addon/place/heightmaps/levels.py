"""What a map's numbers mean: shades from black to white, or real heights."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
from ..relief import filled
from .samples import Samples, UnreadableError

# Of the Earth, in metres.
DEEPEST, HIGHEST = -11_000, 9000
# Filtering can take a floating-point picture a little past black or white.
_OVERSHOOT = 1.25
# No map has heights this large, in any unit. Voids are often the least float.
_ABSURD = 1e30
# Surveys mark voids with these, even where the format has no place to say so.
_USUAL_VOIDS = (-(2**31), 1 - 2**31, -999_999, -99_999, -32_768, -32_767, -9999, -999)
# These too, but in a picture they are just light shades.
_HIGH_VOIDS = (9999, 32_767, 65_535, 99_999)


@dataclass(frozen=True)
class Levels:
    """How to turn shades, in which black is 0 and white is 1, into heights."""

    # The height between black and white, if the numbers are real heights.
    metres: float
    # Whether they seem to be.
    is_survey: bool
    # What was guessed about the file, and what to add if the range is left to the guess.
    note: str = ""
    doubt: str = ""
    # A pixel's length from south to north over its width, and the map's longer side in metres.
    stretch: float = 1.0
    across: float = 0.0

    def heights(self, shades: Array, chosen_range: str, map_height: float) -> tuple[Array, float]:
        """A number for each shade, and the factor that makes those metres above the root."""
        if chosen_range == "unit" or (chosen_range == "auto" and not self.is_survey):
            return shades, map_height
        risen = shades - shades.min()
        if chosen_range == "metres":
            return risen, self.metres
        return risen, map_height / (float(risen.max()) or 1)


def interpret(samples: Samples, is_picture_format: bool) -> tuple[Array, Levels]:
    """A map's shades, with every void filled, and the Levels that say what they mean.

    Surveys seldom come in a picture format, so there a map must be darker to be taken for one.
    """
    values = samples.values
    is_void = _voids(samples)
    if is_void.all():
        raise UnreadableError("it holds no heights: every pixel is marked as having no data.")
    known = values[~is_void]
    low, high = float(known.min()), float(known.max())

    is_float = samples.white == 1
    is_survey = samples.is_surveyed or (is_float and max(-low, high) > _OVERSHOOT)
    is_dark = samples.white >= 65535 and low < high and not samples.white_is_zero
    is_dark = is_dark and high <= max(HIGHEST, samples.white / 256)
    doubt = ""
    if is_survey or (is_dark and (high < 4096 or not is_picture_format)):
        is_survey = True
        doubt = (
            f"Its values, {low * samples.metres:g} to {high * samples.metres:g}, were taken for "
            "metres and fitted to Map Height. Map Range can choose true scale, or black to white."
        )
    elif is_dark:
        doubt = (
            f"It is dark, with values from {low:g} to {high:g} of {samples.white:g}. "
            "If they are metres, set Map Range to Metres."
        )

    shades = np.where(is_void, np.nan, values) / np.float32(samples.white)
    if samples.white_is_zero and not is_survey:
        shades = 1 - shades
    notes = [*samples.notes]
    if is_void.any():
        shades = filled(shades)
        notes.append(
            f"Pixels with no height ({is_void.sum():,}) were filled from those round them."
        )
    (east, north), (rows, columns) = samples.pixel, values.shape
    size = north / east if east else 1.0, max(east * (columns - 1), north * (rows - 1))
    return shades, Levels(samples.white * samples.metres, is_survey, " ".join(notes), doubt, *size)


def _voids(samples: Samples) -> Array:
    values = samples.values
    is_void = ~(np.abs(values) < _ABSURD)
    if samples.no_data is not None and abs(samples.no_data) < _ABSURD:
        is_void |= values == np.float32(samples.no_data)
    tops = (samples.white,) if samples.is_surveyed and samples.white > 255 else ()
    for mark in (*_USUAL_VOIDS, *tops, *_HIGH_VOIDS):
        is_marked = values == np.float32(mark)
        if is_marked.any() and len(rest := values[~(is_void | is_marked)]):
            # A real height has others near it.
            low, high = float(rest.min()), float(rest.max())
            is_land = low < high <= HIGHEST and len(np.unique(rest[:: len(rest) // 4096 + 1])) > 8
            if (is_land or mark < 0 or mark in tops) and max(low - mark, mark - high) > (
                high - low
            ) / 2:
                is_void |= is_marked
    return is_void
