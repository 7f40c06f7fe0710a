"""The panels that bring the artist's level, plants, characters and creatures into the glade."""

from typing import Any

from bpy.types import Object, UILayout

from ...node_groups.inputs import PUSHERS
from ..authoring.species import count_property
from ..blender.typed import present, scene_of
from ..rebuild.links import LINKS, link_property
from ..systems.creatures.mounts import mounts
from ..systems.layers.own_species import all_species
from .fields import labelled
from .messages import draw_paragraph
from .panels import SubPanel, ToolPanel
from .roots import cached_search, glade_properties, root_if_editable, root_of
from .section_panels import draw_panel_settings, draw_setting


def _draw_link(layout: UILayout, root: Object, name: str) -> None:
    if link_property(name) not in root:
        return
    row = labelled(layout, LINKS[name].label).row(align=True)
    row.prop(root, f'["{link_property(name)}"]', text="")
    if LINKS[name].id_type == "IMAGE":
        row.operator("glade.open_image", text="", icon="FILEBROWSER").link = name


class GLADE_PT_own_level(SubPanel):
    bl_label = "My Level"
    bl_description = "Grow on your own meshes, keep plants out, and let objects part the grass"
    page = "place"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        scene, root = scene_of(context), present(root_of(scene_of(context)))
        _draw_link(layout, root, "level")
        draw_panel_settings(layout, scene, "level")
        layout.separator()
        column = layout.column()
        for name in (
            "ground",
            "keep_out",
            "camera",
            *["sun"] * (not glade_properties(scene).sky.enabled),
        ):
            _draw_link(column, root, name)
        layout.separator()
        # One free slot at a time.
        used = [number for number in PUSHERS if root.get(link_property(f"pusher_{number}"))]
        for number in sorted([*used, *[n for n in PUSHERS if n not in used][:1]]):
            _draw_link(layout, root, f"pusher_{number}")
            if number in used:
                draw_setting(layout, scene, f"grass.push_{number}")


class GLADE_PT_own_plants(ToolPanel):
    bl_label = "My Plants"
    bl_description = "Your own crowns, species and images"
    page = "plants"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        column, root = layout.column(align=True), root_if_editable(scene_of(context))
        column.operator_menu_enum("glade.make_canopy", "leaves", icon="MESH_ICOSPHERE")
        column.operator("glade.make_species", text="Make Species…", icon="ASSET_MANAGER")
        column = layout.column(align=True)
        for species in all_species().values():
            if root and count_property(species) in root:
                column.prop(
                    root, f'["{count_property(species)}"]', text=species.name, translate=False
                )
            else:
                scatter = column.operator("glade.scatter_species", text=f"Scatter {species.name}")
                scatter.name = species.name
        if root:
            layout.label(text="Images")
            column = layout.column()
            for name in (name for name, link in LINKS.items() if link.id_type == "IMAGE"):
                _draw_link(column, root, name)
            draw_panel_settings(layout, scene_of(context), "images")


class GLADE_PT_own_characters(ToolPanel):
    bl_label = "My Characters"
    bl_description = "Light your own objects like the glade, or fly them as its creatures"
    page = "life"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        column = layout.column(align=True)
        column.operator("glade.apply_look", icon="MATERIAL")
        column.operator("glade.revert_look", icon="LOOP_BACK")
        if not root_if_editable(scene_of(context)):
            draw_paragraph(layout, context, "Create a glade to fly your own dragon or fairy.")
            return
        column = layout.column(align=True)
        column.operator("glade.use_my_model", text="Use My Model…", icon="ARMATURE_DATA")
        for mount in cached_search(scene_of(context), mounts):
            text = f"Release {mount.parent.name if mount.parent else mount.name}"
            column.operator("glade.release_model", text=text, icon="X").name = mount.name
