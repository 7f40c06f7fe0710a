"""The values of untouched Blender data, which Blender tells only by making some.

The defaults that RNA declares are often not those of a new block, and both change between versions.
"""

from functools import cache
from typing import Any

import bpy
from bpy.types import ID, bpy_struct

from ...blender.bones import write_bones
from ...blender.compat import CONVERTED_VALUES, writable_curves
from ...blender.isolation import isolated
from ...blender.movers import MOVERS, add_mover
from ...geometry.digests import digest
from ...geometry.modelling import Bone
from ..digests import plain
from .records import recorded
from .schema import schema_of

# By the kind of a struct and then by property: the recorded values that it has when untouched.
Usual = dict[tuple[type, str], dict[str, list[Any]]]
_NAME = "Glade Specimen"


@cache
def usual_values() -> Usual:
    """The untouched values of each kind of struct that Glade makes.

    Any other kind is the artist's.
    """
    made: list[ID] = []
    usual: Usual = {}
    try:
        _make_specimens(made)
        for block in made:
            _note(block, usual)
    finally:
        bpy.data.batch_remove(made)
    for (struct_type, _), values in usual.items():
        for name, converted in CONVERTED_VALUES.get(struct_type.__name__, {}).items():
            values.get(name, []).append(converted)
    return usual


def kind_of(struct: bpy_struct) -> tuple[type, str]:
    """The key of a struct's usual values. It includes an object's type, as each has its own."""
    return type(struct), struct.type if isinstance(struct, bpy.types.Object) else ""


def comparable(value: Any) -> Any:
    """A value's recorded form. A lamp's own node tree is known by what it holds."""
    if not (isinstance(value, bpy.types.NodeTree) and value.is_embedded_data):
        return recorded(value)
    # Without the nodes' names, which are in the language of the interface.
    nodes = [
        [node.bl_idname, node.mute, node.label]
        + [getattr(socket, "default_value", None) for socket in node.inputs if socket.enabled]
        for node in sorted(value.nodes, key=lambda node: node.bl_idname)
    ]
    return digest(plain(nodes), len(value.links))


def _note(struct: bpy_struct, usual: Usual) -> None:
    schema, values = schema_of(type(struct)), usual.setdefault(kind_of(struct), {})
    for name in schema.values:
        value, known = getattr(struct, name), values.setdefault(name, [])
        if not isinstance(value, bpy.types.ID) or value.is_embedded_data:
            known += [] if comparable(value) in known else [comparable(value)]
    parts = [getattr(struct, name) for name in schema.parts]
    parts += [item for name in schema.lists for item in getattr(struct, name)]
    if isinstance(struct, bpy.types.AnimData):
        parts += struct.drivers
    for part in parts:
        if part is not None and not isinstance(part, bpy.types.ID):
            _note(part, usual)


def _make_specimens(made: list[Any]) -> None:
    def new(kind: str, *arguments: object, **options: object) -> Any:
        made.append(getattr(bpy.data, kind).new(_NAME, *arguments, **options))
        return made[-1]

    for kind in ("collections", "worlds"):
        new(kind)
    for tree_type in ("ShaderNodeTree", "GeometryNodeTree", "CompositorNodeTree"):
        new("node_groups", tree_type)
    for is_precise in (False, True):
        new("images", 1, 1, alpha=True, float_buffer=is_precise, is_data=True).pack()

    mesh = new("meshes")
    mesh.materials.append(new("materials"))
    model = new("objects", mesh)
    for kind in ("NODES", "DATA_TRANSFER", "ARMATURE"):
        model.modifiers.new(kind, kind)
    model.constraints.new("COPY_LOCATION")
    for kind in MOVERS:
        add_mover(model.constraints, kind, None)
    driver = model.driver_add("location", 0)
    for generator in [*driver.modifiers]:
        driver.modifiers.remove(generator)
    driver.keyframe_points.clear()
    driver.keyframe_points.add(1)
    for kind in ("SINGLE_PROP", "CONTEXT_PROP"):
        driver.driver.variables.new().type = kind

    keyed = writable_curves(new("actions")).new("location")
    keyed.keyframe_points.add(1)
    keyed.keyframe_points[0].handle_left_type = keyed.keyframe_points[0].handle_right_type = "FREE"
    cycles: Any = keyed.modifiers.new("CYCLES")
    cycles.name = "Cycles"
    cycles.mode_before = cycles.mode_after = "REPEAT_OFFSET"

    curve = new("curves", "CURVE")
    curve.dimensions, curve.resolution_u = "3D", 32
    for handle_type in ("AUTO", "ALIGNED"):
        point = curve.splines.new("BEZIER").bezier_points[0]
        point.handle_left_type = point.handle_right_type = handle_type

    armature = new("armatures")
    write_bones(armature, [Bone("Bone", (0, 0, 0), (0, 1, 0))])
    others = (
        new("cameras"),
        new("lightprobes", "PLANE"),
        new("lights", "POINT"),
        new("lights", "SUN"),
    )
    # A rig has no pose until it has been evaluated.
    with isolated([new("objects", data) for data in (None, curve, armature, *others)]):
        pass
