"""The digests that glades of format 1 hold, one for each whole aspect of a block."""

from collections.abc import Callable
from typing import Any

from bpy.types import ID, Mesh, Modifier, Object

from ...blender.compat import modifier_input, modifier_input_path
from ...blender.meshes import read_attribute
from ...geometry.digests import digest
from ...rebuild import tags
from ...rebuild.animation_digests import (
    action_of,
    directly_animated,
    driver_description,
    drivers_of,
    held_values,
)
from ...rebuild.digests import plain
from ...rebuild.edits.mesh_parts import user_of, weights_of
from ...rebuild.modifiers import input_identifiers

_PLACE = ("parent", "location", "rotation_mode", "rotation_euler", "scale", "delta_location")
CONTENTS = (
    *("data", "instance_type", "instance_collection", "display_type"),
    *("hide_render", "hide_viewport", "visible_camera", "visible_diffuse", "visible_shadow"),
    *("hide_probe_plane", "hide_probe_sphere", "hide_probe_volume"),
)
MODIFIER = (
    *("type", "node_group", "object", "show_viewport", "show_render"),
    *("use_object_transform", "use_loop_data", "data_types_loops", "loop_mapping"),
)
LENS = ("type", "lens", "clip_start", "clip_end")
LAMP = (
    *("type", "energy", "color", "specular_factor", "angle"),
    *("use_shadow", "shadow_soft_size", "use_custom_distance", "cutoff_distance"),
)
_PAINTED = ("paint", "paint_colour", "blocked", "openness")


def was_edited(block: ID, aspect: str) -> bool:
    record = block.get(tags.ASPECT_DIGESTS, {}).get(aspect)
    return record is not None and ASPECTS[aspect](block) != record["left"]


def _settings(*names: str) -> Callable[[Any], str]:
    return lambda block: digest(held_values(block, (n for n in names if hasattr(block, n))))


def _contents(obj: Object) -> str:
    linked = [plain(slot.material) for slot in obj.material_slots if slot.link == "OBJECT"]
    return digest([plain(getattr(obj, name)) for name in CONTENTS], linked)


def _modifiers(obj: Object) -> str:
    animated = directly_animated(obj)

    def described(modifier: Modifier) -> list[object]:
        group = getattr(modifier, "node_group", None)
        sockets = input_identifiers(group).values() if group else ()
        held = [s for s in sockets if modifier_input_path(modifier.name, s) not in animated]
        inputs = [modifier_input(modifier, identifier) for identifier in held]
        return [*(getattr(modifier, name, None) for name in MODIFIER), *inputs]

    return digest(plain([described(modifier) for modifier in obj.modifiers]))


def _weights(mesh: Mesh) -> list[Any]:
    user = user_of(mesh)
    return weights_of(mesh) if user and user.vertex_groups else []


def _shape(mesh: Mesh) -> str:
    names = sorted(a.name for a in mesh.attributes if a.name[0] != "." or a.name == ".corner_vert")
    names = [name for name in names if name not in _PAINTED]
    arrays = [read_attribute(mesh.attributes[name]) for name in names]
    shape_keys = mesh.shape_keys is not None
    return digest(names, len(mesh.edges), len(mesh.polygons), shape_keys, _weights(mesh), *arrays)


ASPECTS: dict[str, Callable[[Any], str]] = {
    "place": _settings(*_PLACE),
    "contents": _contents,
    "modifiers": _modifiers,
    "drivers": lambda block: digest([driver_description(curve) for curve in drivers_of(block)]),
    "action": lambda obj: digest(plain(action_of(obj))),
    "shape": _shape,
    "lens": _settings(*LENS),
    "lamp": _settings(*LAMP),
}
