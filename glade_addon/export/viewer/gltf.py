"""The glTF format: a document, its buffer, and the GLB container. No bpy."""

import json
import struct
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import Any

import numpy as np

from ...geometry.maths import Array

COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
VERTEX_BUFFER = 34962
INDEX_BUFFER = 34963
# By an Image Texture node's settings: the filters for near and far, and the way to wrap.
FILTERS = {"Linear": (9729, 9987), "Closest": (9728, 9984)}
WRAPS = {"REPEAT": 10497, "EXTEND": 33071, "MIRROR": 33648}
# The highest 16-bit index means "restart".
MOST_SHORT_INDEX = 65534
# Lists of indices are looked up by so many of their first.
_COMPARED = 60
Z_UP_TO_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


def y_up(vectors: Array) -> Array:
    return vectors @ Z_UP_TO_Y_UP[:3, :3].T


def matrices_y_up(matrices: Array) -> Array:
    return Z_UP_TO_Y_UP @ matrices @ Z_UP_TO_Y_UP.T


class Document:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {"asset": {"version": "2.0", "generator": "Glade"}}
        self._buffer = bytearray()
        self._images: dict[bytes, int] = {}
        self._indices: dict[bytes, list[tuple[int, Array]]] = defaultdict(list)
        self._starts: dict[tuple[int, int], int] = {}

    def add(self, kind: str, item: Mapping[str, object]) -> int:
        """Append to a top-level list, and return the item's index."""
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def extension(self, name: str, content: Mapping[str, object]) -> dict[str, object]:
        """The value of an `extensions` property."""
        self.json["extensionsUsed"] = sorted({name, *self.json.get("extensionsUsed", ())})
        return {name: content}

    def light(self, light: Mapping[str, object]) -> dict[str, object]:
        """The `extensions` of a node that carries this light."""
        name = "KHR_lights_punctual"
        lights = self.json.setdefault("extensions", {}).setdefault(name, {"lights": []})["lights"]
        lights.append(light)
        return self.extension(name, {"light": len(lights) - 1})

    def texture(
        self, name: str, png: bytes, interpolation: str = "Linear", extension: str = "REPEAT"
    ) -> int:
        if png not in self._images:
            image = {"name": name, "mimeType": "image/png", "bufferView": self._view(png)}
            self._images[png] = self.add("images", image)
        (near, far), wrap = FILTERS[interpolation], WRAPS[extension]
        sampler = {"magFilter": near, "minFilter": far, "wrapS": wrap, "wrapT": wrap}
        samplers = self.json.setdefault("samplers", [])
        number = samplers.index(sampler) if sampler in samplers else self.add("samplers", sampler)
        return self.add("textures", {"source": self._images[png], "sampler": number})

    def vectors(self, rows: Array) -> int:
        return self._accessor(np.nan_to_num(rows).astype(np.float32), VERTEX_BUFFER)

    def positions(self, rows: Array) -> int:
        rows = np.nan_to_num(rows).astype(np.float32)
        bounds = {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self._accessor(rows, VERTEX_BUFFER, **bounds)

    def colours(self, colours: Array, bits: int = 16) -> int:
        # Always with alpha, since a vertex must fill a multiple of four bytes.
        rows = np.full((len(colours), 4), 2**bits - 1, f"uint{bits}")
        rows[:, : colours.shape[1]] = (colours.clip(0, 1) * (2**bits - 1)).round()
        return self._accessor(rows, VERTEX_BUFFER, normalized=True)

    def coordinates(self, rows: Array) -> int:
        """Add texture coordinates, in 16 bits if they lie between 0 and 1."""
        if not (rows.min() >= -1e-6 and rows.max() <= 1 + 1e-6):
            return self.vectors(rows)
        steps = np.rint(rows * 65535).astype(np.uint16)
        return self._accessor(steps, VERTEX_BUFFER, normalized=True)

    def first_rows(self, index: int, count: int) -> int:
        """An accessor for the start of another's bytes, which are not stored again."""
        whole = self.json["accessors"][index]
        if count != whole["count"] and (index, count) not in self._starts:
            view = self.json["bufferViews"][whole["bufferView"]]
            length = view["byteLength"] // whole["count"] * count
            shorter = self.add("bufferViews", view | {"byteLength": length})
            start = whole | {"bufferView": shorter, "count": count}
            self._starts[index, count] = self.add("accessors", start)
        return self._starts.get((index, count), index)

    def joints(self, rows: Array) -> int:
        return self._accessor(rows.astype(np.uint16), VERTEX_BUFFER)

    def samples(self, rows: Array) -> int:
        """Add an accessor for the rows of an animation or a skin."""
        return self._accessor(np.nan_to_num(rows).astype(np.float32), None)

    def times(self, seconds: Array) -> int:
        rows = seconds.astype(np.float32)[:, None]
        return self._accessor(rows, None, min=rows[0].tolist(), max=rows[-1].tolist())

    def clip(
        self,
        name: str,
        times: int,
        tracks: Sequence[tuple[int, str, Array]],
        stepped: Container[int] = (),
    ) -> dict[str, object]:
        """Add an animation whose tracks each have a node, its property and the rows.

        The `stepped` nodes jump between rows.
        """
        samplers = [
            {"input": times, "output": self.samples(rows)}
            | ({"interpolation": "STEP"} if node in stepped else {})
            for node, _, rows in tracks
        ]
        channels = [
            {"sampler": at, "target": {"node": node, "path": key}}
            for at, (node, key, _) in enumerate(tracks)
        ]
        clip: dict[str, object] = {"name": name, "samplers": samplers, "channels": channels}
        self.add("animations", clip)
        return clip

    def indices(self, triangles: Array) -> int:
        dtype = np.uint16 if triangles.max() <= MOST_SHORT_INDEX else np.uint32
        rows = triangles.astype(dtype).reshape(-1, 1)
        # All meshes of cards have the same indices, as far as each goes.
        known = self._indices[rows[:_COMPARED].tobytes()]
        for index, longer in known:
            if np.array_equal(longer[: len(rows)], rows):
                return self.first_rows(index, len(rows))
        known.append((self._accessor(rows, INDEX_BUFFER), rows))
        return known[-1][0]

    def glb(self) -> bytes:
        buffers = {"buffers": [{"byteLength": len(self._buffer)}]} if self._buffer else {}
        text = json.dumps(self.json | buffers, separators=(",", ":"), allow_nan=False).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self._buffer)]
        parts = [
            part
            for kind, content in chunks
            if content
            for part in (struct.pack("<I4s", len(content), kind), content)
        ]
        return b"".join([struct.pack("<4sII", b"glTF", 2, 12 + sum(map(len, parts))), *parts])

    def _accessor(self, rows: Array, target: int | None, **more: object) -> int:
        accessor = {
            "bufferView": self._view(rows.tobytes(), **({"target": target} if target else {})),
            "componentType": COMPONENT_TYPES[rows.dtype.name],
            "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}"),
        }
        return self.add("accessors", accessor | more)

    def _view(self, content: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(content)}
        self._buffer += content + bytes(-len(content) % 4)
        return self.add("bufferViews", view | more)
