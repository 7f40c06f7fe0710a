"""The lossless compressions of TIFF. Each stops at about `size` bytes, whatever a block holds."""

import lzma
import zlib
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

import numpy as np

from ...geometry.maths import Array

_CLEAR, _END, _FIRST_ENTRY = 256, 257, 258
# After each Clear code, LZW's codes widen at fixed counts, so a whole run can be cut out at once.
_WIDTHS = np.repeat([9, 10, 11, 12], [254, 512, 1024, 2306])
_STARTS = np.cumsum(_WIDTHS, dtype=np.int64) - _WIDTHS


def _lzw(block: bytes, size: int) -> bytes:
    padded = np.frombuffer(block + bytes(3), np.uint8)
    # At each byte, the 32 bits that start there.
    words = np.ndarray(len(block), ">u4", padded, strides=(1,))
    runs, bit = [], 0
    while size > 0:
        count = np.searchsorted(_STARTS + _WIDTHS, 8 * len(block) - bit, "right")
        starts, widths = _STARTS[:count] + bit, _WIDTHS[:count]
        codes = words[starts >> 3] >> (32 - widths - (starts & 7)) & (1 << widths) - 1
        stops = np.flatnonzero((codes == _CLEAR) | (codes == _END))
        stop = stops[0] if len(stops) else count
        runs.append(_expanded(codes[:stop]))
        size -= len(runs[-1])
        if stop == count or codes[stop] == _END:
            break
        bit = int(starts[stop] + widths[stop])
    return b"".join(runs)


def _expanded(codes: Array) -> bytes:
    """The bytes that a run of LZW codes stands for.

    A code past the literals repeats the output of an earlier code, and one byte more.
    """
    own, is_literal = np.arange(len(codes)), codes < _CLEAR
    earlier = np.where(is_literal, own, codes - _FIRST_ENTRY)
    if (earlier >= own)[~is_literal].any():
        raise ValueError("an LZW code is used before it is defined")
    # Each pass doubles the distance that has been followed back toward a literal.
    depths, reached = (~is_literal).astype(np.intp), earlier
    while not is_literal[reached].all():
        depths, reached = depths + depths[reached], reached[reached]
    starts = np.cumsum(depths + 1) - depths - 1
    sources = np.repeat(starts[earlier] - starts, depths + 1)
    sources += np.arange(len(sources))
    while not np.array_equal(further := sources[sources], sources):
        sources = further
    return np.repeat(codes.astype(np.uint8), depths + 1)[sources].tobytes()


def _packbits(block: bytes, size: int) -> bytes:
    unpacked, at = bytearray(), 0
    while at < len(block) and len(unpacked) < size:
        head, at = block[at], at + 1
        if head < 128:
            unpacked += block[at : at + head + 1]
            at += head + 1
        elif head > 128:
            unpacked += block[at : at + 1] * (257 - head)
            at += 1
    return bytes(unpacked)


def _deflate(block: bytes, size: int) -> bytes:
    return zlib.decompressobj().decompress(block, size + 1)  # One more, to reach the checksum.


def _zstandard(block: bytes, size: int) -> bytes:
    zstandard = import_module("zstandard")
    try:
        return zstandard.ZstdDecompressor().stream_reader(block).read(size)
    except zstandard.ZstdError as error:
        raise ValueError(error) from error


DAMAGE = (ValueError, zlib.error, lzma.LZMAError)
# By the value of the Compression tag.
DECOMPRESSORS: dict[int, Callable[[bytes, int], bytes]] = {
    1: lambda block, _: block,
    5: _lzw,
    8: _deflate,
    32773: _packbits,
    32946: _deflate,
    34925: lambda block, size: lzma.LZMADecompressor().decompress(block, size),
}
# Blender from blender.org has this module, but cannot read such a TIFF itself. Debian's can.
if find_spec("zstandard"):
    DECOMPRESSORS[50000] = _zstandard
