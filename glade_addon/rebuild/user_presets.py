"""Where the user's own presets are kept."""

from pathlib import Path

import bpy

from ..recipe.preset_folder import PresetFolder


def preset_folder(kind: str) -> PresetFolder:
    """The folder of the user's presets of one kind.

    It is with Blender's own presets, where uninstalling Glade does not delete them.
    """
    return PresetFolder(Path(bpy.utils.user_resource("SCRIPTS"), "presets", "glade", kind))
