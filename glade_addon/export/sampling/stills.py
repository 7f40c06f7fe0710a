"""The one picture of an image sequence that an export shows."""

from typing import Any

import bpy
from bpy.types import Image, ImageUser

from ..scratch import Scratch


class Stills:
    """Gives the image that a node shows on a frame. Python can read no pixels of a sequence."""

    def __init__(self, scratch: Scratch, frame: int) -> None:
        self._scratch, self._frame = scratch, frame
        self._made: dict[tuple[Image, int], Image] = {}

    def __call__(self, node: Any) -> Image:
        if node.image.source != "SEQUENCE":
            return node.image
        key = (node.image, _file_number(node.image_user, self._frame))
        if key not in self._made:
            self._made[key] = self._still(*key)
        return self._made[key]

    def _still(self, sequence: Image, number: int) -> Image:
        # The node's own settings are the artist's, so a scratch texture's are used to find the
        # file's name.
        asker: Any = self._scratch.add(bpy.data.textures.new("Glade Export", "IMAGE"))
        asker.image_user.frame_current = number
        path = sequence.filepath_from_user(image_user=asker.image_user)
        still = self._scratch.add(sequence.copy())
        still.name, still.source, still.filepath = f"{sequence.name} {number}", "FILE", path
        return still


def _file_number(user: ImageUser, frame: int) -> int:
    """The number of the file that a render shows, from Frames, Start Frame, Offset and Cyclic."""
    length, played = user.frame_duration, frame - user.frame_start
    if not length:
        return 0
    within = played % length + 1 if user.use_cyclic else min(max(played + 1, 0), length)
    return within + user.frame_offset
