"""The values that all programs share in one pass: the block in glsl/frame.glsl."""

import moderngl
import numpy as np

from .camera import View
from .maths import Array, lengths
from .mirror_choice import MOST_IMAGES

MOST_LAMPS = 32
# Matrices are stored by column.
MIRROR = np.dtype(
    [
        ("to_image", "f4", (4, 4)),
        ("bounds", "f4", 4),
        ("low", "f4", 3),
        ("share", "f4"),
        ("high", "f4", 3),
        ("padding", "f4"),
    ]
)
LAYOUT = np.dtype(
    [
        ("to_clip", "f4", (4, 4)),
        ("to_shadow_map", "f4", (4, 4)),
        ("mirrors", MIRROR, MOST_IMAGES),
        ("eye", "f4", 3),
        ("mirrored", "f4"),
        ("viewer", "f4", 3),
        ("distance_scale", "f4"),
        ("lamp_sphere", "f4", 4),
        ("lamp_count", "f4"),
        ("shadow_texel", "f4"),
        ("shadow_step", "f4"),
        ("padding", "f4"),
        ("lamps", "f4", (MOST_LAMPS, 2, 4)),
        ("pixels", "f4", 2),
        ("end_padding", "f4", 2),
    ]
)


class FrameBlock:
    def __init__(self, context: moderngl.Context) -> None:
        self.values = np.zeros((), LAYOUT)
        self._buffer = context.buffer(reserve=LAYOUT.itemsize, dynamic=True)

    def start_frame(self, viewer: Array, lamps: Array) -> None:
        """Set the viewer and the lamps. Of too many, those whose light comes nearest are kept."""
        self.values["viewer"] = viewer
        if len(lamps) > MOST_LAMPS:
            gaps = lengths(lamps[:, 0, :3] - viewer) - lamps[:, 0, 3]
            lamps = lamps[np.argsort(gaps)[:MOST_LAMPS]]
        self.values["lamp_count"] = len(lamps)
        if len(lamps):
            places, reaches = lamps[:, 0, :3], lamps[:, 0, 3]
            centre = places[reaches.argmax()]
            self.values["lamp_sphere"] = *centre, (lengths(places - centre) + reaches).max() ** 2
            self.values["lamps"][: len(lamps)] = lamps

    def use(self, view: View, distance_scale: float, *, mirrored: bool = False) -> None:
        self.values["to_clip"], self.values["eye"] = view.matrix.T, view.eye
        self.values["distance_scale"], self.values["mirrored"] = distance_scale, mirrored
        self._buffer.orphan()  # The last pass may still be reading it.
        self._buffer.write(self.values.tobytes())
        self._buffer.bind_to_uniform_block(0)
