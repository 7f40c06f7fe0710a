"""The Glade tab, its operators, and `scene.glade`."""

import bpy

# First, since the other modules import `operators.base`, and the operators import them.
from . import operators  # isort: skip
from . import (
    arrivals,
    biomes_panel,
    checkpoints,
    edit_list,
    edits_panel,
    feature_panels,
    handlers,
    heat_map,
    icons,
    layers_panel,
    library_panel,
    library_upkeep,
    own_panels,
    pages,
    panels,
    progress,
    properties,
    routes_panel,
    rule_rows,
    section_panels,
    served_page,
    tool_panels,
    tools,
)

# In the order of registration, which is also the order of the panels on screen.
CLASSES = (
    *properties.CLASSES,
    *operators.CLASSES,
    progress.GLADE_OT_watch_progress,
    edit_list.GLADE_PG_edit,
    edits_panel.GLADE_UL_edits,
    feature_panels.GLADE_UL_features,
    layers_panel.GLADE_MT_mix_in,
    rule_rows.GLADE_MT_add_rule,
    panels.GLADE_PT_main,
    feature_panels.GLADE_PT_draw,
    feature_panels.GLADE_PT_features,
    biomes_panel.GLADE_PT_biomes,
    layers_panel.GLADE_PT_layers,
    tool_panels.GLADE_PT_paint,
    tool_panels.GLADE_PT_plant,
    panels.GLADE_PT_output,
    routes_panel.GLADE_PT_routes,
    *section_panels.CLASSES,
    own_panels.GLADE_PT_own_level,
    own_panels.GLADE_PT_own_plants,
    library_panel.GLADE_PT_asset_library,
    own_panels.GLADE_PT_own_characters,
    tool_panels.GLADE_PT_viewport,
    edits_panel.GLADE_PT_edits,
    panels.GLADE_PT_scene_settings,
)
_POPOVERS = (*tool_panels.PRESET_PANELS, feature_panels.GLADE_PT_next_feature)


def register() -> None:
    for cls in (*CLASSES, *_POPOVERS):
        bpy.utils.register_class(cls)
    properties.attach()
    pages.attach()
    edit_list.attach()
    icons.load()
    tools.attach()
    heat_map.attach()
    handlers.attach()
    library_upkeep.attach()
    arrivals.attach()


def unregister() -> None:
    arrivals.detach()
    library_upkeep.detach()
    handlers.detach()
    checkpoints.detach()
    served_page.stop()
    heat_map.detach()
    tools.detach()
    icons.unload()
    edit_list.detach()
    pages.detach()
    properties.detach()
    for cls in reversed((*CLASSES, *_POPOVERS)):
        bpy.utils.unregister_class(cls)
