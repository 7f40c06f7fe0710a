"""Generated coordinates, which stick to a mesh however modifiers and shape keys deform it."""

from collections.abc import Callable

from bpy.types import Material, Node, Object

from ...blender.meshes import read_attribute, write_attribute
from ...blender.typed import mesh_data
from ..scratch import Scratch
from .keyed_nodes import trees_of
from .models import Model
from .stage import Stage
from .surfaces import UNDEFORMED

# The modifiers that only move vertices.
_DEFORMING = (
    *("CAST", "CLOTH", "CORRECTIVE_SMOOTH", "CURVE", "DISPLACE", "HOOK", "LAPLACIANDEFORM"),
    *("LAPLACIANSMOOTH", "LATTICE", "MESH_CACHE", "MESH_DEFORM", "SHRINKWRAP", "SIMPLE_DEFORM"),
    *("SMOOTH", "SOFT_BODY", "SURFACE_DEFORM", "WARP", "WAVE"),
)


def store_undeformed(
    model: Model, obj: Object, scratch: Scratch, staged: Callable[[Object], Stage]
) -> None:
    """Gives the model its undeformed positions, if a material reads them and they differ."""
    deforming = [each.name for each in obj.modifiers if each.type in _DEFORMING]
    is_deformed = obj.type == "MESH" and (deforming or mesh_data(obj).shape_keys)
    if not (is_deformed and any(map(_reads_generated, filter(None, model.materials)))):
        return
    holder = scratch.add(obj.copy())
    for name in deforming:
        holder.modifiers.remove(holder.modifiers[name])
    holder.show_only_shape_key, holder.active_shape_key_index = True, 0
    stage = staged(holder)
    (actor,) = stage.cast
    mesh = mesh_data(actor.evaluated_get(stage.evaluate()))
    if len(mesh.vertices) == len(model.mesh.vertices):
        write_attribute(model.mesh, UNDEFORMED, read_attribute(mesh.attributes["position"]))
        model.reread()


def _reads_generated(material: Material) -> bool:
    def reads(node: Node) -> bool:
        if node.type == "TEX_COORD":
            return node.outputs["Generated"].is_linked
        is_procedural = node.type.startswith("TEX_") and node.type != "TEX_IMAGE"
        return is_procedural and "Vector" in node.inputs and not node.inputs["Vector"].is_linked

    return any(reads(node) for tree in trees_of(material) for node in tree.nodes)
