"""Brings a glade that an earlier Glade saved up to today's format, step by step."""

from bpy.types import Object, Scene

from ...rebuild.root import VERSION, check_editable
from ...recipe import FORMAT
from ..copies import settle_copies
from . import format_1

# By the format that it starts from, the step that leads to the next.
STEPS = {1: format_1.upgrade}


def migrate(scene: Scene, root: Object) -> None:
    """Upgrade a glade to today's format. No step moves any ground, landmark or tree."""
    if root.get(VERSION) == FORMAT:
        return
    check_editable(root)
    settle_copies(scene, root)
    for version in range(root[VERSION], FORMAT):
        STEPS[version](scene, root)
        root[VERSION] = version + 1
