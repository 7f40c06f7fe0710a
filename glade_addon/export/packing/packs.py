"""Blocks as a file: one zlib stream, which a browser inflates by itself from any host."""

import json
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .blocks import Block
from .prediction import predicted

_ZLIB_HEAD, _LAST_DEFLATE_BLOCK = b"\x78\x9c", b"\x03\x00"
# A plane with fewer bytes shares a Huffman table with the next, since a table has a size too.
_SHORTEST = 1500
_TRIAL = 16_384
_STRATEGIES = (zlib.Z_RLE, zlib.Z_HUFFMAN_ONLY, zlib.Z_FILTERED)


@dataclass(frozen=True)
class Packed:
    """A block's entry in the header, and its planes of bytes before and after deflating."""

    header: Mapping[str, object]
    planes: bytes
    deflated: bytes


def packed(number: int, block: Block) -> Packed:
    headers, planes = [], list[list[bytes]]([[], [], [], []])
    for column in predicted(block):
        # 0, -1, 1, -2 and so on become 0, 1, 2, 3.
        codes = ((column.misses << 1) ^ (column.misses >> 31)).astype("<i4", copy=False)
        size = (int(codes.max(initial=0)).bit_length() + 7) // 8
        for place in range(size):
            planes[place].append(codes.view(np.uint8)[place::4].tobytes())
        headers.append([size, column.base, column.mix, column.lags, column.step])
    header = {"number": number, "rows": block.wholes.shape[1], "fold": block.fold}
    runs = list(_joined([plane for place in planes for plane in place]))
    return Packed(header | {"columns": headers}, b"".join(runs), b"".join(map(_deflated, runs)))


def pack_bytes(blocks: Sequence[Packed], tail: bytes = b"") -> bytes:
    """`tail` follows the blocks."""
    text = json.dumps([block.header for block in blocks], separators=(",", ":")).encode()
    head = struct.pack("<I", len(text)) + text
    checksum = zlib.adler32(head)
    for block in blocks:
        checksum = zlib.adler32(block.planes, checksum)
    body = [_deflated(head), *(block.deflated for block in blocks), tail and _deflated(tail)]
    end = struct.pack(">I", zlib.adler32(tail, checksum))
    return b"".join([_ZLIB_HEAD, *body, _LAST_DEFLATE_BLOCK, end])


def _joined(planes: Sequence[bytes]) -> Iterator[bytes]:
    run = b""
    for plane in planes:
        if len(run := run + plane) >= _SHORTEST:
            yield run
            run = b""
    if run:
        yield run


def _deflated(content: bytes) -> bytes:
    """Deflate blocks that more can follow.

    Looking for repeats is slow, and makes noise larger, so a trial says whether it pays.
    """

    def by(strategy: int, part: bytes) -> bytes:
        deflater = zlib.compressobj(5, wbits=-15, memLevel=9, strategy=strategy)
        return deflater.compress(part) + deflater.flush(zlib.Z_SYNC_FLUSH)

    trial = content[max(len(content) - _TRIAL, 0) // 2 :][:_TRIAL]
    tried = {strategy: by(strategy, trial) for strategy in _STRATEGIES}
    best = min(tried, key=lambda strategy: len(tried[strategy]))
    return tried[best] if trial == content else by(best, content)
