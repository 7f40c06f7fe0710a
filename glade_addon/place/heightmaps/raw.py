"""Heights with no header. Of all the ways to read the bytes, the right one is the smoothest."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt

import numpy as np

from ...geometry.maths import Array
from .levels import DEEPEST, HIGHEST
from .samples import Samples, UnreadableError

# The number types that each suffix may hold. The first is the usual one.
RAW_TYPES = {
    ".raw": ("<u2", ">u2", "<f4", ">f4", "u1", "<f8"),
    ".r16": ("<u2", ">u2"),
    ".r32": ("<f4", ">f4"),
    ".hgt": (">u2",),
}
_SHORTEST_SIDE, _MOST_OBLONG = 8, 64
# How much smoother a reading must be, to be taken over a more usual one.
_CLEARLY = 1.15
# Random numbers have a roughness of about 1.2.
_ROUGHEST_LAND = 0.5
_JUDGED_SAMPLES = 1 << 18
_VOID = -32768


@dataclass(frozen=True)
class _Reading:
    number_type: str
    width: int
    height: int
    roughness: float
    # Over several steps, which shows the shape of gentle land through the rounding of its heights.
    broad_roughness: float


def raw_samples(content: bytes, suffix: str) -> Samples:
    """The heights in a file with no header, whose rows run from the north."""
    reading = _likeliest(content, RAW_TYPES[suffix])
    numbers = np.frombuffer(content, reading.number_type).reshape(reading.height, -1)[::-1]
    if numbers.itemsize == 2:
        numbers = numbers.view(">i2") if suffix == ".hgt" else _with_sign(numbers)
    notes = ()
    if reading.width != reading.height or reading.number_type != RAW_TYPES[suffix][0]:
        order = {"<": ", little-endian", ">": ", big-endian"}.get(reading.number_type[0], "")
        form = f"{reading.width}×{reading.height}, {8 * numbers.itemsize}-bit{order}"
        notes = (f"It has no header, and was read as {form}.",)
    if reading.roughness >= _ROUGHEST_LAND and reading.width >= _SHORTEST_SIDE:
        notes = ("It reads as noise. If it shows land elsewhere, save it as a PNG or a TIFF.",)
    kind = numbers.dtype.kind
    white = 1.0 if kind == "f" else float(np.iinfo(numbers.dtype).max)
    return Samples(numbers.astype(np.float32), white, is_surveyed=kind == "i", notes=notes)


def _likeliest(content: bytes, number_types: tuple[str, ...]) -> _Reading:
    def cost(reading: _Reading) -> float:
        surprises = (reading.width != reading.height) + (reading.number_type != number_types[0])
        if reading.number_type == "u1":  # Pairs of bytes are about as smooth as the bytes are.
            surprises = -4
        return (reading.roughness + reading.broad_roughness / 4 + 1e-9) * _CLEARLY**surprises

    readings = [each for name in number_types for each in _readings(content, name)]
    readings = [
        each
        for each in readings
        if each.roughness < _ROUGHEST_LAND
        or (each.width == each.height and each.number_type == number_types[0])
    ]
    if readings:
        # Where each row is like the next, rows of twice the length are as smooth.
        return min(readings, key=lambda reading: (cost(reading), reading.width))
    raise UnreadableError(
        f"its {len(content):,} bytes are not a square of heights, and they show no other width. "
        "If the file is whole, save it as a PNG or a TIFF, which holds its size."
    )


def _readings(content: bytes, number_type: str) -> Iterator[_Reading]:
    count, spare = divmod(len(content), np.dtype(number_type).itemsize)
    if spare or count < 4:
        return
    numbers = np.frombuffer(content, number_type)
    start = _liveliest_part(content) * count // len(content)
    part = numbers[start : start + _JUDGED_SAMPLES]
    if not _is_plausible(part):
        return
    part = _with_sign(part) if part.itemsize == 2 else part
    # By rank, every type is judged on one scale, and a void counts no more than a valley.
    _, inverse, counts = np.unique(part, return_inverse=True, return_counts=True)
    ranks = ((np.cumsum(counts) - counts / 2) / len(part))[inverse]
    likeness = _likeness(np.diff(ranks))
    for width in _widths(count, only_square=number_type == "u1"):
        # A file that was cut short has a width too, but not one that divides its length.
        if width**2 != count and likeness[width] <= 0.8 * likeness[_SHORTEST_SIDE:].max():
            continue
        rows = ranks[-start % width :]
        rows = rows[: len(rows) // width * width].reshape(-1, width)
        yield _Reading(number_type, width, count // width, _bends(rows), _bends(rows[::4, ::4]))


def _bends(rows: Array) -> float:
    axes = (axis for axis in (0, 1) if rows.shape[axis] > 2)
    return sum(float(np.abs(np.diff(rows, 2, axis)).mean()) for axis in axes)


def _likeness(steps: Array) -> Array:
    """By distance, how like each step is to the one that far on. It peaks at the width of a row."""
    size = 1 << (2 * len(steps)).bit_length()
    return np.fft.irfft(np.abs(np.fft.rfft(steps, size)) ** 2)[: len(steps)]


def _liveliest_part(content: bytes) -> int:
    """Where to start judging, as an offset in bytes. A level sea would tell nothing."""
    starts = range(0, max(len(content) - 4 * _JUDGED_SAMPLES, 0) + 1, _JUDGED_SAMPLES)
    return max(starts, key=lambda start: len(set(content[start : start + _JUDGED_SAMPLES : 61])))


def _is_plausible(numbers: Array) -> bool:
    if numbers.dtype.kind == "f":  # Other bytes, read as floats, have wild exponents.
        with np.errstate(invalid="ignore"):
            sizes = np.abs(numbers[np.isfinite(numbers) & (numbers != 0) & (numbers > -3e38)])
        return not len(sizes) or bool(((sizes > 1e-9) & (sizes < 1e5)).mean() > 0.9)
    if numbers.itemsize == 1:  # An 8-bit picture saved as 16 bits has each byte twice.
        return not np.array_equal(numbers[:-1:2], numbers[1::2])
    # Metres that all share their high byte, read in the other order, would be just as smooth.
    low_bytes = numbers & 255
    is_swapped = np.ptp(low_bytes) == 0 and 0 < 256 * int(low_bytes[0]) < HIGHEST
    return not (is_swapped and np.ptp(numbers))


def _widths(count: int, only_square: bool) -> set[int]:
    shorter = [side for side in range(2, isqrt(count) + 1) if count % side == 0]
    oblong = [] if only_square else [side for side in shorter if side >= _SHORTEST_SIDE]
    sides = [side for side in oblong if count <= _MOST_OBLONG * side**2]
    sides += [side for side in shorter if side**2 == count]
    return {*sides, *(count // side for side in sides)}


def _with_sign(numbers: Array) -> Array:
    """16-bit numbers as signed, if they are then metres. White in a picture would be -1."""
    signed = numbers.view(numbers.dtype.str.replace("u", "i"))
    heights = signed[signed > _VOID + 1]
    if len(heights) and signed.min() < -1 and heights.min() >= DEEPEST:
        return signed if 0 < heights.max() <= HIGHEST else numbers
    return numbers
