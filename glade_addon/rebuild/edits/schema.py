"""Which of a struct's properties can hold an artist's work: all but a few."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter
from typing import Any

import bpy
from bpy.types import bpy_struct

from ...blender.compat import is_deprecated

# Selection and the state of the interface, wherever they occur.
_HARMLESS = {
    *("rna_type", "tag", "use_extra_user", "is_runtime_data", "preview", "is_valid"),
    *("select", "select_control_point", "select_left_handle", "select_right_handle"),
    *("select_head", "select_tail", "show_expanded", "is_active", "active", "panels"),
}
# By type: what repeats another property, or is worked out by Blender.
_DERIVED = {
    "ID": "original library library_weak_reference override_library",
    "Object": "matrix_world matrix_local matrix_basis dimensions active_material active_shape_key "
    "use_mesh_mirror_x use_mesh_mirror_y use_mesh_mirror_z",
    "MaterialSlot": "material",
    "Mesh": "texspace_location texspace_size uv_layer_clone uv_layer_clone_index uv_layer_stencil "
    "uv_layer_stencil_index vertex_normals polygon_normals corner_normals loop_triangles "
    "loop_triangle_polygons",
    "Curve": "texspace_location texspace_size",
    "Camera": "angle angle_x angle_y",
    "Armature": "edit_bones collections_all",
    "Bone": "parent children collections",
    "PoseBone": "bone parent child matrix matrix_basis bbone_custom_handle_start "
    "bbone_custom_handle_end",
    "AnimData": "action_slot action_slot_handle last_slot_identifier action_suitable_slots "
    "action_slot_name",
    "Action": "frame_range id_root",
    "ActionSlot": "identifier target_id_type",
    "ActionChannelbag": "slot",
    "FCurve": "color",
    "Keyframe": "co_ui",
    "NodesModifier": "bakes node_warnings open_output_attributes_panel open_manage_panel "
    "open_bake_panel open_named_attributes_panel open_bake_data_blocks_panel open_warnings_panel",
    "Material": "texture_paint_images texture_paint_slots blend_method",
    "Collection": "all_objects collection_objects collection_children",
    "Image": "filepath_raw packed_files resolution render_slots tiles",
}
# By type: what Glade writes, and watches by a record or a digest of its own.
_WATCHED = {
    "ID": "name",
    "Object": "vertex_groups",
    "Modifier": "name",
    "NodesModifier": "properties",
    "Constraint": "name",
    "CopyLocationConstraint": "target",
    "TransformConstraint": "target to_min_x to_min_y to_min_z to_min_x_rot to_min_y_rot "
    "to_min_z_rot to_min_x_scale to_min_y_scale to_min_z_scale",
    "AnimData": "drivers",
    "Mesh": "vertices edges loops polygons uv_layers vertex_colors skin_vertices attributes "
    "color_attributes shape_keys materials",
    "Curve": "dimensions twist_mode resolution_u use_path use_path_follow path_duration",
    "Spline": "use_cyclic_u",
    "BezierSplinePoint": "co handle_left handle_right tilt",
    "Armature": "display_type",
    "Bone": "name",
    "PoseBone": "name location rotation_mode rotation_euler scale",
    "FCurve": "data_path array_index extrapolation",
    "Keyframe": "co handle_left handle_right interpolation",
    "Driver": "type expression",
    "DriverVariable": "name",
    "DriverTarget": "id data_path",
    "Material": "node_tree use_nodes displacement_method max_vertex_displacement diffuse_color "
    "surface_render_method use_backface_culling use_transparent_shadow roughness "
    "specular_intensity",
    "World": "node_tree use_nodes",
    "NodeTree": "nodes links interface description",
    "Image": "pixels packed_file filepath source file_format alpha_mode generated_width "
    "generated_height use_generated_float",
    "Collection": "objects children",
}


@dataclass(frozen=True)
class Schema:
    """The names of the properties that a type of struct has, by kind.

    `values` can be set, `parts` and `lists` hold further structs, and `added` are those that
    add-ons have defined. `read` gives all the `values` of a struct.
    """

    values: tuple[str, ...]
    parts: tuple[str, ...]
    lists: tuple[str, ...]
    added: tuple[str, ...]
    read: Callable[[bpy_struct], tuple[Any, ...]]


@cache
def schema_of(struct_type: Any) -> Schema:
    skipped, rna = set(_HARMLESS), struct_type.bl_rna
    while rna:
        for table in (_DERIVED, _WATCHED):
            skipped.update(table.get(rna.identifier, "").split())
        rna = rna.base
    names: dict[str, list[str]] = {"values": [], "parts": [], "lists": [], "added": []}
    for declared in struct_type.bl_rna.properties:
        if declared.identifier not in skipped and not is_deprecated(declared):
            names.get(_kind_of(declared), []).append(declared.identifier)
    # With two names or more, `attrgetter` always gives a tuple.
    read = attrgetter(*names["values"], "bl_rna", "bl_rna")
    return Schema(read=read, **{kind: tuple(found) for kind, found in names.items()})


def _kind_of(declared: Any) -> str:
    if declared.is_runtime:
        return "added"
    if declared.type == "COLLECTION":
        return "lists"
    if declared.type == "POINTER" and not is_block_type(declared.fixed_type):
        return "parts"
    is_embedded = declared.type == "POINTER" and declared.is_readonly
    return "values" if is_embedded or not declared.is_readonly else ""


def is_block_type(rna: Any) -> bool:
    return rna is not None and (rna == bpy.types.ID.bl_rna or is_block_type(rna.base))
