"""The numbers in a TIFF, and a plain TIFF to keep them in.

Blender misreads some number types, refuses sparse files, and drops the tags that give them meaning.
"""

import struct
import zlib
from dataclasses import dataclass
from enum import IntEnum
from itertools import product
from math import ceil

import numpy as np

from ...geometry.maths import Array
from .compression import DAMAGE, DECOMPRESSORS
from .samples import UnreadableError


class Tag(IntEnum):
    WIDTH = 256
    HEIGHT = 257
    BITS = 258
    COMPRESSION = 259
    PHOTOMETRIC = 262
    FILL_ORDER = 266
    STRIP_OFFSETS = 273
    ORIENTATION = 274
    BANDS = 277
    STRIP_HEIGHT = 278
    STRIP_BYTES = 279
    PLANAR = 284
    PREDICTOR = 317
    TILE_WIDTH = 322
    TILE_HEIGHT = 323
    TILE_OFFSETS = 324
    TILE_BYTES = 325
    EXTRA_BANDS = 338
    NUMBER_FORMAT = 339
    PIXEL_SCALE = 33550
    TIE_POINTS = 33922
    TRANSFORMATION = 34264
    GEO_KEYS = 34735
    GDAL_METADATA = 42112
    NO_DATA = 42113


WHITE_IS_ZERO, BLACK_IS_ZERO, RGB = 0, 1, 2
MOST_BYTES = 2_000_000_000
_KNOWN_TAGS = frozenset(Tag)
_FIELD_TYPES = {1: "u1", 2: "u1", 3: "u2", 4: "u4", 8: "i2", 9: "i4", 11: "f4", 12: "f8", 16: "u8"}
_NUMBER_KINDS = {1: "u", 2: "i", 3: "f", 4: "u"}
_DAMAGED = "that TIFF is damaged or cut short."


@dataclass(frozen=True)
class Tiff:
    """The first image in a TIFF file. Any later ones are previews or masks."""

    content: bytes
    order: str
    tags: dict[int, Array]

    @classmethod
    def parse(cls, content: bytes) -> "Tiff":
        order = "<" if content.startswith(b"II") else ">"
        try:
            return cls(content, order, _first_directory(content, order))
        except (struct.error, ValueError, OverflowError) as error:
            raise UnreadableError(_DAMAGED) from error

    def number(self, tag: Tag, default: int) -> int:
        return int(np.nan_to_num(self.tags[tag][0])) if tag in self.tags else default

    def text(self, tag: Tag) -> str:
        stored = self.tags[tag].tobytes() if tag in self.tags else b""
        return stored.partition(b"\0")[0].decode("latin-1")

    @property
    def kind(self) -> str:
        """The kind of the image's numbers, as numpy names it: "u", "i" or "f"."""
        if not (kind := _NUMBER_KINDS.get(self.number(Tag.NUMBER_FORMAT, 1))):
            raise UnreadableError("that TIFF holds complex numbers, which are not heights.")
        return kind

    @property
    def is_plain(self) -> bool:
        """Whether `bands` can read the image.

        Palettes, packed bits and lossy codecs need Blender.
        """
        return (
            self.number(Tag.COMPRESSION, 1) in DECOMPRESSORS
            and self.number(Tag.BITS, 1) in (8, 16, 32, 64)
            and self.number(Tag.PHOTOMETRIC, BLACK_IS_ZERO) <= RGB
            and self.number(Tag.FILL_ORDER, 1) == 1
        )

    def bands(self) -> Array:
        """The image's numbers, indexed [row from the first, column, band].

        They are NaN where a sparse file has no block.
        """
        try:
            with np.errstate(over="ignore", invalid="ignore"):  # Voids may be past float32.
                return self._bands()
        except (*DAMAGE, LookupError, TypeError, ArithmeticError) as error:
            raise UnreadableError(_DAMAGED) from error

    def _bands(self) -> Array:
        width, height = self.number(Tag.WIDTH, 0), self.number(Tag.HEIGHT, 0)
        count, item_bytes = self.number(Tag.BANDS, 1), self.number(Tag.BITS, 1) // 8
        is_tiled = Tag.TILE_WIDTH in self.tags
        across = self.number(Tag.TILE_WIDTH, width)
        down = self.number(Tag.TILE_HEIGHT, min(self.number(Tag.STRIP_HEIGHT, height), height))
        deep = count if self.number(Tag.PLANAR, 1) == 1 else 1
        columns, rows = ceil(width / across), ceil(height / down)
        if columns * across * rows * down * count * max(item_bytes, 4) > MOST_BYTES:
            raise UnreadableError(f"it may unpack to at most {MOST_BYTES:,} bytes.")
        offsets = self.tags.get(Tag.TILE_OFFSETS, self.tags.get(Tag.STRIP_OFFSETS))
        lengths = self.tags.get(Tag.TILE_BYTES, self.tags.get(Tag.STRIP_BYTES))
        if offsets is None or lengths is None or len(offsets) < count // deep * rows * columns:
            raise ValueError("blocks are missing")

        decompress = DECOMPRESSORS[self.number(Tag.COMPRESSION, 1)]
        bands = np.full((height, width, count), np.nan, np.float32)
        corners = product(range(0, count, deep), range(0, height, down), range(0, width, across))
        for index, (band, top, left) in enumerate(corners):
            if not (length := int(lengths[index])):
                continue
            window = bands[top : top + down, left : left + across, band : band + deep]
            shape = down if is_tiled else len(window), across, deep
            size, start = shape[0] * across * deep * item_bytes, int(offsets[index])
            block = decompress(self.content[start : start + length], size)
            numbers = self._unpredicted(np.frombuffer(block, np.uint8, size), shape, item_bytes)
            window[:] = numbers[: window.shape[0], : window.shape[1]]
        return bands

    def _unpredicted(self, block: Array, shape: tuple[int, int, int], item_bytes: int) -> Array:
        number_type = f"{self.kind}{item_bytes}"
        # A predictor is a part of the compression, so an uncompressed file has none.
        is_compressed = self.number(Tag.COMPRESSION, 1) != 1
        match self.number(Tag.PREDICTOR, 1) if is_compressed else 1:
            case 1:
                return block.view(self.order + number_type).reshape(shape)
            case 2:  # Each number is the step from the one to its left.
                steps = block.view(f"{self.order}u{item_bytes}").reshape(shape)
                return steps.cumsum(axis=1, dtype=f"u{item_bytes}").view(number_type)
            case 3:  # A row holds steps between bytes: all the highest bytes, then the next.
                planes = block.reshape(shape[0], -1, shape[2]).cumsum(axis=1, dtype=np.uint8)
                joined = planes.reshape(shape[0], item_bytes, -1).transpose(0, 2, 1)
                return np.ascontiguousarray(joined).view(">" + number_type).reshape(shape)
            case other:
                raise UnreadableError(f"that TIFF has the unknown predictor {other}.")


