"""The glowing zoo: exported once, and drawn once by EEVEE and by the player."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import player_runs
from glades import render

from glade.glade_addon.export import TARGETS, export_glade

from .pen import EXHIBITS, FRAMES, Zoo

# The share of a pen's pixels that may differ: those on edges, and in the grain of a dither.
MOST_UNLIKE = 0.02
COLOURS_APART, NORMALS_APART = 0.04, 0.15
# Enough to even out a dithered alpha.
SAMPLES = 16


class GlowingZoo:
    """Pictures are sRGB, by frame."""

    def __init__(self):
        self._temporary = TemporaryDirectory(prefix="glade-zoo-")
        self.folder = Path(self._temporary.name)
        zoo = Zoo(glows=True, only=[name for name, each in EXHIBITS.items() if each.shows])
        self.crop, self.size, self.eevee = zoo.crop, zoo.size, {}
        zoo.scene.render.resolution_x, zoo.scene.render.resolution_y = zoo.size
        export_glade(zoo.scene, self.folder, targets=TARGETS)
        self.index = json.loads((self.folder / "glade.json").read_bytes())
        self.played = player_runs.run(player_runs.frames, self.folder, FRAMES, zoo.size)
        zoo.scene.eevee.use_shadows = False
        for frame in FRAMES:
            zoo.scene.frame_set(frame)
            self.eevee[frame] = render(zoo.scene, self.folder, zoo.size, SAMPLES)


glowing_zoo = cache(GlowingZoo)


def differing_share(first, second, by):
    return float((np.abs(first - second).max(axis=-1) > by).mean())


def unlike(picture, eevee, shows):
    """The share of a pen that is not as in EEVEE. Both are linear.

    A colour may be any blend of EEVEE's pixels round it, as textures are filtered and alpha is
    dithered. A shape has its normals as colours, which joints turn a little otherwise than Blender.
    """
    if shows == "shape":
        return differing_share(picture, eevee, NORMALS_APART)
    return unlike_any_blend(picture, eevee, COLOURS_APART)


def unlike_any_blend(picture, other, by):
    """The share of pixels that are further than this from any blend of the other's round them."""
    padded = np.pad(other, ((1, 1), (1, 1), (0, 0)), mode="edge")
    around = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(0, 1))
    return differing_share(picture, picture.clip(around.min((3, 4)), around.max((3, 4))), by)
