"""A throwaway scene whose sequencer passes finished pictures through with their colours intact."""

from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

import bpy
from bpy.types import Scene

from ..blender import compat
from .overrides import assign

if TYPE_CHECKING:  # Blender 4.3 has another name for it.
    from bpy.types import ImageStrip


@contextmanager
def sequencer_scene() -> Generator[Scene]:
    scene = bpy.data.scenes.new("Glade Sequencer")
    try:
        scene.sequence_editor_create()
        # The pictures have had their view transform and their dithering already.
        assign(scene.view_settings, {"view_transform": "Standard"})
        scene.render.dither_intensity = 0
        yield scene
    finally:
        bpy.data.scenes.remove(scene)


def add_picture(scene: Scene, picture: Path) -> "ImageStrip":
    """Show `picture` on frame 1, centred and at its own size. Returns the strip."""
    strip = compat.strips(scene).new_image("Picture", str(picture), channel=1, frame_start=1)
    return cast("ImageStrip", strip)


def picture_size(strip: "ImageStrip") -> tuple[int, int]:
    return strip.elements[0].orig_width, strip.elements[0].orig_height
