"""The picture in linear light, and its way to the display."""

import moderngl

from .bloom import Bloom
from .folder import Entry
from .gl import ScreenPass, light_texture
from .maths import Size
from .quality import Quality


class Picture:
    def __init__(
        self,
        context: moderngl.Context,
        size: Size,
        quality: Quality,
        bloom: Entry | None,
    ) -> None:
        self._context = context
        self._light = light_texture(context, size)
        self._resolved = context.framebuffer(self._light)
        self._samples = samples = min(quality.samples, context.max_samples)
        colour = (
            context.renderbuffer(size, samples=samples, dtype=self._light.dtype)
            if samples
            else self._light
        )
        self.target = context.framebuffer(colour, context.depth_renderbuffer(size, samples=samples))
        self._bloom, self._glow = None, {}
        if bloom:
            halos = [(radius, weight * bloom["strength"]) for radius, weight in bloom["halos"]]
            self._bloom = Bloom(context, size, bloom["threshold"], bloom["luma"], halos)
        wanted = {
            "BLOOM": bloom,
            "SMOOTH_EDGES": quality.smooth_edges,
            "UNSCALED": quality.resolution == 1,
        }
        self._finish = ScreenPass(context, "finish.frag", filter(wanted.get, wanted))

    def resolve(self) -> None:
        if self._samples:
            self._context.copy_framebuffer(self._resolved, self.target)

    def bloom(self) -> None:
        if self._bloom:
            self._glow = {"glow": self._bloom.draw(self._light)}

    def finish(self, display: moderngl.Framebuffer) -> None:
        self._context.enable_only(moderngl.NOTHING)
        self._finish.draw(display, picture=self._light, **self._glow)
