"""The Glade tab, its operators, and `scene.glade`."""

import bpy

from . import (
    edit_list,
    edits_panel,
    handlers,
    icons,
    list_panels,
    operators,
    own_panels,
    panels,
    properties,
    section_panels,
    tool_panels,
    tools,
)

# In the order of registration, which is also the order of the panels on screen.
CLASSES = (
    *properties.CLASSES,
    *operators.CLASSES,
    edit_list.GLADE_PG_edit,
    edits_panel.GLADE_UL_edits,
    list_panels.GLADE_UL_features,
    list_panels.GLADE_MT_add_layer,
    panels.GLADE_PT_main,
    list_panels.GLADE_PT_features,
    list_panels.GLADE_PT_layers,
    tool_panels.GLADE_PT_paint,
    tool_panels.GLADE_PT_plant,
    own_panels.GLADE_PT_own_level,
    own_panels.GLADE_PT_own_plants,
    own_panels.GLADE_PT_own_characters,
    *section_panels.CLASSES,
    tool_panels.GLADE_PT_viewport,
    edits_panel.GLADE_PT_edits,
    panels.GLADE_PT_scene_settings,
)


def register() -> None:
    for cls in (*CLASSES, *tool_panels.PRESET_PANELS):
        bpy.utils.register_class(cls)
    properties.attach()
    edit_list.attach()
    icons.load()
    tools.attach()
    handlers.attach()


def unregister() -> None:
    handlers.detach()
    tools.detach()
    icons.unload()
    edit_list.detach()
    properties.detach()
    for cls in reversed((*CLASSES, *tool_panels.PRESET_PANELS)):
        bpy.utils.unregister_class(cls)
