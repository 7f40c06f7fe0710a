"""A throwaway scene whose sequencer passes finished pictures through with their colours intact."""

from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene

from ..blender import compat


@contextmanager
def sequencer_scene() -> Generator[Scene]:
    scene: Any = bpy.data.scenes.new("Glade Sequencer")
    try:
        scene.sequence_editor_create()
        # The pictures have had their view transform and their dithering already.
        scene.view_settings.view_transform = "Standard"
        scene.render.dither_intensity = 0
        yield scene
    finally:
        bpy.data.scenes.remove(scene)


def add_picture(scene: Scene, picture: Path) -> Any:
    """Show `picture` on frame 1, centred and at its own size. Returns the strip."""
    return compat.strips(scene).new_image("Picture", str(picture), channel=1, frame_start=1)


def picture_size(strip: Any) -> tuple[int, int]:
    return strip.elements[0].orig_width, strip.elements[0].orig_height
