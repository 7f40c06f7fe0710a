"""A resource for each cell, whose pieces hold their numbers as Godot uploads them."""

import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...packing.cells import Piece
from ...runtime import Runtime
from .buffers import with_arrays, with_instances
from .resource import resource_bytes
from .sward import sward_piece

_NIL, _BOOL, _INTEGER, _FLOAT, _STRING, _DICTIONARY, _ARRAY, _BYTES = 0, 1, 2, 3, 4, 27, 28, 29
_IS_WIDE = 1 << 16


def _with_floats(piece: Piece, runtime: Runtime) -> Piece:
    """The piece with the bytes of each table's rows, as float32, in the place of the table."""
    return {
        key: runtime.blocks.numbers(value, "<f4").tobytes()
        if key.endswith("table") and value
        else value
        for key, value in piece.items()
    }


def _plants(piece: Piece, runtime: Runtime) -> Piece:
    return with_instances(piece, runtime.blocks)


# The kinds of piece that have a layout of their own. The floor has all the heights, so that
# nothing far from the eye falls through it. Solids and footings are written elsewhere.
_LAYOUTS: dict[str, Callable[[Piece, Runtime], Piece | None]] = {
    "ground": lambda _piece, _runtime: None,
    "solids": lambda _piece, _runtime: None,
    "footing": lambda _piece, _runtime: None,
    "plants": _plants,
    "mesh": lambda piece, runtime: {**piece, **with_arrays(piece, runtime.blocks)},
    "sward": sward_piece,
}


def write_cells(runtime: Runtime, files: dict[str, bytes]) -> list[dict[str, Any]]:
    """Write the cells, and return the index's `cells`."""
    listed = []
    for name, cell in runtime.cells.named():
        laid_out = (_LAYOUTS.get(p["kind"], _with_floats)(p, runtime) for p in cell.pieces)
        if pieces := list(filter(None, laid_out)):
            files[file := f"cells/{name}.res"] = cell_bytes(pieces)
            listed.append(cell.entry(file))
    return listed


def cell_bytes(pieces: list[Piece]) -> bytes:
    """The pieces as one deflated buffer, whose checksum then guards all of it."""
    return resource_bytes("metadata/_pieces", b"".join(_encoded(pieces)))


def _encoded(value: Any) -> Iterator[bytes]:
    """What `bytes_to_var` reads."""
    match value:
        case None:
            yield struct.pack("<I", _NIL)
        case bool():
            yield struct.pack("<2I", _BOOL, value)
        case int():
            yield struct.pack("<Iq", _INTEGER | _IS_WIDE, value)
        case float():
            yield struct.pack("<Id", _FLOAT | _IS_WIDE, value)
        case str() | bytes():
            kind, content = (_STRING, value.encode()) if isinstance(value, str) else (_BYTES, value)
            yield from (struct.pack("<2I", kind, len(content)), content, bytes(-len(content) % 4))
        case Mapping():
            yield struct.pack("<2I", _DICTIONARY, len(value))
            for key, item in value.items():
                yield from (*_encoded(key), *_encoded(item))
        case _:
            yield struct.pack("<2I", _ARRAY, len(value))
            for item in value:
                yield from _encoded(item)
