"""Apply Glade Look: copies of the artist's materials that answer to the glade's light.

A copy is put on the object's slot, over the mesh's own material, so reverting is exact.
"""

from collections.abc import Iterable
from dataclasses import replace

import bpy
from bpy.types import Material, Object, ShaderNodeTexImage

from ...node_groups.builder import Graph
from ...node_groups.materials import Shading
from ...node_groups.shell import draw_material
from ...node_groups.systems.gusts import with_dragons
from ...node_groups.systems.layers import tinted_species
from ...node_groups.systems.look.adoption import (
    adopt,
    alpha_input,
    freeze_object,
    has_grouped_shader,
    main_shader,
)
from ...node_groups.systems.look.guests import guest_surface, plant_vertex
from ..blender.compat import shader_tree
from ..blender.images import is_missing
from ..blender.typed import mesh_data
from ..errors import InputError
from ..geometry.digests import digest
from ..rebuild import tags
from ..rebuild.aspects import ASPECTS
from ..rebuild.disposal import keep_saved
from ..rebuild.edits.finding import unrecorded
from ..rebuild.edits.records import load, read_path
from ..rebuild.ledger import SHARED
from ..rebuild.node_digests import is_same
from ..systems.build import Build
from ..systems.creatures.routes.cast import MOST_GUSTS
from ..systems.look.library import configure_material

# On a copy: the material it was made from. On an object: how its slots were before.
ORIGINAL, BEFORE = "glade_original", "glade_before_look"
# On a copy: digests of how Glade left it.
_LEFT = "glade_look_left"


def check_objects(objects: Iterable[Object]) -> None:
    for obj in objects:
        if obj.library or (mesh_data(obj).library and not obj.material_slots):
            raise InputError(f"{obj.name!r} is linked from another file. Make it local first.")
        check_materials(obj, [slot.material for slot in obj.material_slots])


def apply_look(build: Build, objects: Iterable[Object], takes_snow: bool) -> list[str]:
    """Give objects the Glade look. Return notes on what will not show as the artist may expect."""
    objects = [obj for obj in objects if BEFORE not in obj]
    shading = Shading(guest_surface, constants={"openness": float(takes_snow)})
    copies: dict[Material | None, Material] = {}
    for obj in objects:
        own_slots = [n for n, slot in enumerate(obj.material_slots) if slot.link == "OBJECT"]
        obj[BEFORE] = {"own_slots": own_slots, "had_slots": bool(obj.material_slots)}
        if not obj.material_slots:
            mesh_data(obj).materials.append(None)
        for slot in obj.material_slots:
            original = slot.material
            if original not in copies:
                copies[original] = _kept_copy(original) or _recorded(
                    build, converted(build, original, shading)
                )
            slot.link, slot.material = "OBJECT", copies[original]
    return [note for obj in objects for note in notes_on(obj)]


def revert_look(objects: Iterable[Object]) -> None:
    for obj in [obj for obj in objects if BEFORE in obj]:
        before = obj[BEFORE].to_dict()
        del obj[BEFORE]
        for index, slot in enumerate(obj.material_slots):
            if not (copy := slot.material) or ORIGINAL not in copy:
                continue
            slot.material = copy[ORIGINAL] if index in before["own_slots"] else None
            slot.link = "OBJECT" if index in before["own_slots"] else "DATA"
            if not copy.users and _is_edited(copy):
                keep_saved(copy)
            elif not copy.users:
                bpy.data.materials.remove(copy)
        sharers = (other for other in bpy.data.objects if other.data == obj.data)
        if not before["had_slots"] and [*mesh_data(obj).materials] == [None]:
            if heir := next((other for other in sharers if BEFORE in other), None):
                heir[BEFORE]["had_slots"] = False
            else:
                mesh_data(obj).materials.clear()


def _recorded(build: Build, copy: Material) -> Material:
    if tags.ID not in copy and _LEFT not in copy:
        build.ledger.accept(copy)
        copy[_LEFT] = _state(copy)
    return copy


