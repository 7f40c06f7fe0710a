"""Heights in an ordinary picture: as shades, or packed into its three colours as web maps do."""

from contextlib import suppress

import numpy as np

from ...geometry.maths import Array
from .geotiff import from_south
from .levels import DEEPEST, HIGHEST
from .samples import Samples, UnreadableError
from .tiff import Tiff

# By name: the metres in one step of the three bytes, read as one number, and the height of black.
_PACKINGS = {"Terrain-RGB": (0.1, -10_000), "Terrarium": (1 / 256, -32_768)}
_EXIF = b"Exif\0\0"


def picture_samples(pixels: Array, white: float, content: bytes) -> Samples:
    """The heights in a picture, given its pixels and its file's `content`.

    `pixels` holds RGBA from 0 to 1, indexed [y, x] from the south.
    """
    if content.startswith(b"\xff\xd8") and (start := content.find(_EXIF, 0, 1 << 16)) >= 0:
        with suppress(UnreadableError):  # A camera or a phone may store a picture on its side.
            pixels = from_south(Tiff.parse(content[start + len(_EXIF) :]), pixels[::-1])
    with np.errstate(over="ignore", invalid="ignore"):
        shades = pixels[..., :3].mean(axis=-1) * np.float32(white)
    is_clear = pixels[..., 3] == 0 if pixels.shape[-1] == 4 else np.zeros(shades.shape, bool)
    # If what is transparent still shows land, its alpha is only another map.
    if not is_clear.any() or is_clear.all() or np.ptp(shades[is_clear]):
        is_clear = np.zeros(shades.shape, bool)
    if white == 255 and (unpacked := _unpacked(pixels, shades)):
        name, metres = unpacked
        note = f"Its colours were read as heights in the {name} encoding."
        return Samples(np.where(is_clear, np.nan, metres), is_surveyed=True, notes=(note,))
    return Samples(np.where(is_clear, np.nan, shades), white)


def _unpacked(pixels: Array, shades: Array) -> tuple[str, Array] | None:
    """The name of the packing and the heights, if a picture packs heights into its colours.

    Each byte of a packed height wraps round, which makes the mean of the three far rougher.
    """
    if np.array_equal(pixels[..., 0], pixels[..., 2]):
        return None
    numbers = (pixels[..., :3] * 255).round() @ np.array([65536, 256, 1], np.float32)
    if not _roughness(numbers) < _roughness(shades) / 3:
        return None
    readings = ((name, numbers * step + black) for name, (step, black) in _PACKINGS.items())
    return next(
        (each for each in readings if DEEPEST < each[1].min() < each[1].max() < HIGHEST), None
    )


def _roughness(values: Array) -> float:
    return float(np.abs(np.diff(values)).sum() / (np.ptp(values) or 1))
