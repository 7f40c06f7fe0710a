"""What a TIFF's tags say about its numbers: which are heights, in what unit, and where north is."""

import re

import numpy as np

from ...geometry.maths import Array
from .samples import Samples
from .tiff import BLACK_IS_ZERO, WHITE_IS_ZERO, Tag, Tiff

_GEO_TAGS = (Tag.PIXEL_SCALE, Tag.TIE_POINTS, Tag.TRANSFORMATION, Tag.GEO_KEYS)
_MODEL_KEY, _LENGTH_UNITS_KEY, _VERTICAL_UNITS_KEY = 1024, 3076, 4099
# The model of a map in latitude and longitude, and the metres in a degree of latitude.
_IN_DEGREES, _DEGREE = 2, 111_200
_MOST_OBLONG = 100
_FOOT = 0.3048
# By EPSG code: the foot, and the US survey foot.
_METRES_IN = {9002: _FOOT, 9003: 1200 / 3937}
_ALPHA_BANDS = (1, 2)


def white_of(tiff: Tiff) -> float:
    bits = min(tiff.number(Tag.BITS, 1), 64)
    return {"u": 2.0**bits - 1, "i": 2.0 ** (bits - 1) - 1, "f": 1.0}[tiff.kind]


def tiff_samples(tiff: Tiff, bands: Array) -> Samples:
    """A TIFF's heights, from the numbers that `Tiff.bands` gives."""
    is_mapped = any(tag in tiff.tags for tag in _GEO_TAGS)
    photometric = tiff.number(Tag.PHOTOMETRIC, BLACK_IS_ZERO)
    is_grey = photometric <= BLACK_IS_ZERO
    with np.errstate(over="ignore", invalid="ignore"):
        values = bands[..., 0] if is_grey else bands[..., :3].mean(axis=-1)
    if is_mapped and tiff.number(Tag.EXTRA_BANDS, 0) in _ALPHA_BANDS:
        values = np.where(bands[..., -1] == 0, np.nan, values)
    is_surveyed = tiff.kind == "i" or (tiff.kind == "u" and is_mapped and is_grey)
    # A picture has nothing darker than black, but low land lies below the sea.
    is_surveyed |= is_mapped and bool(((values < 0) & (values > -1)).any())
    return Samples(
        from_south(tiff, values),
        white_of(tiff),
        is_surveyed,
        # In a survey, this tag only says how to show it.
        white_is_zero=photometric == WHITE_IS_ZERO and not is_surveyed,
        no_data=_number(tiff.text(Tag.NO_DATA)),
        metres=_metres(tiff),
        pixel=_pixel(tiff, len(values)),
    )


def from_south(tiff: Tiff, values: Array) -> Array:
    """Rows as the file has them, turned so that they are indexed [y, x] from the south-west."""
    orientation = tiff.number(Tag.ORIENTATION, 1)
    values = values.swapaxes(0, 1) if orientation > 4 else values
    starts_east, starts_south = orientation in (2, 3, 6, 7), orientation in (3, 4, 7, 8)
    east, north, _ = _steps(tiff)
    if east < 0 or north > 0:
        starts_east, starts_south = east < 0, north > 0
    return values[:: 1 if starts_south else -1, :: -1 if starts_east else 1]


def _steps(tiff: Tiff) -> tuple[float, float, float]:
    """East per column, north per row, and the north of the first row, in the map's own units."""
    if len(matrix := tiff.tags.get(Tag.TRANSFORMATION, ())) == 16:
        return float(matrix[0]), float(matrix[5]), float(matrix[7])
    scale, ties = (tiff.tags.get(tag, ()) for tag in (Tag.PIXEL_SCALE, Tag.TIE_POINTS))
    if len(scale) < 2:
        return 0, 0, 0
    top = float(ties[4]) + float(ties[1]) * float(scale[1]) if len(ties) >= 6 else 0
    return float(scale[0]), -float(scale[1]), top


def _pixel(tiff: Tiff, rows: int) -> tuple[float, float]:
    east, north, top = _steps(tiff)
    unit = _METRES_IN.get(_geo_key(tiff, _LENGTH_UNITS_KEY), 1)
    if _geo_key(tiff, _MODEL_KEY) == _IN_DEGREES and abs(top) <= 90:
        east, unit = east * float(np.cos(np.radians(top + north * rows / 2))), _DEGREE
    east, north = abs(east) * unit, abs(north) * unit
    return (east, north) if 0 < east / _MOST_OBLONG < north < east * _MOST_OBLONG else (0, 0)


def _geo_key(tiff: Tiff, wanted: int) -> int:
    keys = np.asarray(tiff.tags.get(Tag.GEO_KEYS, ())).tolist()
    return dict(zip(keys[4::4], keys[7::4], strict=False)).get(wanted, 0)


def _metres(tiff: Tiff) -> float:
    """The metres that one of a TIFF's numbers stands for.

    GDAL keeps a band's scale and unit in XML. GeoTIFF has a key for the unit.
    """
    items = re.findall(r'<Item [^<>]*role="(\w+)"[^<>]*>([^<]*)', tiff.text(Tag.GDAL_METADATA))
    band = dict(reversed(items))
    unit = _FOOT if re.search(r"\b(ft|foot|feet)", band.get("unittype", ""), re.IGNORECASE) else 1.0
    unit = _METRES_IN.get(_geo_key(tiff, _VERTICAL_UNITS_KEY), unit)
    scale = _number(band.get("scale", "")) or 0
    return unit * (scale if 0 < scale < np.inf else 1)


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None
