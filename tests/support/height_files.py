"""Land, and TIFFs of it in every layout that the format allows."""

import io
import lzma
import struct
import zlib
from itertools import product

import numpy as np
from PIL import Image

COMPRESSIONS = {"none": 1, "lzw": 5, "deflate": 8, "packbits": 32773, "lzma": 34925}
MAPPED = {33550: np.array([30.0, 30, 0]), 33922: np.array([0.0, 0, 0, 5e5, 5e6, 0])}
_FIELDS = {"u1": 2, "u2": 3, "u4": 4, "f8": 12}


def land(rows, columns, seed=0, ruggedness=1.6):
    """Fractal hills from 0 to 1, indexed [row from the north, column]."""
    side = 2 * max(rows, columns)
    waves = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side)) + 1 / side
    phases = np.exp(2j * np.pi * np.random.default_rng(seed).random(waves.shape))
    heights = np.fft.irfft2(phases / waves ** (3.6 - ruggedness))[:rows, :columns]
    return (heights - heights.min()) / np.ptp(heights)


def compressed(block, compression):
    if compression in ("lzw", "packbits"):  # By libtiff, as the one strip of a picture.
        file = io.BytesIO()
        name = {"lzw": "tiff_lzw"}.get(compression, compression)
        Image.frombytes("L", (len(block), 1), block).save(file, "TIFF", compression=name)
        tags = Image.open(file).tag_v2
        return file.getvalue()[tags[273][0] :][: tags[279][0]]
    return {"none": bytes, "deflate": zlib.compress, "lzma": lzma.compress}[compression](block)


def _predicted(block, predictor, order):
    size, (rows, _, bands) = block.itemsize, block.shape
    if predictor == 3:
        planes = block.astype(f">f{size}").view("u1").reshape(rows, -1, size).transpose(0, 2, 1)
        block, size = planes.reshape(rows, -1, bands), 1
    block = np.ascontiguousarray(block).view(f"u{size}")
    if predictor != 1:
        block = np.diff(block, axis=1, prepend=np.zeros((rows, 1, bands), block.dtype))
    return block.astype(f"{order}u{size}").tobytes()


def tiff(
    numbers,
    order="<",
    compression="none",
    predictor=1,
    tile=None,
    planar=False,
    big=False,
    tags=None,
):
    """`tags` adds or replaces tags, as numbers, arrays or text."""
    numbers = np.atleast_3d(numbers)
    rows, columns, bands = numbers.shape
    down, across = tile or (7, columns)
    if tile:
        numbers = np.pad(numbers, ((0, -rows % down), (0, -columns % across), (0, 0)))
    planes = np.split(numbers, bands if planar else 1, axis=2)
    blocks = [
        compressed(_predicted(plane[y : y + down, x : x + across], predictor, order), compression)
        for plane, y, x in product(planes, range(0, rows, down), range(0, columns, across))
    ]
    lengths = np.array([len(block) for block in blocks], "u4")
    offsets = (16 + np.cumsum(lengths) - lengths).astype("u4")
    fields = {256: columns, 257: rows, 258: [8 * numbers.itemsize] * bands, 262: 1, 277: bands}
    fields |= {259: COMPRESSIONS[compression], 284: 1 + planar, 317: predictor}
    fields |= {339: ["uif".index(numbers.dtype.kind) + 1] * bands}
    if tile:
        fields |= {322: across, 323: down, 324: offsets, 325: lengths}
    else:
        fields |= {278: down, 273: offsets, 279: lengths}

    offset, counter, room = ("Q", "Q", 8) if big else ("I", "H", 4)
    body, entries = b"".join(blocks), []
    for tag, value in sorted((fields | (tags or {})).items()):
        value = np.frombuffer(value.encode() + b"\0", "u1") if isinstance(value, str) else value
        value = value if isinstance(value, np.ndarray) else np.array(value, "u2", ndmin=1)
        held = value.astype(value.dtype.newbyteorder(order)).tobytes()
        if len(held) > room:
            body, held = body + held, struct.pack(order + offset, 16 + len(body))
        start = struct.pack(f"{order}HH{offset}", tag, _FIELDS[value.dtype.str[1:]], len(value))
        entries.append(start + held.ljust(room, b"\0"))
    version = struct.pack(order + "3H", 43, 8, 0) if big else struct.pack(order + "H", 42)
    head = {"<": b"II", ">": b"MM"}[order] + version + struct.pack(order + offset, 16 + len(body))
    directory = struct.pack(order + counter, len(entries)) + b"".join(entries) + bytes(room)
    return head.ljust(16, b"\0") + body + directory