def _state(copy: Material) -> list[str]:
    values = [read_path(copy, path) for path in load(copy, tags.VALUES)]
    details = digest(tags.stem(copy.name), values, [each.path for each in unrecorded(copy)])
    return [ASPECTS["nodes"](copy), ASPECTS["material settings"](copy), details]


def _is_edited(copy: Material) -> bool:
    """Whether the artist has changed a copy. One that has no record counts as changed."""
    return _LEFT not in copy or not all(map(is_same, _state(copy), copy[_LEFT]))


def _kept_copy(original: Material | None) -> Material | None:
    """Bring back into use the edited copy of this material that Revert has kept, if any."""
    kept = (m for m in bpy.data.materials if tags.PARKED in m and ORIGINAL in m and not m.library)
    if copy := next((material for material in kept if material[ORIGINAL] == original), None):
        copy.use_fake_user = False
        del copy[tags.PARKED]
    return copy


def plant_shading(height: float | None) -> Shading:
    """The shading of a species, which takes snow, and sways if it has a `height`."""
    still = Shading(guest_surface, constants={"openness": 1.0})
    swaying = {**still.constants, "plant_height": height}
    return still if height is None else replace(still, vertex=plant_vertex, constants=swaying)


def check_materials(obj: Object, materials: Iterable[Material | None]) -> None:
    for material in materials:
        tree = material and not _is_glades(material) and material.node_tree
        if material and tree and not main_shader(tree):
            raise InputError(
                f"The material {material.name!r} of {obj.name!r} has no Principled, Diffuse or "
                "Emission node outside a group, so Glade cannot tell its colour."
            )


def converted(
    build: Build,
    original: Material | None,
    shading: Shading,
    model: Object | None = None,
    takes_tint: bool = False,
) -> Material:
    """A copy of a material in Glade's shading.

    Its colour, alpha, glow and normal still come from the artist's nodes.

    With a `model`, it looks on any object as it does on that one.
    One that `takes_tint` shows the tint of a layer that scatters it.
    """
    if original and _is_glades(original):
        return original
    material = original.copy() if original else bpy.data.materials.new("Plain")
    material.name = f"{original.name if original else 'Plain'} (Glade)"
    material[ORIGINAL] = original
    had_nodes, tree = material.node_tree is not None, shader_tree(material)
    if model:
        freeze_object(tree, model)
    if not had_nodes:
        main_shader(tree).inputs[0].default_value = material.diffuse_color
    shading = replace(shading, blend="cutout" if alpha_input(tree)[0] else "opaque")
    with build.ledger.working_for(SHARED), Graph(tree, build.library, keep=True):
        overrides = tinted_species(adopt(tree)) if takes_tint else adopt(tree)
        if shading.vertex:
            # This copy is drawn only once, so it must be ready for dragons that come later.
            overrides = {**overrides, **with_dragons(MOST_GUSTS, "origin")}
        draw_material(shading, build.library.palette, overrides)
    configure_material(material, shading)
    return material


def notes_on(obj: Object) -> list[str]:
    trees = [slot.material.node_tree for slot in obj.material_slots if slot.material]
    nodes = (node for tree in filter(None, trees) for node in tree.nodes)
    images = {n.image for n in nodes if isinstance(n, ShaderNodeTexImage)}
    images = {image for image in images if image and tags.ID not in image}
    notes = [f"The image {i.name!r} is missing: {i.filepath}" for i in images if is_missing(i)]
    if images and obj.type == "MESH" and not mesh_data(obj).uv_layers:
        notes.append(f"{obj.name!r} has no UV map, so its images may not show")
    originals = (slot.material and slot.material.get(ORIGINAL) for slot in obj.material_slots)
    return notes + [
        f"{original.name!r} mixes in a shader from a group, which the look leaves out. Ungroup it"
        for original in filter(None, originals)
        if has_grouped_shader(original.node_tree)
    ]


def _is_glades(material: Material) -> bool:
    return tags.ID in material or ORIGINAL in material
