"""Encodes pictures as an H.264 MP4."""

from collections.abc import Sequence
from pathlib import Path

import bpy

from ..blender import compat
from .overrides import assign
from .sequencer import add_picture, picture_size, sequencer_scene

_CODEC = {"format": "MPEG4", "codec": "H264", "constant_rate_factor": "HIGH"}
# In pixels. Blender writes no smaller movie.
_SHORTEST_SIDE = 16


def encode_video(pictures: Sequence[Path], fps: int, fps_base: float, path: Path) -> None:
    """Encode pictures of one size, from one folder, at `fps / fps_base` frames a second."""
    with sequencer_scene() as scene:
        strip = add_picture(scene, pictures[0])
        for picture in pictures[1:]:
            strip.elements.append(picture.name)
        scene.frame_end = len(pictures)

        # H.264 takes only even sizes.
        sides = (max(side - side % 2, _SHORTEST_SIDE) for side in picture_size(strip))
        render = scene.render
        render.resolution_x, render.resolution_y = sides

        render.fps, render.fps_base = fps, fps_base
        render.filepath = compat.literal_output_path(path)
        assign(render.image_settings, compat.output_format("FFMPEG"))
        assign(render.ffmpeg, _CODEC)
        bpy.ops.render.render(animation=True, scene=scene.name)
