"""Glade: grows a stylised forest glade in Blender.

The imports are lazy because the launcher loads this package where there is no `bpy`.
"""


def register() -> None:
    from .glade_addon import ui

    ui.register()


def unregister() -> None:
    from .glade_addon import ui

    ui.unregister()