def _first_directory(content: bytes, order: str) -> dict[int, Array]:
    """The values of the first image's tags, by tag. A BigTIFF has wider fields."""
    is_big = struct.unpack_from(order + "H", content, 2) == (43,)
    offset, counter = "QQ" if is_big else "IH"
    room = struct.calcsize(order + offset)
    (start,) = struct.unpack_from(order + offset, content, room)
    (entries,) = struct.unpack_from(order + counter, content, start)
    tags = {}
    for index in range(entries):
        at = start + struct.calcsize(order + counter) + index * (4 + 2 * room)
        tag, field, count, place = struct.unpack_from(f"{order}HH2{offset}", content, at)
        if tag in _KNOWN_TAGS and field in _FIELD_TYPES and count:
            field_type = np.dtype(order + _FIELD_TYPES[field])
            is_inline = count * field_type.itemsize <= room
            tags[tag] = np.frombuffer(
                content, field_type, count, at + 4 + room if is_inline else place
            )
    return tags


def float_tiff(values: Array) -> bytes:
    """A grey TIFF of `values`, which are indexed [y, x] from the bottom left."""
    height, width = values.shape
    block = zlib.compress(values[::-1].astype("<f4").tobytes(), 1)
    tags = {
        Tag.WIDTH: width,
        Tag.HEIGHT: height,
        Tag.BITS: 32,
        Tag.COMPRESSION: 8,
        Tag.PHOTOMETRIC: BLACK_IS_ZERO,
        Tag.STRIP_OFFSETS: 8,
        Tag.STRIP_HEIGHT: height,
        Tag.STRIP_BYTES: len(block),
        Tag.NUMBER_FORMAT: 3,
    }
    block += bytes(len(block) % 2)
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    header = struct.pack("<2sHI", b"II", 42, 8 + len(block))
    return header + block + struct.pack("<H", len(tags)) + entries + bytes(4)
