"""The Glade tab, its operators, and `scene.glade`."""

import bpy

from . import handlers, icons, operators, panels, properties, section_panels

# In the order of registration, which is also the order of the panels on screen.
CLASSES = (
    *properties.CLASSES,
    *operators.CLASSES,
    panels.GLADE_PT_main,
    *section_panels.CLASSES,
    panels.GLADE_PT_edits,
    panels.GLADE_PT_scene_settings,
)


def register() -> None:
    for cls in CLASSES:
        bpy.utils.register_class(cls)
    properties.attach()
    icons.load()
    handlers.attach()


def unregister() -> None:
    handlers.detach()
    icons.unload()
    properties.detach()
    for cls in reversed(CLASSES):
        bpy.utils.unregister_class(cls)
