"""The Glade tab, apart from the sub-panels of the recipe's sections."""

from typing import Any, cast

import bpy
from bpy.types import Context, Object, Scene, UILayout

from ...node_groups.group import title
from ..blender.typed import present, scene_of
from ..errors import InputError
from ..rebuild import tags
from ..rebuild.root import check_editable
from ..recipe import Recipe, settings_of
from ..recipe.pages import Page
from ..scene import SCENE_SETTINGS
from ..scene.startup_objects import startup_objects
from . import icons, pages, progress, rebuilds, served_page, viewport
from .active_entries import active_handle
from .fields import labelled
from .layer_objects import layer_id_of
from .messages import draw_paragraph
from .roots import glade_properties, is_readable, root_if_editable, root_of


class SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Glade"


class ToolPanel(SidebarPanel):
    """A panel of one page. With no glade to change there are no pages, and it always shows."""

    bl_parent_id = "GLADE_PT_main"
    bl_options = {"DEFAULT_CLOSED"}
    page: Page

    @classmethod
    def poll(cls, context: Any) -> bool:
        return pages.is_open(context, cls.page) or not root_if_editable(scene_of(context))


class SubPanel(ToolPanel):
    """A panel of one page, which needs a glade."""

    @classmethod
    def poll(cls, context: Any) -> bool:
        return pages.is_open(context, cls.page) and bool(root_if_editable(scene_of(context)))


class GLADE_PT_main(SidebarPanel):
    bl_label = "Glade"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        if progress.is_long():
            progress.draw_progress(layout.box())
        elif rebuilds.refusal(scene_of(context)) == rebuilds.STOPPED:
            draw_paragraph(layout.box(), context, rebuilds.STOPPED, "INFO")
        root = root_of(scene_of(context))
        if root is None:
            layout.template_icon_view(
                context.scene.glade, "preset", show_labels=True, scale=5.5, scale_popup=7
            )
            _draw_recipe(layout, scene_of(context))
            _draw_create(layout, context)
            return
        try:
            check_editable(root)
        except InputError as error:
            draw_paragraph(layout, context, str(error), "ERROR")
            if is_readable(root):
                _draw_preview(layout, context)
                _draw_output(layout, context)
            return
        _draw_recipe(layout, scene_of(context))
        row = layout.row(align=True)
        row.operator("glade.rebuild", text="Rebuild", icon="FILE_REFRESH")
        row.operator("glade.remove", text="Remove", icon="TRASH")
        _draw_preview(layout, context)
        layout.separator(factor=0.5)
        pages.draw_pages(layout, context)
        if not pages.is_open(context, "place") and (handle := active_handle(scene_of(context))):
            manager, text = context.window_manager, f"Settings of {handle.name}"
            if context.active_object.select_get():
                layout.prop_enum(manager, "glade_page", "place", text=text, translate=False)
        if not pages.is_open(context, "plants") and layer_id_of(obj := context.active_object):
            manager, text = context.window_manager, f"Settings of {obj[tags.LAYER]}"
            if obj.select_get():
                layout.prop_enum(manager, "glade_page", "plants", text=text, translate=False)


class GLADE_PT_output(SubPanel):
    bl_label = "Render and Export"
    bl_description = "Make a picture, a film, or files for a game or the web"
    bl_options = set()
    page = "output"

    def draw(self, context: Any) -> None:
        _draw_output(present(self.layout), context)


class GLADE_PT_scene_settings(SubPanel):
    bl_label = "Scene Settings"
    bl_description = "What Glade may set in this scene. Unticking one gives your own value back"
    page = "output"

    def draw(self, context: Any) -> None:
        _draw_scene_settings(present(self.layout), scene_of(context))


def _draw_recipe(layout: UILayout, scene: Scene) -> None:
    row = labelled(layout, "Preset").row(align=True)
    row.prop(glade_properties(scene), "preset", text="")
    row.popover("GLADE_PT_scene_presets", text="", icon="PRESET")
    for key in settings_of(Recipe):
        row = layout.row(align=True)
        row.prop(glade_properties(scene), key)
        if key == "seed":
            row.operator("glade.random_seed", text="", icon_value=icons.dice())
            row = layout.row(align=True)
            row.operator("glade.variations", text="Variations", icon="IMGDISPLAY")
            if root_of(scene):
                row.operator("glade.new_scene", icon="SCENE_DATA")


def _draw_create(layout: UILayout, context: Context) -> None:
    scene, box = scene_of(context), layout.box()
    box.label(text="Create will also set:")
    column, settings = _draw_scene_settings(box, scene), glade_properties(scene)
    button = _large_row(layout).operator("glade.create", text="Create", icon="ADD")
    # A glade with no cameras only dresses the artist's own scene.
    if settings.timeline.cameras:
        column.prop(settings, "show_land")
        button.show_land = settings.show_land
        if startup_objects(scene):
            column.prop(settings, "hide_startup")
            button.hide_startup = settings.hide_startup
    if any(tags.ID in folder for folder in scene.collection.children):
        draw_paragraph(layout, context, "A glade here has lost its root empty.", "ERROR")
        layout.operator("glade.remove", text="Remove the Rest", icon="TRASH")


def _draw_scene_settings(layout: UILayout, scene: Scene) -> UILayout:
    column = layout.column(align=True)
    for name in SCENE_SETTINGS:
        column.prop(glade_properties(scene).use, name)
    return column


def _draw_preview(layout: UILayout, context: Context) -> None:
    previewing = viewport.is_previewing(context.space_data)
    text, icon = ("Stop Preview", "PAUSE") if previewing else ("Preview", "PLAY")
    column, is_true = layout.column(align=True), viewport.has_true_colours(context.space_data)
    row = column.row(align=True)
    row.operator("glade.overview", icon="ZOOM_ALL")
    colours = row.row(align=True)
    colours.enabled = cast(Any, context.space_data).shading.type == "SOLID"
    colours.operator("glade.true_colours", icon="SHADING_SOLID", depress=is_true)
    column.operator("glade.preview", text=text, icon=icon, depress=previewing)


def _draw_output(layout: UILayout, context: Context) -> None:
    camera = _camera_name(scene_of(context).camera)
    labelled(layout, "Camera").operator_menu_enum("glade.use_camera", "camera", text=camera)
    if root_if_editable(scene_of(context)):
        layout.operator("glade.find_cameras", text="Find Cameras", icon="VIEW_CAMERA")
    labelled(layout, "Quality").prop(glade_properties(scene_of(context)), "quality", text="")
    row = _large_row(layout)
    row.operator("glade.render", text="Render", icon="RENDER_STILL")
    row.operator("glade.render", text="Animation", icon="RENDER_ANIMATION").animation = True
    row = layout.row(align=True)
    row.operator("glade.export", text="Export…", icon="EXPORT")
    row.operator("glade.export_selected", text="Selected…")
    layout.operator("glade.open_in_browser", text="Open in Browser", icon="URL")
    if address := served_page.address():
        row = layout.row(align=True)
        row.operator("wm.url_open", text=address, translate=False).url = address
        row.operator("glade.stop_serving", text="", icon="X")


def _camera_name(camera: Object | None) -> str:
    if camera is None:
        return "None"
    if camera.get(tags.NAME) == camera.name:
        return title(camera[tags.KEY].removeprefix("camera/"))
    return camera.name


def _large_row(layout: UILayout) -> UILayout:
    row = layout.row(align=True)
    row.scale_y = 1.4
    return row
