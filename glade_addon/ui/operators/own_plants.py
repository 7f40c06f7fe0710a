"""Make Canopy, Make Species, and the image slots."""
# pyright: reportInvalidTypeForm=false

from pathlib import Path
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Operator

from ...authoring import canopies, look, species
from ...authoring.pieces import DRAWING
from ...blender.images import load_image
from ...blender.typed import scene_of
from ...errors import InputError
from ...rebuild.links import LINKS, link_property
from ...recipe.designs import LEAVES
from .. import rebuilds
from ..views import enum_items
from .base import (
    Status,
    end_with_rebuild,
    open_glade,
    prepare_change,
    reporting,
    selected,
    with_descendants,
)

_LEAVES: Any = {"name": "Leaves", "description": "The crown's foliage", "items": enum_items(LEAVES)}
_SLOTS = {name: link.tooltip for name, link in LINKS.items() if link.id_type == "IMAGE"}


class GLADE_OT_make_canopy(Operator):
    bl_idname = "glade.make_canopy"
    bl_label = "Make Canopy"
    bl_description = (
        "Fill each selected mesh with leaves. It turns to wires, and they follow its edits"
    )
    bl_options = {"REGISTER", "UNDO"}

    leaves: props.EnumProperty(**_LEAVES)

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        envelopes = [obj for obj in selected(context) if obj.type == "MESH"]
        if not envelopes:
            raise InputError("Select the meshes that give the crown its shape.")
        areas = [canopies.checked_envelope(envelope) for envelope in envelopes]
        build = open_glade(context)
        for envelope, area in zip(envelopes, areas, strict=True):
            canopies.make_canopy(build, envelope, area, self.leaves)
        rebuilds.after_tool(scene_of(context))
        return {"FINISHED"}


class GLADE_OT_make_species(Operator):
    bl_idname = "glade.make_species"
    bl_label = "Make Species"
    bl_description = "Turn a copy of the selected objects into a plant or a prop to scatter"
    bl_options = {"REGISTER", "UNDO"}

    name: props.StringProperty(
        name="Name", description="Without one, the active object's", options={"SKIP_SAVE"}
    )
    kind: props.EnumProperty(name="Kind", items=enum_items(species.KINDS), default="plant")
    leaves: props.EnumProperty(**_LEAVES)
    count: props.IntProperty(
        name="Count", description="How many to scatter", default=12, min=0, max=species.MOST
    )

    def invoke(self, context: Any, event: Any) -> Status:
        return context.window_manager.invoke_props_dialog(self)

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        models = with_descendants(context, *DRAWING)
        parts = species.checked_parts(self.kind, models)
        build, name = open_glade(context), self.name or parts.solids[0].name
        made = species.make_species(build, name, self.kind, parts, self.leaves)
        species.set_count(build.root, made, self.count)
        notes = [note for part in made.objects for note in look.notes_on(part)]
        for note in (*notes, *species.notes_on_parts(models)):
            self.report({"WARNING"}, note)
        return end_with_rebuild(self, context)


class GLADE_OT_scatter_species(Operator):
    bl_idname = "glade.scatter_species"
    bl_label = "Scatter"
    bl_description = "Scatter this species in the glade"
    bl_options = {"REGISTER", "UNDO"}

    name: props.StringProperty(description="The name of its collection", options={"HIDDEN"})
    count: props.IntProperty(name="Count", default=12, min=0, max=species.MOST)

    @reporting
    def execute(self, context: Context) -> Status:
        found = next((s for s in species.all_species().values() if s.name == self.name), None)
        if not found:
            raise InputError(f"This file has no species {self.name!r}.")
        species.set_count(open_glade(context).root, found, self.count)
        return end_with_rebuild(self, context)


class GLADE_OT_open_image(Operator):
    bl_idname = "glade.open_image"
    bl_label = "Open Image"
    bl_description = "Open an image file for this slot"
    bl_options = {"UNDO", "INTERNAL"}

    link: props.EnumProperty(items=enum_items(_SLOTS), options={"HIDDEN"})
    filepath: props.StringProperty(subtype="FILE_PATH")
    filter_image: props.BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: props.BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> Status:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        image = load_image(
            Path(bpy.path.abspath(self.filepath)), f"You chose {self.filepath!r}, but"
        )
        open_glade(context).root[link_property(self.link)] = image
        return end_with_rebuild(self, context)
