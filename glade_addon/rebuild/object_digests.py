"""Digests of the artist's own objects, which tell when to read them again.

They follow every pointer that can shape an object, such as a modifier's lattice or texture. They
are taken from the original data and ignore what is animated, so the frame changes none.
"""

from collections.abc import Iterator
from functools import cache
from math import prod
from typing import Any

import bpy
from bpy.types import ID, Object, bpy_struct

from ..blender.compat import is_deprecated, modifier_input, modifier_input_path
from ..blender.keys import animated_paths, keyed_curves
from ..blender.meshes import read_values
from ..blender.typed import mesh_data
from ..geometry.digests import digest
from . import tags
from .animation_digests import drivers_of, played_keys
from .digests import plain
from .edits.mesh_parts import corners, weights_of
from .edits.schema import is_block_type
from .modifiers import input_identifiers
from .node_digests import nodes_digest
from .placement import TRANSFORM, lineage

_PLACE = (
    *(*TRANSFORM, "rotation_mode", "rotation_axis_angle"),
    *("delta_location", "delta_rotation_euler", "delta_rotation_quaternion", "delta_scale"),
)
_NOT_SHAPE = ("show_expanded", "is_active", "use_pin_to_last", "active", "eval_time", "texspace")


def object_digest(obj: Object) -> str:
    """A digest of an object's shape and place, and of those of all that it follows or instances."""
    return str(_Digests().of(obj))


def root_digest(root: Object) -> str:
    """A digest of where the glade stands."""
    place = [at_rest(root, path) for path in TRANSFORM]
    return digest(plain(place), root.parent and object_digest(root.parent))


def root_scale(root: Object) -> float:
    """How much larger the glade is in the world than in its own space."""
    scales = [[abs(side or 1) for side in at_rest(obj, "scale")] for obj in lineage(root)]
    return round(prod(prod(scale) ** (1 / 3) for scale in scales), 6)


def at_rest(obj: Object, path: str) -> list[float | None]:
    """An object's location, rotation or scale, whatever the frame.

    A keyed channel counts by its first key, so keying is no move. A driven one is None.
    """
    values = [*getattr(obj, path)]
    for curve in reversed(keyed_curves(obj)):  # The active action has the last word.
        if curve.data_path == path and curve.keyframe_points:
            values[curve.array_index] = curve.keyframe_points[0].co.y
    for curve in drivers_of(obj):
        if curve.data_path == path:
            values[curve.array_index] = None
    return values


class _Digests:
    """Takes digests of blocks, reading each once, however many pointers lead to it."""

    def __init__(self) -> None:
        self._found: dict[ID, str] = {}

    def of(self, value: object) -> object:
        if not isinstance(value, bpy.types.ID):
            return plain(value)
        if value not in self._found:
            self._found[value] = ""
            if value.get(tags.ROLE) != "root":
                self._found[value] = digest(*self._contents(value), played_keys(value))
        return self._found[value]

    def _shape(self, obj: Object) -> Iterator[object]:
        animated = animated_paths(obj)
        yield self.of(obj.data), [plain(slot.material) for slot in obj.material_slots]
        for modifier in obj.modifiers:
            yield self._settings(modifier, animated)
            group = getattr(modifier, "node_group", None)
            for socket in input_identifiers(group).values() if group else ():
                if modifier_input_path(modifier.name, socket) not in animated:
                    yield self.of(modifier_input(modifier, socket))
        if obj.type == "MESH" and obj.modifiers and obj.vertex_groups:
            yield weights_of(mesh_data(obj))

    def _contents(self, block: Any) -> Iterator[object]:
        match block.id_type:
            case "OBJECT":
                yield from self._shape(block)
                yield from self._place(block)
            case "MESH":
                yield from (read_values(block.vertices, "co", 3), corners(block))
                yield self.of(block.shape_keys)
            case "KEY":
                for key in block.key_blocks:
                    yield self._settings(key, animated_paths(block))
                    yield read_values(key.data, "co", 3)
            case "CURVE":
                yield self._settings(block, animated_paths(block)), self.of(block.shape_keys)
                points = (p for s in block.splines for p in (s, *s.points, *s.bezier_points))
                yield [self._settings(point, set()) for point in points]
            case "LATTICE":
                yield self._settings(block, animated_paths(block)), self.of(block.shape_keys)
                yield read_values(block.points, "co_deform", 3)
            case "TEXTURE":
                yield self._settings(block, animated_paths(block))
            case "COLLECTION":
                yield [self.of(obj) for obj in block.all_objects]
            case "NODETREE" if tags.ID not in block:
                held = (getattr(n, "node_tree", None) for n in block.nodes)
                given = (getattr(s, "default_value", None) for n in block.nodes for s in n.inputs)
                yield nodes_digest(block), [self.of(v) for v in (*held, *given)]
            case _:
                yield plain(block)

    def _place(self, obj: Object) -> Iterator[object]:
        animated = animated_paths(obj)
        for part in (obj, *(obj.pose.bones if obj.pose else ())):
            names = (name for name in _PLACE if hasattr(part, name))
            yield [plain(getattr(part, n)) for n in names if part.path_from_id(n) not in animated]
            yield [self._settings(constraint, animated) for constraint in part.constraints]
        yield (
            plain(obj.matrix_parent_inverse),
            self.of(obj.parent),
            self.of(obj.instance_collection),
        )

    def _settings(self, part: bpy_struct, animated: set[str]) -> list[object]:
        names = _setting_names(type(part))
        held = (n for n in names if not animated or part.path_from_id(n) not in animated)
        return [self.of(getattr(part, name)) for name in held]


@cache
def _setting_names(struct_type: Any) -> list[str]:
    def is_setting(declared: Any) -> bool:
        if declared.type == "POINTER":
            return is_block_type(declared.fixed_type)
        return declared.type != "COLLECTION"

    return [
        declared.identifier
        for declared in struct_type.bl_rna.properties
        if not (declared.is_readonly or is_deprecated(declared))
        and not declared.identifier.startswith((*_NOT_SHAPE, "select", "open_"))
        and declared.identifier not in bpy.types.ID.bl_rna.properties
        and is_setting(declared)
    ]
