"""A digest of all that decides a scene's pictures, so that a render knows when it may resume.

It reads the scene in memory, since a script or an artist may have changed it since it was saved.
Where in doubt it includes a value: a needless render costs less than a wrong frame.
"""

import hashlib
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Scene, Struct, bpy_struct

from ..blender import compat
from ..files import file_digest
from .overrides import on_frame

_IGNORED = {
    # These belong to the session or the interface.
    *("rna_type", "original", "depsgraph", "preview", "tag", "frame_current", "frame_float"),
    *("tool_settings", "cursor", "bake", "wireframe_color_type"),
    *("active_feature", "active_layer", "feature_index", "glade_active_layer"),
    "denoiser",  # Blender warns when it is read in a build that has none.
    "glade_id",  # Random, and so different in two builds of one recipe.
    "glade_recipes",  # It depends on the folder that the recipe was in.
}
# Data that is far quicker to read through `attributes` or in `_bulk_data`.
_READ_ANOTHER_WAY = {
    "Mesh": {"vertices", "edges", "loops", "polygons", "loop_triangles", "vertex_colors"},
    "MeshUVLoopLayer": {"data", "uv", "pin", "vertex_selection", "edge_selection"},
    "Image": {"pixels"},
    "ImageFormatSettings": {"linear_colorspace_settings"},
}
_AS_THEY_ARE = {str, bytes, int, bool, float, type(None)}
_NUMBER_TYPES = {"BOOLEAN": np.bool_, "INT": np.int32, "FLOAT": np.float32}


def scene_digest(scene: Scene) -> str:
    """A digest that two scenes share only if they render alike, whichever frame each is on."""
    digest = hashlib.sha256(bpy.app.version_string.encode())
    with on_frame(scene, 0):  # Keyframes and drivers write into the properties that are read.
        for value in chain(_Reader().read(scene), _file_states()):
            digest.update(value.data if isinstance(value, np.ndarray) else ascii(value).encode())
    return digest.hexdigest()


class _Kind:
    """What to read in one type of struct. Asking Blender for each struct would be slow."""

    def __init__(self, rna: Struct) -> None:
        self.name = rna.identifier
        self.declared = _properties_of(rna)
        self.properties = [(each.identifier, each.type == "COLLECTION") for each in self.declared]
        self.is_numbers = all(each.type in _NUMBER_TYPES for each in self.declared)


class _Reader:
    """Yields every editable value that can be reached from a struct."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[int, type], int] = {}
        self._waiting: list[Any] = []
        # For this reading only: some types belong to a node group, and are freed with it.
        self._kinds = cache(_Kind)

    def read(self, start: bpy_struct) -> Iterator[object]:
        self._number(start)
        while self._waiting:
            struct = self._waiting.pop()
            kind = self._kinds(struct.bl_rna)
            values: list[object] = [kind.name, self._custom_properties(struct)]
            for name, is_collection in kind.properties:
                value = getattr(struct, name)
                if type(value) in _AS_THEY_ARE:
                    values.append(value)
                elif is_collection and self._is_table(value):
                    yield from self._columns(value)
                else:
                    values.append(self._plain(value))
            yield values
            yield from _bulk_data(struct, kind.name)

    def _number(self, struct: bpy_struct) -> int:
        """A number that stands for `struct`, which is read later, and only once."""
        key = (struct.as_pointer(), type(struct))
        if key not in self._numbers:
            self._numbers[key] = len(self._numbers)
            self._waiting.append(struct)
        return self._numbers[key]

    def _is_table(self, items: Any) -> bool:
        """Whether a collection holds only numbers, as an attribute or a shape key does."""
        first = next(iter(items), None)  # A slot may be empty, too.
        return first is not None and self._kinds(first.bl_rna).is_numbers

    def _columns(self, items: Any) -> Iterator[object]:
        for declared in self._kinds(items[0].bl_rna).declared:
            width = max(declared.array_length, 1)
            yield _column(items, declared.identifier, width, _NUMBER_TYPES[declared.type])

    def _custom_properties(self, struct: bpy_struct) -> object:
        try:
            names = set(struct.keys()) - _IGNORED
        except TypeError:  # Most types cannot have any, and say so only by raising.
            return []
        registered = struct.bl_rna.properties
        return [(key, self._plain(struct[key])) for key in sorted(names) if key not in registered]

    def _plain(self, value: Any) -> object:
        if type(value) in _AS_THEY_ARE:
            return value
        if isinstance(value, bpy_struct):
            return self._number(value)
        if isinstance(value, set):
            return sorted(value)
        if hasattr(value, "to_dict"):
            return [(key, self._plain(value[key])) for key in sorted(value.keys())]
        return [self._plain(item) for item in value]


def _properties_of(rna: Struct) -> list[Any]:
    """The properties to read. Read-only ones follow from the others, or belong to the session."""
    skipped = _IGNORED | _READ_ANOTHER_WAY.get(rna.identifier, set())
    return [
        declared
        for declared in rna.properties
        if declared.identifier not in skipped
        and not compat.is_deprecated(declared)
        and (declared.type in ("POINTER", "COLLECTION") or not declared.is_readonly)
    ]


def _column(items: Any, name: str, width: int, dtype: type) -> object:
    column = np.empty(len(items) * width, dtype)
    items.foreach_get(name, column)
    return column


def _bulk_data(struct: Any, kind: str) -> Iterator[object]:
    """Yield the data of a struct that its properties do not show, such as pixels and weights."""
    match kind:
        case "Mesh":
            yield _column(struct.polygons, "loop_start", 1, np.int32)
            if struct.has_custom_normals:
                yield _column(struct.corner_normals, "vector", 3, np.float32)
        case "Object" if struct.type == "MESH" and struct.vertex_groups:
            vertices = struct.data.vertices
            yield [[(each.group, each.weight) for each in vertex.groups] for vertex in vertices]
        case "Image" if struct.is_dirty:
            pixels = np.empty(len(struct.pixels), np.float32)
            struct.pixels.foreach_get(pixels)
            yield pixels
        case "Image":
            yield [packed.packed_file.data for packed in struct.packed_files]
        case "ImageFormatSettings" if struct.color_management == "OVERRIDE":
            yield struct.has_linear_colorspace and struct.linear_colorspace_settings.name


def _file_states() -> Iterator[object]:
    """The open file, for what Python cannot read in it, and the files that it refers to."""
    if bpy.data.filepath and Path(bpy.data.filepath).is_file():
        yield file_digest(Path(bpy.data.filepath))
    for path in map(Path, sorted(bpy.utils.blend_paths(absolute=True))):
        if path.is_file():
            yield path.name, path.stat().st_size, path.stat().st_mtime_ns
