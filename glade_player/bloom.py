"""Bloom: what is brighter than a threshold, blurred to several widths and summed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import moderngl
import numpy as np

from .gl import ScreenPass, light_texture
from .maths import Size

# Blender's blur ends at three standard deviations.
DEVIATIONS = 3
SHRINK = 4
NARROWEST = 320


@dataclass(frozen=True)
class _Halo:
    """One blur, done at the mipmap level where it is one to two texels wide."""

    level: int
    deviation: float
    weight: float
    across: moderngl.Framebuffer
    blurred: moderngl.Framebuffer


@cache
def gaussian_taps(deviation: float) -> tuple[float, list[tuple[float, float]]]:
    """The centre's weight, and the offset and weight of each pair of texels to one side of it."""
    offsets = np.arange(7)
    weights = np.exp(-0.5 * (offsets / deviation) ** 2) + 1e-12
    weights /= 2 * weights.sum() - weights[0]
    pairs = weights[1:].reshape(3, 2).sum(axis=1)
    between = (weights * offsets)[1:].reshape(3, 2).sum(axis=1) / pairs
    return float(weights[0]), list(zip(between.tolist(), pairs.tolist(), strict=True))


class Bloom:
    """The bloom pass. `halos` has each blur's radius, as a share of the width, and its weight."""

    def __init__(
        self,
        context: moderngl.Context,
        size: Size,
        threshold: float,
        luma_weights: Sequence[float],
        halos: Sequence[tuple[float, float]],
    ) -> None:
        self._context, self._threshold, self._luma = context, threshold, tuple(luma_weights)
        self._bright_pass = ScreenPass(context, "bright.frag")
        self._blur_pass = ScreenPass(context, "blur.frag")
        self._copy_pass = ScreenPass(context, "copy.frag")
        width = min(size[0], max(size[0] // SHRINK, NARROWEST))
        self._size = width, max(size[1] * width // size[0], 1)
        self._bright_texture = light_texture(context, self._size)
        self._bright_texture.build_mipmaps()
        self._bright_texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        self._bright = context.framebuffer(self._bright_texture)
        self._halos = [self._halo(*halo) for halo in sorted(halos, reverse=True)]

    def _halo(self, radius: float, weight: float) -> _Halo:
        deviation = radius * self._size[0] / DEVIATIONS
        level = int(np.log2(max(deviation, 1)))
        size = max(self._size[0] >> level, 1), max(self._size[1] >> level, 1)
        targets = (self._context.framebuffer(light_texture(self._context, size)) for _ in range(2))
        return _Halo(level, deviation / 2**level, weight, *targets)

    def draw(self, picture: moderngl.Texture) -> moderngl.Texture:
        """The light to add to the picture."""
        self._context.enable_only(moderngl.NOTHING)
        self._context.blend_func = moderngl.ONE, moderngl.ONE
        self._bright_pass.draw(
            self._bright,
            picture=picture,
            spread=(0.25 / self._size[0], 0.25 / self._size[1]),
            luma_weights=self._luma,
            threshold=self._threshold,
        )
        self._bright_texture.build_mipmaps()
        self._bright_texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        wider = None
        for halo in self._halos:
            self._blur(halo)
            if wider:
                self._context.enable(moderngl.BLEND)
                self._copy_pass.draw(halo.blurred, picture=wider)
                self._context.disable(moderngl.BLEND)
            wider = halo.blurred.color_attachments[0]
        assert isinstance(wider, moderngl.Texture)
        return wider

    def _blur(self, halo: _Halo) -> None:
        (centre, taps), (width, height) = gaussian_taps(halo.deviation), halo.blurred.size
        self._blur_pass.draw(
            halo.across,
            picture=self._bright_texture,
            level=halo.level,
            centre_weight=centre,
            taps=[(offset / width, 0, weight) for offset, weight in taps],
        )
        self._blur_pass.draw(
            halo.blurred,
            picture=halo.across.color_attachments[0],
            level=0,
            centre_weight=centre * halo.weight,
            taps=[(0, offset / height, weight * halo.weight) for offset, weight in taps],
        )
